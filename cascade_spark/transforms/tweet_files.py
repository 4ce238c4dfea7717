"""Tasks on the store's files of tweets. They work in Arrow, so the JVM never handles a tweet."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cascade_spark.links import LinkRules
from cascade_spark.locations import Location
from cascade_spark.store import DataFile
from cascade_spark.store.data_files import open_dataset, write_rows
from cascade_spark.tables.links import LINK_KEYS
from cascade_spark.tables.observations import TWEETS

CHUNK_ROWS = 500_000


def write_link_keys(
    files: Sequence[Location], after_batch: int, rules: LinkRules, folder: Location
) -> list[DataFile]:
    """Each spelling is resolved once for a chunk, however many tweets carry it."""
    keys = []
    for rows in _chunks(files, ["link", "batch", "time"], pc.field("batch") > after_batch):
        counted = rows.group_by(["link", "batch"]).aggregate([([], "count_all"), ("time", "max")])
        article, status = zip(*map(rules.resolve, counted["link"].to_pylist()), strict=True)
        columns = [counted["link"], article, status, *counted.columns[1:]]
        keys.append(pa.table(columns, LINK_KEYS.schema))
    return [write_rows(folder, LINK_KEYS, pa.concat_tables(keys))] if keys else []


def rows_by_bucket(
    files: Sequence[Location], key_files: Sequence[Location], batches: list[int], plan: pa.Table
) -> Iterator[tuple[int, pa.Table]]:
    """The rows of the articles in `plan`, with their `article`, in pieces of one `bucket`."""
    columns = [name for name in TWEETS.names if name != "file"]
    keys = open_dataset(key_files, LINK_KEYS.schema)
    for rows in _chunks(files, columns, pc.field("batch").isin(batches)):
        own = pc.field("batch").isin(rows["batch"].unique())
        own &= pc.field("link").isin(rows["link"].unique())
        links = keys.to_table(["link", "article"], filter=own).join(
            plan, "article", join_type="inner"
        )
        link = pc.index_in(rows["link"], links["link"].combine_chunks())
        rows = rows.drop_columns("batch").append_column("article", links["article"].take(link))
        bucket = links["bucket"].take(link).fill_null(-1).to_numpy()
        rows = rows.combine_chunks()
        for number, positions in pd.Series(np.arange(len(rows))).groupby(bucket).indices.items():
            if number >= 0:
                yield int(number), rows.take(positions)


def _chunks(
    files: Sequence[Location], columns: list[str], where: pc.Expression
) -> Iterator[pa.Table]:
    batches: list[pa.RecordBatch] = []
    for file in files:
        for batch in open_dataset([file], TWEETS.schema).to_batches(columns, filter=where):
            batches.append(batch)
            if sum(map(len, batches)) >= CHUNK_ROWS:
                yield pa.Table.from_batches(batches)
                batches = []
    if any(map(len, batches)):
        yield pa.Table.from_batches(batches)
