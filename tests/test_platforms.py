"""Odd paths, old libraries and other people's file systems."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import httpx
import pytest
from datasette.utils import tilde_encode

import doxydb
from doxydb.store import database, schema
from tests.support.commands import refusal, served
from tests.support.needs import ROOT

ODD_NAMES = ["c#", "what?", "100%", "a%20b", "Café 2.0"]


def test_serve_opens_a_database_at_any_path(kettle, html, tmp_path):
    """The characters that mean something in a URI may be in a folder's name, or the file's."""
    folder = tmp_path / " ".join(ODD_NAMES)
    docs = shutil.copytree(html, folder / "html")
    files = [shutil.copy(kettle, folder / f"{name}.db") for name in ODD_NAMES]
    with served(*files, docs) as address, httpx.Client(base_url=address) as client:
        for name in map(tilde_encode, [*ODD_NAMES, "kettle"]):
            assert client.get(f"/-/doxydb/{name}/search.json?q=Urn").json()[0]["name"] == "Urn"
            assert "Kettle@2.0" in client.get(f"/{name}/sites").text
    assert sorted(tmp_path.iterdir()) == sorted([folder, html])


def test_sqlite_accepts_the_uri_of_a_unc_path(kettle):
    """Here `//tmp/x` is the file `/tmp/x`, so the first folder can stand for a server."""
    unc = PureWindowsPath(f"/{kettle}")
    assert unc.drive.startswith("\\\\")
    with closing(sqlite3.connect(f"file:{database.uri_path(unc)}?mode=ro", uri=True)) as opened:
        assert opened.execute("SELECT count(*) FROM sites").fetchone() == (2,)


def test_the_uri_of_a_path_on_a_drive():
    """It has the form that SQLite documents for Windows."""
    assert database.uri_path(PureWindowsPath(r"C:\C# docs\a.db")) == "///C:/C%23%20docs/a.db"


def test_the_package_needs_no_symbolic_link():
    """On Windows, git checks one out as a text file that holds the name of its target."""
    assert [path for path in (ROOT / "convert").rglob("*") if path.is_symlink()] == []


@pytest.mark.parametrize("command", ["convert", "diff"])
@pytest.mark.parametrize(
    ("version", "lacking"), [((3, 31, 1), "trigram"), (sqlite3.sqlite_version_info, "fts5")]
)
def test_an_unfit_sqlite_is_named(db, html, monkeypatch, command, version, lacking):
    """With a part renamed in the schema, SQLite fails as one without that part does."""
    statements = [sql.replace(lacking, f"{lacking}x") for sql in schema.statements()]
    monkeypatch.setattr(schema, "statements", lambda: statements)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    line = refusal(command, db if command == "convert" else html, html)
    assert "SQLite is 3.34 or later and has FTS5" in line
    with pytest.raises(doxydb.DoxydbError, match="does not exist"):
        doxydb.sites(db)
