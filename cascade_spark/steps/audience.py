"""The users of articles and posts: as a matrix to learn from, or counted against a model."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cascade_spark.learning.detector.audience import Audience, AudienceTooLargeError
from cascade_spark.learning.detector.model import Record
from cascade_spark.learning.detector.standing import STANDINGS
from cascade_spark.steps.cascades import map_articles
from cascade_spark.steps.job import Job
from cascade_spark.tables.facebook import FACEBOOK_FEATURES
from cascade_spark.tables.twitter import LIFETIMES, TWITTER_FEATURES

if TYPE_CHECKING:
    from pyspark.sql import DataFrame


def load_audience(job: Job, platform: str, items: Sequence[str]) -> Audience:
    """Bring the users of these articles or posts to the driver, under pseudonyms."""
    described = _describe(job, platform, items)
    pairs, most = int(described["users"].sum()), job.settings.train.max_pairs
    if pairs > most:
        raise AudienceTooLargeError(
            f"the audience needs {pairs:,} pairs of a labelled item and a user in the driver's "
            f"memory, and `max_pairs` under [train] allows {most:,}"
        )

    from cascade_spark.spark.tasks import job_progress
    from cascade_spark.transforms.audience import pseudonymous

    salt = secrets.token_hex(16)
    users = (_article_users if platform == "twitter" else _post_users)(job, described)
    with job_progress(job.spark, "Audience"):
        return Audience.of(described.index, pseudonymous(users, salt).toPandas(), salt)


def count_users(job: Job, lifetimes: pd.Series, record: Record, *, linked_only: bool) -> np.ndarray:
    """[articles, standings]: each article's users by its lifetime. Only counts leave Spark."""
    from cascade_spark.spark.tasks import job_progress
    from cascade_spark.transforms.audience import count_by_standing, pseudonymous

    seconds = lifetimes.map(LIFETIMES).astype(float).fillna(np.inf).to_numpy()
    horizons = pd.DataFrame({"item": np.arange(len(seconds)), "seconds": seconds})
    known = pd.DataFrame(
        {
            "pseudonym": np.frombuffer(record.pseudonyms, "<i8"),
            "standing": np.frombuffer(record.standings, np.uint8).astype(np.int32),
        }
    )
    users = _article_users(job, _describe(job, "twitter", list(lifetimes.index)))
    with job_progress(job.spark, "Audience"):
        counted: pd.DataFrame = count_by_standing(
            pseudonymous(users, record.salt),
            job.spark.createDataFrame(known, "pseudonym long, standing int"),
            job.spark.createDataFrame(horizons, "item long, seconds double"),
            "linked_age" if linked_only else "age",
        ).toPandas()
    counts = np.zeros((len(lifetimes), STANDINGS), np.int64)
    counts[counted["item"].to_numpy(int), counted["standing"].to_numpy(int)] = counted["count"]
    return counts


def _describe(job: Job, platform: str, items: Sequence[str]) -> pd.DataFrame:
    """The items in their order, numbered as `item`, with what their feature rows say of them."""
    if platform == "twitter":
        table, key, rows = TWITTER_FEATURES, "article", pc.field("lifetime") == "all"
    else:
        table, key, rows = FACEBOOK_FEATURES, "post", pc.scalar(True)
    rows &= pc.field(key).isin(pa.array(items, pa.string()))
    found = job.store.snapshot(table).read([key, "users", "first_seen"], where=rows).to_pandas()
    return found.set_index(key).loc[list(items)].assign(item=np.arange(len(items)))


def _article_users(job: Job, articles: pd.DataFrame) -> DataFrame:
    from cascade_spark.transforms.audience import APPEARANCES, appearances

    users = partial(appearances, items=articles["item"])
    return map_articles(job, articles.index, users, APPEARANCES)


def _post_users(job: Job, posts: pd.DataFrame) -> DataFrame:
    from cascade_spark.steps.facebook import post_users
    from cascade_spark.transforms.audience import post_audience

    start = (posts["first_seen"] - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    starts = posts[["item"]].assign(start=start).reset_index()
    return post_audience(
        post_users(job, list(posts.index)),
        job.spark.createDataFrame(starts, "post string, item long, start double"),
    )
