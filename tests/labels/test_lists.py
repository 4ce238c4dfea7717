from collections import Counter

import pandas as pd
import pytest

from cascade_spark.errors import CascadeError
from cascade_spark.steps.labelling import update_labels
from cascade_spark.tables.labels import LABELS


@pytest.mark.parametrize(
    "text",
    [
        "outlet,label\ncnn.com,mainstream\nhoax.net,disinformation\n",
        "\ufeffDomain ; LABEL\r\nCNN.com ; Real\r\n;\r\n\r\nwww.hoax.net; FAKE\r\n;;\r\n",
        "sep=;\nOur outlets, 2020\n\nsite;label;\nhttps://cnn.com/;high;\nhoax.net;Very Low;\n",
        'Label\tURL\tnote\nscience\tcnn.com\t"a\nb"\nconspiracy\thttp://hoax.net\n',
        "outlet,label\ncnn.com,real\nCNN.com,high\nhoax.net,claim\nother.org,mixed\nother.org,\n",
        "site,label,name\ncnn.com,real,Télé\nhoax.net,fake,\n".encode("cp1252"),
    ],
)
def test_tables_as_people_save_them(make_job, save, labels_of, text):
    assert labels_of(make_job(labels=[save(text)]), "cnn.com/a", "hoax.net/b", "other.org/c") == [
        ("cnn.com/a", "default", "mainstream", None, "cnn.com"),
        ("hoax.net/b", "default", "disinformation", None, "hoax.net"),
    ]


@pytest.mark.parametrize(
    "text", ["hoax.net", "\ufeffBad sites, 2020\n\n# old\n*.hoax.net  # why\r\n", "site\nhoax.net"]
)
def test_a_bare_list_takes_its_label_from_the_call(make_job, save, labels_of, text):
    job = make_job(labels=["fake=" + save(text, "a=b.txt")])
    assert labels_of(job, "hoax.net/b") == [
        ("hoax.net/b", "default", "disinformation", None, "hoax.net")
    ]


@pytest.mark.parametrize(
    ("prefix", "text", "cause"),
    [
        ("", "site,label\ncnn.com,real\n\nwww.cnn.com,fake\n", "row 2 and disinformation in row 4"),
        ("", "site,label\ncnn.com,satire\n", "Row 2 has the unknown label 'satire'"),
        ("", "cnn.com\nbbc.com\n", "disinformation=FILE"),
        ("", "name,rating\ncnn.com,high\n", "outlet_column"),
        ("fake=", "https://cnn.com/,high\nhttps://a.com/,low\n", "outlet_column"),
        ("fake=", "site,label\ncnn.com,real\n", "whole list was called disinformation"),
        ("", "site,label,Label\ncnn.com,real,fake\n", "Two columns"),
        ("", "site,label\n,real\n", "Row 2 names no article"),
        ("", 'site,label\n"cnn.com,real\na.com,fake\n', "Row 2 has a stray or unclosed quote"),
        ("", "page,label\n1.32409E+14,fake\n", "spreadsheet"),
        ("", "site,label\ncnn.com,real\n".encode("utf-16"), "UTF-8"),
        ("", "site,label\ntélé.fr,real\n".encode("cp1252"), "Row 2 is not UTF-8"),
        ("", "", "empty"),
    ],
)
def test_a_bad_list_names_its_fault(make_job, save, prefix, text, cause):
    with pytest.raises(CascadeError, match=rf"labels\.csv: .*{cause}"):
        update_labels(make_job(labels=[prefix + save(text)]))


def test_settings_name_columns_and_words(make_job, save, labels_of):
    named = {
        "path": save("Web address,Kind,site\nonion.com,Satire,x\nhoax.net,1,y\n"),
        "outlet_column": "web_address",
        "label_column": "kind",
        "words": {"satire": "none", "1": "disinformation"},
    }
    found = labels_of(make_job(labels=[named]), "onion.com/a", "hoax.net/b")
    assert [row[:3] for row in found] == [("hoax.net/b", "default", "disinformation")]


def test_published_lists_load_as_they_are(make_job, real_data):
    lists = real_data / "outlets"
    mbfc = {
        "path": str(lists / "mbfc.tsv"),
        "outlet_column": "source_url_normalized",
        "label_column": "fact",
    }
    datasets = {
        "US": {"labels": [f"disinformation={lists}/iffy.csv", mbfc]},
        "Italy": {"labels": [f"low={lists}/italy_low.txt", f"high={lists}/italy_high.txt"]},
    }
    job = make_job(datasets=datasets)
    assert update_labels(job).counts["disputed"] == 7
    rows = job.store.snapshot(LABELS).read().to_pylist()
    italy = Counter(row["label"] for row in rows if row["dataset"] == "Italy")
    assert italy == {
        label: len(set((lists / f"italy_{name}.txt").read_text().split()))
        for label, name in [("disinformation", "low"), ("mainstream", "high")]
    }
    mbfc["rank"] = 1
    assert update_labels(make_job(datasets=datasets)).counts["disputed"] == 0


def test_a_parquet_list_without_known_columns_names_its_own(make_job, tmp_path):
    pd.DataFrame({"who": ["cnn.com"]}).to_parquet(tmp_path / "list.parquet")
    with pytest.raises(CascadeError, match=r"No column is called .*who"):
        update_labels(make_job(labels=[f"mainstream={tmp_path / 'list.parquet'}"]))
