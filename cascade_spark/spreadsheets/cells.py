"""Columns of any type, as clean text and as ids."""

import pyarrow as pa
import pyarrow.compute as pc

from cascade_spark.errors import CascadeError

# How R, pandas, databases and spreadsheets write an empty cell.
_EMPTY = pa.array(["", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N"])
_SPREADSHEET_DIGITS = 15
_EXACT_IN_A_FLOAT = 2.0**53
_ROUNDED = r"^\d([.,]\d+)?[eE]\+\d+$|^\d\.\d+[eE]\d\d$|^\d{17,}[.,]0+$"
_DRESSED = r"""^(?:="(\d+)"|'(\d+)|(\d+)[.,]0{1,2})$"""
# One long id in a hundred ends in zeros by chance. So many in a row do not.
_ZEROED_IDS_AS_PROOF = 5


def texts(column: pa.Array) -> pa.Array:
    """The column as trimmed text, null where it is empty."""
    trimmed = pc.utf8_trim_whitespace(column.cast(pa.string()))
    return nulled(trimmed, pc.is_in(trimmed, _EMPTY))


def nulled(column: pa.Array, where: pa.Array) -> pa.Array:
    return pc.if_else(where, pa.scalar(None, column.type), column) if where.true_count else column


def ids(rows: pa.RecordBatch, name: str) -> pa.Array:
    """A column of ids as text. Rounded ones would merge users or tweets, so they are refused."""
    column = rows[name]
    if pa.types.is_floating(column.type):
        column = nulled(column, pc.is_nan(column))
        inexact = pc.greater_equal(pc.abs(column), _EXACT_IN_A_FLOAT)
        _refuse_rounded(rows, name, pc.or_(inexact, pc.not_equal(pc.floor(column), column)))
        return column.cast(pa.int64()).cast(pa.string())
    column = texts(column)
    others = column.filter(pc.invert(pc.ascii_is_decimal(column)))
    if pc.match_substring_regex(others, f"{_ROUNDED}|{_DRESSED}").true_count:
        _refuse_rounded(rows, name, pc.match_substring_regex(column, _ROUNDED))
        column = pc.replace_substring_regex(column, _DRESSED, r"\1\2\3")
    refuse_zeroed(rows, name, column)
    return column


def refuse_zeroed(rows: pa.RecordBatch, name: str, column: pa.Array) -> None:
    """A spreadsheet that shows all digits of a long id has made zeros of those after the 15th."""
    is_long = pc.greater(pc.binary_length(column), _SPREADSHEET_DIGITS + 1)
    is_long = pc.and_(is_long, pc.ascii_is_decimal(column))
    if _all_zeroed(column.filter(is_long)):
        _refuse_rounded(rows, name, is_long)


def id_text(text: str) -> str | None:
    """One id, as `ids` reads it."""
    return (
        text
        if text.isdecimal()
        else ids(pa.record_batch({"id": [text], "row": [1]}), "id")[0].as_py()
    )


def _all_zeroed(long_ids: pa.Array) -> bool:
    if not pc.all(pc.ends_with(long_ids, "00")).as_py():
        return False
    kept_digits = pc.binary_length(pc.ascii_rtrim(long_ids, "0"))
    zeroed = pc.max(kept_digits).as_py() <= _SPREADSHEET_DIGITS
    return bool(zeroed and len(long_ids.unique()) >= _ZEROED_IDS_AS_PROOF)


def _refuse_rounded(rows: pa.RecordBatch, name: str, rounded: pa.Array) -> None:
    if rounded.true_count:
        row = rows.filter(rounded).slice(0, 1).to_pylist()[0]
        raise CascadeError(
            f"Row {row['row']} has {row[name]} as `{name}`: a spreadsheet or a floating-point "
            "column has rounded the ids, and their last digits are lost. "
            "Export the data again with ids as text."
        )
