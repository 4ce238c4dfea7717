"""One training set out of several datasets."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from cascade_spark.learning.assembly import twitter_dataset
from cascade_spark.learning.comparable import beyond_sight, shared_sight
from cascade_spark.learning.dataset import Dataset


def pooled(datasets: Sequence[Dataset], min_tweets: int) -> Dataset:
    """The articles that each dataset uses, compared on what all their formats could observe.

    An article that two datasets label differently is left out.
    """
    used = pd.concat([each.used_samples for each in datasets])
    if len(datasets) == 1 or used.empty:
        return datasets[0]
    agreed = used.groupby(level=0)["label"].transform("nunique") == 1
    labels = used[agreed].reset_index(names="item").drop_duplicates("item")
    tables = [table for each in datasets for table in each.tables.values()]
    features = pd.concat(tables).reset_index().drop_duplicates(["article", "lifetime"])
    ended = features[features["lifetime"] == "all"].set_index("article")
    for unseen in beyond_sight(ended, shared_sight(ended)).values():
        labels = labels[~labels["item"].isin(ended.index[unseen])]
    name = ", ".join(each.name for each in datasets)
    whole = twitter_dataset(name, labels, features, censoring=False, min_tweets=min_tweets)
    shorter = (each.headline for each in datasets if each.headline != "all")
    left_out = (
        (topic, f"{each.name}: {note}")
        for each in datasets
        for topic, note in each.notes
        if topic == "left_out"
    )
    return replace(whole, headline=next(shorter, whole.headline), notes=(*left_out, *whole.notes))
