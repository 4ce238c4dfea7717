"""A post, comment or reshare, and all that is nested in it, as rows of `facebook_objects`."""

from typing import Any
from zlib import crc32

from cascade_spark.sources.facebook.fields import (
    UNREADABLE_ENTRIES,
    Json,
    Listing,
    id_of,
    key_of,
    listing,
    part,
    prefix_of,
    unix_time,
)
from cascade_spark.sources.facebook.origins import CONNECTIONS, PROFILE_LISTS
from cascade_spark.sources.reading import Reading
from cascade_spark.tables.facebook_observations import FACEBOOK_OBJECTS

# Clients ask for each reaction apart, under its name.
_REACTIONS = ("like", "love", "wow", "haha", "sad", "angry", "care")
_NESTED_LISTS = {
    **{name: kind for name, kind in CONNECTIONS.items() if kind not in PROFILE_LISTS},
    **dict.fromkeys(("like_count", *_REACTIONS), "likes"),
    "comment_count": "comments",
}


class Thread:
    """Adds rows under one anchor. Where a method's `owner` is None, it is the anchor itself."""

    def __init__(self, anchor_id: str, reading: Reading) -> None:
        self._anchor = key_of(anchor_id)
        self._reading = reading

    def add_post(self, post: Json, id: str, wall: str | None, listed: bool) -> None:
        """The anchor as a post. `listed` says that it stood in the feed of the page `wall`."""
        author = id_of(post.get("from"))
        page = prefix_of(id) or wall or author
        if author not in (None, page):
            self._reading.count("visitors' posts, which seed no cascade")
        type = "post" if listed or "category" in part(post, "from") else "object"
        self._add(type, None, author, time=self._time(post), post=id, page=page)
        self.add_nested(post)

    def add_nested(self, item: Json, owner: str | None = None) -> None:
        for name, value in item.items():
            if name in _NESTED_LISTS:
                found = listing(value)
                # Most comments have no likes and no replies, which takes no row to say.
                if found.more or found.declared or (found.declared == 0 and owner is None):
                    self.add_extent(_NESTED_LISTS[name], found, owner)
                self.add_items(_NESTED_LISTS[name], found.items, owner)

    def add_extent(self, kind: str, found: Listing, owner: str | None = None) -> None:
        """What a list says of its own length."""
        self._add(kind, owner, declared=found.declared, more=found.more)

    def add_items(self, kind: str, items: list[Any], owner: str | None = None) -> None:
        if kind == "likes":
            self._add_likes(items, owner)
            return
        for item in items:
            if isinstance(item, dict):
                self.add_nested(item, self.add_interaction(kind.removesuffix("s"), item, owner))
            else:
                self._reading.count(UNREADABLE_ENTRIES)

    def add_interaction(self, type: str, item: Json, owner: str | None = None) -> str:
        """Add a comment or reshare without what is nested in it, and return its key."""
        id, author, time = id_of(item), id_of(item.get("from")), self._time(item)
        if author is None:
            self._reading.count(f"{type}s without an author")
        key = key_of(id) if id else _made_up_key(item)
        parent_id = id_of(item.get("parent") or item.get("parent_id"))
        parent = parent_id and key_of(parent_id)
        self._add(type, owner, author, key, parent, time)
        if parent not in (None, owner, self._anchor) and "from" in part(item, "parent"):
            self.add_interaction(type, item["parent"], owner)
        return key

    def _add_likes(self, items: list[Any], owner: str | None) -> None:
        start, rest = ("like", self._anchor, owner), (None,) * 7
        rows = [(*start, user, *rest) for user in map(id_of, items) if user]
        self._reading.add(FACEBOOK_OBJECTS, rows)
        self._reading.count(UNREADABLE_ENTRIES, len(items) - len(rows))

    def _time(self, item: Json) -> int | None:
        given = item.get("created_time")
        time = unix_time(given)
        if time is None and given is not None:
            self._reading.count("times that could not be read")
        return time

    def _add(
        self,
        type: str,
        owner: str | None,
        user: str | None = None,
        key: str | None = None,
        parent: str | None = None,
        time: int | None = None,
        declared: int | None = None,
        more: bool | None = None,
        post: str | None = None,
        page: str | None = None,
    ) -> None:
        row = (type, self._anchor, owner, user, key, parent, time, declared, more, post, page)
        self._reading.add(FACEBOOK_OBJECTS, (row,))


def _made_up_key(item: Json) -> str:
    """For an entry fetched without its id: the same whenever paging repeats it."""
    content = ascii((id_of(item.get("from")), item.get("message")))
    return f"{unix_time(item.get('created_time'))}@{crc32(content.encode()):x}"
