"""The plugin's routes, and Datasette's own pages, in a real Datasette."""

import json
import re
import shutil
from html import unescape

import httpx
import pytest

import doxydb
from tests.support import shards
from tests.support.commands import run, served
from tests.support.rows import column, rows
from tests.support.visitor import Visitor

P = "/-/doxydb/kettle"
ROUTES = [
    f"{P}/",
    f"{P}/search?q=urn",
    f"{P}/search?q=urn&fragment=1",
    f"{P}/search.json?q=urn",
    f"{P}/go/kettle::Urn",
    f"{P}/symbol/kettle::Urn::pour",
    f"{P}/scope/kettle::Heater",
    f"{P}/site/Kettle@2.0",
    f"{P}/diff?old=Kettle@1.0&new=Kettle@2.0",
    f"{P}/ref/1?to=index.html",
    f"{P}/docs/Kettle@2.0/index.html",
]


def test_search_json_is_what_the_command_prints(visitor, kettle):
    printed = run("search", kettle, "boil", "--kind", "function", "--json").stdout
    assert visitor.get(f"{P}/search.json?q=boil&kind=function").json() == json.loads(printed)


def test_the_search_page_highlights_the_match(visitor):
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
    text = visitor.text(f"{P}/{path}")
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("kettle::Urn", r"https://example.org/2.0/classkettle_1_1Urn.html"),
        ("kettle.Urn?site=Kettle@1.0", r"https://example.org/1.0/classkettle_1_1Urn.html"),
        ("kettle::Kettle::whistle", r"https://example.org/1.0/classkettle_1_1Kettle.html#a\w+"),
        ("kettle::Kettle::fill", r"https://example.org/2.0/classkettle_1_1Kettle.html#a\w+"),
    ],
)
def test_a_lasting_link_goes_to_the_newest_release_with_the_name(visitor, name, target):
    response = visitor.get(f"{P}/go/{name}")
    assert response.status_code == 302
    assert re.fullmatch(target, response.headers["location"])


def test_the_newest_release_is_by_version_and_not_by_arrival(db, html):
    for release in ("1.9", "1.10", "1.10rc1"):
        doxydb.convert(db, html, release=release, base_url=f"https://example.org/{release}")
    assert "/1.10/" in Visitor(db).get("/-/doxydb/api/go/kettle").headers["location"]


def test_an_ambiguous_or_unreachable_name_goes_to_our_page(db, specimen):
    def target(name):
        return Visitor(db).get(f"/-/doxydb/api/go/{name}").headers["location"]

    doxydb.convert(db, specimen.html("c"))
    assert target("bucket::size").startswith("/-/doxydb/api/symbol/bucket::size")
    rows(db, "UPDATE sites SET base_url = 'https://example.org/'")
    assert target("bucket") == "/-/doxydb/api/symbol/bucket"  # a struct and a typedef
    assert target("bucket?kind=struct") == "https://example.org/structbucket.html"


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
    response = visitor.get(f"{P}/{path}")
    assert response.status_code == status
    assert phrase in response.text


def test_a_large_scope_is_paged(db, tmp_path):
    members = [shards.member(f"Big::f{n:03}") for n in range(450)]
    doxydb.convert(db, shards.site(tmp_path, functions=members))
    text = Visitor(db).text("/-/doxydb/api/scope/Big?page=3")
    assert re.findall(r"f\d{3}", text)[3:] == [f"f{n}" for n in range(400, 450)]
    assert "Page 3 of 3" in text


@pytest.mark.parametrize("base_url", ["/", "/api/"])
def test_every_link_on_our_pages_works(kettle, base_url):
    visitor = Visitor(kettle, settings={"base_url": base_url})
    links = set()
    for route in ROUTES[:3] + ROUTES[5:9]:
        page = visitor.get(base_url + route[1:]).text
        links.update(map(unescape, re.findall(r'(?:href|src|action)="(/[^"]*)"', page)))
    assert len(links) > 30
    for link in links:
        assert link.startswith(base_url)
        assert visitor.get(link).status_code in (200, 302), link


PRIVATE = {"allow": {"id": "root"}}


@pytest.mark.parametrize(
    "metadata",
    [
        PRIVATE,
        {"databases": {"kettle": PRIVATE}},
        {"databases": {"kettle": {"tables": {"symbols": PRIVATE}}}},
        {"databases": {"kettle": {"tables": {"refs": PRIVATE}}}},
    ],
    ids=["instance", "database", "symbols", "refs"],
)
def test_a_private_datasette_keeps_every_route_private(kettle, visitor, metadata):
    stranger, root = (Visitor(kettle, actor=actor, config=metadata) for actor in (None, "root"))
    for route in ROUTES:
        assert stranger.get(route).status_code == 403, route
        assert root.get(route).status_code == visitor.get(route).status_code, route
    assert stranger.get("/kettle/deprecated").status_code in (403, 404)


def test_markup_and_scripts_stay_text(hostile):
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


def test_an_edited_base_url_cannot_become_a_script_or_a_header(db, kettle):
    def target(base_url):
        rows(db, "UPDATE sites SET base_url = ?", [base_url])
        return Visitor(db).get("/-/doxydb/api/go/kettle").headers["location"]

    shutil.copy(kettle, db)
    assert target("javascript:alert(1)//").startswith("/-/doxydb/api/symbol/")
    assert target("https://a/\r\nX: y").startswith("https://a/%0D%0AX:%20y/")


def test_only_the_command_line_publishes_a_folder(db, html, tmp_path):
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
