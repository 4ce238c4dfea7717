"""Recognises what unpacked bytes are, and has their format read them."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from cascade_spark.errors import CascadeError
from cascade_spark.sources.account import Account
from cascade_spark.sources.chunks import Chunks, as_stream
from cascade_spark.sources.format import JsonFormat, TableFormat, Tabular
from cascade_spark.sources.json_dispatch import UNKNOWN, Dispatcher
from cascade_spark.sources.json_scanner import JsonScanner
from cascade_spark.sources.reading import Reading
from cascade_spark.sources.registry import formats_named

_STARTS_AS_JSON = re.compile(rb"(?:\xef\xbb\xbf)?[\s\[]*(?:\{|\]|null\s*[,\]])")
_HAS_JSON_LINE = re.compile(rb'^\{\s*"', re.MULTILINE)


def read_parquet(
    open_file: Callable[[], AbstractContextManager[BinaryIO]], reading: Reading
) -> None:
    with open_file() as file:
        try:
            header = ",".join(pq.read_schema(file).names)
        except pa.ArrowInvalid:
            reading.account.conclude("incomplete", "Parquet that is cut short, or being written")
            return
        if format := _table_format(header, reading):
            file.seek(0)
            _read_table(format, Tabular(file, is_parquet=True), reading)
        else:
            reading.account.conclude("skipped", "Parquet without the columns of a known table")


def read_text(head: bytes, chunks: Chunks, reading: Reading, container: Account) -> None:
    """`container` learns of damage to the compression or archive that `chunks` come from."""
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise CascadeError("UTF-16 text: save it as UTF-8")
    is_json = bool(_STARTS_AS_JSON.match(head))
    if not is_json and (format := _table_format(head.decode("utf-8-sig", "replace"), reading)):
        rows = as_stream(_whole_lines(chunks, container))
        _read_table(format, Tabular(rows, is_parquet=False), reading)
    elif is_json or _HAS_JSON_LINE.search(head):
        read_json(chunks, reading)
    elif not head.strip():
        reading.account.conclude("skipped", "empty")
    elif b"\0" in head:
        reading.account.conclude("skipped", "binary data of no known kind")
    else:
        reading.account.conclude("skipped", "text that is neither JSON nor a known table")


def read_json(chunks: Chunks, reading: Reading) -> None:
    named = formats_named(reading.settings.format)
    formats = [format for format in named if isinstance(format, JsonFormat)]
    if not formats:
        raise CascadeError(f"JSON, which the format `{reading.settings.format}` is not")
    JsonScanner(chunks, Dispatcher(formats, reading), reading).scan()
    account = reading.account
    foreign = account.rejections.keys() <= {UNKNOWN, "not a JSON object"}
    if not account.formats and foreign and not reading.first_byte and account.status == "skipped":
        problem = "JSON of no known format" if account.rejected else "JSON without records"
        reading.account = Account(problem=problem)
    else:
        account.conclude("read")


def _table_format(head: str, reading: Reading) -> TableFormat | None:
    named = formats_named(reading.settings.format)
    formats = [format for format in named if isinstance(format, TableFormat)]
    forced = formats[0] if formats and reading.settings.format else None
    return next((f for f in formats if f.recognises and f.recognises(head)), forced)


def _read_table(format: TableFormat, table: Tabular, reading: Reading) -> None:
    reading.begin(format.name)
    try:
        format.read(table, reading)
    except pa.ArrowInvalid as error:
        raise CascadeError("its rows are damaged") from error
    reading.account.conclude("read")


def _whole_lines(chunks: Chunks, container: Account) -> Chunks:
    """Leaves out the row that damage cut, as half an id would pass for a whole one."""
    rest = b""
    for chunk in chunks:
        if end := chunk.rfind(b"\n") + 1:
            yield rest + chunk[:end]
            rest = chunk[end:]
        else:
            yield from filter(None, [rest])
            rest = chunk
    if rest and container.status != "incomplete":
        yield rest
