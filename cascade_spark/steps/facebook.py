"""Brings `facebook_features` up to date, recomputing only the posts that new rows touch."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from cascade_spark.errors import CascadeError
from cascade_spark.settings.features import FeatureSettings
from cascade_spark.steps.definitions import definitions
from cascade_spark.steps.facebook_coverage import coverage_summary
from cascade_spark.steps.job import Job, Summary
from cascade_spark.store import Snapshot, fingerprint
from cascade_spark.store.snapshot import State
from cascade_spark.tables.facebook import FACEBOOK_FEATURES, facebook_features_table
from cascade_spark.tables.facebook_observations import FACEBOOK_OBJECTS, FRIENDSHIPS
from cascade_spark.tables.observations import OBSERVATIONS

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from pyspark.sql import DataFrame

    from cascade_spark.features.facebook.anchors import Placement

# Larger buckets than Twitter's, as each takes its own copy of its users' friend lists.
ROWS_AS_ONE = 4
# Up to this many rows, their users fit in a broadcast.
FEW_ROWS = 2_000_000


def facebook_features(job: Job) -> Summary:
    observed = job.store.snapshot(OBSERVATIONS)
    stored = job.store.snapshot(facebook_features_table(job.settings.features))
    if not (observed.rows(FACEBOOK_OBJECTS) or stored.exists):
        return Summary([])
    inputs = _inputs(job, observed)
    if inputs.items() <= stored.state.items():
        line = f"Facebook: nothing new; {stored.rows():,} posts have features."
        return Summary([line], {"posts": stored.rows(), "posts_recomputed": 0})

    from cascade_spark.spark.tasks import job_progress

    with job_progress(job.spark, "Facebook features"):
        recomputed = _update(job, observed, stored, inputs)
    return coverage_summary(job.store.snapshot(FACEBOOK_FEATURES), recomputed)


def _inputs(job: Job, observed: Snapshot) -> State:
    """Rows are only added or erased, so their counts tell a night that brought none of ours."""
    friendships = observed.rows(FRIENDSHIPS)
    erased = observed.state.get("erased", 0)
    return {
        "objects": observed.rows(FACEBOOK_OBJECTS),
        "friendships": friendships,
        "basis": fingerprint(definitions(job.settings.features), erased, friendships > 0),
    }


def _update(job: Job, observed: Snapshot, stored: Snapshot, inputs: State) -> int:
    """Commit the new table, and return how many posts were recomputed for it."""
    from cascade_spark.steps.replacing import compute_files, replace_items
    from cascade_spark.transforms.buckets import apply_by_bucket
    from cascade_spark.transforms.facebook import survey

    sizes, placement = survey(job.frame(observed, FACEBOOK_OBJECTS))
    posts, stale, files = placement.posts, None, []
    if stored.state.get("basis") == inputs["basis"]:
        touched = posts.index.isin(_touched(job, observed, stored.state, sizes, placement))
        stale = set(stored.read(["post"])["post"].to_pylist()) - set(posts.loc[~touched, "post"])
        posts = posts[touched]
    if len(posts):
        plan = _plan(job, posts, sizes, placement)
        compute = partial(
            _bucket_features, settings=job.settings.features, any_friends=inputs["friendships"] > 0
        )
        rows = _bucket_rows(job, observed, plan, placement)
        apply = partial(apply_by_bucket, rows, int(plan["bucket"].max()) + 1)
        files = compute_files(stored, apply, compute)
    state = {
        **inputs,
        "observations": observed.version,
        "settings": msgspec.to_builtins({"features": job.settings.features}),
        "posts": len(placement.posts),
        "unplaced": int(sizes.loc[placement.unplaced, "interactions"].sum()),
    }
    replace_items(job, stored, stale, files, state)
    return len(posts)


def _bucket_features(
    rows: pd.DataFrame, settings: FeatureSettings, any_friends: bool
) -> pd.DataFrame:
    from cascade_spark.features.facebook.posts import post_features

    return post_features(rows, settings, any_friends)


def _touched(
    job: Job, observed: Snapshot, last: State, sizes: pd.DataFrame, placement: Placement
) -> pd.Series:
    """The keys of posts with new rows under any anchor, or with a user whose friends are new."""
    from cascade_spark.transforms.facebook import anchors_with_new_friends

    anchors = list(sizes.index[sizes["batch"] > last["observations"]])
    if observed.rows(FRIENDSHIPS) != last["friendships"]:
        new = job.frame(observed, FRIENDSHIPS).where(f"batch > {last['observations']}")
        anchors += anchors_with_new_friends(job.frame(observed, FACEBOOK_OBJECTS), new)
    return placement.anchors.loc[placement.anchors["anchor"].isin(anchors), "key"]


def _plan(job: Job, posts: pd.DataFrame, sizes: pd.DataFrame, placement: Placement) -> pd.DataFrame:
    """The posts with their `rows`, a `number` and a `bucket`."""
    from cascade_spark.transforms.buckets import plan_buckets

    rows = placement.anchors.join(sizes, on="anchor").groupby("key")["rows"].sum()[posts.index]
    buckets = plan_buckets(rows // ROWS_AS_ONE + 1, job.spark.sparkContext.defaultParallelism)
    return posts.assign(rows=rows, number=range(len(posts)), bucket=buckets)


def _bucket_rows(
    job: Job, observed: Snapshot, plan: pd.DataFrame, placement: Placement
) -> DataFrame:
    from cascade_spark.transforms.facebook import bucket_rows, placed_rows

    placed = placed_rows(job.frame(observed, FACEBOOK_OBJECTS), plan, placement.anchors)
    friendships = job.frame(observed, FRIENDSHIPS) if observed.rows(FRIENDSHIPS) else None
    few_users = plan["rows"].sum() < min(FEW_ROWS, observed.rows(FRIENDSHIPS))
    return bucket_rows(placed, friendships, plan, few_users)


def post_users(job: Job, posts: Collection[str] | None = None) -> DataFrame:
    """`post`, `user` and `time` (unix seconds; null for a like) of identified users' interactions.

    An interaction that was collected twice is there twice. None means all posts.
    """
    from cascade_spark.transforms.facebook import acting_users, placed_rows

    observed, plan, placement = _chosen(job, posts)
    return acting_users(placed_rows(job.frame(observed, FACEBOOK_OBJECTS), plan, placement.anchors))


def local_post_rows(job: Job, posts: Collection[str]) -> pd.DataFrame:
    """What a task gets for a few posts, brought to the driver."""
    observed, plan, placement = _chosen(job, posts)
    if missing := set(posts).difference(plan["post"]):
        raise CascadeError(f"The store holds no post {min(missing)} of a page.")
    return _bucket_rows(job, observed, plan.assign(bucket=0), placement).toPandas()


def post_graph(job: Job, post: str) -> nx.Graph:
    """The post's final potential propagation graph, with the page and users under their ids."""
    import networkx as nx

    from cascade_spark.features.facebook.activity import resolve
    from cascade_spark.features.facebook.reference import propagation_graph
    from cascade_spark.transforms.facebook import ids_by_hash

    activity = resolve(local_post_rows(job, [post]))
    ids = ids_by_hash(post_users(job, [post])) | {"page": activity.posts["page"][0] or "page"}
    return nx.relabel_nodes(propagation_graph(activity, 0), ids)


def _chosen(job: Job, names: Collection[str] | None) -> tuple[Snapshot, pd.DataFrame, Placement]:
    from cascade_spark.transforms.facebook import survey

    observed = job.store.snapshot(OBSERVATIONS)
    sizes, placement = survey(job.frame(observed, FACEBOOK_OBJECTS))
    posts = placement.posts
    chosen = posts if names is None else posts[posts["post"].isin(names)]
    return observed, _plan(job, chosen, sizes, placement), placement
