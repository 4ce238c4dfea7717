"""Starting Spark: embedded, or inside the JVM that spark-submit started."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from cascade_spark.errors import CascadeError
from cascade_spark.spark import installed_pyspark
from cascade_spark.spark.java import ensure_java, java_options
from cascade_spark.spark.logs import children_write_to_log, log_file, send_default_log_to_file

EMBEDDED_DEFAULTS = {
    "spark.master": "local[*]",
    "spark.driver.memory": "4g",
    "spark.driver.extraJavaOptions": java_options(),
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
}
LOOPBACK = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1"}

SQL_DEFAULTS = {
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
    "spark.sql.parquet.compression.codec": "zstd",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.execution.arrow.pyspark.enabled": "true",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "100000",
    # Under a lower limit, Spark 4 measures the whole batch again after every row.
    "spark.sql.execution.arrow.maxBytesPerBatch": str(2**31 - 1),
    # The store names each file, so there is nothing for a listing job to discover.
    "spark.sql.sources.parallelPartitionDiscovery.threshold": "100000",
}


def start_spark(options: Mapping[str, str]) -> SparkSession:
    """The running session, or a new one. What spark-submit set wins over `options`."""
    if session := SparkSession.getActiveSession():
        return session
    try:
        submitted = "PYSPARK_GATEWAY_PORT" in os.environ
        return _submitted(options) if submitted else _embedded(options)
    except (Py4JError, PySparkException) as error:
        with log_file().open("a") as log:
            print(error, file=log)
        raise CascadeError(
            f"Spark did not start. Check its settings, and that Java is 17 or later. "
            f"Its log is {log_file()}."
        ) from error


def _submitted(options: Mapping[str, str]) -> SparkSession:
    SparkContext._ensure_initialized()
    send_default_log_to_file(SparkContext._jvm)
    return _session(options)


def _embedded(options: Mapping[str, str]) -> SparkSession:
    ensure_java()
    chosen = {**EMBEDDED_DEFAULTS, **options}
    if chosen["spark.master"].startswith("local"):
        chosen = {**LOOPBACK, **chosen}
        os.environ["PYSPARK_PYTHON"] = sys.executable
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    with children_write_to_log():
        return _session(chosen)


def _session(defaults: Mapping[str, str]) -> SparkSession:
    configuration = SparkConf()
    for name, value in {"spark.app.name": "cascade-spark", **defaults}.items():
        configuration.setIfMissing(name, value)
    # A daemon starts before `--py-files` arrive, and a cluster brings its own PySpark.
    if configuration.get("spark.master", "").startswith("local") and Path(__file__).is_file():
        configuration.setIfMissing("spark.python.daemon.module", installed_pyspark.__name__)
    return SparkSession.builder.config(conf=configuration).getOrCreate()


def sql_defaults(spark: SparkSession, more: Mapping[str, str]) -> AbstractContextManager[None]:
    """Fill in what the session leaves unset."""
    partitions = {"spark.sql.shuffle.partitions": str(4 * spark.sparkContext.defaultParallelism)}
    wanted = {**SQL_DEFAULTS, **partitions, **more}
    return sql_settings(
        spark, {name: value for name, value in wanted.items() if spark.conf.get(name, None) is None}
    )


@contextmanager
def sql_settings(spark: SparkSession, values: Mapping[str, str]) -> Iterator[None]:
    """Set these for a while, and leave the session as it was found."""
    before = {name: spark.conf.get(name, None) for name in values}
    for name, value in values.items():
        spark.conf.set(name, value)
    try:
        yield
    finally:
        for name, earlier in before.items():
            spark.conf.unset(name) if earlier is None else spark.conf.set(name, earlier)
