"""The spreader network, on the real GraphFrames jar, against networkx."""

import os
from collections import Counter

import networkx as nx
import pandas as pd
import pytest

from cascade_spark import CascadeError, open_store
from tests.commands import cascade_spark

needs_maven = pytest.mark.skipif(
    not os.environ.get("CASCADE_SPARK_MAVEN"), reason="set CASCADE_SPARK_MAVEN=1 to fetch the jar"
)


def spreaders_of(store, *options):
    ended = cascade_spark("network", "--store", store, *options)
    assert ended.returncode == 0, ended.stderr
    return open_store(store).table("spreaders").set_index("user")


def assert_equal_to_networkx(found, acts):
    """`acts` are (type, who acts, who is acted on), once for each tweet."""
    flow = nx.DiGraph((b, a) if kind in ("retweet", "quote") else (a, b) for kind, a, b in acts)
    attention = nx.DiGraph()
    attention.add_weighted_edges_from(
        (*pair, n) for pair, n in Counter(a[1:] for a in acts).items()
    )
    components = nx.weakly_connected_components(flow)
    assert found["component"].to_dict() == {user: min(c) for c in components for user in c}
    assert found["core"].to_dict() == nx.core_number(flow)
    ranks = nx.pagerank(attention, tol=1e-14, max_iter=1000)
    assert found["pagerank"].to_dict() == pytest.approx(ranks, rel=1e-5)


@needs_maven
def test_long_chains_mutual_edges_and_a_filter(tmp_path):
    chain = [("retweet", f"c{n + 1}", f"c{n}") for n in range(40)]
    mutual = [("reply", f"m{a}", f"m{b}") for a in range(4) for b in range(4) if a != b]
    rest = [("mention", "c40", "m0"), ("quote", "x", "y"), ("reply", "p", "q"), ("reply", "q", "p")]
    acts = [*chain, *chain[:3], *mutual, *rest]
    tweets = pd.DataFrame(acts, columns=["type", "user", "target"])
    tweets = tweets.assign(tweet_id=tweets.index, time=1_600_000_000)
    rows = [
        tweets.assign(article="fake.example/1"),
        tweets.iloc[[0, 2, 3, 4]].assign(article="fake.example/2"),
        tweets.iloc[:1].assign(article="real.example/1"),
        # A tweet retweets one user, even if two articles' records of it disagree.
        tweets.iloc[1:2].assign(article="fake.example/2", target="sorts-later"),
        tweets.iloc[:1].assign(article="fake.example/1", tweet_id=99, user="old", time=1.5e9),
    ]
    pd.concat(rows).astype({"time": int}).to_csv(tmp_path / "tweets.csv", index=False)
    (tmp_path / "labels.csv").write_text("outlet,label\nfake.example,fake\nreal.example,real")
    open_store(tmp_path / "store").ingest(tmp_path / "tweets.csv")
    options = ["--labels", tmp_path / "labels.csv", "--since", "2020-01-01"]
    found = spreaders_of(tmp_path / "store", *options)
    assert_equal_to_networkx(found, acts)
    assert found.loc["c1"].filter(like="articles").tolist() == [2, 1, 0]

    found = spreaders_of(tmp_path / "store", "--layer", "retweet", "--class", "mainstream")
    assert_equal_to_networkx(found, chain[:1])


@needs_maven
def test_a_real_stream(real_data, tmp_path):
    store = open_store(tmp_path / "store")
    store.ingest(real_data / "twitter/stream_2020.jsonl.gz")
    links = store.table("links").dropna(subset="article")["link"]
    rows = store.table("observations").query("type != 'tweet'")
    rows = rows[rows["link"].isin(links)].dropna(subset="target").query("user != target")
    acts = rows[["tweet_id", "type", "user", "target"]].drop_duplicates()
    acts = list(acts.drop(columns="tweet_id").itertuples(index=False, name=None))
    assert_equal_to_networkx(spreaders_of(tmp_path / "store"), acts)


def test_a_session_without_the_jar_is_told_what_to_pass(store_copy, spark):
    with pytest.raises(CascadeError, match=r"--packages io\.graphframes:graphframes-spark"):
        open_store(store_copy, spark=spark).network()
