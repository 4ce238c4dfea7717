"""The observed rows behind articles' features, with or without Spark."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from cascade_spark.steps.job import Job
from cascade_spark.steps.link_keys import link_keys, tweet_tasks
from cascade_spark.tables.declaration import Table
from cascade_spark.tables.observations import OBSERVATIONS, TWEETS

if TYPE_CHECKING:
    import pandas as pd
    from pyspark.sql import DataFrame

CHUNK_ROWS = 300_000


def map_articles(
    job: Job,
    articles: Collection[str] | None,
    function: Callable[[pd.DataFrame], pd.DataFrame],
    result: Table,
) -> DataFrame:
    """Call `function` on the rows of these articles, or of all, some whole articles at a time.

    The rows are those that `link_keys` covers. They may repeat.
    """
    from cascade_spark.store.queries import query_frame
    from cascade_spark.transforms.buckets import apply_to_pieces, plan_buckets
    from cascade_spark.transforms.tweet_files import rows_by_bucket

    keys = link_keys(job)
    chosen = keys.dataset().filter(_among(articles))
    sizes = query_frame(
        "SELECT article, sum(rows)::BIGINT AS rows FROM keys GROUP BY ALL ORDER BY ALL", keys=chosen
    )
    batches = query_frame("SELECT DISTINCT batch FROM keys", keys=chosen)["batch"].tolist()
    buckets = plan_buckets(sizes["rows"], job.spark.sparkContext.defaultParallelism)
    articles = pa.array(sizes["article"], pa.string())
    plan = pa.table({"article": articles, "bucket": buckets.sort_index()})
    split = partial(rows_by_bucket, key_files=keys.files(), batches=batches, plan=plan)
    tasks = tweet_tasks(job, job.store.snapshot(OBSERVATIONS))
    pieces = job.spark.sparkContext.parallelize(tasks, max(len(tasks), 1)).flatMap(split)
    return apply_to_pieces(job.spark, pieces, max(buckets, default=0) + 1, function, result)


def local_article_rows(job: Job, articles: Collection[str]) -> pd.DataFrame:
    """The rows of a few articles, without Spark."""
    keys = link_keys(job).read(["link", "article", "batch"], where=_among(articles))
    links = keys.group_by(["link", "article"]).aggregate([])
    wanted = pc.field("link").isin(keys["link"].unique())
    wanted &= pc.field("batch").isin(keys["batch"].unique())
    tweets = job.store.snapshot(OBSERVATIONS).read(kind=TWEETS, where=wanted)
    return tweets.join(links, "link", join_type="inner").to_pandas()


def local_article_chunks(job: Job) -> Iterator[pd.DataFrame]:
    """The rows of all articles, without Spark, some whole articles at a time."""
    import pandas as pd

    from cascade_spark.store.queries import query

    keys = link_keys(job)
    batches = query(
        f"""
        SELECT article, tweets.* EXCLUDE (batch, file)
        FROM tweets JOIN (SELECT DISTINCT link, article FROM keys) USING (link)
        WHERE article IS NOT NULL AND batch <= {keys.state["observations"]:d}
        ORDER BY article
        """,
        CHUNK_ROWS,
        tweets=job.store.snapshot(OBSERVATIONS).dataset(TWEETS),
        keys=keys.dataset(),
    )
    unfinished: list[pd.DataFrame] = []
    for batch in batches:
        rows = batch.to_pandas()
        may_go_on = rows["article"] == rows["article"].iloc[-1]
        if not may_go_on.all():
            yield pd.concat([*unfinished, rows[~may_go_on]], ignore_index=True)
            unfinished = []
        unfinished.append(rows[may_go_on])
    if unfinished:
        yield pd.concat(unfinished, ignore_index=True)


def _among(articles: Collection[str] | None) -> pc.Expression:
    if articles is None:
        return pc.field("article").is_valid()
    return pc.field("article").isin(pa.array(list(articles), pa.string()))
