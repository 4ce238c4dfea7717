"""SQL over the store's tables on the driver, spilling to disk where memory would not do."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa


def query(sql: str, batch_rows: int, **datasets: Any) -> Iterator[pa.RecordBatch]:
    with _database(datasets) as database:
        yield from database.sql(sql).to_arrow_reader(batch_rows)


def query_frame(sql: str, **datasets: Any) -> pd.DataFrame:
    with _database(datasets) as database:
        return database.sql(sql).df()


@contextmanager
def _database(datasets: dict[str, Any]) -> Iterator[duckdb.DuckDBPyConnection]:
    with tempfile.TemporaryDirectory() as spill:
        limits: dict[str, Any] = {"temp_directory": spill, "memory_limit": "2GB"}
        with duckdb.connect(config=limits) as database:
            database.execute("SET enable_progress_bar = false")
            for name, dataset in datasets.items():
                database.register(name, dataset)
            yield database
