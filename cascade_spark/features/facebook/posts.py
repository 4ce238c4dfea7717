"""From a bucket's rows to the rows of `facebook_features`."""

from typing import Any

import numpy as np
import pandas as pd

from cascade_spark.features.agreement import require_agreement
from cascade_spark.features.custom import custom_values, load_functions
from cascade_spark.features.facebook.activity import Activity, resolve
from cascade_spark.features.facebook.arrays import measure_posts
from cascade_spark.features.facebook.bucket import UNKNOWN
from cascade_spark.features.facebook.coverage import coverage
from cascade_spark.features.facebook.evolution import evolution_features
from cascade_spark.features.facebook.propagation import propagation_graphs
from cascade_spark.features.facebook.reference import measure_post, propagation_graph
from cascade_spark.settings.features import FeatureSettings
from cascade_spark.tables.facebook import SERIES, SERIES_COLUMNS, facebook_features_table

Columns = dict[str, np.ndarray]

CHECKED_POSTS = 2
MOST_CHECKED_EDGES = 150


def post_features(rows: pd.DataFrame, settings: FeatureSettings, any_friends: bool) -> pd.DataFrame:
    """A row for each post with an identified user. `any_friends` is about the whole store."""
    activity = resolve(rows)
    measured = _measure(activity, settings)
    measurable = (measured["size"] > 0) & ~measured["too_large"]
    measured |= _custom(activity, measurable, settings.facebook_custom)
    undated = activity.posts["time"].to_numpy() == UNKNOWN
    for name in SERIES_COLUMNS:
        measured[name] = np.where(undated[:, None], np.nan, measured[name])
    if not any_friends:
        for name in ("friendships_ratio", "friendships_ratio_series"):
            measured[name] = measured[name] * np.nan
    evolution = evolution_features({name: measured[f"{name}_series"] for name in SERIES})
    series = {name: _lists(measured.pop(name)) for name in SERIES_COLUMNS}
    columns = _about_posts(activity) | measured | evolution | series
    table = pd.DataFrame(columns).join(coverage(rows, activity))
    table = table.astype({"size": "Int64", "diameter": "Int64"})
    return table.loc[table["users"] > 0, facebook_features_table(settings).names]


def _measure(activity: Activity, settings: FeatureSettings) -> Columns:
    if settings.engine == "networkx":
        posts = [measure_post(activity, post) for post in range(len(activity.posts))]
        columns = {name: np.array([post[name] for post in posts], float) for name in posts[0]}
        return columns | {"too_large": np.zeros(len(posts), bool)}
    columns = measure_posts(activity, propagation_graphs(activity), settings.distance_limit)
    _spot_check(activity, columns)
    return columns


def _spot_check(activity: Activity, columns: Columns) -> None:
    """Of the posts that networkx is quick on, recompute those with the most edges."""
    cheap = np.flatnonzero((columns["size"] <= MOST_CHECKED_EDGES) & ~columns["too_large"])
    for post in cheap[np.argsort(columns["size"][cheap])[-CHECKED_POSTS:]]:
        found = {name: values[post] for name, values in columns.items()}
        expected = measure_post(activity, post)
        require_agreement(_flat(found), _flat(expected), _name(activity, post))


def _flat(features: dict[str, Any]) -> dict[str, float]:
    steps = {
        f"{name} at step {step}": value
        for name in SERIES
        for step, value in enumerate(features[f"{name}_series"], 1)
    }
    return {name: value for name, value in features.items() if name not in SERIES_COLUMNS} | steps


def _custom(activity: Activity, wanted: np.ndarray, custom: dict[str, str]) -> Columns:
    functions = load_functions(custom)
    columns = {name: np.full(len(wanted), np.nan) for name in functions}
    for post in np.flatnonzero(wanted).tolist() if functions else ():
        graph = propagation_graph(activity, post)
        for name, value in custom_values(functions, graph, _name(activity, post)).items():
            columns[name][post] = value
    return {f"custom_{name}": values for name, values in columns.items()}


def _name(activity: Activity, post: int) -> str:
    return f"post {activity.posts['name'].iloc[post]}"


def _about_posts(activity: Activity) -> dict[str, object]:
    posts, events = activity.posts, activity.events
    last = posts["time"].to_numpy().copy()
    np.maximum.at(last, events["post"].to_numpy(), events["time"].to_numpy())
    members = events.loc[events["user"] >= 0, ["post", "user"]].drop_duplicates()
    listed = members["post"][activity.has_friend_list[members["user"]]]
    return {
        "post": posts["name"].to_numpy(),
        "page": posts["page"].to_numpy(),
        "first_seen": _times(posts["time"].to_numpy()),
        "last_seen": _times(last),
        "users": np.bincount(members["post"], minlength=len(posts)),
        "users_with_friend_list": np.bincount(listed, minlength=len(posts)),
    }


def _times(seconds: np.ndarray) -> pd.DatetimeIndex:
    # UNKNOWN is also how numpy writes a missing time.
    return pd.DatetimeIndex(seconds.astype("datetime64[s]"), tz="UTC").as_unit("us")


def _lists(series: np.ndarray) -> pd.Series:
    return pd.Series([None if np.isnan(steps[0]) else steps for steps in series], dtype=object)
