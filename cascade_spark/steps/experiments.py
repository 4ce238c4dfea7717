"""Give the due experiments to the runner, and keep each trial as it finishes."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cascade_spark.labels.statement import outlet_name
from cascade_spark.learning.dataset import Dataset, Study
from cascade_spark.learning.experiments import DECLARED
from cascade_spark.learning.outcome import Outcome
from cascade_spark.learning.runner import run_trials
from cascade_spark.learning.summary import summary_lines
from cascade_spark.learning.trial import Trial
from cascade_spark.progress import progress
from cascade_spark.steps.audience import load_audience
from cascade_spark.steps.datasets import load_datasets, min_tweets
from cascade_spark.steps.job import Job
from cascade_spark.steps.ledger import TRIAL_TABLES, Ledger
from cascade_spark.store import fingerprint
from cascade_spark.tables.results import CURVES, NOTES, PREDICTIONS, RESULTS, SAMPLES
from cascade_spark.tables.twitter import TWITTER_FEATURES

SECONDS_BETWEEN_SAVES = 30


def run_experiments(
    job: Job,
    ledger: Ledger,
    due: Mapping[str, Sequence[str]],
    versions: Mapping[str, int],
    settings: Mapping[str, Any],
    libraries: Mapping[str, str],
) -> int:
    """Returns how many trials ran. Those that finished are saved even if the rest fail."""
    provenance = {
        "simulated": job.store.simulated,
        "seed": job.settings.evaluate.seed,
        "settings": msgspec.json.encode({**settings, "full": job.settings.evaluate.full}).decode(),
        "libraries": msgspec.json.encode(libraries).decode(),
    }
    run = _Run(job, ledger)
    try:
        for platform, names in due.items():
            study = _study(job, platform)
            _record_samples(ledger, platform, study.datasets)
            for name in names:
                run.experiment(
                    study, platform, name, {**provenance, "store_version": versions[platform]}
                )
    except (Exception, KeyboardInterrupt):
        if run.unsaved:
            run.save()
        raise
    run.save()
    return run.trials


class _Run:
    def __init__(self, job: Job, ledger: Ledger) -> None:
        self.job, self.ledger = job, ledger
        self.trials = self.unsaved = 0
        self.saved_at = time.monotonic()

    def experiment(
        self, study: Study, platform: str, name: str, provenance: dict[str, Any]
    ) -> None:
        settings, about = self.job.settings.evaluate, {"platform": platform, "experiment": name}
        declare = DECLARED[platform][name]
        keys = {t: _key(t, about) for dataset in study.datasets for t in declare(dataset, study)}
        own = (pc.field("platform") == platform) & (pc.field("experiment") == name)
        planned = pc.field("trial").isin(pa.array(keys.values(), pa.string()))
        self.ledger.done[platform].pop(name, None)
        self.ledger.drop(TRIAL_TABLES, own & ~planned)
        kept = set(self.ledger.rows(RESULTS)["trial"].unique().to_pylist())
        trials = [trial for trial, key in keys.items() if key not in kept]
        finished = run_trials(trials, settings.seed, settings.workers)
        for trial, outcome in progress(f"{platform.title()} {name}", finished, total=len(trials)):
            self._keep(outcome, {**_names(trial, about), "trial": keys[trial]}, provenance)
        self.ledger.done[platform][name] = settings.full

    def _keep(self, outcome: Outcome, names: dict[str, Any], provenance: dict[str, Any]) -> None:
        for table, frames in ((PREDICTIONS, outcome.predictions), (CURVES, outcome.curves)):
            for frame in frames:
                self.ledger.add(table, frame.assign(**names))
        self.ledger.add(RESULTS, pd.DataFrame([names | provenance | r for r in outcome.results]))
        self.trials += 1
        self.unsaved += 1
        if time.monotonic() - self.saved_at > SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        self.unsaved = 0
        tables = (self.ledger.rows(table).to_pandas() for table in (RESULTS, SAMPLES, NOTES))
        self.ledger.lines = summary_lines(*tables)
        self.ledger.save()
        self.saved_at = time.monotonic()


def _study(job: Job, platform: str) -> Study:
    stored = job.store.snapshot(TWITTER_FEATURES).schema().names
    return Study(
        datasets=tuple(load_datasets(job, platform)),
        full=job.settings.evaluate.full,
        min_tweets=min_tweets(job),
        excluded_outlets=tuple(map(outlet_name, job.settings.evaluate.excluded_outlets)),
        custom_features=tuple(name for name in stored if name not in TWITTER_FEATURES.names),
        audience=partial(load_audience, job, platform),
    )


def _record_samples(ledger: Ledger, platform: str, datasets: Sequence[Dataset]) -> None:
    ledger.drop((SAMPLES, NOTES), pc.field("platform") == platform)
    for dataset in datasets:
        names = {"platform": platform, "dataset": dataset.name}
        samples = dataset.samples.reset_index()
        ledger.add(SAMPLES, samples.assign(lifetime=dataset.headline, **names))
        notes = pd.DataFrame(list(dataset.notes), columns=["topic", "note"])
        ledger.add(NOTES, notes.assign(**names))


def _names(trial: Trial, about: Mapping[str, str]) -> dict[str, Any]:
    return {
        **about,
        "dataset": trial.dataset.name,
        "subset": trial.subset,
        "lifetime": trial.lifetime or trial.dataset.headline,
        "variant": trial.variant,
        "model": trial.model.name,
        "split": trial.split.name,
    }


def _key(trial: Trial, about: Mapping[str, str]) -> str:
    features = [each.name for each in trial.features]
    return fingerprint(_names(trial, about), features, trial.split.form, trial.note)
