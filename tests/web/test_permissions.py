"""No page shows what its visitor may not see."""

import re
import shutil
import sqlite3

import pytest

from doxydb.query.examples import parameter_examples
from doxydb.query.recipes import recipes
from doxydb.store import schema
from doxydb.web import routes
from tests.support.rows import rows
from tests.support.visitor import Visitor

PRIVATE = {"allow": {"id": "root"}}
# These have no rows of their own. `api` stands for the views, of which every page reads that one.
_ROWLESS = re.compile("INDEX|vocab|VIEW (?!api)")
TABLES = [name for name, sql in schema.definitions().items() if not _ROWLESS.search(sql)]
ROUTES = [
    f"/-/doxydb/api/{route}"
    for route in (
        "",
        "search?q=urn",
        "search?q=urn&fragment=1",
        "search?q=cup+from+the+tap",
        "search?takes=Celsius",
        "search.json?q=urn",
        "search.json?q=boiling&text=1",
        "go/kettle::Urn::temperature",
        "go/kettle::Urn::puor",
        "row/kettle::Urn",
        "header/kettle.h",
        "ref/1?to=index.html",
        "link/1?to=index.html",
        "symbol/kettle::Kettle::fill",
        "symbol/kettle::Celsius",
        "scope/kettle::Urn",
        "site/Kettle@2.0",
        "list/Kettle@2.0",
        "diff?old=Kettle@1.0&new=Kettle@2.0",
        "docs/Kettle@2.0/index.html",
    )
]


@pytest.fixture
def api(db, kettle):
    shutil.copy(kettle, db)
    rows(db, "INSERT INTO problems VALUES (1, 2, 'a.js', 1, 'bad-entry', 'error', 'A secret')")
    return db


def canned(path):
    examples = parameter_examples(sqlite3.connect(path))
    typed = "&".join(f"{name}={value}" for name, value in examples.items())
    return [f"/api/{recipe.slug}.csv?{typed}" for recipe in recipes()]


def empty(path, table):
    if "USING fts5" in schema.definitions()[table]:
        rows(path, f"INSERT INTO {table} ({table}) VALUES ('delete-all')")
    else:
        rows(path, f"DELETE FROM {'refs' if table == 'api' else table}")


def test_every_route_is_tried_here():
    """A new route needs a line in `ROUTES`."""
    paths = [route.partition("?")[0] for route in ROUTES]
    for pattern, _ in routes.routes(front_door=None):
        assert any(re.match(pattern, path) for path in paths), pattern


@pytest.mark.parametrize("config", [PRIVATE, {"databases": {"api": PRIVATE}}])
def test_a_private_instance_or_database_is_for_those_who_sign_in(api, config):
    """Datasette itself checks nothing on a plugin's routes."""
    stranger, root = (Visitor(api, actor=actor, config=config) for actor in (None, "root"))
    for route in [*ROUTES, "/api/deprecated"]:
        assert stranger.get(route).status_code == 403, route
        assert root.get(route).status_code in (200, 302, 404), route


@pytest.mark.parametrize("table", TABLES)
def test_a_page_is_refused_or_owes_nothing_to_a_private_table(api, table):
    """Whatever a stranger is sent stays the same when the table is emptied."""

    def answers():
        responses = {path: stranger.get(path) for path in paths}
        return {
            path: (response.status_code, response.headers.get("location"), without_time(response))
            for path, response in responses.items()
        }

    paths = ROUTES + canned(api)
    stranger = Visitor(api, config={"databases": {"api": {"tables": {table: PRIVATE}}}})
    before = answers()
    empty(api, table)
    assert answers() == before
    assert 500 not in {status for status, *_ in before.values()}


def without_time(response):
    return re.sub(r"Queries took [\d.]+", "", response.text)


def test_a_private_table_closes_only_what_reads_it(api):
    """The JSON of a search has base classes; the overview has none."""
    config = {"databases": {"api": {"tables": {"bases": PRIVATE}}}}
    stranger, root = (Visitor(api, actor=actor, config=config) for actor in (None, "root"))
    assert stranger.get("/-/doxydb/api/search.json?q=urn").status_code == 403
    assert root.get("/-/doxydb/api/search.json?q=urn").json()[0]["bases"] == ["kettle::Heater"]
    assert "A secret" in stranger.text("/-/doxydb/api/site/Kettle@2.0")
    assert stranger.get("/api/subclasses").status_code == 403
    assert "kettle::Urn" in root.text("/api/subclasses?base=Heater")
    for visitor in (root, stranger):
        assert "A name across sites" in visitor.text("/api")


def test_canned_queries_run_where_visitors_may_write_no_sql(api):
    """That is how a table is kept private."""
    stranger = Visitor(api, config={"allow_sql": False})
    assert stranger.get("/api?sql=select+1", follow=True).status_code == 403
    assert "kettle::Urn" in stranger.text("/api/deprecated")
