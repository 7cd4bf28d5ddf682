"""A database of an earlier format: reading it as it is, and the first write to it."""

import re
import shutil
from contextlib import closing

import pytest
from sqlite_utils import Database

import doxydb
from doxydb.query.recipes import recipes
from doxydb.store import schema
from tests.store.test_database import check_integrity
from tests.support.commands import killed_in_commit, refusal, run
from tests.support.interface import FORMAT_1, FORMAT_2
from tests.support.rows import column, rows

TABLES = ("sites", "scopes", "symbols", "refs", "bases", "problems", "api")
OF_THE_USER = [
    "CREATE TABLE notes (site_id REFERENCES sites (id), name TEXT, note TEXT)",
    "INSERT INTO notes VALUES (1, 'whistle', 'Too loud')",
    "CREATE VIEW noted AS SELECT site, note FROM api JOIN notes USING (name)",
    "CREATE INDEX mine ON refs (type)",
    "CREATE TRIGGER tidy AFTER DELETE ON sites BEGIN DELETE FROM notes WHERE site_id = old.id; END",
    "CREATE TRIGGER guard INSTEAD OF DELETE ON api BEGIN SELECT 1; END",
    "CREATE TRIGGER loud AFTER UPDATE ON SYMBOLS BEGIN SELECT 1; END",
    "CREATE TRIGGER mixed AFTER UPDATE ON Refs BEGIN SELECT 1; END",
]
DEFINITIONS = "SELECT type, name, tbl_name, sql FROM sqlite_master WHERE name != 'sqlite_stat1'"
each_format = pytest.mark.parametrize(
    "recorded", [FORMAT_1, FORMAT_2], ids=["format 1", "format 2"]
)


@pytest.fixture
def old(db):
    shutil.copy(FORMAT_1, db)
    return db


@pytest.fixture
def used(old):
    for statement in OF_THE_USER:
        rows(old, statement)
    return old


def check_nothing_is_lost(db):
    for table in TABLES:
        names = ", ".join(column(FORMAT_1, "SELECT name FROM pragma_table_info(?)", [table]))
        sql = f"SELECT {names} FROM {table}"
        assert set(rows(FORMAT_1, sql)) <= set(rows(db, sql)), table
    assert rows(db, "SELECT * FROM noted") == [("Kettle@1.0", "Too loud")]
    definitions = column(db, "SELECT sql FROM sqlite_master")
    assert [sql for sql in OF_THE_USER if sql not in definitions] == [OF_THE_USER[1]]
    check_integrity(db)


def test_a_write_keeps_every_row_and_all_that_the_user_made(used, specimen):
    """The old sites say that they have no prose."""
    doxydb.convert(used, specimen.html("c"))
    assert column(used, "PRAGMA user_version") == [3]
    assert column(used, "SELECT has_docs FROM sites WHERE project = 'Kettle'") == [0, 0]
    check_nothing_is_lost(used)


@pytest.mark.parametrize("write", ["convert", "remove"])
@each_format
def test_the_schema_is_that_of_a_new_database(old, recorded, kettle, html, write):
    """Comments, indexes and the format's number included."""
    shutil.copy(recorded, old)
    run(write, old, *([html, "--replace"] if write == "convert" else ["Kettle@1.0"]))
    assert set(rows(old, DEFINITIONS)) == set(rows(kettle, DEFINITIONS))
    assert rows(old, "PRAGMA user_version") == rows(kettle, "PRAGMA user_version")
    check_integrity(old)


def everything(db):
    """The rows of each public table and view, and of each recipe, less the order of columns."""
    public = [
        name
        for name, sql in schema.definitions().items()
        if sql.startswith(("CREATE TABLE", "CREATE VIEW")) and not name.startswith("search_")
    ]
    found = {
        name: sorted(
            doxydb.sql(db, f"SELECT {', '.join(schema.columns(name))} FROM {name}").rows, key=str
        )
        for name in public
    }
    for recipe in recipes():
        example = dict(re.findall(r"`(\w+)=([^`]+)`", recipe.description))
        found[recipe.slug] = sorted(doxydb.sql(db, recipe.slug, param=example).rows, key=str)
    return found


@each_format
def test_a_read_only_file_gives_the_rows_that_its_migration_has(db, recorded, html):
    """Those of the views that it lacks too. Reading leaves it as it was."""
    shutil.copy(recorded, db).chmod(0o444)
    before = everything(db)
    assert db.read_bytes() == recorded.read_bytes()
    assert before["prose"]
    assert bool(before["parameters"]) == (recorded == FORMAT_2)
    assert ("Kettle", "kettle::Kettle::whistle", "function", None, None, "2.0") in before[
        "lifetimes"
    ]
    db.chmod(0o644)
    doxydb.convert(db, html, project="Passing")
    doxydb.remove(db, "Passing")
    assert column(db, "PRAGMA user_version") == [3]
    assert everything(db) == before
    assert column(db, "SELECT count(*) FROM prose_fts('whistling')") != [0]


@each_format
@pytest.mark.parametrize("name", ["prose", "prose_fts", "lifetimes"])
def test_a_name_that_format_3_needs_stops_a_write_but_not_a_read(db, recorded, html, name):
    rows(shutil.copy(recorded, db), f"CREATE TABLE {name} AS SELECT 'mine' AS text")
    assert doxydb.sql(db, f"SELECT * FROM main.{name}").rows == (("mine",),)
    assert doxydb.sql(db, "a_phrase_in_the_prose", param={"words": "mine"}).rows == ()
    assert f"named {name}," in refusal("convert", db, html, "--replace")


def test_a_migration_killed_halfway_leaves_format_1_and_can_be_repeated(used, specimen):
    """The next command, even one that only reads, puts the old bytes back."""
    before = used.read_bytes()
    killed_in_commit("convert", used, specimen.html("c"))
    assert [site.release for site in doxydb.sites(used)] == ["2.0", "1.0"]
    assert used.read_bytes() == before
    doxydb.convert(used, specimen.html("c"))
    check_nothing_is_lost(used)


def test_a_write_that_is_refused_does_not_migrate(old, html):
    """Here the site's name is taken, or unknown."""
    refusal("convert", old, html)
    refusal("remove", old, "Teapot")
    assert old.read_bytes() == FORMAT_1.read_bytes()


def test_a_column_of_the_users_stays_with_its_default(old, html):
    """So does one that is computed from others."""
    rows(old, "ALTER TABLE refs ADD COLUMN \"seen by\" TEXT NOT NULL DEFAULT 'nobody, (yet)'")
    rows(old, "ALTER TABLE sites ADD COLUMN loud AS (upper(project))")
    rows(old, "UPDATE refs SET \"seen by\" = 'Ann'")
    doxydb.convert(old, html, release="3.0")
    assert column(old, 'SELECT DISTINCT "seen by" FROM refs') == ["Ann", "nobody, (yet)"]
    assert column(old, "SELECT DISTINCT loud FROM sites") == ["KETTLE"]


def test_a_table_that_sqlite_utils_has_rewritten_is_migrated(old, html):
    """Adding a foreign key does that, with quoted names and none of the comments."""
    with closing(Database(old)) as db:
        db["owners"].insert({"id": 7}, pk="id")
        db["sites"].add_column("owner", fk="owners")
        db["sites"].update(1, {"owner": 7})
    doxydb.convert(old, html, release="3.0")
    assert column(old, "SELECT owner FROM sites ORDER BY id") == [7, None, None]
    check_integrity(old)


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TABLE docs AS SELECT 'mine' AS text",
        "CREATE VIEW Links AS SELECT 'mine'",
        "CREATE INDEX params ON refs (signature)",
        "CREATE INDEX links_by_symbol ON refs (signature)",
        "ALTER TABLE refs ADD COLUMN Header DEFAULT 'mine'",
    ],
)
def test_a_name_that_format_2_needs_stops_a_write_but_not_a_read(old, html, statement):
    """The user's data is neither overwritten nor taken for doxydb's."""
    rows(old, statement)
    before = old.read_bytes()
    shown = run("show", old, "kettle::Kettle::fill", "--json")
    assert (shown.exit_code, "mine" in shown.stdout) == (0, False)
    assert "rename it" in refusal("convert", old, html, "--replace")
    assert old.read_bytes() == before
