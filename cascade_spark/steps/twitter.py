"""Bring `twitter_features` up to date, recomputing only the articles that new rows touch."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import msgspec

from cascade_spark import __version__
from cascade_spark.settings.features import FeatureSettings
from cascade_spark.steps.cascades import map_articles
from cascade_spark.steps.definitions import definitions
from cascade_spark.steps.job import Job, Summary
from cascade_spark.steps.labelling import link_rules
from cascade_spark.steps.link_keys import census, last_batch, link_keys, update_link_keys
from cascade_spark.store import Snapshot, fingerprint
from cascade_spark.tables.observations import OBSERVATIONS, TWEETS
from cascade_spark.tables.twitter import LIFETIMES, twitter_features_table

if TYPE_CHECKING:
    import pandas as pd


def twitter_features(job: Job) -> Summary:
    settings = job.settings.features
    table = twitter_features_table(settings)
    features, observations = job.store.snapshot(table), job.store.snapshot(OBSERVATIONS)
    if not observations.rows(TWEETS) and not features.exists:
        return Summary([])
    rules = link_rules(job)
    keying = fingerprint(__version__, rules.fingerprint, observations.state.get("erased", 0))
    basis = fingerprint(keying, definitions(settings))
    done = last_batch(features, basis)
    # Rows are only added or erased, so their count tells a night that brought no tweets.
    if done >= 0 and features.state["objects"] == observations.rows(TWEETS):
        line = f"Twitter: nothing new; {_articles(features):,} articles have features."
        return Summary([line], {"articles": _articles(features), "articles_recomputed": 0})

    from cascade_spark.features.custom import load_functions
    from cascade_spark.spark.tasks import job_progress
    from cascade_spark.steps.replacing import compute_files, replace_items

    load_functions(settings.custom)  # A wrong name fails here, before Spark starts.
    update_link_keys(job, observations, rules, keying)
    found = census(link_keys(job), settings.min_tweets, done)
    due = found["article"].dropna()
    state = {
        "observations": observations.version,
        "objects": observations.rows(TWEETS),
        "basis": basis,
        "linked_articles": int(found.loc[found["left_out"].isna(), "articles"].sum()),
        "left_out": found.groupby("left_out")["rows"].sum().to_dict(),
        "min_tweets": settings.min_tweets,
        "last_tweet": int(found["last_time"].max()) if len(found) else None,
        "settings": msgspec.to_builtins({"features": settings, "links": job.settings.links}),
    }
    with job_progress(job.spark, "Twitter features"):
        apply = partial(map_articles, job, due)
        compute = partial(_bucket_features, settings=settings)
        files = compute_files(features, apply, compute) if len(due) else []
        replace_items(job, features, due if done >= 0 else None, files, state)
    return _summary(job.store.snapshot(table), found, settings.min_tweets)


def _bucket_features(rows: pd.DataFrame, settings: FeatureSettings) -> pd.DataFrame:
    # Imported on the executor alone: the driver need not wait for numba.
    from cascade_spark.features.twitter import article_features

    return article_features(rows, settings)


def _articles(features: Snapshot) -> int:
    return features.rows() // len(LIFETIMES)


def _summary(features: Snapshot, found: pd.DataFrame, min_tweets: int) -> Summary:
    flags = features.read(["article", "capped", "too_large"]).to_pandas().groupby("article").any()
    articles, recomputed = len(flags), int(flags.index.isin(found["article"]).sum())
    small = features.state["linked_articles"] - articles
    lines = [f"Twitter: {articles:,} articles have features; {recomputed:,} were computed now."]
    if small:
        lines.append(
            f"  {small:,} articles have fewer than {min_tweets} tweets, and wait for more."
        )
    for reason, rows in features.state["left_out"].items():
        lines.append(f"  {rows:,} interactions link to no article: {reason}.")
    if capped := int(flags["capped"].sum()):
        lines.append(f"  {capped:,} articles are near Hoaxy's cap, so probably cut (`capped`).")
    if too_large := int(flags["too_large"].sum()):
        lines.append(f"  {too_large:,} articles are too large for some measures (`too_large`).")
    lines.append(f"  Table: {features.location}")
    return Summary(lines, {"articles": articles, "articles_recomputed": recomputed})
