"""`--replace` keeps what is the user's."""

import shutil

import pytest

import doxydb
from tests.support.commands import refusal
from tests.support.interface import FORMAT_1
from tests.support.needs import ROOT
from tests.support.rows import column, rows

TABLES = ["sites", "scopes", "symbols", "refs", "docs", "params", "links", "includes", "bases"]
EARLIER = ROOT / "examples/kettle/1.0/html"


def test_the_base_url_stays_unless_another_is_given(db, html):
    for given in ("https://example.org/1/", "https://example.org/2/", None):
        site = doxydb.convert(db, html, base_url=given, replace=True).site
    assert site.base_url == "https://example.org/2/"


@pytest.mark.parametrize("table", TABLES)
def test_every_value_in_a_column_of_the_users_stays_with_its_row(specimen, db, table):
    """Overloads that share a link, and scopes that share a name, are told apart."""
    doxydb.convert(db, specimen.html("weir"))
    rows(db, f"ALTER TABLE {table} ADD COLUMN \"my note\" NOT NULL DEFAULT 'none'")
    rows(db, f'UPDATE {table} SET "my note" = randomblob(8)')
    before = rows(db, f"SELECT * FROM {table}")
    doxydb.convert(db, specimen.html("weir"), replace=True)
    assert rows(db, f"SELECT * FROM {table}") == before != []


def test_a_value_follows_its_symbol_through_a_migration_and_new_ids(db, html):
    shutil.copy(FORMAT_1, db)
    rows(db, "ALTER TABLE symbols ADD COLUMN note")
    rows(db, "UPDATE symbols SET note = site_id WHERE name = 'boil'")
    doxydb.convert(db, html, release="1.0", replace=True)
    assert rows(db, "SELECT name, note FROM symbols WHERE note ORDER BY note") == [
        ("boil", 1),
        ("boil", 2),
    ]


def test_a_value_whose_row_would_go_stops_the_write(db, html):
    """A default is nobody's work, and stops nothing."""
    doxydb.convert(db, EARLIER, release="main")
    rows(db, "ALTER TABLE symbols ADD COLUMN note DEFAULT 'none'")
    rows(db, "UPDATE symbols SET note = 'too loud' WHERE name = 'whistle'")
    before, arguments = db.read_bytes(), ("convert", db, html, "--release", "main", "--replace")
    assert "symbols.note has a value for kettle::Kettle::whistle" in refusal(*arguments)
    assert db.read_bytes() == before
    rows(db, "UPDATE symbols SET note = 'none'")
    doxydb.convert(db, html, release="main", replace=True)
    assert column(db, "SELECT name FROM symbols WHERE name = 'whistle'") == []
