"""An executor's task: read parts, and write their rows as Parquet, one file for each kind."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pyarrow as pa

from cascade_spark.locations import Location
from cascade_spark.settings.ingest import IngestSettings
from cascade_spark.sources.account import Account
from cascade_spark.sources.reader import Part, read_parts
from cascade_spark.store.data_files import DataFile, DataFileWriter
from cascade_spark.tables.declaration import Table


class Destination(NamedTuple):
    """`folders` is by kind: rows of other kinds are not stored. `screen` sees all that are."""

    folders: dict[str, Location]
    batch: int
    screen: Callable[[pa.Table], pa.Table] | None = None


def write_parts(
    settings: IngestSettings, destination: Destination, parts: Sequence[Part]
) -> tuple[list[DataFile], list[Account]]:
    files: dict[str, DataFileWriter] = {}

    def write(kind: Table, rows: pa.Table) -> None:
        if kind.name in destination.folders:
            if kind.name not in files:
                files[kind.name] = DataFileWriter(destination.folders[kind.name], kind)
            files[kind.name].add(destination.screen(rows) if destination.screen else rows)

    accounts = read_parts(parts, settings, write, destination.batch)
    return [file.close() for file in files.values()], accounts
