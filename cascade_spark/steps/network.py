"""The `network` step: who is at the core of the spreading, across all articles."""

import math
from collections.abc import Iterator
from datetime import UTC, date, datetime, time

import pandas as pd
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from cascade_spark.errors import CascadeError
from cascade_spark.settings.network import NetworkSettings
from cascade_spark.spark.frames import write_files
from cascade_spark.spark.graphframes_jar import coordinates, missing_jar, require_jar
from cascade_spark.spark.session import sql_settings
from cascade_spark.spark.tasks import job_progress
from cascade_spark.steps.job import Job, Summary
from cascade_spark.steps.labelling import label_index, link_rules, update_labels
from cascade_spark.store import Snapshot
from cascade_spark.tables.observations import OBSERVATIONS, TWEETS
from cascade_spark.tables.spreaders import SPREADERS
from cascade_spark.transforms.articles import with_articles
from cascade_spark.transforms.network import measure_users, shared_articles, user_edges

# In one partition.
FEWEST_EDGES, MOST_EDGES = 50_000, 2_000_000


def network(job: Job) -> Summary:
    settings = job.settings.network
    snapshot = job.store.snapshot(SPREADERS)
    observations = job.store.snapshot(OBSERVATIONS)
    state = {"observations": observations.version, "scope": _scope(settings)}
    update_labels(job)
    _start_with_jar(job, settings)

    rows = with_articles(_within_period(job.frame(observations, TWEETS), settings), link_rules(job))
    classes = _classes(job, rows)
    if settings.label:
        chosen = classes.where(F.col("label") == settings.label)
        rows = rows.join(chosen, "article", "left_semi")
    edges = user_edges(rows)
    if settings.layers:
        edges = edges.where(F.col("layer").isin(list(settings.layers)))

    with job_progress(job.spark, "Spreader network"):
        edges = edges.localCheckpoint()
        if not (size := edges.count()):
            raise CascadeError(f"The store has no edge in {state['scope']}.")
        with sql_settings(job.spark, _for_iterating(job, size)):
            measured = measure_users(edges).localCheckpoint()
        spreaders = measured.join(shared_articles(rows, classes), "user", "left").fillna(0)
        snapshot.commit(write_files(spreaders, snapshot.folder(), SPREADERS.schema), state)
    return _summary(job.store.snapshot(SPREADERS))


def _for_iterating(job: Job, edges: int) -> dict[str, str]:
    """Every partition is a task in each of some hundred rounds, so there are few."""
    cores = job.spark.sparkContext.defaultParallelism
    partitions = max(min(cores, 1 + edges // FEWEST_EDGES), math.ceil(edges / MOST_EDGES))
    return {
        "spark.sql.shuffle.partitions": str(partitions),
        # GraphFrames' components have been silently wrong under adaptive execution.
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.autoBroadcastJoinThreshold": "-1",
    }


def _start_with_jar(job: Job, settings: NetworkSettings) -> None:
    options = {"spark.jars": settings.jars, "spark.jars.packages": settings.packages}
    given = {name: value for name, value in options.items() if value}
    if not given and "spark.jars" not in job.settings.spark:
        given = {"spark.jars.packages": coordinates()}
    for name, value in given.items():
        job.spark_options[name] = ",".join(filter(None, [job.spark_options.get(name), value]))
    try:
        spark = job.spark
    except CascadeError as error:
        raise CascadeError(f"{error} {missing_jar()}") from error
    require_jar(spark)


def _within_period(rows: DataFrame, settings: NetworkSettings) -> DataFrame:
    if settings.since:
        rows = rows.where(F.col("time") >= _seconds(settings.since))
    if settings.before:
        rows = rows.where(F.col("time") < _seconds(settings.before))
    return rows


def _seconds(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())


def _classes(job: Job, rows: DataFrame) -> DataFrame:
    """`article` and `label`, for articles of any size on whose class all datasets agree."""
    index = label_index(job)

    def classify(chunks: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        for chunk in chunks:
            said = [{found.label for found in index.article(key)} for key in chunk["article"]]
            yield chunk.assign(label=[min(labels) if len(labels) == 1 else None for labels in said])

    return rows.select("article").distinct().mapInPandas(classify, "article string, label string")


def _scope(settings: NetworkSettings) -> str:
    parts = [
        f"the {' and '.join(settings.layers)} edges" if settings.layers else "all layers",
        f"of {settings.label or 'all'} articles",
        f"since {settings.since}" if settings.since else "",
        f"before {settings.before}" if settings.before else "",
    ]
    return " ".join(filter(None, parts))


def _summary(spreaders: Snapshot) -> Summary:
    cores = spreaders.read(["core"])["core"]
    deepest = pc.max(cores).as_py()
    in_core = pc.sum(pc.equal(cores, deepest)).as_py()
    return Summary(
        [
            f"Network of {spreaders.state['scope']}: {len(cores):,} users on an edge.",
            f"  Its innermost core, the {deepest}-core, has {in_core:,} users.",
            f"  Table: {spreaders.location}",
        ],
        {"users": len(cores), "core": deepest, "core_users": in_core},
    )
