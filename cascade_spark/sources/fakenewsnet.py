"""FakeNewsNet's propagation trees (Shu, Mahudeswaran, Wang and Liu, ICWSM 2020)."""

import re
from typing import Any

from msgspec import Struct

from cascade_spark.sources.format import JsonFormat, Rejected
from cascade_spark.sources.reading import Reading
from cascade_spark.sources.times import YEAR_10000
from cascade_spark.tables.labels import DISINFORMATION, MAINSTREAM
from cascade_spark.tables.observations import GIVEN_LABELS, TWEETS

ARTICLE, TWEET, RETWEET, REPLY = 1, 2, 3, 4
TYPES = {TWEET: "tweet", RETWEET: "retweet", REPLY: "reply"}
LABELS = {"fake": DISINFORMATION, "real": MAINSTREAM}
# The times inside the retweets' ids show that the published ones are seven hours late.
RETWEET_DELAY = 25_200

_FOLDER = re.compile(r"/([^/]+)_(fake|real)/[^/]+$", re.IGNORECASE)


class Node(Struct, gc=False):
    type: int
    tweet_id: str | int | None = None
    user: str | int | None = None
    time: float | None = None
    children: "list[Node] | None" = None


def is_tree(record: dict[str, Any]) -> bool:
    return record.get("type") == ARTICLE and "tweet_id" in record


def read_tree(root: Node, reading: Reading) -> None:
    if root.type != ARTICLE or not root.tweet_id:
        raise Rejected("a tree whose root is not an article")
    article, rows = str(root.tweet_id), []
    # With each node go its parent's author, and the author of the nearest tweet or reply above.
    waiting: list[tuple[Node, str | None, str | None]] = [
        (node, None, None) for node in root.children or ()
    ]
    while waiting:
        node, parent, writer = waiting.pop()
        user = None if node.user is None else str(node.user)
        if node.type not in TYPES:
            reading.reject("a node of an unknown type")
        elif not (user and node.tweet_id and node.time and 0 < node.time < YEAR_10000):
            reading.reject("a node without `user`, `tweet_id` or a `time` in unix seconds")
        else:
            time = int(node.time) - RETWEET_DELAY * (node.type == RETWEET)
            target = writer if node.type == RETWEET else parent if node.type == REPLY else None
            type = TYPES[node.type]
            rows.append((article, str(node.tweet_id), None, time, None, user, type, target))
        if node.children:
            writer = writer if node.type == RETWEET else user
            waiting += [(child, user, writer) for child in node.children]
    reading.add(TWEETS, rows)
    reading.keep(len(rows))
    if not root.children:
        reading.notice()
    if folder := _FOLDER.search(reading.name):
        reading.add(GIVEN_LABELS, [(article, None, LABELS[folder[2].lower()], folder[1])])
    else:
        reading.count("trees without a label, outside a <dataset>_fake or <dataset>_real folder")


FORMATS = (JsonFormat("fakenewsnet", is_tree, read_tree, Node),)
