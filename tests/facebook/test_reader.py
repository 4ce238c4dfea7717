import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cascade_spark.locations import Location
from cascade_spark.settings.ingest import IngestSettings
from cascade_spark.sources.facebook import identities
from cascade_spark.sources.facebook.fields import key_of, unix_time
from cascade_spark.sources.facebook.origins import CONNECTIONS, origin_in_name, origin_in_paging
from cascade_spark.sources.reader import read_whole

POST = {
    "id": "9_1",
    "from": {"id": "9"},
    "created_time": "2014-09-20T12:59:48+0000",
    "likes": [{"id": "1"}, {"id": 2}],
    "reactions": {"data": [{"id": "2", "type": "WOW"}]},
    "comments": {"data": [{"id": "1_5", "likes": {"data": [{"id": "1"}]}}], "count": 4},
    "sharedposts": {"data": [{"id": "3_6", "from": {"id": "3"}, "comments": 7}]},
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="dump.json", format=None):
        path = tmp_path / name
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return read_whole(Location.of(path), IngestSettings(format=format))

    return read


@pytest.mark.parametrize(
    "saved",
    [
        POST,
        [POST, POST],
        {"data": [POST]},
        {"9_1": POST},
        {"id": "9", "name": "A page", "likes": 5000, "feed": {"data": [POST]}},
        {"a_page": {"id": "9", "posts": {"data": [POST]}}},
        [None, {"code": 200, "body": json.dumps({"data": [{**POST, "message": "\ud83d"}]})}],
    ],
)
def test_every_wrapping_gives_the_same_things(read, saved):
    account, tables = read(saved)
    found = identities(tables["facebook_objects"])
    counts = {name: len(texts.unique()) for name, texts in found.items()}
    assert counts == {"posts": 1, "comments": 1, "likes": 3, "reshares": 1}
    assert not account.needs_attention


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        ({"error": {"type": "OAuthException", "message": "SECRET"}}, "request failed"),
        ([{"code": 500, "body": None}], "request failed"),
        ([{"code": 200, "body": "<html>SECRET"}], "not JSON"),
        ({"data": [{"id": "1"}], "paging": {"next": "https://x/me/likes?t=SECRET"}}, "no owner"),
        ({"data": [{"created_time": 1e9, "type": "link"}]}, "without an id"),
    ],
)
def test_what_cannot_be_used_is_rejected_without_quoting_it(read, saved, reason):
    account, tables = read(saved)
    [given] = account.rejections
    assert reason in given
    assert "SECRET" not in repr(account)
    assert not tables


@pytest.mark.parametrize(
    "other", [{"name": "app", "version": "1.0"}, {"id": "app", "scripts": {}}, {"a": {"b": 1}}]
)
def test_other_json_is_not_claimed(read, other):
    assert read(other)[0].status == "skipped"


@pytest.mark.parametrize(
    ("name", "origin"),
    [
        ("/x/9_1_comments_2.json.gz", ("9_1", "comments")),
        ("/x/9_1/likes.json", ("9_1", "likes")),
        ("/x/9_1/reactions/2.json", ("9_1", "likes")),
        ("/x/sharedposts/9_1_p2.json", ("9_1", "reshares")),
        ("/x.zip/friends/2001_2.json", ("2001", "friends")),
        ("/x/20160101/comments.json", (None, "comments")),
        ("/x/run2/comments.json", (None, "comments")),
        ("/x/friends/page2.json", (None, None)),
    ],
)
def test_owner_from_the_file_name(name, origin):
    assert origin_in_name(name) == origin


@pytest.mark.parametrize("version", ["", "v2.5/"])
def test_owner_from_the_paging_url(version):
    url = f"https://graph.facebook.com/{version}9_1/reactions?access_token=a/b"
    assert origin_in_paging({"paging": {"previous": url}}) == ("9_1", "likes")


def test_spellings_of_ids_and_times():
    assert key_of("1_5") == key_of("9_1_5") == key_of("9:1:63_5") != key_of("2_5")
    assert "100004" not in key_of("100004_5")
    times = ["2014-09-20T12:59:48+0000", "2014-09-20T14:59:48+02:00", "1411217988", 1411217988]
    assert set(map(unix_time, times)) == {1411217988}
    assert set(map(unix_time, ["yesterday", 1411217988000, None, {}])) == {None}


FIELDS = [*CONNECTIONS, "id", "from", "data", "paging", "next", "created_time", "parent", "body"]
ANY_JSON = st.recursive(
    st.sampled_from([None, True, -1, 1e30, 2**70, "", "9_1", "9:1", "1_", "²", 200]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*FIELDS, "code", "parent_id", "count"]), inner)
    ),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(FIELDS), ANY_JSON)
def test_a_field_of_any_type_spoils_no_other_record(read, field, value):
    records = [{**POST, field: value}, {"data": [value], "paging": {}}, {**POST, "id": "9_2"}]
    _, tables = read(records)
    assert "9_2" in tables["facebook_objects"]["post"].to_pylist()


@pytest.mark.parametrize(
    "text",
    [
        "# SNAP\n1 2\n3\t4\n",
        "\ufeffuser,friend\r\n1,2\r\n\r\n3,4",
        'Our list\na;b\n"1";"2"\n3; 4\n',
    ],
)
def test_edge_lists_as_text(read, text):
    account, tables = read(text, "edges.csv", "friendships")
    assert tables["friendships"].select(["user", "target"]).to_pydict() == {
        "user": ["1", "3"],
        "target": ["2", "4"],
    }
    assert account.records == 2


def test_faults_in_edge_lists_are_named(read, tmp_path):
    account, _ = read("a,b\n,100004\n1,2\n", "edges.csv", "friendships")
    assert account.positions == {"not just two columns of user ids": ["line 2"]}
    for rounded in ("1.32409E+14", "1.3e+14", "1E+14"):
        account, tables = read(f"1,2\n{rounded},3\n", "edges.csv", "friendships")
        assert "rounded the id on line 2" in account.problem
        assert not tables
    zeroed = "".join(f"1,1021345678901{n}00\n" for n in range(11, 17))
    account, tables = read(f"a,b\n{zeroed}", "edges.csv", "friendships")
    assert "Row 2 has 10213456789011100 as `target`" in account.problem
    assert not tables

    pq.write_table(pa.table({"a": [1, 3], "b": [2, None]}), tmp_path / "edges.parquet")
    account, tables = read_whole(
        Location.of(tmp_path / "edges.parquet"), IngestSettings(format="friendships")
    )
    assert (tables["friendships"]["target"].to_pylist(), account.rejected) == (["2"], 1)
