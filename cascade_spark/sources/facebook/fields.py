"""The Graph API's ids, times and lists, in every type that they have had."""

from typing import Any, NamedTuple
from zlib import crc32

from cascade_spark.sources.format import Rejected
from cascade_spark.sources.times import from_iso

Json = dict[str, Any]

UNREADABLE_ENTRIES = "list entries that could not be read"

_YEAR_2200 = 7_258_118_400
_LONGEST_LIST = 2**40


class Listing(NamedTuple):
    """`more` is None for a count that came with no list."""

    items: list[Any]
    declared: int | None = None
    more: bool | None = None


def listing(value: Any) -> Listing:
    """A connection, given as `{"data": [...]}`, a plain list, counts alone or an integer."""
    if isinstance(value, list):
        return Listing(value, more=False)
    if not isinstance(value, dict):
        return Listing([], _count(value))
    counts = (
        part(value, "summary").get("total_count"),
        value.get("total_count"),
        value.get("count"),
    )
    declared = next((_count(count) for count in counts if count is not None), None)
    items = value.get("data")
    if not isinstance(items, list):
        return Listing([], declared)
    return Listing(items, declared, bool(part(value, "paging").get("next")))


def part(record: Json, name: str) -> Json:
    """The nested object of that name, or an empty one."""
    value = record.get(name)
    return value if isinstance(value, dict) else {}


def id_of(value: Any) -> str | None:
    """The id of an object, or an id given by itself. One saved as a float has lost digits."""
    if isinstance(value, dict):
        value = value.get("id")
    if isinstance(value, str):
        return value or None
    return str(value) if type(value) is int else None


def key_of(id: str) -> str:
    """What the spellings of one comment share: `post_comment`, with or without the page.

    A reshare's id begins with its author's. Only a checksum of that part is kept, so that an
    erased user does not live on in the rows of those who answered.
    """
    prefix, _, own = id.rpartition("_")
    return f"{crc32(innermost(prefix).encode()):x}_{own}" if prefix else own


def prefix_of(id: str | None) -> str | None:
    """The page in a post's id; the post in a comment's."""
    return (id or "").rpartition("_")[0] or None


def innermost(prefix: str) -> str:
    """The post in `post`, `page_post` or `page:post:63`."""
    return prefix.split(":")[1] if ":" in prefix else prefix.rpartition("_")[2]


def unix_time(value: Any) -> int | None:
    """An ISO 8601 time or unix seconds; None for anything else."""
    try:
        if isinstance(value, str) and not value.isdigit():
            value = from_iso(value)
        seconds = int(value)
    except (Rejected, TypeError, ValueError, OverflowError):
        return None
    return seconds if 0 < seconds < _YEAR_2200 else None


def _count(value: Any) -> int | None:
    try:
        count = int(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return count if 0 <= count < _LONGEST_LIST else None
