"""A database that release 0.2.0 or 0.3.0 wrote opens, whole, and takes more sites."""

import shutil

import pytest

import doxydb
from tests.support.interface import FORMAT_2, FORMAT_3
from tests.support.rows import rows

_TABLES = ("scopes", "symbols", "refs", "docs", "params", "links", "includes", "bases")
_OF_FORMAT_3 = ("listings", "listing_declarations", "parameters", "prose", "lifetimes")


@pytest.mark.parametrize("recorded", [FORMAT_2, FORMAT_3], ids=["format 2", "format 3"])
@pytest.mark.parametrize("is_written_to", [False, True])
def test_it_answers_as_it_did(db, html, recorded, is_written_to):
    """It has both releases of the example, and the specimen that has something of everything."""
    shutil.copy(recorded, db)
    if is_written_to:
        doxydb.convert(db, html, project="Passing")
        doxydb.remove(db, "Passing")
    assert {site.name for site in doxydb.sites(db)} == {"Kettle@1.0", "Kettle@2.0", "Pond@2.5"}
    assert doxydb.search(db, "flood", text=True)[0].qualified_name == "weir::Gate::measure"
    assert {hit.name for hit in doxydb.search(db, takes="Gate")} == {"drain", "open"}
    (entry,) = doxydb.show(db, "weir::Sluice::measure")
    assert entry.declarations[0].returns == "The flow, or -1 if it is dry."
    assert doxydb.diff(db, db, old_site="Kettle@1.0", new_site="Kettle@2.0").fails("breaking")
    for table in _TABLES + (_OF_FORMAT_3 if recorded == FORMAT_3 else ()):
        then = rows(recorded, f"SELECT * FROM {table}")
        assert then
        assert [row[: len(then[0])] for row in rows(db, f"SELECT * FROM {table}")] == then


def test_the_schema_changes_only_with_the_number_of_its_format(kettle):
    """Or else a file of the last release would be taken for a current one."""
    sql = "SELECT sql FROM sqlite_master"
    is_same_format = rows(kettle, "PRAGMA user_version") == rows(FORMAT_3, "PRAGMA user_version")
    assert (set(rows(kettle, sql)) == set(rows(FORMAT_3, sql))) == is_same_format


def test_the_words_of_format_3_can_be_taken_out_again(db):
    """The index keeps no copy of them, so they must be made as that release made them."""
    shutil.copy(FORMAT_3, db)
    assert rows(db, "SELECT * FROM search_words_terms")
    for site in doxydb.sites(db):
        doxydb.remove(db, site.name)
    assert rows(db, "SELECT * FROM search_words_terms") == []
