"""What a section of the report is made of. Text here is plain: the template escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import matplotlib.figure
import pandas as pd

Style = Literal["text", "name", "long", "link", "count", "bar", "number", "score", "p", "published"]
Tone = Literal["holds", "doubtful", "fails"]


@dataclass(frozen=True)
class Column:
    """A `score` shows `<key>_low` and `<key>_high` beside it, or else `<key>_std`."""

    key: str
    title: str
    style: Style = "text"


@dataclass(frozen=True)
class Table:
    """The page shows `columns` of the first `limit` rows. The CSV file has all of `rows`.

    With `per_dataset`, each dataset's rows stand under its name.
    """

    name: str
    caption: str
    rows: pd.DataFrame
    columns: Sequence[Column]
    limit: int | None = None
    folded: bool = False
    per_dataset: bool = False
    simulated: bool = False


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str
    drawing: matplotlib.figure.Figure
    dataset: str = ""


@dataclass(frozen=True)
class Row:
    """Figures and narrow tables side by side, which wrap on a narrow screen."""

    blocks: Sequence[Figure | Table]
    caption: str = ""
    small: bool = False


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Caveats:
    lines: Sequence[str]


@dataclass(frozen=True)
class Published:
    """What a paper reports, which the page marks as coming from other data."""

    source: str
    text: str


@dataclass(frozen=True)
class Facts:
    """A few large numbers, each with what it counts."""

    facts: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Verdict:
    title: str
    finding: str
    tone: Tone
    facts: Facts
    lines: Sequence[str]
    figure: Figure | None


Block = Table | Row | Heading | Paragraph | Caveats | Published | Facts | Verdict


@dataclass(frozen=True)
class Section:
    """`name` is its anchor, and its word in the navigation."""

    name: str
    title: str
    blocks: Sequence[Block]
