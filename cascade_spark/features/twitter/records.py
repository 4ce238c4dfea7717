"""From raw rows, with their repeats and conflicts, to one record of each tweet.

Every choice follows a total order on the values themselves, so the order of the rows is immaterial.
"""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from cascade_spark.formats import SIGHT
from cascade_spark.tables.twitter import LAYERS

RETWEET, REPLY, QUOTE, MENTION = range(len(LAYERS))
UNKNOWN = -1
NEVER = np.iinfo(np.int64).max
FORMATS = tuple(sorted(SIGHT))


@dataclass(frozen=True)
class Names:
    """What the codes of `Records` stand for. Articles are in alphabetical order."""

    articles: np.ndarray
    links: np.ndarray
    users: np.ndarray


@dataclass(frozen=True)
class Records:
    """Rows as parallel integer arrays. `tweet` numbers the pairs of article and tweet from 0."""

    article: np.ndarray
    link: np.ndarray
    format: np.ndarray
    tweet: np.ndarray
    time: np.ndarray
    original_time: np.ndarray
    user: np.ndarray
    layer: np.ndarray
    target: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> "Records":
        return Records(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def tweet_count(self) -> int:
        return int(self.tweet.max(initial=-1)) + 1


def encode(rows: pd.DataFrame) -> tuple[Records, Names]:
    """Replace the strings by codes; nothing after this compares strings, except to break ties."""
    article, articles = _codes(rows["article"], sort=True)
    link, links = _codes(rows["link"])
    tweet_id, _ = pd.factorize(rows["tweet_id"].where(rows["first_id"].isna(), rows["first_id"]))
    person, users = _codes(pd.concat([rows["user"], rows["target"].astype(rows["user"].dtype)]))
    records = Records(
        article=article,
        link=link,
        format=_positions(rows["format"], FORMATS),
        tweet=pd.factorize(pair(article, tweet_id))[0],
        time=rows["time"].to_numpy(np.int64),
        original_time=rows["original_time"].astype(float).fillna(rows["time"]).to_numpy(np.int64),
        user=person[: len(rows)],
        layer=_positions(rows["type"], LAYERS),
        target=person[len(rows) :],
    )
    return records, Names(articles, links, users)


def winning(records: Records, names: Names) -> Records:
    """Each tweet's rows from its fullest format, all with the same author."""
    fullness = np.array([SIGHT[name].fullness for name in FORMATS])[records.format]
    records = records[
        -fullness == least(records.tweet, -fullness, records.tweet_count)[records.tweet]
    ]
    author = first_by_name(records.tweet, records.user, names.users, records.tweet_count)
    return records[records.user == author[records.tweet]]


def interactions(records: Records, names: Names) -> Records:
    """One row for each distinct act of a tweet on another user, known or not."""
    tweets = records.tweet_count
    acts = records[records.layer != UNKNOWN]
    is_retweet = np.zeros(tweets, bool)
    is_retweet[acts.tweet[acts.layer == RETWEET]] = True
    acts = acts[(acts.layer == RETWEET) | ~is_retweet[acts.tweet]]

    slot = acts.tweet * len(LAYERS) + acts.layer
    target = first_by_name(slot, acts.target, names.users, tweets * len(LAYERS))
    replied_to = target[acts.tweet * len(LAYERS) + REPLY]
    counts = np.where(
        acts.layer == MENTION,
        (acts.target != replied_to) | (acts.target == UNKNOWN),
        acts.target == target[slot],
    )
    on_another = (acts.target != acts.user) | (acts.target == UNKNOWN)
    return acts[counts & on_another & is_first(pair(slot, acts.target))]


def pair(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One integer for each pair of codes, which sorts as the pairs do."""
    return (first.astype(np.int64) << 32) + second + 1


def is_first(keys: np.ndarray) -> np.ndarray:
    """Whether each key is new."""
    return ~pd.Series(keys).duplicated().to_numpy()


def least(group: np.ndarray, values: np.ndarray, groups: int) -> np.ndarray:
    """The least value of each group."""
    result = np.full(groups, NEVER)
    np.minimum.at(result, group, values)
    return result


def first_by_name(
    group: np.ndarray, codes: np.ndarray, names: np.ndarray, groups: int
) -> np.ndarray:
    """Each group's known code with the alphabetically first name, else `UNKNOWN`."""
    known = codes != UNKNOWN
    group, codes = group[known], codes[known]
    chosen = np.full(groups, UNKNOWN)
    chosen[group] = codes
    # Sorting strings is slow, and few groups have a choice.
    has_choice = np.zeros(groups, bool)
    has_choice[group[codes != chosen[group]]] = True
    group, codes = group[has_choice[group]], codes[has_choice[group]]
    rank, _ = pd.factorize(names[codes], sort=True)
    wins = rank == least(group, rank, groups)[group]
    chosen[group[wins]] = codes[wins]
    return chosen


def _codes(values: pd.Series, *, sort: bool = False) -> tuple[np.ndarray, np.ndarray]:
    codes, distinct = pd.factorize(values, sort=sort)
    return codes, distinct.to_numpy(object)


def _positions(values: pd.Series, among: tuple[str, ...]) -> np.ndarray:
    codes, distinct = _codes(values)
    return pd.Index(among).get_indexer(distinct)[codes]
