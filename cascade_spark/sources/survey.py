"""What rows amount to: distinct tweets and interactions, their time span, and their outlets."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cascade_spark.sources import facebook
from cascade_spark.sources.times import YEAR_10000
from cascade_spark.sources.twitter.tweets import LINKLESS_TWEETS
from cascade_spark.tables.declaration import Table
from cascade_spark.tables.facebook_observations import FACEBOOK_OBJECTS, FRIENDSHIPS
from cascade_spark.tables.observations import TWEETS

THINGS = ("tweets", "tweets_with_link", "posts", "comments", "likes", "reshares", "friendships")
TOP_OUTLETS = 10

_NAMEABLE = range(YEAR_10000)


class _Distinct:
    """A set of texts, held in Arrow because a Python set takes five times the memory."""

    def __init__(self) -> None:
        self._pieces: list[pa.Array] = []
        self._room = 1 << 20

    def add(self, texts: pa.Array | pa.ChunkedArray) -> None:
        self._pieces.append(texts.cast(pa.large_string()).unique().drop_null())
        self._room -= len(self._pieces[-1])
        if self._room < 0:
            self._room = 2 * len(self.values())

    def values(self) -> pa.Array:
        if len(self._pieces) != 1:
            self._pieces = [pa.chunked_array(self._pieces, pa.large_string()).unique()]
        return self._pieces[0]


class Survey:
    def __init__(self, host_of_link: Callable[[str], str | None]) -> None:
        self._host_of_link = host_of_link
        self._things: dict[str, _Distinct] = defaultdict(_Distinct)
        self._span: list[int] = []

    def add(self, kind: Table, rows: pa.Table) -> None:
        if "time" in rows.column_names:
            self._widen(pc.min_max(rows["time"]).as_py().values())
        if kind is LINKLESS_TWEETS:
            self._things["tweets"].add(rows["tweet_id"])
        elif kind is TWEETS:
            self._add_tweets(rows)
        elif kind is FACEBOOK_OBJECTS:
            for name, identities in facebook.identities(rows).items():
                self._things[name].add(identities)
        elif kind is FRIENDSHIPS:
            pair = rows["user"], rows["target"]
            in_order = pc.less(*pair)
            ends = pc.if_else(in_order, *pair), pc.if_else(in_order, *reversed(pair))
            self._things["friendships"].add(pc.binary_join_element_wise(*ends, " "))

    def include(self, other: "Survey") -> None:
        self._widen(other._span)
        for name, distinct in other._things.items():
            self._things[name].add(distinct.values())

    def as_json(self) -> dict[str, Any]:
        counts = dict.fromkeys(THINGS, 0) | {
            name: len(self._things[name].values()) for name in THINGS if name in self._things
        }
        first, last = [_iso(time) for time in self._span] or (None, None)
        return {**counts, "first": first, "last": last, "top_outlets": self._top_outlets()}

    def _add_tweets(self, rows: pa.Table) -> None:
        tweets = pc.coalesce(rows["first_id"], rows["tweet_id"])
        self._things["tweets"].add(tweets)
        self._things["tweets_with_link"].add(tweets)
        links = rows["link"].combine_chunks().dictionary_encode()
        hosts = pa.array(map(self._host_of_link, links.dictionary.to_pylist()), pa.string())
        shares = pc.binary_join_element_wise(hosts.take(links.indices), tweets, " ")
        self._things["shares"].add(shares)

    def _widen(self, times: Iterable[int | None]) -> None:
        known = [time for time in (*self._span, *times) if time is not None and time in _NAMEABLE]
        self._span = [min(known), max(known)] if known else []

    def _top_outlets(self) -> dict[str, int]:
        if "shares" not in self._things:
            return {}
        hosts = pc.list_element(pc.split_pattern(self._things["shares"].values(), " "), 0)
        counts = [(-row["counts"], row["values"]) for row in hosts.value_counts().to_pylist()]
        return {host: -count for count, host in sorted(counts)[:TOP_OUTLETS]}


def _iso(time: int) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat().replace("+00:00", "Z")
