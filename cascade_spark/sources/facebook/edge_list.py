"""Friendships as two columns of user ids: SNAP's text, a CSV or Parquet."""

import io
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cascade_spark.errors import CascadeError
from cascade_spark.sources.format import Tabular
from cascade_spark.sources.reading import Reading
from cascade_spark.spreadsheets.cells import refuse_zeroed
from cascade_spark.tables.facebook_observations import FRIENDSHIPS

_BLOCK_CHARACTERS = 1 << 22
_GAP = r"""[\s\x{a0},;|"']"""
_PAIR = rf"^{_GAP}*(?P<user>[\w:-]+)(?:\.0)?{_GAP}+(?P<target>[\w:-]+)(?:\.0)?{_GAP}*$"
_NUMERIC_ROW = rf"^{_GAP}*\d+(\.0)?{_GAP}+\d|^[^#%]*\d{{6}}"
_NO_ROW = rf"(?i)^{_GAP}*([#%]|$|(user|source|from)(_id)?{_GAP}+(friend|target|to)(_id)?{_GAP}*$)"
_ROUNDED = r"^[^#%]*\d[eE]\+\d"
_NOT_A_PAIR = "not just two columns of user ids"


def read_edge_list(table: Tabular, reading: Reading) -> None:
    if table.is_parquet:
        _read_parquet(pq.ParquetFile(table.stream), reading)
    else:
        _read_text(table.stream, reading)


def _read_text(stream: BinaryIO, reading: Reading) -> None:
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")
    before = 0
    while block := text.readlines(_BLOCK_CHARACTERS):
        lines = pa.array(block)
        if (rounded := _first(lines, _ROUNDED)) >= 0:
            raise CascadeError(
                f"A spreadsheet rounded the id on line {before + rounded + 1}, as in 1.3E+14. "
                "Export the list again, with the ids as text."
            )
        # What stands above the first row of numbers, or with a long one, is a title or a header.
        title = 0 if before else max(_first(lines, _NUMERIC_ROW), 0)
        is_row = pc.invert(pc.match_substring_regex(lines[title:], _NO_ROW))
        pairs = pc.extract_regex(lines[title:], _PAIR)
        for line in pc.indices_nonzero(pc.and_(is_row, pairs.is_null())).to_pylist():
            reading.reject(_NOT_A_PAIR, f"line {before + title + line + 1}")
        kept = pc.indices_nonzero(pc.and_(is_row, pairs.is_valid()))
        columns = pairs.take(kept).flatten()
        for name, column in zip(("user", "target"), columns, strict=True):
            numbered = pa.record_batch({name: column, "row": pc.add(kept, before + title + 1)})
            refuse_zeroed(numbered, name, column)
        _add(columns, reading)
        before += len(block)


def _first(lines: pa.Array, pattern: str) -> int:
    return int(pc.match_substring_regex(lines, pattern).index(True).as_py())


def _read_parquet(file: pq.ParquetFile, reading: Reading) -> None:
    types = file.schema_arrow.types
    if len(types) != 2 or any(pa.types.is_floating(t) or pa.types.is_nested(t) for t in types):
        raise CascadeError("A list of friendships has two columns, of text or whole numbers.")
    for batch in file.iter_batches():
        whole = batch.drop_null()
        if len(whole) < len(batch):
            reading.reject(_NOT_A_PAIR, "an empty cell", len(batch) - len(whole))
        _add(whole.columns, reading)


def _add(columns: list[pa.Array], reading: Reading) -> None:
    reading.add_table(FRIENDSHIPS, pa.table(columns, names=["user", "target"]))
    reading.keep(len(columns[0]))
