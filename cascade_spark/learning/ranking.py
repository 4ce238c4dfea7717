"""The one trial that fits no classifier: how much each feature tells by itself."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import ks_2samp
from sklearn.feature_selection import chi2

from cascade_spark.learning.dataset import NEGATIVE, POSITIVE, class_counts
from cascade_spark.learning.metrics import rank_auroc
from cascade_spark.learning.outcome import Outcome, Row, spread
from cascade_spark.learning.trial import Fold, Model, Trial

CHI2 = Model("chi2", lambda seed: chi2)


@dataclass(frozen=True, eq=False)
class Ranking(Trial):
    """Ranks the columns of its one feature set, by the test that its model builds."""

    def outcome(self, folds: list[Fold], seed: int) -> Outcome:
        values = self.rows[list(self.features[0].columns)].astype(float)
        positive = self.rows["positive"].to_numpy()
        test = self.model.build(seed)
        statistics = pd.DataFrame(
            [test(_imputed(values.iloc[fold.train]), positive[fold.train])[0] for fold in folds],
            columns=values.columns,
        ).fillna(0.0)
        layers = values.columns.str.partition("_").get_level_values(0)
        by_fold = {
            "chi2": statistics,
            "chi2_rank": statistics.rank(axis=1, ascending=False),
            "chi2_layer_rank": statistics.T.groupby(layers).rank(ascending=False).T,
        }
        counts = class_counts(self.rows["positive"])
        return Outcome(
            [
                {"features": name, "metric": metric, **figures, **counts}
                for name in values.columns
                for metric, figures in {
                    **{metric: spread(table[name]) for metric, table in by_fold.items()},
                    **_class_contrast(values[name].to_numpy(), positive),
                }.items()
            ]
        )


def _imputed(values: pd.DataFrame) -> np.ndarray:
    return values.fillna(values.mean()).fillna(0.0).to_numpy()


def _class_contrast(values: np.ndarray, positive: np.ndarray) -> dict[str, Row]:
    """How the classes differ, over all the rows whose value is known."""
    known = ~np.isnan(values)
    first, second = values[known & positive], values[known & ~positive]
    if not (len(first) and len(second)):
        return {}
    test = ks_2samp(first, second)
    figures = {
        "auroc": rank_auroc(positive[known], values[known]),
        f"mean_{POSITIVE}": first.mean(),
        f"mean_{NEGATIVE}": second.mean(),
        "ks": test.statistic,
        "ks_p": test.pvalue,
    }
    return {metric: {"mean": float(value)} for metric, value in figures.items()}
