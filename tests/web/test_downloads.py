"""Downloads are whole under `doxydb serve`, and no spreadsheet runs their cells."""

import csv
import io
import json

import httpx
import pytest

from tests.support.commands import served
from tests.support.library import Library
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
