"""What every step is given, and what it gives back."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from cascade_spark.errors import UsageError
from cascade_spark.locations import Location, hadoop_options
from cascade_spark.settings import Settings
from cascade_spark.store import Snapshot, Store
from cascade_spark.tables.declaration import Table

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


@dataclass
class Summary:
    """`needs_attention` means done, but with an input that was unreadable or much rejected."""

    lines: list[str]
    counts: dict[str, int] = field(default_factory=dict)
    needs_attention: bool = False

    @classmethod
    def of(cls, *parts: Summary) -> Summary:
        return cls(
            [line for part in parts for line in part.lines],
            {name: count for part in parts for name, count in part.counts.items()},
            any(part.needs_attention for part in parts),
        )

    def __str__(self) -> str:
        return "\n".join(self.lines)


class Job:
    """Settings, a store, and a Spark session that starts only when a step asks for it.

    Leaving the `with` block puts the session's settings back, and makes Spark's failures plain.
    """

    def __init__(self, settings: Settings, spark: SparkSession | None = None) -> None:
        if settings.store is None:
            raise UsageError("Name the store: pass --store, or set `store` in the settings.")
        self.settings = settings
        self.store = Store(self.location(settings.store))
        self.spark_options = {
            name: str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in settings.spark.items()
        }
        self._given_spark = spark
        self._spark: SparkSession | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: Any) -> None:
        self._spark = None
        self._cleanup.__exit__(*failure)

    def location(self, name: str | Path) -> Location:
        return Location.of(name, self.settings.storage)

    @property
    def spark(self) -> SparkSession:
        if self._spark is None:
            from cascade_spark.spark.failures import plain_failures
            from cascade_spark.spark.session import sql_defaults, start_spark

            self._spark = self._given_spark or start_spark(self.spark_options)
            storage = hadoop_options(self.settings.storage)
            self._cleanup.enter_context(plain_failures())
            self._cleanup.enter_context(sql_defaults(self._spark, storage))
        return self._spark

    def frame(self, snapshot: Snapshot, kind: Table | None = None) -> DataFrame:
        from cascade_spark.spark.frames import read_files

        return read_files(self.spark, snapshot.files(kind), snapshot.schema(kind))
