"""What a dataset's controls mean, in a sentence. Every claim rests on a 95% interval."""

from typing import NamedTuple

import pandas as pd

from cascade_spark.report.blocks import Tone
from cascade_spark.report.names import ITEMS, SOURCES
from cascade_spark.report.results import measured, pick

CHANCE = 0.5
# With many articles, a trace of signal is significant without explaining any score.
TELLING_COLLECTOR = 0.6
COLLECTORS = {"format": "the input format", "coverage": "how completely posts were collected"}


class Finding(NamedTuple):
    tone: Tone
    text: str


def score(rows: pd.DataFrame, **wanted: str) -> pd.Series | None:
    """The one measured result that is wanted, if there is one. By default it is an AUROC."""
    found = measured(pick(rows, **{"metric": "auroc", **wanted}))
    return found.iloc[0] if len(found) else None


def conditions(platform: str) -> dict[str, str]:
    """Each control, as it is worded within a sentence."""
    return {
        "outlet": f"on unseen {SOURCES[platform]}",
        "time": f"on later {ITEMS[platform]}",
        "size_matched": "at equal sizes",
    }


def judge(controls: pd.DataFrame, platform: str, knows_outlets: bool) -> Finding:
    """The gravest thing that the rows of one dataset's `controls` say about its headline."""
    headline = score(controls, features="paper", split="shuffle")
    if headline is None:
        return Finding("doubtful", "This data cannot support a score.")
    if pd.isna(headline["low"]):
        return Finding("doubtful", f"There are too few {SOURCES[platform]} to trust this score.")
    if headline["low"] <= CHANCE:
        return Finding("fails", "The paper's features are not shown to beat chance here.")

    worded = conditions(platform)
    scores = {split: score(controls, features="paper", split=split) for split in worded}
    lows = {split: row["low"] for split, row in scores.items() if row is not None}
    if lost := [worded[split] for split, low in lows.items() if low <= CHANCE]:
        return Finding("fails", f"The score cannot be told from chance {' or '.join(lost)}.")
    for features, collector in COLLECTORS.items():
        alone = score(controls, features=features)
        if alone is not None and alone["low"] > CHANCE and alone["mean"] >= TELLING_COLLECTOR:
            return Finding("doubtful", f"The class can be guessed from {collector} alone.")
    if not knows_outlets:  # Each item was its own outlet, so none was held out.
        lows.pop("outlet", None)
    if untested := [words for split, words in worded.items() if pd.isna(lows.get(split))]:
        return Finding(
            "doubtful", f"The score beats chance, but is unproven {' and '.join(untested)}."
        )
    gain = score(controls, metric="auroc_gain", split="outlet")
    if gain is None or not gain["low"] > 0:
        return Finding("doubtful", "The score beats chance, but is not shown to beat size alone.")
    return Finding("holds", "Yes: the difference holds under every control.")
