"""The report's words for the values that tables hold, in the order in which it lists them."""

from cascade_spark.tables.labels import DISINFORMATION, MAINSTREAM
from cascade_spark.tables.twitter import LAYERS, LIFETIMES

PLATFORMS = {"twitter": "Twitter", "facebook": "Facebook"}
ITEMS = {"twitter": "articles", "facebook": "posts"}
SOURCES = {"twitter": "outlets", "facebook": "pages"}
CLASSES = (DISINFORMATION, MAINSTREAM)

SPLITS = {
    "shuffle": "Shuffled",
    "outlet": "Unseen outlets",
    "time": "Later in time",
    "size_matched": "Equal sizes",
}

SUBSETS = {
    "all": "All sizes",
    "0-99": "Under 100 users",
    "100-999": "100 to 999 users",
    "1000+": "1,000 users or more",
}

FEATURE_SETS = {
    "paper": "Paper's features",
    "custom": "With your features",
    "extended": "Extended",
    "audience": "Audience",
    "aggregate": "Layers merged",
    **{layer: f"{layer.capitalize()} layer" for layer in LAYERS},
    "size": "Size alone",
    "format": "Input format alone",
    "coverage": "Coverage alone",
}

MODELS = {
    "logistic_regression": "Logistic regression",
    "nearest_neighbours": "Nearest neighbours",
    "svm": "Support vector machine",
    "linear_discriminant": "Linear discriminant",
    "random_forest": "Random forest",
    "balanced_random_forest": "Balanced random forest",
    "mlp": "Multi-layer perceptron",
    "gradient_boosting": "Gradient boosting",
    "always_conspiracy": "Always “conspiracy”",
}

METRICS = {
    "auroc": "AUROC",
    "precision": "Precision",
    "recall": "Recall",
    "accuracy": "Accuracy",
    "f1": "F1",
    "kappa": "Cohen's κ",
    "scaled_kappa": "(κ + 1) / 2",
    "precision_at_top": "Precision at the top",
    "ece": "Calibration error",
}

WORDS = {
    "platform": PLATFORMS,
    "subset": SUBSETS,
    "lifetime": {lifetime: lifetime for lifetime in LIFETIMES},
    "features": FEATURE_SETS,
    "model": MODELS,
    "split": SPLITS,
    "metric": METRICS,
}


def word(column: str, value: str) -> str:
    return WORDS.get(column, {}).get(value, value)


def dataset_title(platform: str, dataset: str) -> str:
    return f"{dataset} ({PLATFORMS[platform]})"
