"""What the report is made from. A table that no step has written has no rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd
import pyarrow as pa


@dataclass(frozen=True)
class Contents:
    simulated: bool
    files: pd.DataFrame
    linked_articles: int
    links_left_out: dict[str, int]
    """How many interactions link to no article, by reason."""
    min_tweets: int | None
    articles: pd.DataFrame
    """`twitter_features` at the lifetimes `all` and `7d`."""
    edges_of: Callable[[Sequence[str]], pd.DataFrame]
    """The `edges` of some articles."""
    posts: pd.DataFrame
    posts_without_users: int
    results: pd.DataFrame
    results_outdated: bool
    curves: pd.DataFrame
    samples: pd.DataFrame
    notes: pd.DataFrame
    scores: pd.DataFrame
    spreaders: pa.Table
    spreaders_scope: str | None

    @cached_property
    def whole_articles(self) -> pd.DataFrame:
        return self.articles[self.articles["lifetime"] == "all"]

    @cached_property
    def used_samples(self) -> pd.DataFrame:
        return self.samples[self.samples["left_out"].isna()]
