"""Who shared the labelled articles, and features from that which never see their own label."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from cascade_spark.errors import CascadeError
from cascade_spark.learning.dataset import fewest_outlets
from cascade_spark.learning.detector.standing import NEW, STANDINGS, audience_features, standings
from cascade_spark.learning.trial import Columns

PARTS = 5
STRANGERS = 0.3


class AudienceTooLargeError(CascadeError):
    """The labelled articles have more users than may come to the driver."""


@dataclass(frozen=True, eq=False)
class Audience:
    """A sparse matrix with an entry for each user of each item, an article or post.

    `age` is the seconds from the item's start to the user's first appearance, and infinite if
    that has no time. `linked_age` is to their first edge, and NaN if they have none. Users are
    positions in `pseudonyms`; the `recurring` ones, who are on several items, come first.
    """

    items: pd.Index
    item: np.ndarray
    user: np.ndarray
    age: np.ndarray
    linked_age: np.ndarray
    pseudonyms: np.ndarray
    recurring: int
    salt: str

    @classmethod
    def of(cls, items: pd.Index, pairs: pd.DataFrame, salt: str) -> "Audience":
        """From rows of `item` (a position in `items`), `pseudonym`, `age` and `linked_age`."""
        user, pseudonyms = pd.factorize(pairs["pseudonym"].to_numpy())
        once = np.bincount(user) == 1
        order = np.argsort(once, kind="stable")
        return cls(
            items,
            pairs["item"].to_numpy(np.int32),
            np.argsort(order).astype(np.int32)[user],
            pairs["age"].fillna(np.inf).to_numpy(float),
            pairs["linked_age"].to_numpy(float),
            pseudonyms[order],
            int((~once).sum()),
            salt,
        )

    def seen(self, seconds: int | None, *, linked_only: bool) -> "Audience":
        """What a collector sees that watches each item so long, and perhaps only its edges."""
        age = self.linked_age if linked_only else self.age
        return replace(self, age=np.where(age <= (seconds or np.inf), age, np.nan))

    def record(self, rows: pd.DataFrame) -> np.ndarray:
        """Every user's standing on all of `rows`, for a model to keep."""
        positive = rows["positive"].to_numpy(int)
        row = rows.index.get_indexer(self.items)[self.item]
        used = (row >= 0) & ~np.isnan(self.age)
        shared = _tally(positive[row[used]], 2, self.user[used], len(self.pseudonyms))
        return standings(shared, np.bincount(positive, minlength=2))

    def count_users(
        self, train: pd.DataFrame, test: pd.DataFrame, cut: pd.Timestamp | None, seconds: int | None
    ) -> np.ndarray:
        """The users of each training, then test, row in its first `seconds`, by standing.

        Test rows meet the record of all training rows. A training row meets the record of the
        other outlets' parts, so that it looks as a test row does.
        """
        row = train.index.append(test.index).get_indexer(self.items)[self.item]
        before = np.full(len(train) + len(test), np.inf)
        used = (row >= 0) & ~np.isnan(self.age)
        if cut is not None:
            before[: len(train)] = (cut - train["first_seen"]).dt.total_seconds()
            used &= self.age < before[row]
        # A user of one item alone is new to every other: all such users share the last column.
        row, user, age = row[used], np.minimum(self.user[used], self.recurring), self.age[used]

        part = np.append(_parts(train), np.full(len(test), PARTS))
        kind = 2 * part + np.append(train["positive"].to_numpy(int), np.zeros(len(test), int))
        shared = _tally(kind[row], 2 * PARTS + 2, user, self.recurring + 1).reshape(
            PARTS + 1, 2, -1
        )
        articles = np.bincount(kind, minlength=2 * PARTS + 2).reshape(PARTS + 1, 2)
        shared[PARTS] = articles[PARTS] = shared[:, :, self.recurring] = 0
        standing = np.stack(
            list(map(standings, shared.sum(axis=0) - shared, articles.sum(axis=0) - articles))
        )
        early = age <= (seconds or np.inf)
        row, user = row[early], user[early]
        return _tally(row, len(part), standing[part[row], user], STANDINGS)


class WithAudience(NamedTuple):
    """The feature set `audience`: some columns, and the record of the users by `seconds`."""

    columns: tuple[str, ...]
    audience: Audience
    seconds: int | None
    name: str = "audience"

    def matrices(
        self, train: pd.DataFrame, test: pd.DataFrame, cut: pd.Timestamp | None, seed: int
    ) -> tuple[np.ndarray, np.ndarray]:
        users = self.audience.count_users(train, test, cut, self.seconds)
        own = Columns(self.name, self.columns).matrices(train, test, cut, seed)
        return (
            np.hstack([own[0], audience_features(_estrange(users[: len(train)], seed))]),
            np.hstack([own[1], audience_features(users[len(train) :])]),
        )


def _parts(rows: pd.DataFrame) -> np.ndarray:
    """Deal outlets out like cards, by class and size. With too few of a class, deal the rows."""
    group = rows["group"] if fewest_outlets(rows) >= PARTS else rows.index.to_series()
    groups = rows["positive"].groupby(group.to_numpy()).agg(["mean", "size"])
    dealt = groups.index[np.lexsort([groups["size"], groups["mean"] > 0.5])]
    return dealt.get_indexer(group) % PARTS


def _estrange(users: np.ndarray, seed: int) -> np.ndarray:
    """Make most or all users of some rows new, so that the model learns to do without them."""
    random = np.random.default_rng(seed)
    remembered = np.maximum(random.uniform(-0.3, 0.3, len(users)), 0)
    remembered[random.random(len(users)) >= STRANGERS] = 1
    kept = random.binomial(users, remembered[:, None])
    kept[:, NEW] += (users - kept).sum(axis=1)
    return kept


def _tally(row: np.ndarray, rows: int, column: np.ndarray, columns: int) -> np.ndarray:
    cells = row.astype(np.int64) * columns + column
    return np.bincount(cells, minlength=rows * columns).reshape(rows, columns)
