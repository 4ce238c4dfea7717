"""The experiments of Conti et al. (2017), with the controls."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from cascade_spark.features.facebook.evolution import early_features
from cascade_spark.learning import models, splits
from cascade_spark.learning.dataset import Dataset, Study
from cascade_spark.learning.experiments.controls import controlled
from cascade_spark.learning.metrics import BALANCED, IMBALANCED
from cascade_spark.learning.trial import Columns, Trial
from cascade_spark.tables.facebook import (
    COVERAGE,
    EVOLUTION_FEATURES,
    FINAL_FEATURES,
    STEP_SECONDS,
    STEPS,
)

MODELS = (models.LINEAR_DISCRIMINANT, models.RANDOM_FOREST, models.MLP)
UNDERSAMPLES = 10
COARSE_STEPS = (2, 12, 48, 96)
COARSE = (
    "Coarse grid: 1, 6, 24 and 48 hours, with one undersample. "
    "--full runs the paper's 96 steps with ten."
)


def final_stage(dataset: Dataset, study: Study) -> Iterator[Trial]:
    return _each_model(replace(_headline(dataset), curves=("roc",)), UNDERSAMPLES)


def early_stage(dataset: Dataset, study: Study) -> Iterator[Trial]:
    trial = replace(
        _headline(dataset),
        features=(Columns("evolution", EVOLUTION_FEATURES),),
        note=None if study.full else COARSE,
    )
    identity = trial.rows[["positive", "group", "first_seen"]]
    for step in range(1, STEPS + 1) if study.full else COARSE_STEPS:
        rows = identity.join(early_features(trial.rows, step))
        at_step = replace(trial, rows=rows, lifetime=f"{step * STEP_SECONDS // 60}m")
        yield from _each_model(at_step, UNDERSAMPLES if study.full else 1)


def controls(dataset: Dataset, study: Study) -> Iterator[Trial]:
    trial = _headline(dataset)
    shares = _shares_seen(trial.rows)
    return controlled(
        replace(trial, rows=trial.rows.join(shares)),
        size=Columns("size", ("size",)),
        collector=Columns("coverage", tuple(shares.columns)),
    )


def _shares_seen(rows: pd.DataFrame) -> pd.DataFrame:
    """Shares and not counts, which would measure a post's size as well as its collector."""
    counts = rows[[*COVERAGE, "users"]].astype(float)
    wholes = {
        **{f"{kind}_seen": f"{kind}_declared" for kind in ("likes", "comments", "reshares")},
        "comments_without_author": "comments_seen",
        "users_with_friend_list": "users",
    }
    shares = {
        f"{part}_share": counts[part] / counts[whole].where(counts[whole] > 0)
        for part, whole in wholes.items()
    }
    return pd.DataFrame(shares)


def _headline(dataset: Dataset) -> Trial:
    features = (Columns("paper", FINAL_FEATURES),)
    return Trial(
        dataset, dataset.rows(), features, models.RANDOM_FOREST, splits.STRATIFIED, IMBALANCED
    )


def _each_model(trial: Trial, undersamples: int) -> Iterator[Trial]:
    """On all the posts, and then on samples with equal classes."""
    for model in MODELS:
        yield replace(trial, model=model)
    split = splits.undersampled(undersamples)
    for model in (*MODELS, models.ALWAYS_CONSPIRACY):
        yield replace(trial, model=model, split=split, metrics=BALANCED, curves=())
