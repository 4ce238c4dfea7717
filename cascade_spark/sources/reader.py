"""Reads a file, or a range of its lines, through whatever it is packed in."""

import gc
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple

import pyarrow as pa

from cascade_spark.errors import CascadeError
from cascade_spark.locations import Location
from cascade_spark.settings.ingest import IngestSettings
from cascade_spark.sources.account import Account
from cascade_spark.sources.archives import ZIP_MAGIC, Members, is_tar, tar_members, zip_members
from cascade_spark.sources.chunks import Chunks, as_stream, line_start, peek, read_range
from cascade_spark.sources.compression import decompress, decompressor_for
from cascade_spark.sources.content import read_json, read_parquet, read_text
from cascade_spark.sources.listing import InputFile, reason_to_skip
from cascade_spark.sources.reading import Reading
from cascade_spark.sources.rows import RowBuffer, Sink
from cascade_spark.spreadsheets.sheet import PARQUET_MAGIC

MAX_WRAPPINGS = 6

_WORKBOOK = re.compile(r"\.(xlsx?|ods|numbers)$", re.IGNORECASE)
_Seekable = Callable[[], AbstractContextManager[BinaryIO]]


class Part(NamedTuple):
    """The lines of a file that begin from byte `start` up to `end`."""

    file: InputFile
    start: int
    end: int


def read_parts(
    parts: Sequence[Part], settings: IngestSettings, sink: Sink, batch: int = 0
) -> list[Account]:
    rows = RowBuffer(sink, batch)
    with _rare_garbage_collection():
        accounts = [_PartReader(part, settings, rows).read() for part in parts]
        rows.flush()
    return accounts


def read_file(file: InputFile, settings: IngestSettings, sink: Sink) -> Account:
    if file.skip:
        return Account(problem=file.skip)
    return read_parts([Part(file, 0, file.size)], settings, sink)[0]


def read_whole(location: Location, settings: IngestSettings) -> tuple[Account, dict[str, pa.Table]]:
    """One file's account and its rows by kind, in memory."""
    tables = defaultdict(list)
    file = InputFile.of(location, location.info())
    account = read_file(file, settings, lambda kind, rows: tables[kind.name].append(rows))
    return account, {name: pa.concat_tables(pieces) for name, pieces in tables.items()}


class _PartReader:
    def __init__(self, part: Part, settings: IngestSettings, rows: RowBuffer) -> None:
        self._part = part
        self._settings = settings
        self._rows = rows
        self._account = Account()

    def read(self) -> Account:
        file, start, end = self._part
        name = self._rows.file = file.location.uri
        try:
            with file.location.open() as stored:
                start, end = (line_start(stored, offset, file.size) for offset in (start, end))
                chunks = read_range(stored, start, end)
                if self._part.start:
                    with self._reading(name) as reading:
                        reading.first_byte = start
                        read_json(chunks, reading)
                else:
                    self._unpack(name, chunks, 0, lambda: nullcontext(stored))
        except OSError as error:
            self._account.conclude("failed", str(error).partition("\n")[0])
        return self._account

    def _unpack(self, name: str, chunks: Chunks, depth: int, stored: _Seekable | None) -> None:
        head, chunks = peek(chunks)
        seekable = stored or partial(_spooled, chunks)
        if depth > MAX_WRAPPINGS:
            self._account.conclude("refused", f"packed more than {MAX_WRAPPINGS} times over")
        elif _WORKBOOK.search(name):
            self._account.conclude("skipped", "a workbook: save its sheet as CSV")
        elif decompressor := decompressor_for(head):
            self._unpack(name, decompress(chunks, decompressor, self._account), depth + 1, None)
        elif is_tar(head):
            self._unpack_each(name, tar_members(chunks, self._account), depth)
            for _ in chunks:  # to reach the checksum of the compression around it
                pass
        elif head.startswith(ZIP_MAGIC):
            with seekable() as file:
                self._unpack_each(name, zip_members(file, self._account), depth)
        else:
            with self._reading(name) as reading:
                if head.startswith(PARQUET_MAGIC):
                    read_parquet(seekable, reading)
                else:
                    read_text(head, chunks, reading, self._account)

    def _unpack_each(self, name: str, members: Members, depth: int) -> None:
        for member, chunks in members:
            if reason_to_skip(member):
                self._account.counts["archive members skipped"] += 1
            else:
                self._unpack(f"{name}/{member}", chunks, depth + 1, None)
        self._account.conclude("skipped", "an archive without data files")

    @contextmanager
    def _reading(self, name: str) -> Iterator[Reading]:
        """A reading whose account joins the file's, with positions that name the member."""
        reading = Reading(name, self._settings, self._rows)
        try:
            yield reading
        except CascadeError as refusal:
            reading.account.conclude("refused", str(refusal))
        finally:
            account = reading.account
            if member := name.removeprefix(self._rows.file).lstrip("/"):
                account.problem = account.problem and f"{member}: {account.problem}"
                for positions in account.positions.values():
                    positions[:] = [f"{member}, {position}" for position in positions]
                if account.status == "skipped":
                    account.counts["archive members skipped"] += 1
            self._account.include(account)


@contextmanager
def _spooled(chunks: Chunks) -> Iterator[BinaryIO]:
    """Zip and Parquet are read from their end, so inside a container they go to disk first."""
    with TemporaryFile() as file:
        shutil.copyfileobj(as_stream(chunks), file)
        file.seek(0)
        yield file


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """Rows are many small objects without cycles, which the collector would visit in vain."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
