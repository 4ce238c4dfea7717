"""Whose list a separately saved page is, and of what, from its paging URL or its file's name."""

import re
from functools import lru_cache
from typing import NamedTuple

from cascade_spark.sources.facebook.fields import Json, part

# The API's connections, and what each is a list of.
CONNECTIONS = {
    **dict.fromkeys(("likes", "reactions"), "likes"),
    **dict.fromkeys(("comments", "replies"), "comments"),
    **dict.fromkeys(("sharedposts", "shares", "reshares"), "reshares"),
    **dict.fromkeys(("posts", "feed", "statuses", "published_posts", "promotable_posts"), "posts"),
    "friends": "friends",
}
# The kinds of list that a page or user has. The others hang from posts, comments and reshares.
PROFILE_LISTS = ("posts", "friends")

_ID = r"[A-Za-z]{0,8}\d+(?:[_:](?!(?:p|page|part)\d+(?:\.|$))[A-Za-z]{0,8}\d+){0,3}"
_CONNECTION = rf"(?P<connection>{'|'.join(CONNECTIONS)})(?![a-z])"
_URL_PATH = re.compile(r"https?://[^/?#]+/(?:[^/?#]+/)?([^/?#]+)/(\w+)/?(?:\?|$)")
_VERSION = re.compile(r"v\d+\.\d+")
_NAMES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"/(?P<owner>{_ID})[_.\-/]{_CONNECTION}[^/]*$",
        rf"/(?P<owner>\d+_\d+|\d{{9,}})/{_CONNECTION}/\d{{1,3}}\.[^/]*$",
        rf"/{_CONNECTION}[_\-/](?P<owner>{_ID})(?![A-Za-z\d]|-\d\d-)[^/]*$",
        rf"/(?P<owner>{_ID})/{_CONNECTION}/[^/]*$",
        rf"/{_CONNECTION}/(?P<owner>{_ID})/[^/]*$",
    )
)
_UNOWNED_NAME = re.compile(rf"/{_CONNECTION}[^/]*$")
_PAGE_NUMBER = re.compile(r"(p|page|part|batch|chunk|night|day)\d+")
_DATE = re.compile(r"20[0-3]\d(_?[01]\d(_?[0-3]\d)?)?")


class Origin(NamedTuple):
    """`kind` is a value of `CONNECTIONS`, or `other`. None is unknown."""

    owner: str | None = None
    kind: str | None = None


def is_id(text: str) -> bool:
    return re.fullmatch(_ID, text) is not None


def origin_in_paging(page: Json) -> Origin:
    """Only the URL's path is looked at: its query holds an access token."""
    paging = part(page, "paging")
    match = _URL_PATH.match(str(paging.get("next") or paging.get("previous")))
    if not match or _VERSION.fullmatch(match[1]):
        return Origin()
    return Origin(match[1] if is_id(match[1]) else None, CONNECTIONS.get(match[2], "other"))


@lru_cache(maxsize=8)
def origin_in_name(name: str) -> Origin:
    """`{post}_comments_2.json`, `{post}/likes.json`, `friends/{user}.json` and their like."""
    for match in filter(None, (pattern.search(name) for pattern in _NAMES)):
        owner, kind = match["owner"], CONNECTIONS[match["connection"]]
        if _PAGE_NUMBER.fullmatch(owner):
            continue
        if kind == "friends":
            # A user's id has one part, so a second is a page number.
            return Origin(owner.partition("_")[0], kind)
        if _is_likely_owner(owner, kind):
            return Origin(owner, kind)
    unowned = _UNOWNED_NAME.search(name)
    return Origin(kind=CONNECTIONS[unowned["connection"]] if unowned else None)


def _is_likely_owner(name: str, kind: str) -> bool:
    """Folders such as `2016` and `run2` are not posts. Comments have their ids to fall back on."""
    if _DATE.fullmatch(name):
        return False
    return "_" in name or (name.isdigit() and (kind != "comments" or len(name) > 4))
