"""The command and spark-submit: exit statuses, messages and settings."""

import json

import pandas as pd
import pytest

from cascade_spark import open_store
from cascade_spark.cli import main
from cascade_spark.settings.loading import load_settings
from tests.commands import ROOT, SPARK_BIN, assert_same_tables, call, cascade_spark


def test_the_command_prints_summaries_and_no_spark_log(collection, tmp_path):
    store = tmp_path / "store"
    ended = cascade_spark("run", collection.raw, "--store", store)
    assert ended.returncode == 0, ended.stderr
    assert ended.stdout.strip().endswith("index.html")
    assert "WARN" not in ended.stderr.upper()
    assert_same_tables(store, collection.store)

    again = cascade_spark("run", collection.raw, "--store", store, JAVA_HOME=str(tmp_path))
    assert again.returncode == 0, "with nothing new, Java is not even looked for"
    assert again.stdout.count("nothing new") == 2


def test_spark_submit_runs_the_same_job_and_its_settings_win(collection, tmp_path):
    (tmp_path / "events").mkdir()
    (tmp_path / "night.toml").write_text('[spark]\nmaster = "none"\napp.name = "overruled"')
    ended = call(
        *(SPARK_BIN / "spark-submit", "--master", "local[2]", "--name", "submitted"),
        *("--properties-file", ROOT / "conf/laptop.conf"),
        *("--conf", "spark.eventLog.enabled=true", "--conf", "spark.eventLog.compress=false"),
        *("--conf", f"spark.eventLog.dir={tmp_path / 'events'}"),
        *(ROOT / "jobs/run.py", collection.raw, "--store", tmp_path / "store"),
        *("--until", "features", "--config", tmp_path / "night.toml"),
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert " INFO " not in ended.stderr
    events = [file for file in (tmp_path / "events").rglob("[!.]*") if file.is_file()]
    assert any('"App Name":"submitted"' in file.read_text() for file in events)
    assert_same_tables(tmp_path / "store", collection.store)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("ingest nowhere --store new", 2, "no file or folder"),
        ("ingest --store new", 2, "INPUT"),
        ("ingest notes.txt --store new", 1, "Nothing usable"),
        ("features", 2, "--store"),
        ("features --store new", 2, "no store"),
        ("features --store store --min-tweets 0", 2, "min_tweets"),
        ("features --store store --config nowhere.toml", 2, "Cannot read"),
        ("features --store store --config typo.toml", 2, "Unknown key `min_twets`"),
        ("export tweets --store store --out t.csv", 2, "twitter_features"),
        ("export scores --store store --out t.csv", 2, "No step has written"),
        ("export files --store store --out t.xlsx", 2, ".csv or .parquet"),
        ("export graph --article nothing --store store --out t.gexf", 2, "no article"),
        ("forget --store store", 2, "--file"),
    ],
)
def test_a_mistake_gets_one_clear_message(
    store_copy, monkeypatch, capsys, arguments, status, message
):
    monkeypatch.chdir(store_copy.parent)
    (store_copy.parent / "notes.txt").write_text("Buy milk.")
    (store_copy.parent / "typo.toml").write_text("[features]\nmin_twets = 3")
    assert main(arguments.split()) == status
    assert message in capsys.readouterr().err
    assert not (store_copy.parent / "new").exists()


def test_a_damaged_input_gives_status_3_and_shows_in_status(collection, tmp_path, capsys):
    whole = next(collection.raw.glob("twitter/*.gz")).read_bytes()
    (tmp_path / "cut.jsonl.gz").write_bytes(whole[: len(whole) // 2])
    assert main(["ingest", str(tmp_path / "cut.jsonl.gz"), "--store", str(tmp_path / "s")]) == 3
    capsys.readouterr()
    assert main(["status", "--json", "--store", str(tmp_path / "s")]) == 0
    status = json.loads(capsys.readouterr().out)
    assert status["runs"][0]["outcome"] == "needs attention"
    behind, cut = status["attention"]
    assert "run `features`" in behind
    assert "cut.jsonl.gz is incomplete" in cut


@pytest.mark.parametrize("table", ["twitter_features", "facebook_features", "edges", "links"])
def test_both_export_formats_hold_the_table(collection, tmp_path, table):
    store = open_store(collection.store)
    store.export(table, tmp_path / "out.parquet")
    store.export(table, tmp_path / "out.csv")
    expected = store.table(table)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet"), expected)
    numbers = expected.select_dtypes("number")
    pd.testing.assert_frame_equal(
        pd.read_csv(tmp_path / "out.csv")[numbers.columns], numbers, check_dtype=False
    )


def test_settings_as_people_type_them(tmp_path):
    file = tmp_path / "night.toml"
    text = 'Labels = "a.csv"\r\n\r\n[Features]\r\nMin-Tweets = "7"\r\nengine = "networkx"\r\n'
    file.write_text(text + "[spark]\nspark.sql.ansi.enabled = true\n", encoding="utf-8-sig")
    settings = load_settings(file, features={"engine": "arrays", "min_tweets": None})
    assert (settings.features.min_tweets, settings.features.engine) == (7, "arrays")
    assert settings.labels == ("a.csv",)
    assert settings.spark == {"spark.sql.ansi.enabled": True}


@pytest.mark.parametrize("file", sorted(ROOT.glob("conf/*.toml")), ids=lambda file: file.name)
def test_the_example_settings_load(file):
    assert load_settings(file).store


def test_one_value_stands_for_a_list_only_where_a_list_is_meant():
    settings = load_settings(
        links={"shorteners": "sho.rt"},
        train={"datasets": "us"},
        datasets={"us": {"labels": "us.csv"}},
        features={"custom": {"layers": "networkx:density"}},
    )
    assert (settings.links.shorteners, settings.train.datasets) == (("sho.rt",), ("us",))
    assert settings.datasets["us"].labels == ("us.csv",)
    assert settings.features.custom == {"layers": "networkx:density"}
