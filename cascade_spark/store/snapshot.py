"""One version of one Delta table: its files, its rows, and the commit that follows it."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import unquote

import pyarrow as pa
from deltalake import CommitProperties, DeltaTable, Schema
from deltalake.exceptions import DeltaError, TableNotFoundError
from deltalake.transaction import AddAction, RemoveAction, create_table_with_add_actions

from cascade_spark.errors import CascadeError, RaceError
from cascade_spark.locations import Location, delta_options
from cascade_spark.store.data_files import DataFile, open_dataset, write_rows
from cascade_spark.tables.declaration import Table

if TYPE_CHECKING:
    import pandas as pd
    from pyarrow.compute import Expression

Mode = Literal["append", "overwrite"]
State = dict[str, Any]

STATE_KEY = "cascade_spark"


class Snapshot:
    """`kind` picks one partition of a table that has several kinds of row."""

    def __init__(
        self, location: Location, table: Table, before_first_write: Callable[[], None]
    ) -> None:
        self.location = location
        self.table = table
        self._before_first_write = before_first_write
        self._options = delta_options(location.storage) if not location.is_local else None
        self.delta = self._open()
        self.version = self.delta.version() if self.delta else -1

    def _open(self) -> DeltaTable | None:
        if not (self.location / "_delta_log").exists():
            return None
        try:
            return DeltaTable(self._delta_uri, storage_options=self._options)
        except TableNotFoundError:
            return None
        except DeltaError as error:
            raise CascadeError(f"The table at {self.location} cannot be read: {error}") from error

    @property
    def _delta_uri(self) -> str:
        return Path(self.location.uri).as_uri() if self.location.is_local else self.location.uri

    @property
    def exists(self) -> bool:
        return self.delta is not None

    @cached_property
    def state(self) -> State:
        """What the last step recorded, looking past commits that other programs made."""
        for version in range(self.version, -1, -1):
            entry = self.location / f"_delta_log/{version:020}.json"
            if not entry.exists():
                break
            with entry.open() as log:
                for line in log.read().splitlines():
                    if recorded := json.loads(line).get("commitInfo", {}).get(STATE_KEY):
                        return dict(json.loads(recorded))
        return {}

    @cached_property
    def data_files(self) -> list[DataFile]:
        if self.delta is None:
            return []
        actions = pa.RecordBatchReader.from_stream(self.delta.get_add_actions(flatten=True))
        files = []
        for action in actions.read_all().to_pylist():
            kind = action.get("partition.kind")
            name = unquote(action["path"]).removeprefix(_partition(kind))
            files.append(DataFile(name, action["size_bytes"], action["num_records"] or 0, kind))
        return sorted(files)

    def rows(self, kind: Table | None = None) -> int:
        return sum(file.rows for file in self._of_kind(kind))

    def files(self, kind: Table | None = None) -> list[Location]:
        return [self.locate(file) for file in self._of_kind(kind)]

    def files_with(self, where: Expression) -> list[DataFile]:
        """The files that hold at least one such row."""
        found = self.read(["__fragment_index"], where=where).column(0).unique()
        return [self.data_files[index] for index in found.to_pylist()]

    def locate(self, file: DataFile) -> Location:
        return self.location / f"{_partition(file.kind)}{file.name}"

    def _of_kind(self, kind: Table | None) -> list[DataFile]:
        return [file for file in self.data_files if kind is None or file.kind == kind.name]

    def schema(self, kind: Table | None = None) -> pa.Schema:
        """The declared columns, then any that users' own features added."""
        declared = (kind or self.table).schema
        if kind or self.delta is None:
            return declared
        stored = pa.schema(self.delta.schema().to_arrow())
        return pa.schema([*declared, *(f for f in stored if f.name not in declared.names)])

    def dataset(self, kind: Table | None = None) -> Any:
        """The rows as a pyarrow dataset, to be read in batches."""
        return open_dataset(self.files(kind), self.schema(kind))

    def read(
        self,
        columns: Sequence[str] | None = None,
        kind: Table | None = None,
        where: Expression | None = None,
    ) -> pa.Table:
        return self.dataset(kind).to_table(columns and list(columns), filter=where)

    def folder(self, kind: Table | None = None) -> Location:
        """Where the files of the next commit go."""
        self._before_first_write()
        return self.location / _partition(kind.name).rstrip("/") if kind else self.location

    def write(self, rows: pa.Table | pd.DataFrame, state: State, mode: Mode = "overwrite") -> None:
        """Commit rows that the driver holds."""
        self.commit([write_rows(self.folder(), self.table, rows)], state, mode)

    def commit(
        self,
        files: Sequence[DataFile],
        state: State,
        mode: Mode = "overwrite",
        replacing: Sequence[DataFile] = (),
    ) -> None:
        """Make the next version, unless another writer has made it first.

        An append may take the place of some files, which spares rewriting the others.
        """
        self._before_first_write()
        schema = Schema.from_arrow(self.table.schema)
        common: dict[str, Any] = {
            "partition_by": ["kind"] if self.table.name == "observations" else None,
            "commit_properties": commit_properties(state),
        }
        actions = [_add_action(file) for file in files]
        with self.refusing_races():
            if self.delta is None:
                create_table_with_add_actions(
                    self._delta_uri,
                    schema,
                    actions,
                    mode="error",
                    description=self.table.description,
                    storage_options=self._options,
                    **common,
                )
            else:
                removed = map(_remove_action, replacing)
                self.delta.create_write_transaction([*actions, *removed], mode, schema, **common)

    @contextmanager
    def refusing_races(self) -> Iterator[None]:
        try:
            yield
        except DeltaError as error:
            latest = self._open()
            if latest is not None and latest.version() > self.version:
                raise RaceError(
                    f"Another run wrote to `{self.table.name}` first, so this one stopped. "
                    "Nothing is lost or doubled: run again when the other has ended."
                ) from error
            raise CascadeError(f"Could not commit to {self.location}: {error}") from error


def commit_properties(state: State) -> CommitProperties:
    # With no retries the second of two racing writers is refused, which spares a lock.
    return CommitProperties(custom_metadata={STATE_KEY: json.dumps(state)}, max_commit_retries=0)


def _partition(kind: str | None) -> str:
    return f"kind={kind}/" if kind else ""


def _add_action(file: DataFile) -> AddAction:
    return AddAction(
        path=_partition(file.kind) + file.name,
        size=file.size,
        partition_values={"kind": file.kind} if file.kind else {},
        modification_time=int(time.time() * 1000),
        data_change=True,
        stats=json.dumps({"numRecords": file.rows}),
    )


def _remove_action(file: DataFile) -> RemoveAction:
    added = _add_action(file)
    return RemoveAction(
        added.path, True, added.modification_time, added.size, dict(added.partition_values)
    )
