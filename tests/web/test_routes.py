"""The plugin's routes, in a real Datasette."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from html import unescape

import httpx
import pytest

import doxydb
from tests.support import shards
from tests.support.commands import run, served
from tests.support.interface import FORMAT_1
from tests.support.library import Library
from tests.support.rows import column, rows
from tests.support.visitor import Visitor

P = "/-/doxydb/kettle"


def test_search_json_is_what_the_command_prints(visitor, kettle):
    """A script can use either."""
    printed = run("search", kettle, "boil", "--kind", "function", "--json").stdout
    assert visitor.get(f"{P}/search.json?q=boil&kind=function").json() == json.loads(printed)


def test_an_address_with_a_stale_site_keeps_its_query(visitor):
    """It is answered from the releases of the same project, or else from all sites."""
    text = visitor.text(f"{P}/search?q=pour&site=Kettle@0.9")
    assert "There is no site Kettle@0.9, so this search covers Kettle." in text
    assert "kettle::Urn::pour" in text
    assert "covers all sites" in visitor.text(f"{P}/search?q=pour&site=Teapot")
    led_to = visitor.get(f"{P}/go/kettle::Urn?site=Teapot").headers["location"]
    assert "kettle::Urn" in visitor.text(led_to)


def test_a_result_is_deprecated_only_if_all_its_overloads_are(db, kettle):
    visitor = Visitor(shutil.copy(kettle, db))
    for deprecated, is_marked in (
        ("signature = '()'", False),
        ("signature != '()'", False),
        (1, True),
    ):
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(f"UPDATE refs SET deprecated = {deprecated}")
        assert ("deprecated" in visitor.text("/-/doxydb/api/search?q=Kettle::fill")) == is_marked


def test_the_search_page_highlights_the_match(visitor):
    """A word inside a name, and initials."""
    assert "boiling<mark>Point</mark>At" in visitor.get(f"{P}/search?q=point&text=0").text
    assert "<mark>k</mark>eep<mark>W</mark>arm" in visitor.get(f"{P}/search?q=kw").text


@pytest.mark.parametrize(
    ("path", "phrases"),
    [
        ("search", ["Kettle@2.0", "Ways to search"]),
        ("search?q=tap&text=1", ["kettle::Urn::pour", "Draws one cup"]),
        ("search?q=zzzzzz", ["Nothing matches zzzzzz"]),
        ("symbol/kettle::Kettle::fill", ["bool fill(double litres)", "in Kettle@2.0 Kettle@1.0"]),
        ("scope/kettle::Kettle", ["Bases kettle::Heater", "Subclasses kettle::Timed", "keepWarm"]),
        ("scope/kettle.h", ["KETTLE_MAX_FILL"]),
        ("site/Kettle@1.0", ["22 symbols", "function 10", "nothing was skipped"]),
        ("diff?old=Kettle@1.0&new=Kettle@2.0", ["1 removed", "whistle", "with 2 members"]),
    ],
)
def test_what_a_page_says(visitor, path, phrases):
    """Each sort of page, for the example library."""
    text = visitor.text(f"{P}/{path}")
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_file_of_format_1_is_served_as_it_is(db):
    """Its pages work, say what is not known, and leave the file untouched."""
    visitor = Visitor(shutil.copy(FORMAT_1, db))
    for query in ("q=urn", "q=drawing+a+cup", "q=pour&returns=void"):
        assert "kettle::Urn" in visitor.text(f"/-/doxydb/api/search?{query}")
    assert "stored without its prose" in visitor.text("/-/doxydb/api/site/Kettle@2.0")
    assert "initials, for" in visitor.text("/-/doxydb/api/search")
    assert db.read_bytes() == FORMAT_1.read_bytes()


@pytest.mark.parametrize(
    ("path", "status", "phrase"),
    [
        ("go/kettle::Urn::puor", 404, "kettle::Urn::pour"),
        ("symbol/Teapot::pour", 404, "kettle::Urn::pour"),
        ("site/Teapot", 404, "there is no site Teapot"),
        ("search?q=a&kind=teapot", 400, "there is no kind teapot"),
        ("search.json?q=a&site=Teapot", 404, "there is no site Teapot"),
        ("ref/1?to=elsewhere.html", 404, "That row is gone"),
        ("docs/Kettle@2.0/index.html", 404, "no such file"),
    ],
)
def test_a_bad_request_is_explained(visitor, path, status, phrase):
    """With a fitting status, and no traceback."""
    response = visitor.get(f"{P}/{path}")
    assert response.status_code == status
    assert phrase in response.text


def test_a_large_scope_is_paged(db, tmp_path):
    """The last page has what is left."""
    members = [shards.member(f"Big::f{n:03}") for n in range(450)]
    doxydb.convert(db, shards.site(tmp_path, functions=members))
    text = Visitor(db).text("/-/doxydb/api/scope/Big?page=3")
    assert re.findall(r"f\d{3}", text)[3:] == [f"f{n}" for n in range(400, 450)]
    assert "Page 3 of 3" in text


def test_markup_and_scripts_stay_text(hostile):
    """On our pages and on Datasette's own."""
    visitor = Visitor(hostile)
    pages = [visitor.get("/-/doxydb/hostile/search?q=evil&limit=9").text]
    links = set(map(unescape, re.findall(r'href="(/[^"]*)"', pages[0])))
    links |= {"/hostile/api", "/hostile/symbols", "/hostile/refs", "/-/doxydb/hostile/site/evil@2"}
    links |= {"/-/doxydb/hostile/go/<img src=x>", "/-/doxydb/hostile/search?q=<img src=x>"}
    pages += (visitor.get(link).text for link in links if "json" not in link)
    assert sum("&lt;img src=x" in page for page in pages) > 8
    assert [page for page in pages if "<img src=x" in page or 'href="javascript' in page] == []
    location = visitor.get("/-/doxydb/hostile/go/evil_link").headers["location"]
    assert location.startswith("/-/doxydb/hostile/symbol/")


def test_markup_in_a_passage_or_a_type_stays_text(db):
    """Only the marks around matched words are markup."""
    library = Library()
    library.add("pour", type="Cup<img src=x>", brief="Fills <img src=x> with a fresh brew.")
    page = Visitor(library.store(db)).get("/-/doxydb/api/search?q=fresh+brew&returns=Cup").text
    assert "Fills &lt;img src=x&gt; with a <mark>fresh</mark>" in page
    assert "<img src=x" not in page


def test_an_edited_base_url_cannot_become_a_script_or_a_header(db, kettle):
    """Anyone who can write to the file can set it."""

    def target(base_url):
        rows(db, "UPDATE sites SET base_url = ?", [base_url])
        return Visitor(db).get("/-/doxydb/api/go/kettle").headers["location"]

    shutil.copy(kettle, db)
    assert target("javascript:alert(1)//").startswith("/-/doxydb/api/symbol/")
    assert target("https://a/\r\nX: y").startswith("https://a/%0D%0AX:%20y/")


def test_only_the_command_line_publishes_a_folder(db, html, tmp_path):
    """And then no hidden file, and nothing outside the folder."""
    doxydb.convert(db, html, base_url=html.as_uri())
    (html / ".env").write_text("token")
    (tmp_path / "secret.txt").write_text("token")
    docs = "/-/doxydb/api/docs/Kettle@2.0"
    assert Visitor(db).get(f"{docs}/index.html").status_code == 404
    with served(db, "--docs", f"Kettle={html}") as address:
        assert "boiling water" in httpx.get(f"{address}{docs}/").text
        for file in (".env", "%2e%2e/secret.txt", "..%2Fsecret.txt", tmp_path / "secret.txt"):
            assert httpx.get(f"{address}{docs}/{file}").status_code == 404
    assert column(db, "SELECT base_url FROM sites") == [f"{html.as_uri()}/"]


def test_another_projects_symbol_is_not_looked_for_in_the_served_docs(specimen):
    """Its link has no place, and only looks like a file of the site."""
    db, html = specimen.db("tagnowhere", pages=False), specimen.html("tagnowhere")
    with served(db, "--docs", f"Pond={html}") as address:
        own, other = (
            httpx.get(f"{address}/-/doxydb/index/go/{name}").headers["location"]
            for name in ("Canoe", "river::Boat")
        )
    assert own == "/-/doxydb/index/docs/Pond@2.5/classCanoe.html"
    assert other.startswith("/-/doxydb/index/symbol/river::Boat")


def test_no_limit_gets_more_results_than_the_cap(db):
    library = Library()
    for number in range(1100):
        library.add(f"brew{number}")
    results = Visitor(library.store(db)).get("/-/doxydb/api/search.json?q=brew&limit=5000").json()
    assert len(results) == 1000
