"""The plain job: Spark's JSON reader, `applyInPandas` per article, and networkx."""

import os
import sys

import networkx as nx
import pandas as pd
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from benchmarks.peers import task
from benchmarks.peers.spark_reader import read_tweets


def measures(graph: nx.DiGraph) -> list[float]:
    if not graph:
        return [0] * len(task.MEASURES)
    strong = [len(nodes) for nodes in nx.strongly_connected_components(graph)]
    weak = list(nx.weakly_connected_components(graph))
    largest = max(map(len, weak))
    tied = (nx.Graph(graph.subgraph(nodes)) for nodes in weak if len(nodes) == largest)
    diameter, mean_distance = max(
        (nx.diameter(each, usebounds=True), nx.average_shortest_path_length(each)) for each in tied
    )
    clustering, core = nx.average_clustering(graph), max(nx.core_number(graph).values())
    components = [len(strong), max(strong), len(weak), largest]
    return [*components, diameter, clustering, core, nx.density(graph), mean_distance]


def features(rows: pd.DataFrame) -> list[float]:
    directed = rows[(rows["type"] != "tweet") & (rows["target"] != rows["user"])]
    pure = rows[~rows["tweet_id"].isin(directed["tweet_id"])]
    layers = {layer: nx.DiGraph() for layer in task.LAYERS}
    for layer, user, target in directed[["type", "user", "target"]].dropna().to_numpy():
        edge = (target, user) if layer in ("retweet", "quote") else (user, target)
        layers[layer].add_edge(*edge)
    aggregate = nx.compose_all(layers.values())
    aggregate.add_nodes_from(rows["user"])
    counts = [rows["tweet_id"].nunique(), len(aggregate), *pure[["tweet_id", "user"]].nunique()]
    return counts + [value for graph in (*layers.values(), aggregate) for value in measures(graph)]


def article_features(rows: pd.DataFrame) -> pd.DataFrame:
    table, values, seen = [], [], 0
    if rows["tweet_id"].nunique() >= task.MIN_TWEETS:
        age = rows["time"] - rows["time"].min()
        for lifetime, seconds in task.LIFETIMES.items():
            so_far = rows[age <= seconds]
            if len(so_far) > seen:
                values, seen = features(so_far), len(so_far)
            table.append([rows["article"].iloc[0], lifetime, *values])
    return pd.DataFrame(table, columns=task.COLUMNS)


def main(source: str, output: str) -> None:
    os.environ["PYSPARK_PYTHON"] = sys.executable
    # Left to itself, Spark merges the small shuffle into too few tasks to balance the cores.
    spark = (
        SparkSession.builder.config("spark.driver.memory", "4g")
        .config("spark.sql.adaptive.coalescePartitions.enabled", "false")
        .config("spark.ui.enabled", "false")
        # Each task's file shows as it ends, so that a job that is stopped can still be checked.
        .config("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", "2")
        .getOrCreate()
    )
    if source.endswith(".parquet"):
        table = spark.read.parquet(source).withColumnRenamed("article", "link")
        rows = table.withColumn("time", F.unix_timestamp("time"))
    else:
        rows = read_tweets(spark, source)
    schema = "article string, lifetime string, " + ", ".join(f"{v} double" for v in task.VALUES)
    (
        rows.withColumn("article", F.regexp_extract("link", task.ARTICLE_IN_LINK, 1))
        .drop("link")
        .groupBy("article")
        .applyInPandas(article_features, schema)
        .write.parquet(output)
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
