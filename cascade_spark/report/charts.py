"""The report's charts. Each is one panel, small enough to be read on a phone."""

import io
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from cascade_spark.report.names import FEATURE_SETS, MODELS

INK, GREY, FAINT, ALERT = "#1c2430", "#7d8794", "#e6e9ee", "#a8480f"
PALETTE = ("#24478f", "#0f9080", "#d98a0b", "#a3479b", "#5aa9dd")
MARKERS = "osD^v"
FIXED_COLOURS = {
    "disinformation": "#cc4427",
    "mainstream": "#2877ad",
    FEATURE_SETS["size"]: GREY,
    FEATURE_SETS["audience"]: PALETTE[2],
    MODELS["always_conspiracy"]: GREY,
}
WIDTH = 4.4
MAX_MARKED_POINTS = 16

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "cascade-spark",
    "text.parse_math": False,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 10,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], INK),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "axes.spines.left"], False),
    **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 0),
    **dict.fromkeys(["xtick.major.pad", "ytick.major.pad"], 5),
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
}


def style() -> AbstractContextManager[None]:
    """Charts are drawn and saved inside this, which leaves a notebook's own style as it was."""
    return matplotlib.style.context(["default", _STYLE])


def svg(figure: Figure, simulated: bool) -> bytes:
    if simulated:
        figure.text(0.99, 0.02, "Simulated data", ha="right", size=8.5, color=ALERT, weight="bold")
    stream = io.BytesIO()
    figure.savefig(stream, format="svg", metadata={"Date": None, "Creator": None})
    return stream.getvalue()


def dots(series: Mapping[str, pd.DataFrame], axis: str = "AUROC") -> Figure:
    """One line for each label in the frames' index: `mean` as a dot, `low` to `high` as a bar."""
    labels = list(dict.fromkeys(label for rows in series.values() for label in rows.index))
    height = len(labels) * (0.14 + 0.17 * len(series))
    axes = _panel(list(series), left=_room_for(labels), right=0.5, height=height)
    for number, (name, rows) in enumerate(series.items()):
        offset = (number - (len(series) - 1) / 2) * 0.17 * len(labels) / height
        y = np.array([labels.index(label) for label in rows.index]) + offset
        colour = _colour(name, number)
        axes.hlines(y, rows["low"], rows["high"], color=colour, linewidth=2.5, alpha=0.4)
        axes.plot(rows["mean"], y, _marker(number), color=colour, ms=5.5, label=name)
        beside = axes.get_yaxis_transform()
        for at, mean in zip(y, rows["mean"], strict=True):
            axes.text(1.02, at, f"{mean:.3f}", transform=beside, va="center", size=9, color=colour)
    axes.set_yticks(range(len(labels)), labels)
    axes.set(ylim=(len(labels) - 0.5, -0.5), xlim=(_floor(series), 1.015), xlabel=axis)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5]))
    axes.axvline(0.5, color=GREY, linestyle=":", linewidth=1.2)
    axes.grid(axis="x")
    return _with_legend(axes)


def trend(
    series: Mapping[str, pd.DataFrame], x_axis: str, y_axis: str, ticks: Mapping[float, str]
) -> Figure:
    """`mean` over the frames' numeric index, in a band from `low` to `high`."""
    axes = _panel(list(series))
    for number, (name, rows) in enumerate(series.items()):
        colour = _colour(name, number)
        marker = _marker(number, len(rows))
        axes.fill_between(rows.index, rows["low"], rows["high"], color=colour, alpha=0.13, lw=0)
        axes.plot(rows.index, rows["mean"], color=colour, marker=marker, ms=4, label=name)
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set(ylim=(_floor(series), 1.015), xlabel=x_axis, ylabel=y_axis)
    axes.axhline(0.5, color=GREY, linestyle=":", linewidth=1.2)
    axes.grid(axis="y")
    return _with_legend(axes)


def against_diagonal(series: Mapping[str, pd.DataFrame], x_axis: str, y_axis: str) -> Figure:
    """Curves of `x` and `y` in the unit square, as ROC and calibration curves are."""
    axes = _panel(list(series))
    axes.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1.2)
    for number, (name, points) in enumerate(series.items()):
        points = points.sort_values(["x", "y"])
        marker = _marker(number, len(points))
        colour = _colour(name, number)
        axes.plot(points["x"], points["y"], color=colour, marker=marker, ms=4, label=name)
    axes.set(xlim=(-0.02, 1.02), ylim=(0, 1.02), xlabel=x_axis, ylabel=y_axis)
    axes.grid()
    return _with_legend(axes)


def distributions(series: Mapping[str, pd.Series], axis: str) -> Figure:
    """The share of each series at or below every value, on a log scale where they span decades."""
    axes = _panel(list(series), height=1.7)
    shares = np.linspace(0, 1, 201)
    for number, (name, values) in enumerate(series.items()):
        quantiles = np.quantile(values, shares, method="inverted_cdf")
        axes.step(quantiles, 100 * shares, where="pre", color=_colour(name, number), label=name)
    least = min(values.min() for values in series.values())
    greatest = max(values.max() for values in series.values())
    if least >= 0 and greatest > 10 * max(least, 1):
        axes.set_xscale("symlog", linthresh=1, linscale=0.4)
        ticks = [0, *(10**power for power in range(int(np.log10(greatest)) + 1))]
        axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.set_xlim(0.8 * least - 0.2, 1.2 * greatest)
    axes.set(ylim=(0, 102), yticks=[0, 25, 50, 75, 100], xlabel=axis, ylabel="% at or below")
    axes.grid()
    return _with_legend(axes)


def bars(values: pd.Series, axis: str) -> Figure:
    labels = list(values.index)
    axes = _panel([], left=_room_for(labels), right=0.8, height=0.22 * len(labels))
    drawn = axes.barh(range(len(labels)), values, color=PALETTE[0], height=0.62)
    axes.bar_label(drawn, [f"{value:,.0f}" for value in values], padding=4, size=9)
    axes.set_yticks(range(len(labels)), labels)
    axes.set(ylim=(len(labels) - 0.5, -0.5), xticks=[], xlabel=axis)
    return _with_legend(axes)


def _panel(
    legend: Sequence[str], left: float = 0.62, right: float = 0.15, height: float = 2.3
) -> Axes:
    """Margins are given in inches, since a layout engine would double the time to draw."""
    top = 0.1 + (0.21 * -(-len(legend) // _legend_columns(legend)) + 0.05) * (len(legend) > 1)
    bottom = 0.62
    whole = top + height + bottom
    box = (left / WIDTH, bottom / whole, 1 - (left + right) / WIDTH, height / whole)
    return Figure((WIDTH, whole)).add_axes(box)


def _with_legend(axes: Axes) -> Figure:
    figure = axes.figure
    assert isinstance(figure, Figure)
    handles, names = axes.get_legend_handles_labels()
    if len(names) > 1:
        spacing = {"columnspacing": 1.2, "handlelength": 1.3, "handletextpad": 0.4}
        columns = _legend_columns(names)
        figure.legend(handles, names, loc="upper center", ncols=columns, borderpad=0, **spacing)
    return figure


def _legend_columns(names: Sequence[str]) -> int:
    return 3 if len(names) == 3 and sum(map(len, names)) <= 42 else 2


def _room_for(labels: Sequence[str]) -> float:
    return min(0.2 + 0.071 * max(map(len, labels)), 2.2)


def _colour(name: str, number: int) -> str:
    return FIXED_COLOURS.get(name, PALETTE[number % len(PALETTE)])


def _marker(number: int, points: int = 1) -> str:
    return MARKERS[number % len(MARKERS)] if points <= MAX_MARKED_POINTS else ""


def _floor(series: Mapping[str, pd.DataFrame]) -> float:
    """Where an axis of scores starts: below chance, and below every interval."""
    least = min(rows[["mean", "low"]].min().min() for rows in series.values())
    return float(min(0.45, least - 0.03))
