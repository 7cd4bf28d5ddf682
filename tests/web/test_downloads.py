"""Downloads are whole, and no spreadsheet runs their cells."""

import csv
import io
import json
from urllib.parse import urlencode

import httpx
import pytest

from tests.support.commands import served
from tests.support.library import Library
from tests.support.rows import rows as select
from tests.support.visitor import IS_1, Visitor

MANY = 12_345  # which is several batches
SQL = (
    f"WITH n (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n LIMIT {MANY}) SELECT n, :s AS s FROM n"
)
TEXT = 'two\n"lines", ]'
EXPECTED = [{"n": n, "s": TEXT} for n in range(1, MANY + 1)]


@pytest.fixture(scope="module")
def get(kettle):
    with (
        served(kettle) as address,
        httpx.Client(base_url=address, follow_redirects=True, timeout=60) as client,
    ):
        yield lambda path, **more: client.get(path, params={"sql": SQL, "s": TEXT} | more)


def test_a_csv_is_whole_and_a_page_is_not(get):
    """A CSV has no place to say that it is cut."""
    rows = csv.DictReader(io.StringIO(get("/kettle.csv").text))
    assert [row | {"n": int(row["n"])} for row in rows] == EXPECTED
    assert f"returning {'' if IS_1 else 'more than '}1,000 rows" in get("/kettle").text


def test_json_is_whole_in_each_shape(get):
    whole = get("/kettle.json", _shape="objects").json()
    assert (whole["rows"], whole["truncated"]) == (EXPECTED, False)
    assert get("/kettle.json", _shape="array").json() == EXPECTED
    assert get("/kettle.json", _shape="arrayfirst").json() == list(range(1, MANY + 1))
    lines = get("/kettle.json", _shape="array", _nl="on").text.splitlines()
    assert list(map(json.loads, lines)) == EXPECTED


def test_a_query_that_fails_after_many_rows_gives_an_error_and_no_rows(get):
    failing = SQL.replace(":s", "json(iif(n < 9000, 1, '{'))")
    for path in ("/kettle.csv", "/kettle.json"):
        response = get(path, sql=failing)
        assert (response.is_error, "malformed JSON" in response.text) == (True, True)
    assert "Invalid _shape" in get("/kettle.json", _shape="round").json()["error"]


def test_a_plain_datasette_gives_a_whole_csv_within_its_own_settings(kettle, db):
    """JSON, and the CSV of a database that is not doxydb's, stay as Datasette has them."""
    select(db, "CREATE TABLE other (a)")

    def fetch(path, s="s", **settings):
        visitor = Visitor(kettle, db, settings={"sql_time_limit_ms": 60_000, **settings})
        return visitor.get(f"{path}?{urlencode({'sql': SQL, 's': s})}", follow=True)

    assert fetch("/kettle.csv").text.count("\n") == MANY + 1
    assert fetch("/kettle.csv", allow_csv_stream=False).text.count("\n") == 1001
    assert fetch("/api.csv").text.count("\n") == 1001
    assert fetch("/kettle.json").json()["truncated"]
    too_large = fetch("/kettle.csv", s="s" * 200, max_csv_mb=1)
    assert (too_large.is_error, "over 1 MB" in too_large.text) == (True, True)


@pytest.mark.parametrize("table", ["refs", "api", "prose"])
def test_the_csv_that_a_table_links_to_is_whole(kettle, table):
    visitor = Visitor(kettle, settings={"max_returned_rows": 7, "default_page_size": 5})
    link = visitor.links(f"/kettle/{table}", ".csv?")[0]
    found = list(csv.DictReader(io.StringIO(visitor.get(link).text)))
    assert [(len(found),)] == select(kettle, f"SELECT count(*) FROM {table}")


@pytest.mark.parametrize("query", ["/api.csv?_col=brief", "/refs.csv?_stream=on&_col=brief"])
def test_no_cell_of_a_csv_is_a_formula(db, query):
    """In any Datasette that has the plugin. Numbers and JSON stay as they are."""
    live = ["=1+2", "+A1", "-A1", "@SUM(A1)", " =1", '=HYPERLINK("x","y")', "\t=1"]
    harmless = ["-1", "-2.5e-07", "a,=1", 'a\n=1,"=2"', "1+2"]
    library = Library()
    for number, brief in enumerate(live + harmless):
        library.add(f"f{number:02}", brief=brief)
    visitor = Visitor(library.store(db))
    rows = csv.DictReader(io.StringIO(visitor.get(f"/api{query}").text))
    assert [row["brief"] for row in rows] == [f"'{text}" for text in live] + harmless
    as_json = visitor.get("/api/api.json?_shape=array").json()
    assert [row["brief"] for row in as_json] == live + harmless
