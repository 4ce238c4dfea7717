"""Reads one saved response of the Graph API, whatever it is wrapped in."""

import json
from typing import Any

from cascade_spark.sources.facebook.fields import (
    UNREADABLE_ENTRIES,
    Json,
    Listing,
    id_of,
    innermost,
    listing,
    prefix_of,
)
from cascade_spark.sources.facebook.origins import (
    CONNECTIONS,
    PROFILE_LISTS,
    Origin,
    origin_in_name,
    origin_in_paging,
)
from cascade_spark.sources.facebook.shapes import is_own_post, kind_of, shape_of
from cascade_spark.sources.facebook.threads import Thread
from cascade_spark.sources.format import Rejected
from cascade_spark.sources.reading import Reading
from cascade_spark.tables.facebook_observations import FRIENDSHIPS

_FAILED = "a saved Graph API error: the request failed"
_FOREIGN = "not a Graph API object"


def read_response(record: Json, reading: Reading) -> None:
    if shape_of(record) is None:
        raise Rejected(_FOREIGN)
    _read(record, reading)


def _read(record: Any, reading: Reading, owner: str | None = None) -> None:
    match shape_of(record):
        case "batch":
            _read_batch_element(record, reading)
        case "error":
            reading.reject(_FAILED)
        case "map":
            for key, value in record.items():
                _read(value, reading, key)
        case "page":
            _read_page(record, Origin(owner), reading)
        case "activity" | "profile":
            _read_object(record, owner, reading)
        case _:
            reading.reject(_FOREIGN)


def _read_batch_element(element: Json, reading: Reading) -> None:
    if str(element["code"]) != "200":
        reading.reject(_FAILED)
        return
    body = element["body"]
    try:
        body = json.loads(body) if isinstance(body, str) else body
    except (ValueError, RecursionError):
        reading.reject("a batch response whose body is not JSON")
    else:
        _read(body, reading)


def _read_object(record: Json, owner: str | None, reading: Reading) -> None:
    """An object that stands in no list, unless the file is that list: arrays arrive opened."""
    id, named = id_of(record), origin_in_name(reading.name)
    if _has_profile_lists(record) or (id is None and "created_time" not in record):
        _read_connections(record, id or owner, reading)
    elif owner is None and _is_entry(record, named):
        _read_list(Listing([record]), named, reading)
    elif _is_profile(record):
        if named.kind in ("likes", "friends"):
            _reject_unowned(named.kind, reading)
        else:
            reading.notice()
            reading.count("profiles, which hold no activity")
    elif kind_of([record]) == "comments":
        _read_comments([record], reading)
    else:
        _read_posts([record], None, False, reading)


def _has_profile_lists(record: Json) -> bool:
    return any(CONNECTIONS.get(name) in PROFILE_LISTS for name in record)


def _is_profile(record: Json) -> bool:
    # A page's profile has `likes` too.
    is_named = "name" in record and not record.keys() & {"from", "created_time"}
    return shape_of(record) == "profile" or (is_named and not prefix_of(id_of(record)))


def _is_entry(record: Json, named: Origin) -> bool:
    if named.owner is None:
        return False
    if named.kind in ("likes", "friends"):
        return _is_profile(record)
    is_owner = innermost(named.owner) == innermost(id_of(record) or "")
    is_post = named.kind == "comments" and is_own_post(record)
    return not (is_owner or is_post or _is_profile(record))


def _read_connections(record: Json, owner: str | None, reading: Reading) -> None:
    """The lists of a page or user, or of something that was saved without its id."""
    is_profile = _has_profile_lists(record)
    for name, value in record.items():
        kind = CONNECTIONS.get(name)
        if kind and (kind in PROFILE_LISTS or not is_profile):
            _read_page(value, Origin(owner, kind), reading)


def _read_page(page: Any, nested: Origin, reading: Reading) -> None:
    found = listing(page)
    linked = origin_in_paging(page) if isinstance(page, dict) else Origin()
    named = origin_in_name(reading.name)
    kind = nested.kind or linked.kind
    if kind is None:
        # Reshares look like posts, and a file of posts may be named after their comments.
        shaped = kind_of(found.items)
        misnamed = shaped == "posts" and named.kind != "reshares" and _holds_lists(found)
        kind = shaped if misnamed or named.kind is None else named.kind
    owner = nested.owner or linked.owner or (named.owner if named.kind == kind else None)
    _read_list(found, Origin(owner, kind), reading, listed=kind in (nested.kind, linked.kind))


def _holds_lists(found: Listing) -> bool:
    items = [item for item in found.items if isinstance(item, dict)]
    return any(is_own_post(item) or item.keys() & CONNECTIONS.keys() for item in items)


def _read_list(found: Listing, origin: Origin, reading: Reading, listed: bool = False) -> None:
    owner, kind = origin
    if kind == "other":
        reading.notice()
        reading.count("lists of something other than posts, interactions or friends")
    elif not found.items and (kind in (None, "posts") or not (owner or found.declared)):
        reading.notice()
    elif kind == "posts":
        _read_posts(found.items, owner if listed else None, listed, reading)
    elif kind == "comments" and owner is None and found.items:
        _read_comments(found.items, reading)
    elif kind is None or owner is None:
        _reject_unowned(kind or "people", reading)
    elif kind == "friends":
        _read_friends(found, owner, reading)
    else:
        thread = Thread(owner, reading)
        if found.more is not None or found.declared is not None:
            thread.add_extent(kind, found)
        thread.add_items(kind, found.items)
        reading.keep()


def _read_friends(found: Listing, user: str, reading: Reading) -> None:
    friends = [friend for friend in map(id_of, found.items) if friend]
    reading.count(UNREADABLE_ENTRIES, len(found.items) - len(friends))
    if friends or (found.more is not None and not found.declared):
        reading.add(FRIENDSHIPS, [(user, friend) for friend in friends] or [(user, None)])
        reading.keep()
    else:
        reading.notice()
        reading.count("friend lists that give only a count")


def _read_posts(posts: list[Any], wall: str | None, listed: bool, reading: Reading) -> None:
    for post in posts:
        id = id_of(post)
        if id is None or not isinstance(post, dict):
            reading.reject("a post without an id")
            continue
        Thread(id, reading).add_post(post, id, wall, listed)
        if source := id_of(post.get("parent_id")):
            Thread(source, reading).add_interaction("reshare", post)
        reading.keep()


def _read_comments(comments: list[Any], reading: Reading) -> None:
    """Comments that only their own fields tie to a post."""
    for comment in comments:
        id = id_of(comment)
        post = _commented_post(comment) if isinstance(comment, dict) else None
        if id is None or post is None:
            _reject_unowned("comments", reading)
            continue
        Thread(post, reading).add_interaction("comment", comment)
        # Anchored at the comment, its replies are found even if its id names the wrong post.
        Thread(id, reading).add_nested(comment)
        reading.keep()


def _commented_post(comment: Json) -> str | None:
    prefix = prefix_of(id_of(comment))
    return id_of(comment.get("object")) or (prefix and innermost(prefix))


def _reject_unowned(kind: str, reading: Reading) -> None:
    reading.reject(f"{kind} with no owner: neither a paging URL nor the file's name gives one")
