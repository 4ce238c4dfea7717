"""Who shared each item, under pseudonyms, and how those users stand in a model's record."""

import numpy as np
import pandas as pd
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from cascade_spark.learning.detector.standing import NEW
from cascade_spark.tables.declaration import INTEGER, NUMBER, TEXT, Table
from cascade_spark.tables.declaration import Column as Declared

APPEARANCES = Table(
    "appearances",
    "One user of one article.",
    (
        Declared("item", INTEGER, "The article's number."),
        Declared("user", TEXT, "An author or a target."),
        Declared("age", NUMBER, "Seconds from the article's first tweet to the user's first."),
        Declared("linked_age", NUMBER, "Seconds to the user's first edge; null without one."),
    ),
)


def post_audience(interactions: DataFrame, posts: DataFrame) -> DataFrame:
    """The `APPEARANCES` of `posts`, which gives each post's `item` and `start` in unix seconds."""
    return (
        interactions.join(F.broadcast(posts), "post", "inner")
        .groupBy("item", "user")
        .agg(F.min(F.col("time") - F.col("start")).cast("double").alias("age"))
        .withColumn("linked_age", F.col("age"))
    )


def pseudonymous(users: DataFrame, salt: str) -> DataFrame:
    return users.select("item", _pseudonym(salt).alias("pseudonym"), "age", "linked_age")


def count_by_standing(
    users: DataFrame, record: DataFrame, horizons: DataFrame, age: str
) -> DataFrame:
    """`item`, `standing` and `count` of the users whose `age` is within the item's `seconds`."""
    return (
        users.join(F.broadcast(horizons), "item", "inner")
        .where(F.col(age) <= F.col("seconds"))
        .join(record, "pseudonym", "left")
        .groupBy("item", F.coalesce("standing", F.lit(NEW)).alias("standing"))
        .count()
    )


def _pseudonym(salt: str) -> Column:
    """The first 60 bits of a salted SHA-256."""
    digest = F.sha2(F.concat(F.lit(salt), F.col("user")), 256)
    return F.conv(F.substring(digest, 1, 15), 16, 10).cast("long")


def appearances(rows: pd.DataFrame, items: pd.Series) -> pd.DataFrame:
    """The `APPEARANCES` in the rows of whole articles. `items` has each article's number."""
    from cascade_spark.features.twitter import resolve

    cascades = resolve(rows)
    users, edges = cascades.users, cascades.edges
    linked_age = np.full(len(users.age), np.nan)
    for end in (edges.source, edges.target):
        np.fmin.at(linked_age, users.offsets[edges.article] + end, edges.age.astype(float))
    return pd.DataFrame(
        {
            "item": items[cascades.articles["article"]].to_numpy()[users.article],
            "user": users.name,
            "age": users.age.astype(float),
            "linked_age": linked_age,
        }
    )
