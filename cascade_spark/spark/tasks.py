"""Running work on the executors, with progress."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from pyspark.sql import SparkSession
from pyspark.status import SparkStageInfo

from cascade_spark.progress import progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def run_tasks(
    spark: SparkSession,
    function: Callable[[Item], Result],
    items: Sequence[Item],
    description: str,
    most_tasks: int | None = None,
) -> list[Result]:
    """By default one task an item. A task may run twice, so its files need fresh names."""
    if not items:
        return []
    tasks = min(len(items), most_tasks or len(items))
    with job_progress(spark, description):
        return spark.sparkContext.parallelize(items, tasks).map(function).collect()


@contextmanager
def job_progress(spark: SparkSession, description: str) -> Iterator[None]:
    """Show how many tasks of the Spark stages that run in here are done."""
    tracker = spark.sparkContext.statusTracker()
    finished = threading.Event()

    def watch() -> None:
        # Spark drops old stages from its own record.
        stages: dict[int, SparkStageInfo] = {}
        active: set[int] = set()
        with progress(description) as bar:
            while not finished.wait(1):
                ended, active = active, set(tracker.getActiveStageIds())
                stages |= {id: info for id in ended | active if (info := tracker.getStageInfo(id))}
                bar.total = sum(stage.numTasks for stage in stages.values())
                bar.update(sum(stage.numCompletedTasks for stage in stages.values()) - bar.n)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
