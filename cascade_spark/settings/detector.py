"""How models are trained and articles scored."""

from typing import Annotated, Literal

import msgspec

from cascade_spark.settings.section import Positive, Section


class TrainSettings(Section, frozen=True):
    features: Literal["paper", "extended", "audience"] = "audience"
    datasets: tuple[str, ...] = ()
    min_articles: Annotated[int, msgspec.Meta(ge=10)] = 20
    max_pairs: Positive = 20_000_000


class ScoreSettings(Section, frozen=True):
    lifetime: Literal["1h", "6h", "12h", "1d", "2d", "3d", "7d", "all"] | None = None
    prevalence: Annotated[float, msgspec.Meta(gt=0, lt=1)] | None = None
