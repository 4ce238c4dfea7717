"""Keeps `link_keys`, the index from articles to the links and batches that hold their rows."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from cascade_spark.errors import UsageError
from cascade_spark.links import LinkRules
from cascade_spark.locations import Location
from cascade_spark.steps.job import Job
from cascade_spark.store import Snapshot
from cascade_spark.tables.links import LINK_KEYS
from cascade_spark.tables.observations import TWEETS

if TYPE_CHECKING:
    import pandas as pd

TASK_ROWS = 4_000_000


def link_keys(job: Job) -> Snapshot:
    """The index as the last `features` left it."""
    keys = job.store.snapshot(LINK_KEYS)
    if not keys.exists:
        raise UsageError("The store has no articles yet: `ingest` tweets, then run `features`.")
    return keys


def update_link_keys(job: Job, observations: Snapshot, rules: LinkRules, basis: str) -> None:
    keys = job.store.snapshot(LINK_KEYS)
    done = last_batch(keys, basis)
    if done >= observations.version:
        return
    from cascade_spark.spark.tasks import run_tasks
    from cascade_spark.transforms.tweet_files import write_link_keys

    task = partial(write_link_keys, after_batch=done, rules=rules, folder=keys.folder())
    written = run_tasks(job.spark, task, tweet_tasks(job, observations), "Links")
    state = {"observations": observations.version, "basis": basis}
    files = [file for files in written for file in files]
    keys.commit(files, state, "append" if done >= 0 else "overwrite")


def last_batch(derived: Snapshot, basis: str) -> int:
    """The last batch that a table holds, or -1 if it was made on another basis."""
    return derived.state["observations"] if derived.state.get("basis") == basis else -1


def tweet_tasks(job: Job, observations: Snapshot) -> list[list[Location]]:
    """The files of tweets, dealt out to tasks."""
    files, cores = observations.files(TWEETS), job.spark.sparkContext.defaultParallelism
    tasks = min(len(files), cores * (1 + observations.rows(TWEETS) // (cores * TASK_ROWS)))
    return [files[task::tasks] for task in range(tasks)]


def census(keys: Snapshot, min_rows: int, after_batch: int) -> pd.DataFrame:
    """A row for each article that is due: touched since `after_batch`, and possibly big enough.

    Everything else is summed up in rows without an `article`, one for each `left_out` reason,
    so that the result is small however many links there are.
    """
    from cascade_spark.store.queries import query_frame

    return query_frame(
        f"""
        SELECT CASE WHEN size >= {min_rows:d} AND batch > {after_batch:d} THEN key END AS article,
            left_out, count(*) AS articles, sum(size)::BIGINT AS rows, max(latest) AS last_time
        FROM (
            SELECT article AS key, CASE WHEN article IS NULL THEN status END AS left_out,
                sum(rows) AS size, max(batch) AS batch, max(last_time) AS latest
            FROM keys GROUP BY ALL
        ) GROUP BY ALL
        """,
        keys=keys.dataset(),
    )
