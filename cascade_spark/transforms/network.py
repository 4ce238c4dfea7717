"""The graph of all users across all articles, and its measures on GraphFrames."""

import itertools
from collections.abc import Callable, Iterable

from graphframes import GraphFrame
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from cascade_spark.features.twitter import article_edges
from cascade_spark.tables.twitter import EDGES
from cascade_spark.transforms.buckets import apply_by_bucket

DAMPING = 0.85
# Each leaves at most `DAMPING` of the error.
PAGERANK_ROUNDS = 100
ROUNDS_AT_ONCE = 5
# Far below a core number's step, and below the last digit that a rank is good for.
NO_CHANGE = 1e-7


def user_edges(rows: DataFrame) -> DataFrame:
    """`layer`, `source`, `target` and `weight`, where a tweet with several links counts once.

    That is the edge list of "articles" that each hold all tweets of some authors.
    """
    authors = F.pmod(F.xxhash64("user"), F.lit(4096)).cast("string")
    tweet = F.concat_ws(" ", "user", F.coalesce("first_id", "tweet_id"))
    no_text = F.lit(None).cast("string")
    regrouped = rows.where(F.col("user").isNotNull()).withColumns(
        {"article": authors, "link": authors, "tweet_id": tweet, "first_id": no_text}
    )
    buckets = 8 * rows.sparkSession.sparkContext.defaultParallelism
    bucket = F.col("article").cast("int") % buckets
    edges = apply_by_bucket(regrouped.withColumn("bucket", bucket), buckets, article_edges, EDGES)
    return edges.select("layer", "source", "target", "weight")


def measure_users(layered: DataFrame) -> DataFrame:
    """`user`, `component`, `core` and `pagerank`, from `user_edges`."""
    users = (
        layered.select(F.explode(F.array("source", "target")).alias("user"))
        .distinct()
        .withColumn("id", F.monotonically_increasing_id())
        .localCheckpoint()
    )
    numbered = (
        layered.join(users.toDF("source", "src"), "source", "inner")
        .join(users.toDF("target", "dst"), "target", "inner")
        .select("layer", "src", "dst", "weight")
        .localCheckpoint()
    )
    simple = numbered.select("src", "dst").distinct()
    leaves, inner = _split_leaves(simple)
    inner_graph = GraphFrame(users.select("id").join(leaves, "id", "left_anti"), inner)
    measured = users.join(_components(inner_graph, leaves), "id", "inner").localCheckpoint()
    names = measured.groupBy("component").agg(F.min("user").alias("name"))
    return (
        measured.join(names, "component", "inner")
        .join(_cores(inner), "id", "left")
        .join(_pagerank(users, numbered), "id", "inner")
        .select(
            "user",
            F.col("name").alias("component"),
            F.greatest("core", F.lit(1)).alias("core"),
            "pagerank",
        )
    )


def _split_leaves(simple: DataFrame) -> tuple[DataFrame, DataFrame]:
    """Users with one edge, each with the `neighbour` that it hangs on, and the other edges.

    Most users are leaves. They are in the 1-core and their neighbour's component, and change
    nobody's higher core, so the iterations run without them. Of two joined leaves, one stays.
    """
    single = (
        _ends(simple)
        .groupBy("id")
        .agg(F.count("*").alias("degree"), F.min("neighbour").alias("neighbour"))
        .where(F.col("degree") == 1)
        .select("id", "neighbour")
    )
    staying = single.where(F.col("id") > F.col("neighbour")).select(F.col("neighbour").alias("id"))
    leaves = single.join(staying, "id", "left_anti").localCheckpoint()
    inner = simple.join(leaves.select(F.col("id").alias("src")), "src", "left_anti").join(
        leaves.select(F.col("id").alias("dst")), "dst", "left_anti"
    )
    return leaves, inner.select("src", "dst").localCheckpoint()


def _components(inner: GraphFrame, leaves: DataFrame) -> DataFrame:
    # A checkpoint in every round is three times as fast as the default, which recomputes.
    found = inner.connectedComponents("two_phase", checkpointInterval=1, use_local_checkpoints=True)
    found = found.select("id", "component")
    hanging = leaves.join(found.toDF("neighbour", "component"), "neighbour", "inner")
    return found.unionByName(hanging.select("id", "component"))


def _cores(inner: DataFrame) -> DataFrame:
    """Taking the h-index of the neighbours' values, again and again, lowers degrees to cores.

    GraphFrames' `k_core` does the same, but joins its state with itself, which doubles the digits
    of Spark's size estimate in every round. After some twenty rounds, planning never ends.
    """
    ends = _arranged(_ends(inner), "neighbour")
    degrees = ends.groupBy("id").agg(F.count("*").alias("core"))
    falling = F.sort_array(F.collect_list("core"), asc=False)
    h_index = F.size(F.filter(falling, lambda value, place: value > place))

    def lower(values: DataFrame) -> DataFrame:
        told = ends.join(values.toDF("neighbour", "core"), "neighbour", "inner")
        return told.groupBy("id").agg(h_index.alias("core"))

    cores = _settled(degrees, lower, itertools.count())
    ends.unpersist()
    return cores


def _ends(simple: DataFrame) -> DataFrame:
    """Each edge from both sides, so that a mutual pair counts twice."""
    return simple.toDF("id", "neighbour").union(simple.select("dst", "src"))


def _pagerank(users: DataFrame, numbered: DataFrame) -> DataFrame:
    """Rank flows from who acts to who is acted on.

    Up to a common factor, a rank is 1 plus what flows in. So it is 1 for most users, on whom
    nobody acts, and the rounds run on the edges between the others alone. GraphFrames' `pageRank`
    cannot leave them out, takes no weights, and runs its rounds again when its result is read.
    """
    flows_back = F.col("layer").isin("retweet", "quote")
    attention = numbered.select(
        F.when(flows_back, F.col("dst")).otherwise(F.col("src")).alias("giver"),
        F.when(flows_back, F.col("src")).otherwise(F.col("dst")).alias("id"),
        "weight",
    )
    share = DAMPING * F.col("weight") / F.sum("weight").over(Window.partitionBy("giver"))
    receivers = attention.select(F.col("id").alias("giver"), F.lit(True).alias("receives"))
    shares = attention.withColumn("share", share).join(receivers.distinct(), "giver", "left")
    shares = shares.localCheckpoint()
    fixed = F.sum(F.when(F.col("receives").isNull(), F.col("share")).otherwise(0))
    base = shares.groupBy("id").agg((1 + fixed).alias("rank")).localCheckpoint()
    inner = _arranged(shares.where("receives").select("giver", "id", "share"), "giver")

    def pass_on(ranks: DataFrame) -> DataFrame:
        for _ in range(ROUNDS_AT_ONCE):
            passed = inner.join(ranks.toDF("giver", "rank"), "giver", "inner")
            passed = passed.select("id", F.col("share") * F.col("rank"))
            ranks = base.union(passed).groupBy("id").agg(F.sum("rank").alias("rank"))
        return ranks

    ranks = _settled(base, pass_on, range(0, PAGERANK_ROUNDS, ROUNDS_AT_ONCE))
    inner.unpersist()
    total = users.count() + _total(ranks) - ranks.count()
    rank = F.coalesce("rank", F.lit(1)) / total
    return users.join(ranks, "id", "left").select("id", rank.alias("pagerank"))


def _settled(
    values: DataFrame, advance: Callable[[DataFrame], DataFrame], turns: Iterable[int]
) -> DataFrame:
    """The values only rise, or only fall, so they stand still when their total does."""
    total = -1.0
    for _ in turns:
        values = advance(values).localCheckpoint(eager=False)
        before, total = total, _total(values)
        if abs(total - before) < NO_CHANGE:
            break
    return values


def _total(values: DataFrame) -> float:
    return values.agg(F.sum(values.columns[-1])).collect()[0][0] or 0


def _arranged(edges: DataFrame, key: str) -> DataFrame:
    """Ready to be joined on `key` in every round, with no shuffle or sort."""
    return edges.repartition(key).sortWithinPartitions(key).persist()


def shared_articles(rows: DataFrame, classes: DataFrame) -> DataFrame:
    """How many articles of each class each user tweeted. `classes` has `article` and `label`."""
    shares = rows.select("user", "article").distinct().join(classes, "article", "left")
    label = F.coalesce("label", F.lit("unlabelled"))
    return shares.groupBy("user").agg(
        *(
            F.count_if(label == name).alias(f"{name}_articles")
            for name in ("disinformation", "mainstream", "unlabelled")
        )
    )
