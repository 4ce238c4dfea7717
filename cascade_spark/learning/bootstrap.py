"""Intervals for AUROC that resample outlets, since one outlet's articles are not independent."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from cascade_spark.learning.trial import Fold, Predicted, held_out_positions

RESAMPLES = 1000
AT_ONCE = 50


def resampled_aurocs(
    groups: pd.Series, folds: Sequence[Fold], predicted: Sequence[Predicted], seed: int
) -> np.ndarray:
    """The mean AUROC over the folds, for each resample of the tested rows' `groups`.

    The same groups, folds and seed give the same resamples, so that differences are paired.
    """
    codes, names = pd.factorize(groups.to_numpy()[held_out_positions(folds)])
    fold_codes = np.split(codes, np.cumsum([len(fold.test) for fold in folds])[:-1])
    tallies = [_tally(*pair, len(names)) for pair in zip(predicted, fold_codes, strict=True)]
    random = np.random.default_rng(seed)
    means = []
    for _ in range(RESAMPLES // AT_ONCE):
        draws = random.integers(len(names), size=(AT_ONCE, len(names)))
        weights = np.column_stack([np.bincount(d, minlength=len(names)) for d in draws]) * 1.0
        aurocs = [_weighted_auroc(first @ weights, second @ weights) for first, second in tallies]
        means.append(np.ma.masked_invalid(aurocs).mean(axis=0).filled(np.nan))
    return np.concatenate(means)


def interval(resampled: np.ndarray) -> tuple[float, float]:
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return float(low), float(high)


def _tally(fold: Predicted, codes: np.ndarray, groups: int) -> list[sparse.csr_array]:
    """For each class, how many rows of each group have each score, from the lowest score up."""
    scores, levels = np.unique(fold.score, return_inverse=True)
    return [
        sparse.csr_array((members * 1.0, (levels, codes)), shape=(len(scores), groups))
        for members in (fold.positive, ~fold.positive)
    ]


def _weighted_auroc(positives: np.ndarray, negatives: np.ndarray) -> np.ndarray:
    """NaN for a resample that leaves the fold with one class."""
    wins = (positives * (negatives.cumsum(axis=0) - negatives / 2)).sum(axis=0)
    with np.errstate(invalid="ignore"):
        return wins / (positives.sum(axis=0) * negatives.sum(axis=0))
