"""Which cascades get features, and how they are computed."""

import re
from typing import Annotated, Literal

import msgspec

from cascade_spark.settings.section import Positive, Section


class FeatureSettings(Section, frozen=True):
    min_tweets: Positive = 50
    engine: Literal["arrays", "networkx"] = "arrays"
    custom: dict[str, str] = msgspec.field(default_factory=dict)
    facebook_custom: dict[str, str] = msgspec.field(default_factory=dict)
    distance_limit: Annotated[float, msgspec.Meta(ge=0)] = 5e11
    hoaxy_max_nodes: Positive = 1000
    hoaxy_max_edges: Positive = 12_500

    def __post_init__(self) -> None:
        for name, function in (*self.custom.items(), *self.facebook_custom.items()):
            if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
                raise ValueError(
                    f"The custom feature {name!r} becomes part of column names: "
                    "start it with a letter, and use only a-z, 0-9 and _"
                )
            if not re.fullmatch(r"\w+(\.\w+)*:\w+(\.\w+)*", function):
                raise ValueError(
                    f'The custom feature {name} must be "module:function", not {function!r}'
                )
