"""One simulated cascade of a million users, in awkward shapes: observed rows to feature rows.

Tweets are spread so that all eight lifetimes differ. The dense cores show what the limit on
distances lets through, and how soon it refuses the rest.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks import harness
from cascade_spark.features.twitter import article_features, warm_up
from cascade_spark.settings.features import FeatureSettings
from cascade_spark.tables.twitter import DAY

USERS = 1_000_000


class Shape(NamedTuple):
    """Interactions in order of time, and the features that are known in closed form."""

    tweet: np.ndarray
    user: np.ndarray
    type: str | np.ndarray
    target: np.ndarray
    expected: dict[str, float]


def star(n: int) -> Shape:
    user = np.arange(1, n)
    return Shape(user, user, "retweet", 0 * user, {"retweet_dwcc": 2, "retweet_sv": 2 - 2 / n})


def chain(n: int) -> Shape:
    user = np.arange(1, n)
    return Shape(user, user, "reply", user - 1, {"reply_dwcc": n - 1, "reply_sv": (n + 1) / 3})


def two_accounts(n: int) -> Shape:
    user = np.arange(2, n).repeat(2)
    expected = {"mention_kc": 2, "mention_sv": 2 - 4 * (n - 2) / (n * (n - 1))}
    return Shape(user, user, "mention", np.arange(len(user)) % 2, expected)


def realistic(n: int) -> Shape:
    """All four layers. Attention falls off as 1/rank, and one user in twenty acts again."""
    random = np.random.default_rng(0)
    newcomers = np.arange(1, n)
    user = np.repeat(newcomers, random.geometric(0.95, n - 1))
    target = (user ** random.random(len(user))).astype(int) - 1
    layer = random.choice(
        ["retweet", "reply", "quote", "mention"], len(user), p=[0.8, 0.07, 0.08, 0.05]
    )
    return Shape(np.arange(len(user)), user, layer, target, {"linked_lwcc": n})


def dense_core(n: int, share: float, degree: int) -> Shape:
    """A share of the users mention each other at random, and are then mentioned by the rest."""
    random, core = np.random.default_rng(0), max(int(n * share), 2)
    user = np.concatenate([np.arange(core).repeat(degree // 2), np.arange(core, n)])
    return Shape(user, user, "mention", random.integers(core, size=len(user)), {"users": n})


def ring(n: int, share: float) -> Shape:
    """A long cycle: searching from many sources at once saves nothing on it."""
    user, length = np.arange(n), max(int(n * share), 3)
    return Shape(user, user, "reply", (user + 1) % length, {"reply_lscc": length})


SHAPES: dict[str, Callable[[int], Shape]] = {
    "star": star,
    "chain": chain,
    "two accounts": two_accounts,
    "realistic": realistic,
    "core of 0.2%, degree 1,000": partial(dense_core, share=0.002, degree=1000),
    "core of 2%, degree 50": partial(dense_core, share=0.02, degree=50),
    "core of 5%, degree 10": partial(dense_core, share=0.05, degree=10),
    "core of 10%, degree 10": partial(dense_core, share=0.1, degree=10),
    "core of 20%, degree 10": partial(dense_core, share=0.2, degree=10),
    "core of 100%, degree 4": partial(dense_core, share=1, degree=4),
    "ring of 1%": partial(ring, share=0.01),
}


def observed_rows(shape: Shape) -> pd.DataFrame:
    progress = (shape.tweet - shape.tweet[0]) / (shape.tweet[-1] - shape.tweet[0])
    return pd.DataFrame(
        {
            "article": "example.com/viral",
            "link": "https://example.com/viral",
            "format": "interactions",
            "tweet_id": shape.tweet.astype(str).astype(object),
            "first_id": None,
            "time": 1_600_000_000 + (progress**3 * 10 * DAY).astype(np.int64),
            "original_time": np.nan,
            "user": shape.user.astype(str).astype(object),
            "type": shape.type,
            "target": shape.target.astype(str).astype(object),
        }
    )


def run(name: str, users: int) -> list[object]:
    shape = SHAPES[name](users)
    rows = observed_rows(shape)
    start = time.process_time()
    with harness.measured() as measure:
        features = article_features(rows, FeatureSettings(min_tweets=1))
    seconds = time.process_time() - start
    final = features.iloc[-1]
    for column, expected in shape.expected.items():
        np.testing.assert_allclose(float(final[column]), expected, rtol=1e-9, err_msg=column)
    exact = f"{(~features['too_large']).sum()} of {len(features)}"
    return [name, int(final["users"]), len(rows), exact, seconds, measure.peak_bytes / harness.GB]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--shape", action="append", choices=SHAPES, help="default: all")
    arguments = parser.parse_args()
    warm_up()
    harness.print_table(
        ("shape", "users", "rows", "exact lifetimes", "CPU, s", "peak GB"),
        [run(name, int(USERS * arguments.scale)) for name in arguments.shape or SHAPES],
    )


if __name__ == "__main__":
    main()
