"""Which experiments run, and how."""

from typing import Annotated

import msgspec

from cascade_spark.settings.section import Positive, Section

EXPERIMENTS = {
    "twitter": (
        "controls",
        "size_classes",
        "baseline",
        "layers",
        "ranking",
        "lifetimes",
        "transfer",
        "classifiers",
        "bias",
        "excluded_outlets",
        "detector",
    ),
    "facebook": ("controls", "final_stage", "early_stage", "detector"),
}


class EvaluateSettings(Section, frozen=True):
    experiments: tuple[str, ...] = ()
    full: bool = False
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] = 0
    censoring: bool = True
    excluded_outlets: tuple[str, ...] = ()
    workers: Positive | None = None

    def __post_init__(self) -> None:
        known = sorted({name for names in EXPERIMENTS.values() for name in names})
        for name in self.experiments:
            if name not in known:
                raise ValueError(f"There is no experiment {name!r}. Choose from {', '.join(known)}")

    def chosen(self, platform: str) -> list[str]:
        """The platform's experiments that are asked for: all of them, unless some are named."""
        names = EXPERIMENTS[platform]
        return [name for name in names if name in (self.experiments or names)]
