"""Computing some items' rows of a table anew, without writing the other items' files again."""

from collections.abc import Callable, Collection
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from cascade_spark.locations import Location
from cascade_spark.spark.tasks import run_tasks
from cascade_spark.steps.job import Job
from cascade_spark.store import DataFile, Snapshot
from cascade_spark.store.data_files import open_dataset, write_rows
from cascade_spark.store.snapshot import State
from cascade_spark.tables.declaration import INTEGER, TEXT, Column, Table
from cascade_spark.transforms.buckets import Function

WRITTEN = Table(
    "written",
    "A file that a UDF wrote.",
    (
        Column("name", TEXT, "Its name."),
        Column("size", INTEGER, "Its bytes."),
        Column("rows", INTEGER, "Its rows."),
    ),
)


def compute_files(
    stored: Snapshot, apply: Callable[[Function, Table], DataFrame], function: Function
) -> list[DataFile]:
    """`apply` calls the function on each bucket. Its rows go straight from the UDF to a file.

    The JVM would take as long to write a hundred columns as the UDF takes to compute them.
    """
    folder, table = stored.folder(), stored.table

    def write(rows: pd.DataFrame) -> pd.DataFrame:
        result = function(rows)
        written = [write_rows(folder, table, result)] if len(result) else []
        return pd.DataFrame(written, columns=DataFile._fields)[WRITTEN.names]

    return [DataFile(*row) for row in apply(write, WRITTEN).collect()]


def replace_items(
    job: Job, stored: Snapshot, stale: Collection[str] | None, files: list[DataFile], state: State
) -> None:
    """`files` take the place of the `stale` items' rows, or with None of the whole table.

    An item is named by the table's first column.
    """
    if stale is None:
        stored.commit(files, state, "overwrite")
        return
    is_stale = pc.field(stored.table.names[0]).isin(pa.array(list(stale), TEXT))
    outdated = stored.files_with(is_stale)
    task = partial(_rewrite, table=stored.table, kept=~is_stale, folder=stored.folder())
    located, cores = list(map(stored.locate, outdated)), job.spark.sparkContext.defaultParallelism
    rest = run_tasks(job.spark, task, located, "Unchanged rows", most_tasks=cores)
    stored.commit([*files, *filter(None, rest)], state, "append", outdated)


def _rewrite(
    file: Location, table: Table, kept: pc.Expression, folder: Location
) -> DataFile | None:
    rows = open_dataset([file], table.schema).to_table(filter=kept)
    return write_rows(folder, table, rows) if len(rows) else None
