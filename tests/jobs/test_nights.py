"""A store that is fed night by night."""

import gzip
import shutil
from datetime import timedelta
from random import Random

import duckdb
import pandas as pd
import pytest
from deltalake import DeltaTable

from cascade_spark import UsageError, open_store
from cascade_spark.store import upkeep
from cascade_spark.tables.observations import OBSERVATIONS, TWEETS
from tests.commands import assert_same_tables

PLATFORMS = ("twitter", "facebook")


def table_of(path, *tweets):
    """Each tweet is (article, id, user), and retweets user 1."""
    rows = [(article, id, 1_600_000_000 + id, user, "retweet", 1) for article, id, user in tweets]
    columns = ["article", "tweet_id", "time", "user", "type", "target"]
    pd.DataFrame(rows, columns=columns).to_csv(path, index=False)
    return path


def sizes(store):
    rows = store.table("twitter_features").query("lifetime == 'all'")
    return dict(zip(rows["article"], rows["tweets"], strict=True))


@pytest.mark.parametrize("seed", range(2))
def test_any_split_into_nights_gives_the_tables_of_one_run(collection, tmp_path, seed):
    random = Random(seed)
    nights = [tmp_path / f"night-{n}" for n in range(random.randint(2, 4))]
    for night in nights:
        night.mkdir()
    for file in sorted(collection.raw.rglob("*.gz")):
        for line in gzip.decompress(file.read_bytes()).splitlines(keepends=True):
            for night in random.choices(nights, k=random.choice([1, 1, 1, 2])):
                with (night / file.stem).open("ab") as part:
                    part.write(line)
    for night in nights:
        open_store(tmp_path / "store").run(night, until="features")
        shutil.rmtree(night)
    assert_same_tables(tmp_path / "store", collection.store)


def test_other_partition_counts_give_the_same_tables(collection, spark, tmp_path, monkeypatch):
    monkeypatch.setattr("cascade_spark.transforms.buckets.MOST_ROWS", 700)
    monkeypatch.setattr("cascade_spark.transforms.buckets.FEWEST_ROWS", 100)
    monkeypatch.setattr("cascade_spark.sources.planning.LEAST_TASK", 1000)
    monkeypatch.setattr("cascade_spark.steps.link_keys.TASK_ROWS", 1000)
    session = spark.newSession()
    session.conf.set("spark.sql.shuffle.partitions", "3")
    open_store(tmp_path / "store", spark=session).run(collection.raw, until="features")
    assert_same_tables(tmp_path / "store", collection.store)
    assert session.conf.get("spark.sql.shuffle.partitions") == "3"
    assert session.conf.get("spark.sql.parquet.outputTimestampType") == "INT96"


def test_a_night_recomputes_only_the_articles_that_it_touches(tmp_path):
    store = open_store(tmp_path / "store", features={"min_tweets": 2})

    def night(name, *tweets, **settings):
        file = table_of(tmp_path / name, *tweets) if tweets else tmp_path / name
        return store.run(file, until="features", **settings).counts["articles_recomputed"]

    a, b, c = "a.example/1", "b.example/1", "c.example/1"
    assert night("1.csv", (a, 1, 2), (a, 2, 3), (b, 3, 2), (b, 4, 3), (c, 5, 2)) == 2
    assert night("2.csv", (f"https://www.{a}/", 0, 4), (c, 6, 3)) == 2
    assert sizes(store) == {a: 3, b: 2, c: 2}
    assert night("3.csv", ("d.example/1", 7, 2)) == 0
    assert night("3.csv") == 0
    assert sizes(store) == {a: 3, b: 2, c: 2}

    assert night("3.csv", features={"min_tweets": 3}) == 1
    assert sizes(store) == {a: 3}
    (tmp_path / "redirects.csv").write_text(f"from,to\nhttps://{b},https://{c}\n")
    night("3.csv", links={"redirects": tmp_path / "redirects.csv"})
    assert sizes(store) == {a: 3, c: 4}


def test_a_withdrawn_file_leaves_the_tables_as_if_it_was_never_read(
    collection, store_copy, tmp_path
):
    store = open_store(store_copy)
    article = store.table("twitter_features")["article"][0]
    tweets = [(key, n, n) for n in range(2, 70) for key in (article, "new.example/1")]
    store.run(table_of(tmp_path / "wrong.csv", *tweets), until="features")
    assert "new.example/1" in sizes(store)
    with pytest.raises(UsageError, match="no file"):
        store.forget(files="right.csv")
    store.forget(files="wrong.csv")
    assert_same_tables(store_copy, collection.store)
    assert not store.table("files")["file"].str.endswith("wrong.csv").any()


def test_an_erased_user_is_in_no_file_and_does_not_come_back(tmp_path):
    store, user = open_store(tmp_path / "store"), "778899001122"
    first = table_of(tmp_path / "1.csv", ("a", 1, 2), ("a", 2, 3), ("a", 3, user))
    store.run(first, until="features", features={"min_tweets": 2})
    store.forget(users=user)
    assert sizes(store) == {"a": 2}
    store.ingest(table_of(tmp_path / "2.csv", ("a", 4, user), ("a", 5, 4)))
    for file in (tmp_path / "store").rglob("*.*"):
        content = pd.read_parquet(file).to_csv() if file.suffix == ".parquet" else file.read_text()
        assert user not in content


def test_compaction_loses_nothing_and_spares_a_reader(
    collection, store_copy, make_job, monkeypatch, tmp_path
):
    store = make_job(store_copy).store
    reader = store.snapshot(OBSERVATIONS)
    abandoned = store_copy / "observations" / "kind=tweets" / "abandoned.parquet"
    abandoned.write_bytes(b"half a file")
    monkeypatch.setattr(upkeep, "MOST_SMALL_FILES", 1)
    open_store(store_copy).ingest(table_of(tmp_path / "late.csv", ("late.example/1", 1, 2)))

    compacted = store.snapshot(OBSERVATIONS)
    assert len(compacted.files(TWEETS)) == 1
    assert len(reader.read(kind=TWEETS)) == compacted.rows(TWEETS) - 1
    assert abandoned.exists()

    upkeep.sweep(compacted, retention=timedelta(0))
    assert sorted(map(str, (store_copy / "observations").glob("kind=*/**/*.parquet"))) == sorted(
        file.uri for file in compacted.files()
    )
    open_store(store_copy).features(min_tweets=49)
    open_store(store_copy).features()
    assert_same_tables(store_copy, collection.store)


def test_nights_go_on_from_tables_that_were_all_compacted(collection, tmp_path, monkeypatch):
    """Compacted files have another Arrow type for text than those that the steps write."""
    monkeypatch.setattr(upkeep, "MOST_SMALL_FILES", 1)
    monkeypatch.setattr("cascade_spark.transforms.buckets.FEWEST_ROWS", 10)
    store = open_store(tmp_path / "store")
    twitter, facebook = (sorted((collection.raw / name).rglob("*.gz")) for name in PLATFORMS)
    for night in range(3):
        store.run([*twitter[night::3], *facebook[night::3]], until="features")
    assert_same_tables(store, collection.store)
    assert len(DeltaTable(tmp_path / "store/twitter_features").file_uris()) == 1

    biggest = store.table("twitter_features").nlargest(1, "tweets").iloc[0]
    assert len(store.layers(biggest["url"])["retweet"]) >= biggest["retweet_lwcc"] > 0
    store.train(tmp_path / "model", collection.labels, min_articles=10)
    assert store.score(tmp_path / "model").counts["articles_scored"] > 0
    assert "articles" in str(store.status())
    store.report(tmp_path / "report.html")
    assert "retweet" in (tmp_path / "report.html").read_text()


def test_another_engine_reads_the_features_straight_from_the_store(collection):
    for name in ("twitter_features", "facebook_features"):
        files = DeltaTable(collection.store / name).file_uris()
        found = duckdb.read_parquet(files).aggregate("count(*), epoch(min(first_seen))").fetchall()
        table = open_store(collection.store).table(name)
        assert found == [(len(table), table["first_seen"].min().timestamp())]


def test_later_commands_keep_the_redirects_and_an_export_does_not_replace_them(tmp_path):
    store, links = open_store(tmp_path / "store"), tmp_path / "links.csv"
    store.ingest(table_of(tmp_path / "1.csv", ("https://bit.ly/x", 1, 2)))
    store.export("links", links)
    store.export("links", links)
    pd.read_csv(links).assign(redirect="https://a.example/1").to_csv(links, index=False)
    open_store(tmp_path / "store", links={"redirects": links}).features(min_tweets=1)
    assert store.table("links")["article"].tolist() == ["a.example/1"]
    assert list(store.layers("http://bit.ly/x")["retweet"].edges) == [("1", "2")]
    with pytest.raises(UsageError, match="would be lost"):
        store.export("links", links)
