"""The `sql` command."""

import csv
import io
import json
import shutil
import signal

import pytest

import doxydb
from doxydb.query.recipes import recipes
from tests.support.commands import DOXYDB, process, refusal, run


def test_a_table_csv_and_json_have_the_same_rows(kettle):
    query = "SELECT release, name, type, name FROM api WHERE name = :n ORDER BY 1"
    arguments = "sql", kettle, query, "-p", "n", "Urn"
    table = run(*arguments).stdout
    assert (
        table == "release  name  type  name_2\n1.0      Urn         Urn\n2.0      Urn         Urn\n"
    )
    assert (
        run(*arguments, "--csv").stdout == "release,name,type,name_2\n1.0,Urn,,Urn\n2.0,Urn,,Urn\n"
    )
    assert json.loads(run(*arguments, "--json").stdout)[1] == {
        "release": "2.0",
        "name": "Urn",
        "type": None,
        "name_2": "Urn",
    }


@pytest.mark.parametrize(
    ("flags", "printed"), [([], ""), (["--csv"], "name\n"), (["--json"], "[]\n")]
)
def test_no_rows_are_no_error(kettle, flags, printed):
    result = run("sql", kettle, "SELECT name FROM api WHERE 0", *flags)
    assert (result.exit_code, result.stdout) == (0, printed)


def test_nothing_is_cut_and_one_column_may_be_null_or_a_blob(kettle):
    many = "WITH n (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n LIMIT 3000) SELECT n FROM n"
    assert run("sql", kettle, many).stdout.split()[-1] == "3000"
    assert run("sql", kettle, "VALUES (NULL), (x'00ff')").stdout == "column1\n\n00ff\n"


def test_a_cell_stays_text(kettle):
    """It acts on no terminal, spreadsheet or CI log, and JSON has it as it is."""
    cells = ["\x1b[2Jhi", "=1+2", "::error::no", 'two\n"lines",\tx', "-1"]
    query = "VALUES " + ", ".join(f"('{cell}')" for cell in cells)
    table, as_csv, as_json = (
        run("sql", kettle, query, *f).stdout for f in ([], ["--csv"], ["--json"])
    )
    assert ("\x1b" in table, "\n::error" in table, table.count("\n")) == (False, False, 6)
    read = [cell for (cell,) in csv.reader(io.StringIO(as_csv))]
    assert read[1:] == ["\ufffd[2Jhi", "'=1+2", "\\::error::no", *cells[3:]]
    assert [row["column1"] for row in json.loads(as_json)] == cells


@pytest.mark.parametrize("name", ["members_of_a_class", "Members of a class", "members-of-a-class"])
def test_a_recipe_by_its_name_needs_no_site(kettle, name):
    found = doxydb.sql(kettle, name, param={"scope": "Urn"}).as_json()
    assert {row["site"] for row in found} == {"Kettle@1.0", "Kettle@2.0"}


def test_with_no_query_it_lists_the_recipes(kettle):
    listed = [line.split()[0] for line in run("sql", kettle).stdout.splitlines()]
    assert listed[1:] == [recipe.slug for recipe in recipes()]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["subclases"], "try subclasses"),
        (["zzz"], "leave it out"),
        (["subclasses"], "needs a value for base"),
        (["deprecated", "-p", "sight", "2.0"], "no parameter sight"),
        (["deprecated", "-p", "site", "9.0"], "no site 9.0"),
        (["search_descriptions", "-p", "words", "(a.b OR c)"], "quotes"),
        (["SELECT :n"], "give it a value"),
        (["SELECT * FROM nowhere"], "no such table"),
        (["SELECT json(iif(id < 5, 1, '{')) FROM refs"], "malformed JSON"),
        (["SELECT 1; SELECT 2"], "one statement"),
        ([""], "no statement"),
    ],
)
def test_a_mistake_gets_one_line(kettle, arguments, said):
    assert said in refusal("sql", kettle, *arguments)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM sites",
        "WITH x AS (SELECT 1) UPDATE sites SET name = id",
        "CREATE TEMP TABLE mine (a)",
        "PRAGMA query_only = OFF",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'other.db'",
        "COMMIT",
    ],
)
def test_it_only_reads(kettle, db, monkeypatch, statement):
    monkeypatch.chdir(shutil.copy(kettle, db).parent)
    refusal("sql", db, statement)
    assert db.read_bytes() == kettle.read_bytes()
    assert list(db.parent.iterdir()) == [db]


def test_ctrl_c_stops_an_endless_query(kettle):
    endless = "WITH n (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n) SELECT count(*) FROM n"
    script = (
        "import signal, doxydb.api.sql, doxydb.cli as cli;"
        "signal.signal(signal.SIGALRM, signal.default_int_handler); signal.alarm(1); cli.main()"
    )
    with process(DOXYDB[0], "-c", script, "sql", kettle, endless) as running:
        assert running.wait(60) == 128 + signal.SIGINT
