"""The file as other programs see it, and as sites come and go."""

import re
import shutil

import pytest
import sqlite_utils

import doxydb
from tests.support.commands import refusal
from tests.support.needs import ROOT
from tests.support.rows import column, facts, rows


def check_integrity(db):
    for index in ("symbols_fts", "refs_fts", "prose_fts", "search_names_fts"):
        rows(db, f"INSERT INTO {index} ({index}, rank) VALUES ('integrity-check', 1)")
    assert column(db, "PRAGMA integrity_check") == ["ok"]
    assert rows(db, "PRAGMA foreign_key_check") == []
    names = column(db, "SELECT DISTINCT name FROM symbols ORDER BY name")
    assert column(db, "SELECT name FROM search_names ORDER BY name") == names


def test_it_is_one_file_with_no_trace_of_the_machine(db, html):
    doxydb.convert(db, html)
    assert sorted(db.parent.iterdir()) == [db, html]
    assert str(html.parent).encode() not in db.read_bytes()
    pragmas = ("application_id", "user_version", "journal_mode")
    assert [column(db, f"PRAGMA {name}")[0] for name in pragmas] == [1685026937, 3, "delete"]


@pytest.mark.parametrize(
    "table",
    [
        "sites",
        "scopes",
        "symbols",
        "refs",
        "bases",
        "problems",
        "api",
        "parameters",
        "prose",
        "absences",
        "lifetimes",
    ],
)
def test_every_column_has_a_comment_in_the_file(kettle, table):
    (sql,) = column(kettle, "SELECT sql FROM sqlite_master WHERE name = ?", [table])
    for name in column(kettle, "SELECT name FROM pragma_table_info(?)", [table]):
        assert re.search(rf"(?m)^ +(\S+ AS )?{name}\b.* -- \S", sql), name


def test_plain_sqlite_utils_searches_inside_names(kettle):
    symbols = sqlite_utils.Database(kettle)["symbols"]
    assert {row["name"] for row in symbols.search("ingPoi")} == {"boilingPointAt"}


def test_one_update_moves_every_link(db, specimen):
    doxydb.convert(db, specimen.html("unicode"))
    assert column(db, "SELECT count(*) FROM api WHERE url IS NOT path") == [0]
    rows(db, "UPDATE sites SET base_url = 'https://example.org/v2'")
    assert facts(db, "pond::Étang", "url") == {
        ("https://example.org/v2/structpond_1_1%C3%89ang.html",)
    }


@pytest.mark.parametrize(
    "given", ["https://example.org/a b", "https://me:pw@example.org/a%20b/index.html?x#y"]
)
def test_a_base_url_is_tidied(db, html, given):
    assert doxydb.convert(db, html, base_url=given).site.base_url == "https://example.org/a%20b/"


def test_replacing_and_removing_leave_other_sites_and_the_users_things(db, kettle, html, specimen):
    shutil.copy(kettle, db)
    rows(db, "CREATE TABLE notes AS SELECT 'whistle' AS name")
    rows(db, "CREATE VIEW noted AS SELECT site FROM api JOIN notes USING (name)")
    rows(db, "CREATE INDEX mine ON refs (type)")
    doxydb.convert(db, specimen.html("mill"), project="Kettle", release="2.0", replace=True)
    check_integrity(db)
    assert [symbol.site for symbol in doxydb.show(db, "kettle::Urn")] == ["Kettle@1.0"]
    assert column(db, "SELECT site FROM noted") == ["Kettle@1.0"]

    assert doxydb.remove(db, "Kettle@1.0").release == "1.0"
    check_integrity(db)
    assert doxydb.search(db, "whistle") == []
    assert column(db, "SELECT name FROM sqlite_master WHERE name = 'mine'") == ["mine"]

    doxydb.remove(db, "Kettle")
    check_integrity(db)
    assert doxydb.sites(db) == []
    assert doxydb.convert(db, html).site.name == "Kettle@2.0"


@pytest.mark.parametrize("command", ["convert", "sites", "search", "remove", "serve", "diff"])
def test_a_newer_format_is_refused(db, kettle, html, command):
    shutil.copy(kettle, db)
    rows(db, "PRAGMA user_version = 4")
    before = db.read_bytes()
    rest = [] if command in ("sites", "serve") else [html]
    assert "format 4, newer than" in refusal(command, db, *rest)
    assert db.read_bytes() == before


def test_a_database_of_format_1_opens_whole(db, html):
    shutil.copy(ROOT / "tests/recorded/format-1.db", db)
    assert [(site.name, site.refs) for site in doxydb.sites(db)] == [
        ("Kettle@2.0", 30),
        ("Kettle@1.0", 23),
    ]
    for query in ("Kettle::keepWarm", "warm", "kw", "keepWram"):
        assert doxydb.search(db, query)[0].qualified_name == "kettle::Kettle::keepWarm"
    assert doxydb.search(db, "whistling", text=True)[0].name == "whistle"
    assert doxydb.show(db, "kettle::TimedKettle")[0].bases == ("kettle::Kettle",)
    assert facts(db, "kettle::Urn", "release, deprecated, url") == {
        ("1.0", 0, "https://example.org/1.0/classkettle_1_1Urn.html"),
        ("2.0", 1, "https://example.org/2.0/classkettle_1_1Urn.html"),
    }
    doxydb.convert(db, html, replace=True)
    doxydb.remove(db, "Kettle@1.0")
    check_integrity(db)


def test_a_removed_site_leaves_no_row_behind(db, specimen, tmp_path):
    """Or the next site, which gets the same ids, would inherit it."""
    tables = ("scopes", "symbols", "refs", "bases", "problems")
    tables += ("docs", "params", "links", "includes")

    def filled():
        return tuple(table for table in tables if rows(db, f"SELECT 1 FROM {table}"))

    html = shutil.copytree(specimen.html("weir"), tmp_path / "html")
    (html / "structweir_1_1Sign.html").unlink()
    doxydb.convert(db, html)
    assert filled() == tables
    doxydb.remove(db, "Pond")
    assert filled() == ()
