"""From the predictions of a trial's folds to rows of the results tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from cascade_spark.learning.bootstrap import interval, resampled_aurocs
from cascade_spark.learning.curves import CURVES
from cascade_spark.learning.dataset import NEGATIVE, POSITIVE, class_counts, fewest_outlets
from cascade_spark.learning.metrics import auroc
from cascade_spark.learning.splits import MIN_OUTLETS, TRANSFER
from cascade_spark.learning.trial import Fold, Predicted, Trial, held_out_positions

Row = dict[str, Any]
# By feature set, metric and the feature set that it is compared with.
Figures = dict[tuple[str, str, str | None], Row]
ByFeatures = Mapping[str, Sequence[Predicted]]


@dataclass
class Outcome:
    """A trial's rows, without the columns that name the trial."""

    results: list[Row]
    predictions: list[pd.DataFrame] = field(default_factory=list)
    curves: list[pd.DataFrame] = field(default_factory=list)


def skipped_outcome(trial: Trial, reason: str) -> Outcome:
    counts = class_counts(trial.rows["positive"])
    return Outcome([{"features": f.name, "skipped": reason, **counts} for f in trial.features])


def measured_outcome(trial: Trial, folds: list[Fold], predicted: ByFeatures, seed: int) -> Outcome:
    results: Figures = {
        (name, metric, None): spread([measure(fold) for fold in of_folds])
        for name, of_folds in predicted.items()
        for metric, measure in trial.metrics.items()
    }
    used = np.unique(np.concatenate([side for fold in folds for side in (fold.train, fold.test)]))
    counted = folds[0].test if trial.split is TRANSFER else used
    shared = {"note": trial.note, **class_counts(trial.rows["positive"].iloc[counted])}
    outcome = Outcome([], curves=list(_curves(trial, predicted)))
    if trial.interval:
        results |= _compared(trial, folds, predicted, seed)
        outcome.predictions = list(_predictions(trial, folds, predicted))
    outcome.results = [
        {"features": name, "metric": metric, "versus": versus, **shared, **figures}
        for (name, metric, versus), figures in results.items()
    ]
    return outcome


def spread(values: Sequence[float] | np.ndarray) -> Row:
    deviation = float(np.std(values)) if len(values) > 1 else None
    return {"mean": float(np.mean(values)), "std": deviation, "folds": len(values)}


def _compared(trial: Trial, folds: list[Fold], predicted: ByFeatures, seed: int) -> Figures:
    """Each feature set's AUROC, and its gain over those before it, with their intervals."""
    scores = {name: np.array([auroc(f) for f in of_folds]) for name, of_folds in predicted.items()}
    resampled: dict[str, np.ndarray] = {}
    if fewest_outlets(trial.rows.iloc[held_out_positions(folds)]) >= MIN_OUTLETS:
        for name, of_folds in predicted.items():
            resampled[name] = resampled_aurocs(trial.rows["group"], folds, of_folds, seed)

    def figures(name: str, base: str | None = None) -> Row:
        by_fold = spread(scores[name] - (scores[base] if base else 0))
        if not resampled:
            why = f"No interval: a class has fewer than {MIN_OUTLETS} outlets."
            return {**by_fold, "note": " ".join(filter(None, (trial.note, why)))}
        low, high = interval(resampled[name] - (resampled[base] if base else 0))
        return {**by_fold, "low": low, "high": high}

    compared: Figures = {(name, "auroc", None): figures(name) for name in predicted}
    for base, name in combinations(predicted, 2):
        compared[name, "auroc_gain", base] = figures(name, base)
    return compared


def _predictions(trial: Trial, folds: list[Fold], predicted: ByFeatures) -> Iterator[pd.DataFrame]:
    tested = trial.rows[["outlet", "positive"]].iloc[held_out_positions(folds)]
    rows = pd.DataFrame(
        {
            "fold": np.repeat(np.arange(len(folds)), [len(fold.test) for fold in folds]),
            "item": tested.index,
            "outlet": tested["outlet"].to_numpy(),
            "label": tested["positive"].map({True: POSITIVE, False: NEGATIVE}).to_numpy(),
        }
    )
    for name, of_folds in predicted.items():
        yield rows.assign(features=name, score=np.concatenate([fold.score for fold in of_folds]))


def _curves(trial: Trial, predicted: ByFeatures) -> Iterator[pd.DataFrame]:
    for name, of_folds in predicted.items():
        for curve in trial.curves:
            x, y = CURVES[curve](of_folds)
            yield pd.DataFrame({"features": name, "curve": curve, "x": x, "y": y})
