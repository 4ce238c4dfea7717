import gzip
import json
import shutil

import pyarrow as pa
import pytest

from cascade_spark.errors import CascadeError, UsageError
from cascade_spark.locations import Location
from cascade_spark.settings.ingest import IngestSettings
from cascade_spark.sources.listing import InputFile
from cascade_spark.sources.reader import Part, read_file
from cascade_spark.sources.rows import RowsLost
from cascade_spark.sources.writer import Destination, write_parts
from cascade_spark.steps.ingest import ingest
from cascade_spark.store import DataFile, erasure_mark
from cascade_spark.store.data_files import write_rows
from cascade_spark.tables.files import FILES
from cascade_spark.tables.observations import OBSERVATIONS, TWEETS
from tests.ingest.payloads import actions, ids, lines, tweet


@pytest.fixture
def raw(tmp_path):
    (tmp_path / "raw").mkdir()
    return tmp_path / "raw"


@pytest.fixture
def job(make_job, raw):
    """Its store is inside the folder that it reads."""
    return make_job(raw / "store", inputs=[str(raw)])


def stored(job, kind):
    rows = job.store.snapshot(OBSERVATIONS).read(kind=kind).to_pylist()
    return sorted(rows, key=lambda row: (row["batch"], row["file"]))


def test_every_file_is_accounted_for_and_no_text_is_stored(job, raw):
    records = [tweet(1), tweet(2, links=[]), {"delete": {}}]
    (raw / "a.json").write_bytes(lines(records) + b'{"text": "private\n')
    (raw / "b.json").write_bytes(lines([tweet(3)]))
    (raw / "README.md").write_bytes(lines([tweet(4)]))
    (raw / ".b.json.swp").write_bytes(lines([tweet(5)]))
    summary = ingest(job)
    counts = {"records": 5, "kept": 2, "notices": 1, "without_link": 1, "rejected": 1}
    assert (summary.counts, summary.needs_attention) == ({"files": 2, **counts}, True)
    assert all(name in str(summary) for name in ("README.md", ".b.json.swp", "line 4"))
    tweets, files = stored(job, TWEETS), stored(job, FILES)
    assert [(row["tweet_id"], row["file"]) for row in tweets] == [
        ("1", str(raw / "a.json")),
        ("3", str(raw / "b.json")),
    ]
    assert [row["records"] for row in files] == [0, 0, 4, 1]
    assert json.loads(files[2]["rejections"])[0]["first_at"] == ["line 4"]
    assert "private" not in f"{summary}{tweets}{files}"


def test_only_new_or_changed_files_are_read(job, raw):
    growing = gzip.compress(lines([tweet(2), tweet(3)]), compresslevel=0)
    (raw / "done.json").write_bytes(lines([tweet(1)]))
    (raw / "growing.gz").write_bytes(growing[:-50])
    assert "Incomplete" in str(ingest(job))
    assert ingest(job).counts["files"] == 0
    assert job.store.snapshot(OBSERVATIONS).version == 0

    (raw / "growing.gz").write_bytes(growing)
    assert not ingest(job).needs_attention
    rows = stored(job, TWEETS)
    assert (ids(rows), [row["batch"] for row in rows]) == ([1, 2, 2, 3], [0, 0, 1, 1])


def test_raw_files_may_be_deleted(make_job, raw):
    (raw / "a.json").write_bytes(lines([tweet(1)]))
    job = make_job(inputs=[str(raw)])
    ingest(job)
    shutil.rmtree(raw)
    assert (ingest(job).counts["files"], ids(stored(job, TWEETS))) == (0, [1])


def test_a_skipped_file_is_read_once_its_format_is_named(job, make_job, raw):
    (raw / "a.json").write_bytes(lines([tweet(1)]))
    (raw / "edges.txt").write_text("1 2\n2 3\n")
    ingest(job)
    named = make_job(raw / "store", inputs=[str(raw)], ingest={"format": "friendships"})
    assert ingest(named).counts["kept"] == 2
    assert ingest(job).counts["files"] == 0


def test_erased_users_do_not_come_back(job, raw):
    state = {"erased": 1, "erased_users": [erasure_mark("bob")]}
    job.store.snapshot(OBSERVATIONS).commit([], state, "append")
    (raw / "a.json").write_bytes(lines([tweet(1, "bob"), tweet(2, mentions=["bob", "cat"])]))
    ingest(job)
    assert actions(stored(job, TWEETS)) == [("mention", None), ("mention", "cat")]
    assert job.store.snapshot(OBSERVATIONS).state == state


def test_nothing_usable_is_an_error_that_says_what_was_found(job, raw):
    (raw / "package.json").write_text('{"name": "x"}')
    with pytest.raises(CascadeError, match=r"JSON of no known format: package\.json"):
        ingest(job)
    assert not job.store.exists


def test_wrong_calls(make_job, raw):
    with pytest.raises(UsageError, match="no file or folder"):
        ingest(make_job(inputs=[str(raw / "typo")]))
    with pytest.raises(UsageError, match="Choose from twitter_v1"):
        ingest(make_job(inputs=[str(raw)], ingest={"format": "tweets"}))


def test_a_file_that_cannot_be_opened_has_failed(raw):
    vanished = InputFile(Location.of(raw / "gone"), 10, 0)
    assert read_file(vanished, IngestSettings(), lambda *_: None).status == "failed"


def test_a_failure_to_write_is_not_blamed_on_the_input(raw):
    (raw / "a").write_bytes(lines(tweet(id) for id in range(9000)))
    location = Location.of(raw / "a")
    file = InputFile.of(location, location.info())
    below_a_file = Destination({"tweets": location / "folder"}, 0)
    with pytest.raises(RowsLost):
        write_parts(IngestSettings(), below_a_file, [Part(file, 0, file.size)])


def test_a_file_that_failed_is_read_again_unchanged(job, raw):
    (raw / "a.json").write_bytes(lines([tweet(1)]))
    (raw / "b.json").write_bytes(lines([tweet(2)]))
    ingest(job)
    snapshot = job.store.snapshot(OBSERVATIONS)
    sound, unlucky = stored(job, FILES)
    history = pa.Table.from_pylist([sound, unlucky | {"status": "failed"}], FILES.schema)
    snapshot.commit([DataFile(*write_rows(snapshot.folder(FILES), FILES, history))], {})
    ingest(job)
    assert ids(stored(job, TWEETS)) == [2]
