"""Tables that people keep by hand. They are read whole, and one bad row stops the run."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import pyarrow as pa

from cascade_spark.errors import CascadeError, UsageError
from cascade_spark.locations import Location
from cascade_spark.spreadsheets.header import Columns
from cascade_spark.spreadsheets.sheet import (
    PARQUET_MAGIC,
    Sheet,
    lines_of,
    parquet_sheet,
    text_sheet,
)

_SAVE_AS = "Save it as CSV in UTF-8."


@contextmanager
def naming(file: Location) -> Iterator[None]:
    """Put the file's name before any complaint about it."""
    try:
        yield
    except CascadeError as error:
        raise type(error)(f"{file}: {error}") from None
    except (OSError, pa.ArrowException) as error:
        raise CascadeError(f"{file} cannot be read: {error}") from error


def content_of(file: Location) -> bytes:
    if not file.info().is_file:
        raise UsageError("There is no such file.")
    with file.filesystem.open_input_stream(file.path) as stream:
        return bytes(stream.read())


def small_sheet(content: bytes, columns: Columns) -> Sheet:
    if content.startswith(PARQUET_MAGIC):
        return parquet_sheet(io.BytesIO(content), columns)
    if b"\0" in content:
        raise CascadeError(f"It holds NUL bytes, as a workbook or UTF-16 text does. {_SAVE_AS}")
    return text_sheet(lines_of(io.BytesIO(content)), columns, _stop)


def require_utf8(row: int, *cells: str | None) -> None:
    if any("\ufffd" in cell for cell in cells if cell):
        raise CascadeError(f"Row {row} is not UTF-8. {_SAVE_AS}")


def _stop(reason: str, row: int, lines: int) -> NoReturn:
    raise CascadeError(f"Row {row} has {reason}.")
