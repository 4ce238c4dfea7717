"""First on the page: each dataset's score, and whether to believe it."""

from collections.abc import Iterator

import pandas as pd

from cascade_spark.report.blocks import Block, Caveats, Facts, Figure, Paragraph, Section, Verdict
from cascade_spark.report.cells import interval
from cascade_spark.report.contents import Contents
from cascade_spark.report.findings import COLLECTORS, conditions, judge, score
from cascade_spark.report.names import ITEMS, SOURCES, dataset_title
from cascade_spark.report.results import datasets, intervals_only, measured, pick, split_chart

AUROC = (
    "Scores are AUROC: how often disinformation is ranked above mainstream news, judged by spread "
    "alone. 0.5 is chance and 1 is perfect; ranges are 95% intervals. Each dataset gets the "
    "published method of its platform, then controls that take away the easy explanations."
)
NOT_EVALUATED = (
    "Nothing has been evaluated yet. Label outlets or articles by class, then run "
    "“cascade-spark evaluate --labels FILE” and make this report again."
)
NO_CONTROLS = (
    "The controls have not been run, so nothing here says whether to believe the scores below. "
    "“cascade-spark evaluate --experiment controls” runs them."
)
OUTDATED = "The features have changed since these results were made. Run “evaluate” again."


def answer(contents: Contents) -> Section:
    results = contents.results
    verdicts = [
        _verdict(platform, dataset, rows, pick(contents.used_samples, platform=platform))
        for platform, dataset, rows in datasets(results)
        if (rows["experiment"] == "controls").any()
    ]
    opening = AUROC if verdicts else NO_CONTROLS if len(results) else NOT_EVALUATED
    outdated = Caveats([OUTDATED] if contents.results_outdated else [])
    blocks: list[Block] = [Paragraph(opening), outdated, *verdicts]
    return Section("Answer", "The answer", blocks)


def _verdict(platform: str, dataset: str, rows: pd.DataFrame, samples: pd.DataFrame) -> Verdict:
    controls = pick(rows, experiment="controls")
    unseen = conditions(platform)["outlet"]
    outlets = pick(samples, dataset=dataset)["outlet"]
    finding = judge(controls, platform, knows_outlets=outlets.notna().any())
    title = dataset_title(platform, dataset)
    headline = score(controls, features="paper", split="shuffle")
    if headline is None:
        reasons = [f"Skipped: {reason}." for reason in controls["skipped"].dropna().unique()[:1]]
        return Verdict(title, finding.text, finding.tone, Facts([]), reasons, None)

    detector = pick(rows, experiment="detector", lifetime=headline["lifetime"])
    shown = {
        "shuffled, the paper's test": headline,
        unseen: score(controls, features="paper", split="outlet"),
        f"detector, {unseen}": score(detector, features="audience", split="outlet"),
    }
    facts = [
        (f"{row['mean']:.3f}", f"{meaning}\n{_range(row)}")
        for meaning, row in shown.items()
        if row is not None
    ]
    lines = [
        f"Measured on {headline['disinformation']:,.0f} disinformation and "
        f"{headline['mainstream']:,.0f} mainstream {ITEMS[platform]}"
        + (", in their first 7 days." if headline["lifetime"] == "7d" else "."),
        *_under_controls(controls, platform),
    ]
    if nameless := int(outlets.isna().sum()):
        lines.append(
            f"The {SOURCES[platform]} of {nameless:,} {ITEMS[platform]} are unknown, "
            "so each counts as its own."
        )
    drawn = measured(pick(controls, metric="auroc", features=("paper", "size")))
    chart = split_chart(intervals_only(drawn))
    figure = Figure(f"controls-{platform}-{dataset}", "The score under each control", chart)
    return Verdict(title, finding.text, finding.tone, Facts(facts), lines, figure)


def _under_controls(controls: pd.DataFrame, platform: str) -> Iterator[str]:
    worded = conditions(platform)
    split = "outlet" if score(controls, split="outlet") is not None else "shuffle"
    size = score(controls, features="size", split=split)
    gain = score(controls, metric="auroc_gain", split=split)
    if size is not None and gain is not None:
        where = f" {worded[split]}" if split in worded else ""
        yield f"Size alone scores {size['mean']:.3f}{where}."
        yield f"The paper's features change that by {gain['mean']:+.3f} ({_range(gain)})."
    for _, skipped in pick(controls, features="paper").dropna(subset="skipped").iterrows():
        yield f"Not tested {worded[skipped['split']]}: {skipped['skipped']}."
    for features, collector in COLLECTORS.items():
        if (alone := score(controls, features=features)) is not None:
            yield f"Knowing only {collector} scores {alone['mean']:.3f}."


def _range(row: pd.Series) -> str:
    return interval(row["low"], row["high"]) if pd.notna(row["low"]) else "no interval"
