"""The Parquet files of a table, as the driver and the executors write and open them."""

from __future__ import annotations

import uuid
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from cascade_spark.locations import Location
from cascade_spark.tables.declaration import Table
from cascade_spark.tables.observations import KINDS

if TYPE_CHECKING:
    import pandas as pd

ROW_GROUP = 1 << 18
# A dictionary of these costs time and saves no space.
MOSTLY_DISTINCT = ("tweet_id", "time", "user")


class DataFile(NamedTuple):
    """A Parquet file in `Snapshot.folder(kind)`."""

    name: str
    size: int
    rows: int
    kind: str | None = None


class DataFileWriter:
    """Writes one file under a fresh name. No reader sees it before a commit."""

    def __init__(self, folder: Location, table: Table) -> None:
        self._location = folder / f"{uuid.uuid4().hex}.parquet"
        self._kind = table.name if table in KINDS else None
        self._stream = self._location.create()
        repetitive = [name for name in table.names if name not in MOSTLY_DISTINCT]
        self._writer = pq.ParquetWriter(
            self._stream, table.schema, compression="zstd", use_dictionary=repetitive
        )
        self._waiting: list[pa.Table] = []
        self._added = self._written = 0

    def add(self, rows: pa.Table) -> None:
        self._waiting.append(rows)
        self._added += len(rows)
        if self._added - self._written >= ROW_GROUP:
            self._write_group()

    def close(self) -> DataFile:
        if self._added > self._written:
            self._write_group()
        self._writer.close()
        size = self._stream.tell()
        self._stream.close()
        return DataFile(self._location.name, size, self._added, self._kind)

    def _write_group(self) -> None:
        self._writer.write_table(pa.concat_tables(self._waiting), row_group_size=2 * ROW_GROUP)
        self._waiting, self._written = [], self._added


def write_rows(folder: Location, table: Table, rows: pa.Table | pd.DataFrame) -> DataFile:
    if not isinstance(rows, pa.Table):
        rows = pa.Table.from_pandas(rows[table.names], preserve_index=False)
    file = DataFileWriter(folder, table)
    file.add(rows.select(table.names).cast(table.schema).replace_schema_metadata())
    return file.close()


def open_dataset(files: Sequence[Location], schema: pa.Schema) -> Any:
    """The files' rows as a pyarrow dataset, to be read in batches."""
    import pyarrow.dataset

    return pyarrow.dataset.dataset(
        [file.path for file in files],
        schema=schema,
        format="parquet",
        filesystem=files[0].filesystem if files else None,
    )
