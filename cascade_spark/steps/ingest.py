"""Appends what new or changed raw files hold to the store, with their accounts, in one commit."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cascade_spark.errors import CascadeError, UsageError
from cascade_spark.locations import Location
from cascade_spark.sources import wording
from cascade_spark.sources.account import Account
from cascade_spark.sources.listing import (
    InputFile,
    is_within,
    list_files,
    require_existing,
    root_of,
)
from cascade_spark.sources.planning import accounts_by_file, plan_tasks
from cascade_spark.sources.reader import read_file
from cascade_spark.sources.registry import formats_named
from cascade_spark.sources.wording import Accounts, counted
from cascade_spark.sources.writer import Destination, write_parts
from cascade_spark.steps.job import Job, Summary
from cascade_spark.store import DataFile, Snapshot, erasure_mark, fingerprint
from cascade_spark.store.data_files import write_rows
from cascade_spark.tables.files import FILES
from cascade_spark.tables.observations import KINDS, OBSERVATIONS

# Up to this size, wrong inputs are refused before Spark starts or a store is made.
QUICK_LOOK_BYTES = 4 << 20

_HISTORY = ("file", "bytes", "modified_ns", "read_with", "status", "rejected")


def ingest(job: Job) -> Summary:
    settings = job.settings.ingest
    formats = [format.name for format in formats_named(settings.format)]
    if not job.settings.inputs:
        raise UsageError("Name the files to read, or set `inputs` in the settings.")
    inputs = [job.location(name) for name in job.settings.inputs]
    snapshot = job.store.snapshot(OBSERVATIONS)
    history = snapshot.read(_HISTORY, FILES).to_pylist()
    # Raw files may be deleted once they are in the store.
    known = [pattern for pattern in inputs if _was_read(pattern, history)]
    require_existing(pattern for pattern in inputs if pattern not in known)

    listed = list_files(inputs, job.store.location)
    read_with = fingerprint(settings, formats)
    files = _unread(listed, history, read_with) if known else listed
    if known and not files:
        unchanged = f"No new or changed files among {len(listed):,}."
        return Summary([unchanged], {"files": 0, "records": 0})

    if not known and sum(file.size for file in files) <= QUICK_LOOK_BYTES:
        _require_usable(inputs, ((f, read_file(f, settings, lambda *rows: None)) for f in files))
    written, accounts = _read(job, snapshot, files)
    if not known:
        _require_usable(inputs, accounts)
    rows = _file_rows(accounts, snapshot.version + 1, read_with)
    written.append(write_rows(snapshot.folder(FILES), FILES, rows))
    snapshot.commit(written, snapshot.state, "append")
    return _summary(accounts, len(listed) - len(files))


def _was_read(pattern: Location, history: list[dict[str, Any]]) -> bool:
    root = root_of(pattern)
    return any(
        row["status"] in ("read", "incomplete") and is_within(row["file"], root) for row in history
    )


def _unread(
    listed: list[InputFile], history: list[dict[str, Any]], read_with: str
) -> list[InputFile]:
    """A reading stands, unless it failed, or left something out that other settings may not."""
    settled = {
        (row["file"], row["bytes"], row["modified_ns"])
        for row in history
        if row["status"] != "failed"
        and (row["read_with"] == read_with or (row["status"] == "read" and not row["rejected"]))
    }
    return [f for f in listed if (f.location.uri, f.size, f.modified_ns) not in settled]


def _read(job: Job, snapshot: Snapshot, files: list[InputFile]) -> tuple[list[DataFile], Accounts]:
    wanted = [file for file in files if not file.skip]
    if not wanted:
        return [], accounts_by_file(files, [], [])
    from cascade_spark.spark.tasks import run_tasks

    erased = frozenset(snapshot.state.get("erased_users", ()))
    destination = Destination(
        {kind.name: snapshot.folder(kind) for kind in KINDS},
        snapshot.version + 1,
        partial(_without_erased, erased) if erased else None,
    )
    # Executors may still be joining a cluster that has just started.
    tasks = plan_tasks(wanted, max(2, job.spark.sparkContext.defaultParallelism))
    task = partial(write_parts, job.settings.ingest, destination)
    results = run_tasks(job.spark, task, tasks, "Reading files")
    accounts = accounts_by_file(files, tasks, [accounts for _, accounts in results])
    return [file for written, _ in results for file in written], accounts


def _without_erased(erased: frozenset[str], rows: pa.Table) -> pa.Table:
    """Users who were forgotten do not come back with a later file."""

    def is_erased(users: pa.ChunkedArray) -> pa.ChunkedArray:
        distinct = users.unique().drop_null().to_pylist()
        found = [user for user in distinct if erasure_mark(user) in erased]
        return pc.is_in(users, pa.array(found, pa.string()))

    if "user" in rows.column_names:
        rows = rows.filter(pc.invert(is_erased(rows["user"])))
    if "target" in rows.column_names:
        targets = pc.if_else(is_erased(rows["target"]), None, rows["target"])
        rows = rows.set_column(rows.column_names.index("target"), "target", targets)
    return rows


def _file_rows(accounts: Accounts, batch: int, read_with: str) -> pa.Table:
    common = {"batch": batch, "read_at": datetime.now(UTC), "read_with": read_with}
    rows = [
        common
        | account.columns
        | {"file": file.location.uri, "bytes": file.size, "modified_ns": file.modified_ns}
        | {"rejections": json.dumps(account.reasons), "counts": json.dumps(account.figures)}
        for file, account in accounts
    ]
    return pa.Table.from_pylist(rows, FILES.schema)


def _require_usable(
    inputs: Sequence[Location], accounts: Iterable[tuple[InputFile, Account]]
) -> None:
    useless = []
    for file, account in accounts:
        if account.is_usable:
            return
        useless.append((file, account))
    found = wording.troubles(useless) or [f"Found {counted(len(useless), 'file')} and no records."]
    raise CascadeError("\n".join([f"Nothing usable in {', '.join(map(str, inputs))}.", *found]))


def _summary(accounts: Accounts, unchanged: int) -> Summary:
    total = wording.total_of(accounts)
    files = sum(account.status != "skipped" for _, account in accounts)
    formats = f" ({', '.join(sorted(total.formats))})" if total.formats else ""
    lines = [
        f"Read {counted(files, 'file')}{formats}, {wording.balance(total)}.",
        *wording.figures(total),
        *([f"Left {counted(unchanged, 'unchanged file')} unread."] if unchanged else []),
        *wording.troubles(accounts),
    ]
    attention = any(account.needs_attention for _, account in accounts)
    return Summary(lines, {"files": files, **total.balance}, attention)
