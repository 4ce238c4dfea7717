"""Hoaxy's `/network`, `/tweets` and `/articles` rows, as CSV, Parquet or JSON."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from cascade_spark.errors import CascadeError
from cascade_spark.sources.format import Format, JsonFormat, Rejected, TableFormat, Tabular
from cascade_spark.sources.reading import Reading
from cascade_spark.sources.tabular import NO_TIME, NO_TWEET_ID, NOT_UTF8, open_sheet
from cascade_spark.spreadsheets.cells import id_text, ids, texts
from cascade_spark.spreadsheets.dates import TimeReader
from cascade_spark.spreadsheets.header import find_header
from cascade_spark.tables.hoaxy import HOAXY_ARTICLES
from cascade_spark.tables.labels import DISINFORMATION
from cascade_spark.tables.observations import GIVEN_LABELS, TWEETS

ARTICLE_FIELDS = ("id", "canonical_url", "domain", "site_type")
TWEET_FIELDS = ("tweet_id", "tweet_created_at")
EDGE_FIELDS = ("from_user_id", "to_user_id", "tweet_type", "is_mention")
ID_FIELDS = frozenset(("id", "tweet_id", "from_user_id", "to_user_id"))
COLUMNS = {name: (name,) for name in (*ARTICLE_FIELDS, *TWEET_FIELDS, *EDGE_FIELDS)}

FLAGS = {
    **dict.fromkeys(("true", "t", "1", "yes"), True),
    **dict.fromkeys(("false", "f", "0", "no"), False),
}
NO_ARTICLES = (
    "No row has an `id` or a `canonical_url`. The export of the Hoaxy website's live search "
    "names no articles, so it has no cascades. Use an article search, or the API's /network."
)

Row = dict[str, Any]
Interaction = tuple[str | None, str, str | None]


def _edge(row: Row) -> Interaction:
    """Who acts, how, and on whom. Hoaxy's edges point the way that the news travels."""
    source, destination = row.get("from_user_id"), row.get("to_user_id")
    is_mention = FLAGS.get((row.get("is_mention") or "").lower())
    layer = "mention" if is_mention else (row.get("tweet_type") or "").lower()
    if not (source and destination):
        raise Rejected("an edge that lacks a user")
    if is_mention is None:
        raise Rejected("`is_mention` is neither true nor false")
    if layer in ("retweet", "quote"):
        return destination, layer, source
    if layer in ("reply", "mention"):
        return source, layer, destination
    raise Rejected("a `tweet_type` other than retweet, reply or quote, and no mention")


def _authorless_tweet(row: Row) -> Interaction:
    return None, "tweet", None


@dataclass(frozen=True)
class Endpoint:
    """`wrapper` is the key of the rows in a response. /articles has no `interaction`."""

    format: str
    wrapper: str
    required: tuple[str, ...]
    interaction: Callable[[Row], Interaction] | None

    def recognises_head(self, head: str) -> bool:
        return _endpoint_of(find_header(head.splitlines(), COLUMNS).positions) is self

    def recognises_object(self, record: Row) -> bool:
        return self._wraps(record) or _endpoint_of(record) is self or _is_failure(record)

    def _wraps(self, record: Row) -> bool:
        rows = record.get(self.wrapper)
        if not isinstance(rows, list):
            return False
        if not rows:
            return record.get("status") == "OK"
        return any(isinstance(row, dict) and _endpoint_of(row) is self for row in rows)

    def read_table(self, file: Tabular, reading: Reading) -> None:
        sheet = open_sheet(file, COLUMNS, reading)
        sheet.header.require(self.required)
        times = TimeReader(reading.settings.date_order)
        for batch in sheet.batches:
            for row in _table_rows(batch, times):
                try:
                    self._observe(row, reading)
                except Rejected as reason:
                    reading.reject(str(reason), f"row {row['row']}")
        if reading.account.without_link and not reading.account.kept:
            raise CascadeError(NO_ARTICLES)

    def read_object(self, record: Row, reading: Reading) -> None:
        if _endpoint_of(record) is self:
            rows = [record]
        elif self._wraps(record):
            rows = record[self.wrapper]
        elif _is_failure(record):
            reading.reject("a request to Hoaxy that failed")
            return
        else:
            raise Rejected(f"not a row of {self.format}")
        if not rows:
            reading.notice()
        times = TimeReader(reading.settings.date_order)
        for row in rows:
            try:
                self._observe(_json_row(row, times), reading)
            except Rejected as reason:
                reading.reject(str(reason))

    def _observe(self, row: Row, reading: Reading) -> None:
        link = row.get("canonical_url") or (row.get("id") and f"hoaxy:{row['id']}")
        if not link:
            reading.without_link()
            return
        if "\ufffd" in link:
            raise Rejected(NOT_UTF8)
        if self.interaction:
            tweet_id, time = row.get("tweet_id"), row.get("tweet_created_at")
            if not tweet_id or time is None:
                raise Rejected(NO_TIME if tweet_id else NO_TWEET_ID)
            reading.add(TWEETS, [(link, tweet_id, None, time, None, *self.interaction(row))])
        _note_article(link, row, reading)
        reading.keep()


NETWORK = Endpoint("hoaxy_network", "edges", (*TWEET_FIELDS, *EDGE_FIELDS), _edge)
SHARES = Endpoint("hoaxy_tweets", "tweets", TWEET_FIELDS, _authorless_tweet)
ARTICLES = Endpoint("hoaxy_articles", "articles", ("id", "canonical_url"), None)


def _endpoint_of(fields: Row) -> Endpoint | None:
    names_article = "canonical_url" in fields
    if "from_user_id" in fields or "to_user_id" in fields:
        return NETWORK if names_article or "tweet_created_at" in fields else None
    if "tweet_id" in fields or "tweet_created_at" in fields:
        is_hoaxy = "site_type" in fields or (names_article and "tweet_created_at" in fields)
        return SHARES if is_hoaxy else None
    return ARTICLES if names_article and "site_type" in fields else None


def _is_failure(record: Row) -> bool:
    return record.keys() == {"status", "error"} and isinstance(record["status"], str)


def _note_article(link: str, row: Row, reading: Reading) -> None:
    """Every row repeats its article, which is recorded once a file."""
    group, outlet, site_type = row.get("id"), row.get("domain"), row.get("site_type")
    seen = reading.memory.setdefault("hoaxy articles", set())
    if (link, group, outlet, site_type) in seen:
        return
    seen.add((link, group, outlet, site_type))
    if group:
        reading.add(HOAXY_ARTICLES, [(link, outlet, group)])
    if (site_type or "").lower() == "claim":
        reading.add(GIVEN_LABELS, [(None if outlet else link, outlet, DISINFORMATION, None)])


def _table_rows(batch: pa.RecordBatch, times: TimeReader) -> Iterator[Row]:
    def cleaned(name: str) -> pa.Array:
        if name == "tweet_created_at":
            return times.seconds(batch[name])
        if name in ID_FIELDS:
            return ids(batch, name)
        return batch[name] if name == "row" else texts(batch[name])

    names = batch.column_names
    for values in zip(*(cleaned(name).to_pylist() for name in names), strict=True):
        yield dict(zip(names, values, strict=True))


def _json_row(record: object, times: TimeReader) -> Row:
    if not isinstance(record, dict):
        raise Rejected("a row that is not an object")
    row: Row = {}
    for name in COLUMNS:
        value = record.get(name)
        if value is None:
            continue
        if isinstance(value, dict | list):
            raise Rejected(f"`{name}` is a list or an object")
        try:
            if name == "tweet_created_at":
                row[name] = times.second(str(value))
            else:
                row[name] = id_text(str(value)) if name in ID_FIELDS else str(value).strip()
        except CascadeError:
            raise Rejected(f"`{name}` is ambiguous, or was rounded by a spreadsheet") from None
    return row


FORMATS: tuple[Format, ...] = tuple(
    format
    for endpoint in (NETWORK, SHARES, ARTICLES)
    for format in (
        JsonFormat(endpoint.format, endpoint.recognises_object, endpoint.read_object),
        TableFormat(endpoint.format, endpoint.recognises_head, endpoint.read_table),
    )
)
