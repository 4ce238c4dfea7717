"""Ways to divide rows into training and test folds."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, StratifiedShuffleSplit

from cascade_spark.learning.dataset import NEGATIVE, POSITIVE, class_counts, fewest_outlets
from cascade_spark.learning.trial import Fold, Split, UnsupportedError

FOLDS = 5
MIN_PER_CLASS = 10
MIN_OUTLETS = FOLDS
SIZE_BIN_RATIO = 1.15


def require_both_classes(positive: pd.Series, least: int = MIN_PER_CLASS, where: str = "") -> None:
    counts = class_counts(positive)
    if min(counts.values()) < least:
        raise UnsupportedError(
            f"needs {least} of each class{where}, but there are {counts[POSITIVE]:,} {POSITIVE} "
            f"and {counts[NEGATIVE]:,} {NEGATIVE}"
        )


def _shuffled(rows: pd.DataFrame, seed: int) -> list[Fold]:
    splitter = StratifiedShuffleSplit(n_splits=10, test_size=0.1, random_state=seed)
    return [Fold(*fold) for fold in splitter.split(rows, rows["positive"])]


def _stratified(rows: pd.DataFrame, seed: int, among: np.ndarray | None = None) -> list[Fold]:
    chosen = np.arange(len(rows)) if among is None else among
    splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    folds = splitter.split(chosen, rows["positive"].iloc[chosen])
    return [Fold(chosen[train], chosen[test]) for train, test in folds]


def _by_outlet(rows: pd.DataFrame, seed: int) -> list[Fold]:
    if (outlets := fewest_outlets(rows)) < MIN_OUTLETS:
        raise UnsupportedError(f"needs {MIN_OUTLETS} outlets in each class, but one has {outlets}")
    splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed)
    return [Fold(*fold) for fold in splitter.split(rows, rows["positive"], rows["group"])]


def _by_time(rows: pd.DataFrame, seed: int) -> list[Fold]:
    times = rows["first_seen"]
    cut = times.quantile(0.75, interpolation="higher")
    train, test = np.flatnonzero(times < cut), np.flatnonzero(times >= cut)
    require_both_classes(rows["positive"].iloc[train], FOLDS, " in the first three quarters")
    require_both_classes(rows["positive"].iloc[test], FOLDS, " in the last quarter")
    return [Fold(train, test, cut)]


def _balanced(positive: np.ndarray, bins: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Positions of a random sample that has equally many of each class in every bin."""
    chosen = []
    for value in np.unique(bins):
        classes = [np.flatnonzero((bins == value) & (positive == side)) for side in (False, True)]
        count = min(map(len, classes))
        chosen += [random.permutation(members)[:count] for members in classes]
    return np.sort(np.concatenate(chosen))


def _size_matched(rows: pd.DataFrame, seed: int) -> list[Fold]:
    """Articles are matched on their users and on tweets per user; posts on their edges."""
    size = np.log1p(rows["size"].to_numpy(float))
    activity = np.log1p(rows.get("counted_tweets", rows["size"]).to_numpy(float)) - size
    cells = np.floor(np.column_stack([size, activity]) / np.log(SIZE_BIN_RATIO))
    bins = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
    chosen = _balanced(rows["positive"].to_numpy(), bins, np.random.default_rng(seed))
    require_both_classes(rows["positive"].iloc[chosen], where=" at sizes that both reach")
    return _stratified(rows, seed, chosen)


def _undersampled(repeats: int, rows: pd.DataFrame, seed: int) -> list[Fold]:
    random = np.random.default_rng(seed)
    positive, one_bin = rows["positive"].to_numpy(), np.zeros(len(rows))
    return [
        fold
        for repeat in range(repeats)
        for fold in _stratified(rows, seed + repeat, _balanced(positive, one_bin, random))
    ]


def _trained_on_bias(bias: str, rows: pd.DataFrame, seed: int) -> list[Fold]:
    leaning = (rows["bias"] == bias).to_numpy()
    require_both_classes(rows["positive"][leaning], where=f" from {bias} outlets")
    return [Fold(fold.train[leaning[fold.train]], fold.test) for fold in _shuffled(rows, seed)]


def _across_datasets(rows: pd.DataFrame, seed: int) -> list[Fold]:
    training = rows["training"].to_numpy()
    require_both_classes(rows["positive"][training], where=" to train on")
    require_both_classes(rows["positive"][~training], where=" to test on")
    return [Fold(np.flatnonzero(training), np.flatnonzero(~training))]


SHUFFLE = Split("shuffle", _shuffled)
STRATIFIED = Split("shuffle", _stratified, "stratified")
OUTLET = Split("outlet", _by_outlet)
TIME = Split("time", _by_time)
SIZE_MATCHED = Split("size_matched", _size_matched)
TRANSFER = Split("transfer", _across_datasets)
CONTROLS = (OUTLET, TIME, SIZE_MATCHED)


def undersampled(repeats: int) -> Split:
    """Five stratified folds of each of several random samples with equal classes."""
    return Split("undersampled", partial(_undersampled, repeats), f"{repeats} times")


def trained_on_bias(bias: str) -> Split:
    """Shuffled splits that train on outlets of one bias, and test on all."""
    return Split("shuffle", partial(_trained_on_bias, bias), bias)


def usable_folds(split: Split, rows: pd.DataFrame, seed: int) -> list[Fold]:
    """The folds that have both classes on both sides. A huge outlet can fill a fold alone."""
    require_both_classes(rows["positive"])
    positive = rows["positive"].to_numpy()
    folds = [
        fold
        for fold in split.folds(rows, seed)
        if all(0 < positive[side].sum() < len(side) for side in (fold.train, fold.test))
    ]
    if not folds:
        raise UnsupportedError("no fold has both classes in training and in test")
    return folds
