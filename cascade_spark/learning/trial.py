"""The declaration that every experiment is made of: rows, columns, model, split, metrics."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from cascade_spark.learning.dataset import Dataset


class UnsupportedError(Exception):
    """The data cannot support a trial. The message becomes the reason why it was skipped."""


class Fold(NamedTuple):
    """Positions of the training and test rows. The audience's record ends at `cut`."""

    train: np.ndarray
    test: np.ndarray
    cut: pd.Timestamp | None = None


def held_out_positions(folds: Sequence[Fold]) -> np.ndarray:
    """Every fold's test rows, fold after fold. A row that several test is repeated."""
    return np.concatenate([fold.test for fold in folds])


class Split(NamedTuple):
    """`form` tells apart the splits that share a name, so that one's work is not the other's."""

    name: str
    folds: Callable[[pd.DataFrame, int], list[Fold]]
    form: str = ""


class Model(NamedTuple):
    """`build` makes an unfitted scikit-learn classifier from a seed."""

    name: str
    build: Callable[[int], Any]


class Predicted(NamedTuple):
    """One fold's test rows: whether each is disinformation, its score, and the model's verdict."""

    positive: np.ndarray
    score: np.ndarray
    verdict: np.ndarray

    @classmethod
    def of_probabilities(cls, positive: np.ndarray, score: np.ndarray) -> "Predicted":
        return cls(positive, score, score > 0.5)


Metric = Callable[[Predicted], float]


class FeatureSet(Protocol):
    """Turns a fold's rows into matrices. It runs in a worker process, once for each fold."""

    @property
    def name(self) -> str: ...

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that it reads, beside `positive`, `group` and `first_seen`."""

    def matrices(
        self, train: pd.DataFrame, test: pd.DataFrame, cut: pd.Timestamp | None, seed: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """The training and test matrix. `test` comes without its labels."""


class Columns(NamedTuple):
    """A feature set that is just columns of the rows."""

    name: str
    columns: tuple[str, ...]

    def matrices(
        self, train: pd.DataFrame, test: pd.DataFrame, cut: pd.Timestamp | None, seed: int
    ) -> tuple[np.ndarray, np.ndarray]:
        names = list(self.columns)
        return train[names].to_numpy(float), test[names].to_numpy(float)


@dataclass(frozen=True, eq=False)
class Trial:
    """One model on one split of some rows, with each feature set in turn on the same folds.

    With `interval`, AUROC gets a bootstrap interval, each feature set is compared with those
    before it, and the predictions are kept. `curves` may name `roc` and `calibration`. A trial
    that is known to be hopeless gives the reason as `skipped`.
    """

    dataset: Dataset
    rows: pd.DataFrame
    features: tuple[FeatureSet, ...]
    model: Model
    split: Split
    metrics: Mapping[str, Metric]
    lifetime: str | None = None
    subset: str = "all"
    variant: str | None = None
    interval: bool = False
    curves: tuple[str, ...] = ()
    note: str | None = None
    skipped: str | None = None
