"""The `detector` experiment: the papers' features, the extended ones and the audience."""

from collections.abc import Iterator
from typing import cast

import pandas as pd

from cascade_spark.learning.comparable import comparable_lifetimes
from cascade_spark.learning.dataset import Dataset, Study, class_counts
from cascade_spark.learning.detector import feature_sets
from cascade_spark.learning.detector.audience import Audience, AudienceTooLargeError, WithAudience
from cascade_spark.learning.detector.boosting import BOOSTING
from cascade_spark.learning.detector.calibration import METRICS
from cascade_spark.learning.metrics import MACRO
from cascade_spark.learning.splits import CONTROLS, MIN_PER_CLASS, OUTLET, SHUFFLE, STRATIFIED, TIME
from cascade_spark.learning.trial import Columns, FeatureSet, Split, Trial
from cascade_spark.tables.facebook import FINAL_FEATURES

COARSE = "`--full` runs every control at every lifetime."


def detector(dataset: Dataset, study: Study) -> Iterator[Trial]:
    rows, audience = dataset.rows(), None
    # The audience starts Spark, which a dataset that is too small for any trial need not wait for.
    if study.audience and min(class_counts(rows["positive"]).values()) >= MIN_PER_CLASS:
        try:
            audience = cast(Audience, study.audience(list(rows.index)))
        except AudienceTooLargeError as error:
            unloaded = (Columns("audience", ()),)
            yield Trial(dataset, rows, unloaded, BOOSTING, OUTLET, METRICS, skipped=str(error))
    if dataset.platform == "twitter":
        yield from _on_twitter(dataset, study, audience)
    else:
        yield from _on_facebook(dataset, rows, audience)


def _on_twitter(dataset: Dataset, study: Study, audience: Audience | None) -> Iterator[Trial]:
    audience = audience and feature_sets.comparable(audience, dataset)
    every_split = (SHUFFLE if study.full else STRATIFIED, *CONTROLS)
    for lifetime in reversed(comparable_lifetimes(dataset)):
        rows = dataset.rows(lifetime)
        # Chosen and matched by what was known then, not by what they grew into.
        rows = rows[rows["counted_tweets"] >= study.min_tweets]
        rows = rows.assign(size=rows["users"])
        features: list[FeatureSet] = [feature_sets.paper(dataset), feature_sets.extended(dataset)]
        if audience:
            features.append(feature_sets.with_audience(dataset, audience, lifetime))
        complete = study.full or lifetime == dataset.headline
        for split in every_split if complete else (OUTLET, TIME):
            yield _trial(dataset, rows, features, split, lifetime, None if complete else COARSE)


def _on_facebook(
    dataset: Dataset, rows: pd.DataFrame, audience: Audience | None
) -> Iterator[Trial]:
    features: list[FeatureSet] = [Columns("paper", FINAL_FEATURES)]
    if audience:
        features.append(WithAudience(FINAL_FEATURES, audience, None))
    for split in (STRATIFIED, *CONTROLS):
        yield _trial(dataset, rows, features, split, dataset.headline)


def _trial(
    dataset: Dataset,
    rows: pd.DataFrame,
    features: list[FeatureSet],
    split: Split,
    lifetime: str,
    note: str | None = None,
) -> Trial:
    return Trial(
        dataset,
        rows,
        tuple(features),
        BOOSTING,
        split,
        {**MACRO, **METRICS},
        lifetime=lifetime,
        interval=True,
        curves=("calibration",),
        note=note,
    )
