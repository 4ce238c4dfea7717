"""Ties observed Facebook rows to their posts, and brings each bucket of posts its friendships."""

from collections.abc import Iterable
from functools import reduce

import pandas as pd
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from cascade_spark.features.facebook.anchors import Placement, place_anchors
from cascade_spark.features.facebook.bucket import UNKNOWN, Row
from cascade_spark.tables.facebook_observations import (
    EDGE_LIST_FORMAT,
    INTERACTION_TYPES,
    LIST_TYPES,
    POST_TYPES,
)

_NUMBERS = ("user", "owner", "object", "parent", "time", "declared", "more")


def survey(objects: DataFrame) -> tuple[pd.DataFrame, Placement]:
    """Each anchor's `rows`, `interactions` and latest `batch`, and the posts that they are of."""
    anchors = objects.groupBy("anchor").agg(
        F.count("*").alias("rows"),
        F.count(F.when(F.col("type").isin(*INTERACTION_TYPES), 1)).alias("interactions"),
        F.max("batch").alias("batch"),
    )
    sizes = pd.DataFrame(anchors.toPandas()).set_index("anchor")
    posts = objects.where(F.col("type").isin(*POST_TYPES))
    posts = posts.select("anchor", "type", "post", "page", "user", "time")
    known = _keys(objects.sparkSession, "object", sizes.index)
    links = objects.select("object", "anchor").join(known, "object", "left_semi")
    return sizes, place_anchors(set(sizes.index), posts.toPandas(), links.toPandas())


def anchors_with_new_friends(objects: DataFrame, new_friendships: DataFrame) -> list[str]:
    """A new edge needs both its users in the post, so the list's owner is enough to look for."""
    users = _listed_users(new_friendships).distinct()
    acting = objects.select("anchor", _hashed(F.col("user")).alias("user"))
    anchors = acting.join(users, "user", "left_semi").select("anchor").distinct()
    return [row.anchor for row in anchors.collect()]


def placed_rows(objects: DataFrame, posts: pd.DataFrame, anchors: pd.DataFrame) -> DataFrame:
    """What was done to `posts`, each row with its post's `number`, `bucket`, `post` and `page`."""
    plan = anchors.join(posts, on="key", how="inner")
    plan = _broadcast(
        objects.sparkSession,
        plan[["anchor", "is_post", "number", "bucket", "post", "page"]],
        "anchor string, is_post boolean, number int, bucket int, post string, page string",
    )
    done = objects.where(~F.col("type").isin(*POST_TYPES)).drop("post", "page")
    return done.join(plan, "anchor", "inner")


def bucket_rows(
    placed: DataFrame, friendships: DataFrame | None, posts: pd.DataFrame, few_users: bool
) -> DataFrame:
    """The rows that `features.facebook.bucket` describes.

    A friend list goes once to each bucket that its user is in, however many of the bucket's
    posts the user touched. With `few_users`, other users' friendships are not even shuffled.
    """
    parts = [_interaction_rows(placed), _post_rows(placed.sparkSession, posts)]
    if friendships is not None:
        members = placed.where(F.col("user").isNotNull())
        members = members.select(_hashed(F.col("user")).alias("user"), "bucket")
        lists = _friend_lists(friendships, members.select("user") if few_users else None)
        parts.append(members.repartition("user").distinct().join(lists, "user", "inner"))
    rows = reduce(lambda one, other: one.unionByName(other, allowMissingColumns=True), parts)
    return rows.withColumns(
        {
            **{name: F.coalesce(name, F.lit(UNKNOWN)) for name in _NUMBERS},
            "post": F.coalesce("post", F.lit(-1)),
            "listed": F.coalesce("listed", F.lit(False)),
            # Spark 4 takes quadratic time to hand Python a run of null arrays.
            "friends": F.coalesce("friends", F.array()),
        }
    )


def acting_users(placed: DataFrame) -> DataFrame:
    """Each interaction's `post`, `user` and `time`, without the page's own."""
    is_user = F.col("user").isNotNull() & ~F.col("user").eqNullSafe(F.col("page"))
    return placed.where(is_user).select("post", "user", "time")


def ids_by_hash(users: DataFrame) -> dict[int, str]:
    return dict(users.select(F.xxhash64("user"), "user").distinct().collect())


def _interaction_rows(placed: DataFrame) -> DataFrame:
    types = (*INTERACTION_TYPES, *LIST_TYPES)
    type = F.coalesce(*(F.when(F.col("type") == name, Row[name.upper()].value) for name in types))
    owner = F.coalesce("owner", F.when(~F.col("is_post"), F.col("anchor")))
    return placed.select(
        "bucket",
        F.col("number").alias("post"),
        type.alias("type"),
        _hashed(F.col("user")).alias("user"),
        _hashed(owner, "number").alias("owner"),
        _hashed(F.col("object"), "number").alias("object"),
        _hashed(F.col("parent"), "number").alias("parent"),
        "time",
        "declared",
        F.col("more").cast("long").alias("more"),
    )


def _post_rows(spark: SparkSession, posts: pd.DataFrame) -> DataFrame:
    columns = posts[["bucket", "number", "post", "page"]].assign(time=posts["time"].astype("Int64"))
    schema = "bucket int, post int, name string, page string, time long"
    return spark.createDataFrame(columns, schema).withColumns(
        {
            "type": F.lit(Row.POST.value),
            "user": _hashed(F.col("page")),
            "friends": F.lit(None).cast("array<long>"),
            "listed": F.lit(False),
        }
    )


def _friend_lists(friendships: DataFrame, among: DataFrame | None) -> DataFrame:
    """Each friendship once, in the list of the user with the lower hash."""
    ends = F.xxhash64("user"), F.xxhash64("target")
    pairs = friendships.where(F.col("user") != F.col("target")).select(
        F.least(*ends).alias("user"), F.greatest(*ends).alias("friend")
    )
    listed = _listed_users(friendships)
    if among is not None:
        users = F.broadcast(among.distinct())
        pairs = pairs.join(users, "user", "left_semi")
        pairs = pairs.join(users.withColumnRenamed("user", "friend"), "friend", "left_semi")
        listed = listed.join(users, "user", "left_semi")
    return (
        pairs.unionByName(listed.distinct(), allowMissingColumns=True)
        .repartition("user")
        .groupBy("user")
        .agg(
            F.collect_set("friend").alias("friends"),
            F.max(F.col("friend").isNull()).alias("listed"),
        )
        .withColumn("type", F.lit(Row.FRIENDS.value))
    )


def _listed_users(friendships: DataFrame) -> DataFrame:
    edges = friendships.where(F.col("format") == EDGE_LIST_FORMAT)
    users = friendships.select("user").union(edges.select("target"))
    return users.where(F.col("user").isNotNull()).select(F.xxhash64("user").alias("user"))


def _hashed(id: Column, *scope: str) -> Column:
    return F.when(id.isNotNull(), F.xxhash64(id, *scope))


def _keys(spark: SparkSession, name: str, keys: Iterable[str]) -> DataFrame:
    return _broadcast(spark, pd.DataFrame({name: list(keys)}, dtype=object), f"{name} string")


def _broadcast(spark: SparkSession, table: pd.DataFrame, schema: str) -> DataFrame:
    return F.broadcast(spark.createDataFrame(table, schema))
