"""The `train` step: a calibrated model for each lifetime, saved in one file."""

from importlib.metadata import version

from cascade_spark import __version__
from cascade_spark.errors import CascadeError, UsageError
from cascade_spark.learning.comparable import comparable_lifetimes
from cascade_spark.learning.dataset import Dataset
from cascade_spark.learning.detector import feature_sets, model
from cascade_spark.learning.detector.audience import Audience, AudienceTooLargeError
from cascade_spark.learning.detector.pooling import pooled
from cascade_spark.learning.detector.scoring import article_mark
from cascade_spark.learning.detector.training import record_of, train_lifetime
from cascade_spark.learning.splits import require_both_classes
from cascade_spark.learning.trial import FeatureSet, UnsupportedError
from cascade_spark.progress import progress
from cascade_spark.steps.audience import load_audience
from cascade_spark.steps.datasets import load_datasets, min_tweets
from cascade_spark.steps.job import Job, Summary
from cascade_spark.steps.labelling import has_labels, update_labels
from cascade_spark.tables.twitter import LIFETIMES, TWITTER_FEATURES


def train(job: Job) -> Summary:
    if not job.settings.model:
        raise UsageError("Name the model's file: pass --model, or set `model` in the settings.")
    file, settings = job.location(job.settings.model), job.settings.train
    model.check_replaceable(file)
    if not job.store.snapshot(TWITTER_FEATURES).exists:
        raise UsageError("`train` needs articles: `ingest` tweets, then run `features`.")
    if not has_labels(job):
        raise UsageError("`train` needs labels: pass --labels, or set `labels` in the settings.")
    labelling = update_labels(job)
    least_tweets = min_tweets(job)
    dataset = _training_set(job, least_tweets)
    rows, audience = dataset.rows(), None
    try:
        require_both_classes(rows["positive"], settings.min_articles)
    except UnsupportedError as error:
        notes = " ".join(note for _, note in dataset.notes)
        raise CascadeError(f"No model was saved: training {error}. {notes}".strip()) from error
    if settings.features == "audience":
        audience = feature_sets.comparable(_audience(job, list(rows.index)), dataset)

    trained, missing = _train_lifetimes(job, dataset, audience, least_tweets)
    if not trained:
        raise CascadeError(f"No model was saved: {missing[dataset.headline]}.")
    layers = tuple(layer for layer in dataset.sight.layers if rows[f"{layer}_wcc"].any())
    detector = model.Detector(
        features=settings.features,
        columns=_features(job, dataset, audience, dataset.headline).columns,
        lifetimes=trained,
        record=record_of(audience, rows) if audience else None,
        training_articles=frozenset(map(article_mark, rows.index)),
        sight=dataset.sight._replace(layers=layers),
        min_tweets=least_tweets,
        simulated=job.store.simulated,
        versions={"cascade-spark": __version__, "lightgbm": version("lightgbm")},
    )
    saved = model.save(detector, file)
    lines = [
        f"Model {saved.name}{' (simulated data)' * detector.simulated}: "
        f"trained on {len(rows):,} articles of {dataset.name}.",
        *(f"  {note}" for _, note in dataset.notes),
        *(f"  {name:<3} {_describe(trained.get(name), missing.get(name))}" for name in LIFETIMES),
        f"  File: {file}",
    ]
    counts = {"training_articles": len(rows), "lifetimes_trained": len(trained)}
    return Summary.of(labelling, Summary(lines, counts))


def _training_set(job: Job, least_tweets: int) -> Dataset:
    found = {dataset.name: dataset for dataset in load_datasets(job, "twitter")}
    if not found:
        raise CascadeError("No model was saved: no article with features has a label.")
    names = sorted(set(job.settings.train.datasets or found))
    if unknown := [name for name in names if name not in found]:
        raise UsageError(f"There is no dataset {unknown[0]!r}. The store has {', '.join(found)}.")
    return pooled([found[name] for name in names], least_tweets)


def _audience(job: Job, articles: list[str]) -> Audience:
    try:
        return load_audience(job, "twitter", articles)
    except AudienceTooLargeError as reason:
        raise CascadeError(
            f"No model was saved: {reason}. Raise it, or pass `--features extended`."
        ) from reason


def _features(job: Job, dataset: Dataset, audience: Audience | None, lifetime: str) -> FeatureSet:
    if audience:
        return feature_sets.with_audience(dataset, audience, lifetime)
    if job.settings.train.features == "paper":
        return feature_sets.paper(dataset)
    return feature_sets.extended(dataset)


def _train_lifetimes(
    job: Job, dataset: Dataset, audience: Audience | None, least_tweets: int
) -> tuple[dict[str, model.LifetimeModel], dict[str, str]]:
    """The models, and why the other lifetimes have none."""
    trained: dict[str, model.LifetimeModel] = {}
    missing = dict.fromkeys(LIFETIMES, "the classes were not watched alike this long")
    for lifetime in progress("Training", comparable_lifetimes(dataset)):
        rows = dataset.rows(lifetime)
        try:
            trained[lifetime] = train_lifetime(
                rows,
                (rows["counted_tweets"] >= least_tweets).to_numpy(),
                _features(job, dataset, audience, lifetime),
                job.settings.train.min_articles,
                job.settings.evaluate.seed,
            )
        except UnsupportedError as reason:
            missing[lifetime] = str(reason)
    return trained, missing


def _describe(trained: model.LifetimeModel | None, why_not: str | None) -> str:
    if trained is None:
        return f"no model: {why_not}"
    held_out = trained.held_out
    tested = (
        f"({held_out.low:.3f} to {held_out.high:.3f}), outlets held out"
        if held_out.split == "outlet"
        else "on shuffled articles, as there are too few outlets to hold out"
    )
    return (
        f"AUROC {held_out.auroc:.3f} {tested}; precision in the top tenth "
        f"{held_out.precision_at_top:.2f}; calibration error {held_out.ece:.3f}; "
        f"{trained.disinformation:,} disinformation, {trained.mainstream:,} mainstream"
    )
