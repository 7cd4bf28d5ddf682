"""What Datasette's own pages gain."""

import shutil
from urllib.parse import urlencode

import pytest

from doxydb.query.recipes import recipes
from tests.support.library import Library
from tests.support.needs import ROOT
from tests.support.rows import column, rows
from tests.support.visitor import Visitor


def query(sql):
    return f"/kettle?{urlencode({'sql': sql})}"


def test_tables_have_notes_labels_and_facets(visitor):
    """With no metadata file."""
    symbols = visitor.get("/kettle/symbols.json?_search=ingPoi&_labels=on&_shape=objects").json()
    assert symbols["rows"][0]["scope_id"]["label"] == "kettle"
    assert "The argument list and what follows it" in visitor.text("/kettle/api")
    assert visitor.links("/kettle/symbols", "kind=class")
    assert visitor.links("/kettle/api", "kind=class")


def test_a_row_links_to_its_docs(visitor):
    """Both the path and the short link beside the name do."""
    (link,) = visitor.links("/kettle/api?name=Brew&release=2.0", "/ref/")
    assert visitor.get(link).headers["location"].startswith("https://example.org/2.0/namespace")


@pytest.mark.parametrize("table", ["symbols", "scopes"])
@pytest.mark.parametrize("release", ["1.0", "2.0"])
def test_a_name_on_a_row_page_leads_to_the_rows_own_release(visitor, kettle, table, release):
    """The row has only a site's id."""
    site = "(SELECT id FROM sites WHERE release = ?)"
    sql = f"SELECT id FROM {table} WHERE name = 'Urn' AND site_id = {site}"
    (row_id,) = column(kettle, sql, [release])
    (link,) = visitor.links(f"/kettle/{table}/{row_id}", "kettle::Urn")
    assert f"site=Kettle@{release}" in visitor.get(link).headers["location"]


@pytest.mark.parametrize("clue", ["site", "release", "symbol_id", "ref_id"])
def test_a_name_in_a_query_leads_to_the_release_that_its_row_tells(visitor, clue):
    """Any one of these columns is enough."""
    sql = f"SELECT qualified_name, {clue} FROM api WHERE name = 'Urn' AND release = '1.0'"
    (link,) = visitor.links(query(sql), "/kettle::Urn")
    assert "<title>kettle::Urn - Kettle@1.0" in visitor.get(link, follow=True).text


def test_a_name_whose_row_tells_no_release_asks_for_one(visitor):
    """It never guesses the newest."""
    sql = "SELECT qualified_name FROM api WHERE name = 'Urn' AND release = '1.0'"
    (link,) = visitor.links(query(sql), "/kettle::Urn")
    assert "These have the name: Kettle@2.0Kettle@1.0" in visitor.text(link)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("api?_search=at", "under three characters"),
        ("symbols?_search=kettle::Urn", "without its scope"),
        ("refs?_search=boi", "whole words in briefs"),
        ("prose?_search=boi", "matches whole words"),
    ],
)
def test_a_search_box_says_what_it_cannot_find(visitor, path, reason):
    """It also hands the query on to the search page."""
    assert reason in visitor.text(f"/kettle/{path}")
    assert visitor.links(f"/kettle/{path}", f"/search?q={path.partition('=')[2]}")


@pytest.mark.parametrize(
    "path",
    [
        *(f"{table}?_search=%22" for table in ("api", "symbols", "refs", "prose")),
        "api?_search=+",
        "symbols?_search=std::vector&_searchmode=raw",
        "search_descriptions?words=(a.b+OR+<i>)",
    ],
)
def test_a_malformed_search_gets_a_hint(visitor, path):
    response = visitor.get(f"/kettle/{path}")
    assert "cannot be read" in response.text
    assert ("syntax error" in response.text, "<i>" in response.text) == (False, False)
    assert visitor.links(f"/kettle/{path}", "/-/doxydb/kettle/search?q=")


def test_a_malformed_search_gets_plain_text_in_json(visitor):
    assert visitor.get("/kettle/api.json?_search=%22").json()["error"].endswith("double quotes.")


@pytest.fixture(scope="module")
def marked_up(tmp_path_factory):
    library = Library()
    library.add("Pot", "class")
    text = (
        "A **hot** [Pot](p0.html), [more](more.html), [out](https://example.com/x), $x^2$,"
        " [bad](javascript:alert) <script>x</script> ![pic](https://example.com/pic.png)"
    )
    library.add("pour", text=text, links=[("Pot", "text")], params=[("n", "int", None, None, text)])
    db = library.store(tmp_path_factory.mktemp("marked_up") / "api.db")
    rows(db, "UPDATE sites SET base_url = 'https://example.org/'")
    return Visitor(db)


@pytest.mark.parametrize(
    "path",
    [
        *("/docs", "/docs/2", "/params", "/parameters", "/prose?_search=hot"),
        *("/parameters_of_a_function?name=pour", "?sql=select+ref_id,text+from+docs"),
    ],
)
def test_markdown_is_rendered_with_links_that_work(marked_up, path):
    """Markup stays text, and nothing is loaded from another host."""
    html = marked_up.get(f"/api{path}", follow=True).text.partition("<tbody>")[2]
    cell = html.partition('class="dx-cell"')[2].partition("</td>")[0]
    assert all(part in cell for part in ("<strong>hot", "<math", 'href="https://example.com/x"'))
    assert not any(part in cell for part in ("<script", "javascript:", "<img"))
    pot, more = marked_up.links(f"/api{path}", "/link/")
    assert "<title>Pot" in marked_up.get(pot, follow=True).text
    assert marked_up.get(more).headers["location"] == "https://example.org/more.html"


@pytest.mark.parametrize("link", ["2?to=https://example.com/", "99?to=p0.html"])
def test_a_link_of_the_prose_leads_only_into_its_site(marked_up, link):
    assert marked_up.get(f"/-/doxydb/api/link/{link}").status_code == 404


def test_a_listing_is_folded_and_is_never_taken_for_markdown(visitor):
    assert '<details class="dx-cell"><summary>' in visitor.get("/kettle/listings").text
    assert "dx-cell" not in visitor.get(query("SELECT text FROM listings"), follow=True).text


def test_tables_that_are_not_for_outside_use_are_hidden(visitor):
    shown = " ".join(visitor.links("/kettle"))
    assert all(f"/kettle/{name}" in shown for name in ("listings", "prose", "lifetimes"))
    assert not any(f"/kettle/{n}" in shown for n in ("listing_declarations", "search_names"))


def test_advice_stays_on_the_page_that_it_is_about(visitor):
    """Datasette would carry a message that it had not shown on to the next page."""
    assert "ds_messages=ey" not in str(visitor.get("/kettle/api?_search=at").headers)
    assert "This box" not in visitor.text("/kettle/api")


@pytest.mark.parametrize("file", ["current", "format-1", "format-2"])
def test_every_canned_query_opens_and_has_an_example_that_finds_rows(db, kettle, file):
    """The examples come from the database itself."""
    shutil.copy(kettle if file == "current" else ROOT / f"tests/recorded/{file}.db", db)
    visitor = Visitor(db)
    for recipe in recipes():
        text = visitor.text(f"/api/{recipe.slug}")
        assert recipe.title in text
        assert ("This file has no prose" in text) == (file == "format-1" and "Needs prose" in text)
        assert visitor.get(f"/api/{recipe.slug}.json").json()["ok"]
        if set(recipe.parameters) - {"site"} and "This file has no prose" not in text:
            example = visitor.links(f"/api/{recipe.slug}", f"/api/{recipe.slug}?")[0]
            assert visitor.get(example.replace("?", ".json?")).json()["rows"], example


def test_the_users_own_metadata_and_queries_win(kettle):
    """Ours fill in only what is left."""
    notes = {"tables": {"api": {"description": "Ours, all ours."}}}
    queries = {"queries": {"deprecated": {"sql": "SELECT 'nothing is' AS answer"}}}
    text = Visitor(kettle, metadata={"databases": {"kettle": notes}}).text("/kettle/api")
    assert "Ours, all ours." in text
    assert "The argument list and what follows it" in text
    visitor = Visitor(kettle, config={"databases": {"kettle": queries}})
    assert visitor.get("/kettle/deprecated.json?_shape=array").json() == [{"answer": "nothing is"}]


@pytest.mark.parametrize("path", ["/kettle/api/", "/docs/kettle/api/"])
def test_a_redirect_stays_under_the_base_url(kettle, path):
    """Whether or not a proxy has taken the prefix off."""
    visitor = Visitor(kettle, settings={"base_url": "/docs/"})
    assert visitor.get(f"{path}?name=Urn").headers["location"] == "/docs/kettle/api?name=Urn"


def test_other_databases_are_left_alone(db, kettle):
    """A table named as ours does not make a database ours."""
    rows(db, "CREATE TABLE symbols AS SELECT 'x' AS qualified_name")
    visitor = Visitor(db, kettle)
    assert visitor.get("/-/doxydb/api/search").status_code == 404
    assert "/-/doxydb/api" not in visitor.get("/api/symbols").text
    assert "Largest scopes" not in visitor.text("/api")
