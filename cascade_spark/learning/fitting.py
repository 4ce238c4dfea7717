"""Fit one fold. This is what the worker processes run."""

import warnings

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from cascade_spark.learning.trial import FeatureSet, Fold, Model, Predicted


def needed_columns(rows: pd.DataFrame, features: FeatureSet) -> pd.DataFrame:
    """The part of the rows that is worth sending to a worker."""
    return rows[list(dict.fromkeys(("positive", "group", "first_seen", *features.columns)))]


def predict_fold(
    rows: pd.DataFrame, features: FeatureSet, model: Model, fold: Fold, seed: int
) -> Predicted:
    train, test = rows.iloc[fold.train], rows.iloc[fold.test]
    known, unknown = features.matrices(train, test.drop(columns="positive"), fold.cut, seed)
    labels, positive = train["positive"].to_numpy(int), test["positive"].to_numpy()
    if not (np.fmax.reduce(known) > np.fmin.reduce(known)).any():
        # With nothing that varies, the class balance is all there is to learn.
        score = np.full(len(test), labels.mean())
        return Predicted.of_probabilities(positive, score)
    with warnings.catch_warnings():
        # The papers keep the default numbers of iterations, converged or not.
        warnings.simplefilter("ignore", ConvergenceWarning)
        classifier = model.build(seed).fit(known, labels)
    if hasattr(classifier, "predict_proba"):
        score = classifier.predict_proba(unknown)[:, 1]
        return Predicted.of_probabilities(positive, score)
    score = classifier.decision_function(unknown)
    return Predicted(positive, score, score > 0)
