"""Any table of the store, stored or derived on demand, as Arrow batches or a Spark frame."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

import pyarrow as pa

from cascade_spark.errors import UsageError
from cascade_spark.steps.job import Job
from cascade_spark.steps.remembered import as_last_computed
from cascade_spark.store import Snapshot
from cascade_spark.tables.catalogue import TABLES
from cascade_spark.tables.declaration import Table
from cascade_spark.tables.files import FILES
from cascade_spark.tables.links import LINKS
from cascade_spark.tables.observations import KINDS, OBSERVATIONS, TWEETS
from cascade_spark.tables.twitter import EDGES, LIFETIMES

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

BATCH_ROWS = 100_000


def local_view(job: Job, name: str) -> pa.RecordBatchReader:
    """Without Spark. Feature rows come sorted, so that two exports can be compared."""
    table = _declared(job, name)
    if table is EDGES:
        return pa.RecordBatchReader.from_batches(table.schema, _edges(job))
    if table is OBSERVATIONS:
        return pa.RecordBatchReader.from_batches(table.schema, _observations(job))
    if table is LINKS:
        return pa.RecordBatchReader.from_batches(table.schema, _links(job))
    snapshot, kind = _stored(job, table)
    if name.endswith("_features"):
        return _sorted(snapshot.read()).to_reader(BATCH_ROWS)
    return snapshot.dataset(kind).scanner().to_reader()


def spark_view(job: Job, name: str) -> DataFrame:
    from pyspark.sql import functions as F

    from cascade_spark.features.twitter import article_edges
    from cascade_spark.steps.cascades import map_articles
    from cascade_spark.steps.labelling import link_rules
    from cascade_spark.transforms.articles import links

    table = _declared(job, name)
    if table is EDGES:
        return map_articles(job, None, article_edges, EDGES)
    if table is LINKS:
        return links(job.frame(job.store.snapshot(OBSERVATIONS), TWEETS), link_rules(job))
    if table is OBSERVATIONS:
        snapshot = job.store.snapshot(table)
        kinds = (job.frame(snapshot, kind).withColumn("kind", F.lit(kind.name)) for kind in KINDS)
        union = reduce(lambda a, b: a.unionByName(b, allowMissingColumns=True), kinds)
        return union.select(table.names)
    return job.frame(*_stored(job, table))


def _declared(job: Job, name: str) -> Table:
    if name not in TABLES:
        raise UsageError(f"There is no table `{name}`. The tables are {', '.join(TABLES)}.")
    job.store.check()
    job.settings = as_last_computed(job, "links")
    return TABLES[name]


def _stored(job: Job, table: Table) -> tuple[Snapshot, Table | None]:
    if table is FILES:
        return job.store.snapshot(OBSERVATIONS), FILES
    snapshot = job.store.snapshot(table)
    if not snapshot.exists:
        raise UsageError(f"No step has written `{table.name}` yet. `status` lists what there is.")
    return snapshot, None


def _sorted(features: pa.Table) -> pa.Table:
    import pyarrow.compute as pc

    keys = {"item": features.column(0)}
    if "lifetime" in features.column_names:
        keys["lifetime"] = pc.index_in(features["lifetime"], pa.array(list(LIFETIMES)))
    return features.take(pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys]))


def _observations(job: Job) -> Iterator[pa.RecordBatch]:
    """`kind` is in the files' paths, not in the files."""
    snapshot = job.store.snapshot(OBSERVATIONS)
    for kind in KINDS:
        for batch in snapshot.dataset(kind).replace_schema(OBSERVATIONS.schema).to_batches():
            yield batch.set_column(0, "kind", pa.repeat(kind.name, len(batch)))


def _edges(job: Job) -> Iterator[pa.RecordBatch]:
    from cascade_spark.features.twitter import article_edges
    from cascade_spark.steps.cascades import local_article_chunks

    for rows in local_article_chunks(job):
        yield pa.RecordBatch.from_pandas(article_edges(rows), EDGES.schema, preserve_index=False)


def _links(job: Job) -> Iterator[pa.RecordBatch]:
    """Unresolved short links first, then the rest, each by falling tweets."""
    import pyarrow.compute as pc

    from cascade_spark.links import Status
    from cascade_spark.steps.labelling import link_rules
    from cascade_spark.store.queries import query

    rules = link_rules(job)
    counted = query(
        """
        SELECT link, count(DISTINCT coalesce(first_id, tweet_id)) AS tweets
        FROM tweets GROUP BY link ORDER BY tweets DESC, link
        """,
        BATCH_ROWS,
        tweets=job.store.snapshot(OBSERVATIONS).dataset(TWEETS),
    )
    unresolved = pc.field("status") == Status.SHORT_LINK.value
    rest = []
    for batch in counted:
        rows = [{**row, **rules.resolve(row["link"])._asdict()} for row in batch.to_pylist()]
        resolved = pa.Table.from_pylist(rows, LINKS.schema)
        yield from resolved.filter(unresolved).to_batches()
        rest += resolved.filter(~unresolved).to_batches()
    yield from rest
