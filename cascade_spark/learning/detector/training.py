"""Fit, test and calibrate the model of one lifetime."""

import numpy as np
import pandas as pd
from lightgbm import Booster
from scipy.special import expit

from cascade_spark.learning.bootstrap import interval, resampled_aurocs
from cascade_spark.learning.dataset import NEGATIVE, POSITIVE, fewest_outlets
from cascade_spark.learning.detector.audience import Audience
from cascade_spark.learning.detector.boosting import boosted_trees
from cascade_spark.learning.detector.calibration import (
    calibration_error,
    fit_calibration,
    precision_at_top,
)
from cascade_spark.learning.detector.model import HeldOut, LifetimeModel, Record
from cascade_spark.learning.detector.standing import NEW
from cascade_spark.learning.metrics import auroc
from cascade_spark.learning.splits import (
    MIN_OUTLETS,
    OUTLET,
    STRATIFIED,
    require_both_classes,
    usable_folds,
)
from cascade_spark.learning.trial import FeatureSet, Fold, Predicted, UnsupportedError

FEWEST_FOLDS = 2


def train_lifetime(
    rows: pd.DataFrame, due: np.ndarray, features: FeatureSet, min_articles: int, seed: int
) -> LifetimeModel:
    """The trees learn from the `due` rows. The others only add to their users' record."""
    tested, positive = rows[due], rows["positive"].to_numpy()
    require_both_classes(tested["positive"], min_articles)
    split = OUTLET if fewest_outlets(tested) >= MIN_OUTLETS else STRATIFIED
    folds = usable_folds(split, tested, seed)
    if len(folds) < FEWEST_FOLDS:
        raise UnsupportedError("too few outlets can be held out to calibrate it")

    unit = rows["group"] if split is OUTLET else rows.index.to_series()
    margins, matrices = [], []
    for fold in folds:
        test = tested.iloc[fold.test].drop(columns="positive")
        known = ~unit.isin(unit[test.index]).to_numpy()
        train_matrix, test_matrix = features.matrices(rows[known], test, None, seed)
        trees = _fit(train_matrix[due[known]], positive[known & due], seed)
        margins.append(np.asarray(trees.predict(test_matrix, raw_score=True)))
        matrices.append(test_matrix)
    labels = [positive[due][fold.test] for fold in folds]

    matrix = features.matrices(rows, rows[:0], None, seed)[0][due]
    medians = pd.DataFrame(np.vstack(matrices)).groupby(np.concatenate(labels)).median()
    return LifetimeModel(
        _fit(matrix, positive[due], seed).model_to_string(),
        *fit_calibration(np.concatenate(margins), np.concatenate(labels)),
        disinformation=int(positive[due].sum()),
        mainstream=int((~positive[due]).sum()),
        typical={NEGATIVE: medians.iloc[0].tolist(), POSITIVE: medians.iloc[1].tolist()},
        held_out=_held_out(split.name, tested, folds, margins, labels, seed),
    )


def record_of(audience: Audience, rows: pd.DataFrame) -> Record:
    """Sorted by pseudonym, so that the order of the users tells nothing about them."""
    standings = audience.record(rows)
    order = np.argsort(audience.pseudonyms)
    order = order[standings[order] != NEW]
    pseudonyms = audience.pseudonyms[order].astype("<i8")
    return Record(pseudonyms.tobytes(), standings[order].tobytes(), audience.salt)


def _fit(matrix: np.ndarray, positive: np.ndarray, seed: int) -> Booster:
    return boosted_trees(seed).fit(matrix, positive).booster_


def _held_out(
    split: str,
    rows: pd.DataFrame,
    folds: list[Fold],
    margins: list[np.ndarray],
    labels: list[np.ndarray],
    seed: int,
) -> HeldOut:
    """Each fold is calibrated on the others, so that its calibration is tested too."""
    predicted = []
    for index, (margin, positive) in enumerate(zip(margins, labels, strict=True)):
        others = [np.concatenate(each[:index] + each[index + 1 :]) for each in (margins, labels)]
        slope, intercept = fit_calibration(*others)
        score = expit(slope * margin + intercept)
        predicted.append(Predicted.of_probabilities(positive, score))
    low = high = None
    if split == OUTLET.name:
        low, high = interval(resampled_aurocs(rows["group"], folds, predicted, seed))
    pooled = Predicted(*map(np.concatenate, zip(*predicted, strict=True)))
    return HeldOut(
        split,
        float(np.mean([auroc(fold) for fold in predicted])),
        low,
        high,
        precision_at_top(pooled),
        calibration_error(pooled),
    )
