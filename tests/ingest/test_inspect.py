import gzip
import json
import subprocess
import sys

from cascade_spark.settings import Settings
from cascade_spark.steps.inspect import inspect
from tests.ingest.payloads import lines, tweet, tweet_v2


def test_the_same_tweet_or_file_twice_counts_once(tmp_path):
    late = tweet(3, links=[], created_at="Mon Feb 17 00:00:00 +0000 2020")
    content = lines([tweet(1), tweet(1), tweet(2, links=["http://www.example.com/b"]), late])
    (tmp_path / "a.json").write_bytes(content)
    (tmp_path / "copy.gz").write_bytes(gzip.compress(content))
    (tmp_path / "edit.json").write_bytes(lines([tweet_v2(9, edit_history_tweet_ids=["1", "9"])]))
    found = inspect([str(tmp_path)], Settings())
    totals = found.as_json()["totals"]
    assert (totals["records"], totals["tweets"], totals["tweets_with_link"]) == (9, 3, 2)
    assert (totals["first"], totals["last"]) == ("2020-02-16T21:45:16Z", "2020-02-17T00:00:00Z")
    assert totals["top_outlets"] == {"example.com": 2}
    assert not found.needs_attention


def test_a_file_name_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "\x1b[2J.json").write_bytes(lines([tweet(1)]))
    assert "\x1b" not in str(inspect([str(tmp_path)], Settings()))


def test_the_command_names_rejections_without_loading_spark(tmp_path):
    (tmp_path / "a.json").write_bytes(lines([tweet(1), tweet(2, created_at="yesterday")]))
    command = [sys.executable, "-X", "importtime", "-m", "cascade_spark", "inspect", "--json"]
    done = subprocess.run([*command, tmp_path], capture_output=True, text=True)
    [file] = json.loads(done.stdout)["files"]
    reason = {"reason": "an unreadable time", "records": 1, "first_at": ["line 2"]}
    assert (done.returncode, file["rejections"]) == (3, [reason])
    assert {"pyarrow", "pyspark"} & set(done.stderr.split()) == {"pyarrow"}
