"""The rows of a delimited text or Parquet file, a batch at a time."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

import pyarrow as pa

from cascade_spark.errors import CascadeError
from cascade_spark.spreadsheets.header import (
    HEADER_WITHIN_LINES,
    Columns,
    Header,
    find_header,
    header_of,
)

PARQUET_MAGIC = b"PAR1"
MAX_LINE_LENGTH = 1 << 20
TEXT_ROWS_AT_ONCE = 16384
PARQUET_ROWS_AT_ONCE = 131072

# Told the reason, the row's number, and how many lines were lost with it.
OnDamage = Callable[[str, int, int], None]


class Sheet(NamedTuple):
    """Each batch has the wanted columns that are there, and `row`, the number to cite."""

    header: Header
    batches: Iterator[pa.RecordBatch]


def parquet_sheet(stream: BinaryIO, columns: Columns) -> Sheet:
    import numpy as np
    import pyarrow.parquet as pq

    file = pq.ParquetFile(stream)
    header = header_of(file.schema_arrow.names, columns)
    header.require_unambiguous()
    stored = {name: header.cells[position] for name, position in header.positions.items()}

    def batches() -> Iterator[pa.RecordBatch]:
        first = 1
        for batch in file.iter_batches(PARQUET_ROWS_AT_ONCE, columns=sorted({*stored.values()})):
            wanted = {name: _flat(batch[column], column) for name, column in stored.items()}
            yield pa.record_batch(wanted | {"row": np.arange(first, first + len(batch))})
            first += len(batch)

    return Sheet(header, batches())


def _flat(column: pa.Array, name: str) -> pa.Array:
    if pa.types.is_nested(column.type):
        raise CascadeError(f"`{name}` holds lists or objects. Give each value a row of its own.")
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def text_sheet(lines: Iterator[str], columns: Columns, on_damage: OnDamage) -> Sheet:
    opening = list(islice(lines, HEADER_WITHIN_LINES))
    header = find_header(opening, columns)
    header.require_unambiguous()
    below = chain(opening[header.line + 1 :], lines)
    return Sheet(header, _batches(_rows(below, header, on_damage), header))


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Bytes that are not UTF-8 become U+FFFD, which matters only in a column that is used."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace", newline="")
    while line := text.readline(MAX_LINE_LENGTH):
        if len(line) == MAX_LINE_LENGTH:
            raise CascadeError(f"A line is over the limit of {MAX_LINE_LENGTH:,} characters.")
        yield line


def _rows(
    lines: Iterator[str], header: Header, on_damage: OnDamage
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    width, above, done = len(header.cells), header.line + 1, 0
    while True:
        try:
            for cells in reader:
                number, done = above + done + 1, reader.line_num
                if len(cells) != width:
                    if any(cell.strip() for cell in cells[width:]):
                        on_damage("more cells than the header has", number, 1)
                        continue
                    cells = (cells + [""] * width)[:width]
                # The header comes again where files were joined.
                if any(cells) and cells != header.cells:
                    yield number, cells
            return
        except csv.Error:
            reason = "a stray or unclosed quote, or a cell over 131,072 characters"
            on_damage(reason, above + done + 1, reader.line_num - done)
            done = reader.line_num


def _batches(rows: Iterator[tuple[int, list[str]]], header: Header) -> Iterator[pa.RecordBatch]:
    while taken := list(islice(rows, TEXT_ROWS_AT_ONCE)):
        yield _batch(taken, header)


def _batch(rows: list[tuple[int, list[str]]], header: Header) -> pa.RecordBatch:
    wanted = {
        name: pa.array([cells[position] for _, cells in rows], pa.string())
        for name, position in header.positions.items()
    }
    return pa.record_batch(wanted | {"row": pa.array([number for number, _ in rows], pa.int64())})
