import json

import pandas as pd
import pyarrow.compute as pc
import pytest

from cascade_spark.errors import CascadeError, RaceError, UsageError
from cascade_spark.locations import Location
from cascade_spark.spark.frames import write_files
from cascade_spark.store import Store
from cascade_spark.tables.declaration import INTEGER, TEXT, Column, Table

WORDS = Table("words", "Words.", (Column("word", TEXT, "A word."), Column("n", INTEGER, "Uses.")))


def words(*texts):
    return pd.DataFrame({"word": texts, "n": range(len(texts))})


def stored(store):
    return sorted(store.snapshot(WORDS).read()["word"].to_pylist())


@pytest.fixture
def store(tmp_path):
    return Store(Location.of(tmp_path / "störe [1] {50%}"))


def test_a_snapshot_keeps_reading_its_own_version(store):
    store.snapshot(WORDS).write(words("a"), {"input": 1})
    earlier = store.snapshot(WORDS)
    store.snapshot(WORDS).write(words("b", "c"), {"input": 2})
    assert (earlier.read()["word"].to_pylist(), earlier.state) == (["a"], {"input": 1})
    assert (stored(store), store.snapshot(WORDS).state) == (["b", "c"], {"input": 2})


@pytest.mark.parametrize("before", [[], ["a"]])
@pytest.mark.parametrize("mode", ["append", "overwrite"])
def test_the_second_of_two_racing_writers_is_refused(store, before, mode):
    if before:
        store.snapshot(WORDS).write(words(*before), {})
    winner, loser = store.snapshot(WORDS), store.snapshot(WORDS)
    winner.write(words("won"), {}, "append")
    with pytest.raises(RaceError, match="Another run"):
        loser.write(words("lost"), {}, mode)
    assert stored(store) == [*before, "won"]


def test_an_overwrite_may_add_and_drop_columns(store):
    wider = Table("words", "Words.", (*WORDS.columns, Column("own", INTEGER, "A user's own.")))
    store.snapshot(WORDS).write(words("a"), {})
    store.snapshot(wider).write(words("b").assign(own=7), {})
    assert store.snapshot(WORDS).read().to_pylist() == [{"word": "b", "n": 0, "own": 7}]
    store.snapshot(WORDS).write(words("c"), {})
    assert store.snapshot(WORDS).read().to_pylist() == [{"word": "c", "n": 0}]


def test_the_files_with_a_row_are_found_among_many(store):
    wanted = pc.field("word").isin(["w3", "w17"])
    assert store.snapshot(WORDS).files_with(wanted) == []
    for n in range(20):
        store.snapshot(WORDS).write(words(*[f"w{n}"] * (n + 1)), {}, "append")
    assert sorted(file.rows for file in store.snapshot(WORDS).files_with(wanted)) == [4, 18]


def test_spark_reads_and_writes_under_an_awkward_path(store, make_job):
    job = make_job(store.location)
    store.snapshot(WORDS).write(words("a", "b"), {})
    snapshot = store.snapshot(WORDS)
    files = write_files(job.frame(snapshot).where("n = 1"), snapshot.folder(), WORDS.schema)
    snapshot.commit(files, {}, "append")
    assert stored(store) == ["a", "b", "b"]


def test_a_folder_with_other_files_does_not_become_a_store(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(UsageError, match=r"thesis\.tex"):
        Store(Location.of(tmp_path)).create()


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "cascade-spark.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(CascadeError, match="Upgrade"):
        Store(Location.of(tmp_path)).snapshot(WORDS)
