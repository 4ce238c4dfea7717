"""Handing cascades to a pandas UDF many at a time, in tasks of about equal size."""

import heapq
import itertools
import math
from collections.abc import Callable

import pandas as pd
import pyarrow as pa
from pyspark import RDD
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from cascade_spark.tables.declaration import TEXT, Table

MOST_ROWS = 300_000
FEWEST_ROWS = 20_000

Function = Callable[[pd.DataFrame], pd.DataFrame]


def plan_buckets(sizes: pd.Series, parallelism: int) -> pd.Series:
    """The bucket of each cascade, from its rows. A viral one is alone, and starts first."""
    sizes = sizes.sort_values(ascending=False, kind="stable")
    viral = int((sizes >= MOST_ROWS // 2).sum())
    rows = int(sizes.iloc[viral:].sum())
    rounds = math.ceil(rows / MOST_ROWS / parallelism)
    shared = min(rounds * parallelism, math.ceil(rows / FEWEST_ROWS))
    loads = [(0, viral + bucket) for bucket in range(max(shared, 1))]
    buckets = list(range(viral))
    for size in sizes.iloc[viral:].tolist():
        load, bucket = loads[0]
        heapq.heapreplace(loads, (load + size, bucket))
        buckets.append(bucket)
    return pd.Series(buckets, index=sizes.index, name="bucket", dtype="int32")


def apply_by_bucket(frame: DataFrame, buckets: int, function: Function, table: Table) -> DataFrame:
    """Call `function` once on the rows of each value of `bucket`, each in a task of its own."""
    keys = F.expr(f"array({', '.join(map(str, partition_keys(buckets)))})")
    return (
        frame.withColumn("bucket", keys[F.col("bucket")])
        .repartition(buckets, "bucket")
        .groupBy("bucket")
        .applyInPandas(lambda rows: function(rows), from_arrow_schema(table.schema))
    )


def apply_to_pieces(
    spark: SparkSession,
    pieces: "RDD[tuple[int, pa.Table]]",
    buckets: int,
    function: Function,
    table: Table,
) -> DataFrame:
    """The same for Arrow tables, each of one bucket. Spark shuffles a piece as a single value."""
    packed = spark.createDataFrame(pieces.mapValues(_packed), "bucket int, piece binary")
    return apply_by_bucket(packed, buckets, lambda own: function(_unpacked(own["piece"])), table)


def _packed(rows: pa.Table) -> bytearray:
    sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="lz4")
    with pa.ipc.new_stream(sink, rows.schema, options=options) as stream:
        stream.write_table(rows)
    return bytearray(sink.getvalue())


def _unpacked(pieces: pd.Series) -> pd.DataFrame:
    """Text stays in Arrow's memory, as making a Python object of each value is slow."""
    rows = pa.concat_tables(pa.ipc.open_stream(piece).read_all() for piece in pieces)
    return rows.to_pandas(types_mapper={TEXT: pd.ArrowDtype(TEXT)}.get)


def partition_keys(partitions: int) -> list[int]:
    """For each partition, a key that Spark hashes into it: 0, 1, 2… would pile up in a few."""
    keys: dict[int, int] = {}
    candidates = itertools.count()
    while len(keys) < partitions:
        key = next(candidates)
        keys.setdefault(_spark_hash(key) % partitions, key)
    return [keys[partition] for partition in range(partitions)]


def _spark_hash(key: int) -> int:
    """MurmurHash3 of a 32-bit integer with seed 42, as `pyspark.sql.functions.hash` gives it."""

    def times(value: int, factor: int) -> int:
        return value * factor & 0xFFFFFFFF

    def rotated(value: int, bits: int) -> int:
        return (value << bits | value >> 32 - bits) & 0xFFFFFFFF

    state = 42 ^ times(rotated(times(key, 0xCC9E2D51), 15), 0x1B873593)
    state = (times(rotated(state, 13), 5) + 0xE6546B64 & 0xFFFFFFFF) ^ 4
    state = times(state ^ state >> 16, 0x85EBCA6B)
    state = times(state ^ state >> 13, 0xC2B2AE35)
    state ^= state >> 16
    return state - (state >> 31 << 32)
