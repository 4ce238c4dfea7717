"""A labelled set of articles or posts, ready for experiments."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from cascade_spark.formats import Sight
from cascade_spark.tables.labels import DISINFORMATION, MAINSTREAM

POSITIVE, NEGATIVE = DISINFORMATION, MAINSTREAM


@dataclass(frozen=True, eq=False)
class Dataset:
    """One dataset, after censoring and the restrictions that its formats call for.

    `samples` has every labelled item, indexed and sorted by it, with `left_out` saying why one is
    not used. `tables` holds the features by lifetime. `sight` is what all its formats could
    observe, and `hidden` the columns that some could not.
    """

    platform: str
    name: str
    samples: pd.DataFrame
    tables: Mapping[str, pd.DataFrame]
    headline: str = "all"
    sight: Sight = field(default_factory=lambda: Sight(0))
    hidden: frozenset[str] = frozenset()
    notes: tuple[tuple[str, str], ...] = ()

    @property
    def used_samples(self) -> pd.DataFrame:
        return self.samples[self.samples["left_out"].isna()]

    def rows(self, lifetime: str | None = None) -> pd.DataFrame:
        """The items in use with their features, by default at the headline's lifetime.

        Beside the features: `positive`, `outlet`, `group` (the outlet, else the item), `bias`,
        `first_seen`, `size` and `subset`.
        """
        used = self.used_samples
        table = self.tables[lifetime or self.headline].loc[used.index]
        return table.assign(
            positive=used["label"] == POSITIVE,
            group=used["outlet"].where(used["outlet"].notna(), "item " + used.index.to_series()),
            **{name: used[name] for name in ("outlet", "bias", "first_seen", "size", "subset")},
        )

    def observable(self, columns: Iterable[str]) -> tuple[str, ...]:
        return tuple(column for column in columns if column not in self.hidden)


@dataclass(frozen=True)
class Study:
    """What an experiment may need beyond the dataset that it is about.

    `audience` loads the users of the named items, which is costly and starts Spark.
    """

    datasets: tuple[Dataset, ...]
    full: bool = False
    min_tweets: int = 50
    excluded_outlets: tuple[str, ...] = ()
    custom_features: tuple[str, ...] = ()
    audience: Callable[[list[str]], object] | None = None


def class_counts(positive: pd.Series) -> dict[str, int]:
    found = int(positive.sum())
    return {POSITIVE: found, NEGATIVE: len(positive) - found}


def fewest_outlets(rows: pd.DataFrame) -> int:
    """How many outlets the class with fewer of them has."""
    return int(rows.groupby("positive")["group"].nunique().min())
