"""The views `parameters`, `prose` and `lifetimes`."""

import shutil

import pytest

import doxydb
from doxydb.core import prose
from tests.store.test_database import check_integrity
from tests.support.library import Library
from tests.support.rows import column, rows

LIFE = "SELECT qualified_name, added_in, deprecated_in, removed_in FROM lifetimes"
CHANGED = f"{LIFE} WHERE coalesce(added_in, removed_in) NOT NULL"


def store(db, release, *names, listed=None, deprecated=()):
    """`listed` are the names that only a listing shows; None for a site with no listings."""
    library = Library()
    for name in (*names, *(listed or ())):
        library.add(name, from_listing=name not in names, deprecated=name in deprecated)
    library.store(db, release=release)
    rows(db, "UPDATE sites SET has_listings = ? WHERE release = ?", [listed is not None, release])


def recipe(db, slug, **param):
    return [row["qualified_name"] for row in doxydb.sql(db, slug, param=param).as_json()]


@pytest.mark.parametrize(
    ("view", "columns"),
    [
        ("prose", "rowid site qualified_name kind url text"),
        ("lifetimes", "project qualified_name kind added_in deprecated_in removed_in"),
    ],
)
def test_the_columns(kettle, view, columns):
    assert column(kettle, "SELECT name FROM pragma_table_info(?)", [view]) == columns.split()


def test_parameters_are_params_with_their_symbol(kettle):
    sql = "SELECT site, qualified_name, signature, params.* FROM params JOIN api USING (ref_id)"
    assert set(rows(kettle, "SELECT * FROM parameters")) == set(rows(kettle, sql)) != set()


def test_prose_has_every_part_and_its_index_follows_the_sites(db):
    """A ref of which nothing is said has no row."""
    library = Library()
    library.add("bare", takes=["int"])
    library.add("only", params=[("n", "int", None, None, "The cups.")])
    said = {"returns": "Steam.", "since": "1.0", "deprecation": "Use less."}
    params = [("n", "int", None, None, "Cups."), ("m", "int")]
    library.add("all", brief="Boils.", text="Slowly.", params=params, prose=said)
    library.store(db)
    assert dict(rows(db, "SELECT qualified_name, text FROM prose")) == {
        "only": "`n`: The cups.",
        "all": "Boils.\n\nSlowly.\n\n`n`: Cups.\n\n**Returns**\n\nSteam.\n\n**Since**\n\n1.0"
        "\n\n**Deprecated**\n\nUse less.",
    }
    library.store(db, release="2")
    doxydb.remove(db, "Lib@1")
    check_integrity(db)
    found = "SELECT site FROM prose WHERE rowid IN (SELECT rowid FROM prose_fts('cup'))"
    assert column(db, found) == ["Lib@2", "Lib@2"]


@pytest.mark.parametrize("brief", [r"A *p or *q, a[i](x), <b>, `c`, \n, __init__.", r"$a_1*\pi$"])
def test_a_brief_reads_the_same_as_markdown(db, brief):
    library = Library()
    library.add("f", brief=brief)
    (text,) = column(library.store(db), "SELECT text FROM prose")
    assert prose.plain(text) == brief


def test_lifetimes_follow_the_order_of_releases_and_keep_projects_apart(db):
    store(db, "1.10", "stays", "late", "back", deprecated=["stays"])
    store(db, "1.2", "stays", "goes", "back")
    store(db, "1.9", "stays", "goes", "brief", deprecated=["goes", "stays"])
    other = Library()
    other.add("goes")
    other.store(db, project="Other", release="1.10")
    assert set(rows(db, f"{LIFE} WHERE project = 'Lib'")) == {
        ("stays", None, "1.9", None),
        ("goes", None, "1.9", "1.10"),
        ("brief", "1.9", None, "1.10"),
        ("late", "1.10", None, None),
        ("back", None, None, None),
    }
    assert recipe(db, "new_in_this_release", site="Lib@1.10") == ["back", "late"]
    assert recipe(db, "removed_with_no_deprecation") == ["brief"]


@pytest.mark.parametrize("listed_in", ["1", "2", "12"])
def test_what_only_a_listing_shows_comes_and_goes_only_between_listings(db, listed_in):
    store(db, "1", "gone", listed=["old"] if "1" in listed_in else None)
    store(db, "2", "come", listed=["new"] if "2" in listed_in else None)
    added, removed = ["come", "new"], ["gone", "old"]
    if listed_in != "12":
        added, removed = added[:1], removed[:1]
    expected = {(n, "2", None, None) for n in added} | {(n, None, None, "2") for n in removed}
    assert set(rows(db, CHANGED)) == expected
    assert recipe(db, "added_and_removed", old="1", new="2") == removed + added
    assert recipe(db, "new_in_this_release") == added
    assert recipe(db, "removed_with_no_deprecation") == removed


@pytest.mark.parametrize("whole", ["1", "2"])
@pytest.mark.parametrize("loss", ["class", "pages"])
def test_what_was_not_read_is_neither_added_nor_removed(db, specimen, tmp_path, whole, loss):
    """Both releases are the same docs."""
    html = shutil.copytree(specimen.html("weir"), tmp_path / "html")
    doxydb.convert(db, html, release=whole)
    (html / "classweir_1_1Gate.html").unlink()
    doxydb.convert(db, html, release="12".replace(whole, ""), pages=loss != "pages")
    assert len(set(column(db, "SELECT count(*) FROM symbols GROUP BY site_id"))) == 2
    assert rows(db, CHANGED) == []


@pytest.mark.parametrize(("lost", "is_known"), [("annotated.html", False), ("guide.html", True)])
def test_a_lost_list_may_have_led_to_anything(db, lost, is_known):
    store(db, "1", "stays", "goes")
    store(db, "2", "stays")
    rows(db, "INSERT INTO problems VALUES (1, 2, ?, NULL, 'missing-page', 'error', '')", [lost])
    assert rows(db, CHANGED) == [("goes", None, None, "2")] * is_known


def test_a_name_that_is_only_hidden_is_not_removed(db, builds):
    """One that becomes private is."""
    old = "/** Q. */ void quiet(); /** P. */ struct Pot { /** L. */ void lid(); };"
    new = "/** \\cond */\nvoid quiet();\n/** \\endcond */\n"
    new += "/** P. */ struct Pot { private: void lid(); };"
    for release, code in ("1", old), ("2", new):
        sources = {"a.h": f"/** \\file */\n{code}\nvoid uncommented();\n"}
        html = builds.html(sources, "VERBATIM_HEADERS=YES", program="doxygen")
        doxydb.convert(db, html, release=release)
    assert rows(db, CHANGED) == [("Pot::lid", None, None, "2")]


def test_lifetimes_agree_with_diff(kettle):
    changes = doxydb.diff(kettle, kettle, old_site="Kettle@1.0", new_site="Kettle@2.0")
    for name, listed in ("added_in", changes.added), ("removed_in", changes.removed):
        found = column(kettle, f"SELECT qualified_name FROM lifetimes WHERE {name} = '2.0'")
        assert set(found) >= {change.qualified_name for change in listed} != set()
    assert rows(kettle, f"{LIFE} WHERE deprecated_in") == [("kettle::Urn", None, "2.0", None)]
