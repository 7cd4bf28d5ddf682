"""A database that release 0.2.0 wrote opens, whole, and takes more sites."""

import shutil

import pytest

import doxydb
from tests.support.needs import ROOT
from tests.support.rows import rows

FORMAT_2 = ROOT / "tests/recorded/format-2.db"
_TABLES = ("scopes", "symbols", "refs", "docs", "params", "links", "includes", "bases")


@pytest.mark.parametrize("is_written_to", [False, True])
def test_it_answers_as_it_did(db, html, is_written_to):
    """It has both releases of the example, and the specimen that has something of everything."""
    shutil.copy(FORMAT_2, db)
    if is_written_to:
        doxydb.convert(db, html, project="Passing")
        doxydb.remove(db, "Passing")
    assert {site.name for site in doxydb.sites(db)} == {"Kettle@1.0", "Kettle@2.0", "Pond@2.5"}
    assert doxydb.search(db, "flood", text=True)[0].qualified_name == "weir::Gate::measure"
    assert {hit.name for hit in doxydb.search(db, takes="Gate")} == {"drain", "open"}
    (entry,) = doxydb.show(db, "weir::Sluice::measure")
    assert entry.declarations[0].returns == "The flow, or -1 if it is dry."
    assert doxydb.diff(db, db, old_site="Kettle@1.0", new_site="Kettle@2.0").fails("breaking")
    for table in _TABLES:
        then = rows(FORMAT_2, f"SELECT * FROM {table}")
        assert then
        assert [row[: len(then[0])] for row in rows(db, f"SELECT * FROM {table}")] == then
