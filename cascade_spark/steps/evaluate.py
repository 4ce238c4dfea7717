"""Run the experiments whose results the store lacks, or no longer holds for its inputs."""

from importlib.metadata import version

from cascade_spark import __version__
from cascade_spark.errors import UsageError
from cascade_spark.steps.job import Job, Summary
from cascade_spark.steps.labelling import has_labels, update_labels
from cascade_spark.steps.ledger import Ledger
from cascade_spark.store import fingerprint
from cascade_spark.tables.facebook import FACEBOOK_FEATURES
from cascade_spark.tables.labels import LABELS
from cascade_spark.tables.results import RESULTS
from cascade_spark.tables.twitter import TWITTER_FEATURES

FEATURE_TABLES = {"twitter": TWITTER_FEATURES, "facebook": FACEBOOK_FEATURES}
LIBRARIES = ("imbalanced-learn", "lightgbm", "numpy", "pandas", "scikit-learn", "scipy")


def evaluate(job: Job) -> Summary:
    settings = job.settings.evaluate
    features = {platform: job.store.snapshot(table) for platform, table in FEATURE_TABLES.items()}
    if not any(snapshot.exists for snapshot in features.values()):
        raise UsageError(f"The store at {job.store.location} has no features yet. Run `features`.")
    if not has_labels(job):
        raise UsageError("`evaluate` needs labels: pass --labels, or set `labels` in the settings.")
    labelling = update_labels(job)

    libraries = {"cascade-spark": __version__, **{name: version(name) for name in LIBRARIES}}
    decisive = {
        "seed": settings.seed,
        "censoring": settings.censoring,
        "excluded_outlets": settings.excluded_outlets,
        "max_pairs": job.settings.train.max_pairs,
        "periods": {name: dataset.periods for name, dataset in job.settings.datasets.items()},
    }
    # States and not versions, which also rise when a table is merely compacted.
    common = fingerprint(job.store.snapshot(LABELS).state, decisive, libraries)
    inputs = {name: fingerprint(common, snapshot.state) for name, snapshot in features.items()}
    ledger = Ledger(job.store, inputs)
    due = {
        platform: names
        for platform in inputs
        if (names := ledger.due(platform, settings.chosen(platform), settings.full))
    }
    if due or ledger.outdated:
        # scikit-learn takes longer to import than a run with nothing new takes in all.
        from cascade_spark.steps.experiments import run_experiments

        versions = {platform: snapshot.version for platform, snapshot in features.items()}
        trials = run_experiments(job, ledger, due, versions, decisive, libraries)
        news = f"{trials:,} trials run"
    else:
        trials, news = 0, "nothing new"
    lines = [f"Evaluation: {news}.", *ledger.lines, f"  Table: {job.store.location / RESULTS.name}"]
    return Summary.of(labelling, Summary(lines, {"trials_run": trials}))
