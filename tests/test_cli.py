"""What each command prints, and how it refuses bad input."""

import json
import os
import pty
import re
import socket
import subprocess
import sys

import pytest

import doxydb
from tests.support import shards
from tests.support.commands import COMMANDS, DOXYDB, process, refusal, run
from tests.support.rows import rows
from tests.support.server import serving


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert re.search(rf"Examples?:\n +doxydb {command} ", run(command, "--help").stdout)


def test_convert_ends_with_one_line_on_stderr(db, html):
    result = run("convert", db, html)
    assert (result.exit_code, result.stdout) == (0, "")
    assert re.fullmatch(r"Kettle@2.0: 28 symbols, 30 refs, 0 problems, [\d.]+ s\n", result.stderr)
    assert run("convert", db, html, "--replace", "--quiet").output == ""


def test_lost_rows_are_shown_and_fail_a_strict_run(db, html):
    run("convert", db, html)
    before = db.read_bytes()
    (html / "search/enums_0.js").unlink()
    strict = run("convert", db, html, "--replace", "--strict")
    assert (strict.exit_code, db.read_bytes()) == (1, before)
    assert "error: search/enums_0.js: " in strict.stderr
    assert "1 problem (rows lost in 1)" in run("convert", db, html, "--replace").stderr
    assert "search/enums_0.js" in run("convert", db, html, "--replace", "--quiet").stderr


def test_a_terminal_gets_a_progress_bar(db, html):
    at_once = "import doxydb.cli as cli; cli.terminal._SECONDS_BEFORE_A_BAR = 0; cli.main()"
    screen, terminal = pty.openpty()
    with process(sys.executable, "-c", at_once, "convert", db, html, stderr=terminal):
        shown = b""
        while b"symbols" not in shown:
            shown += os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)
    assert re.search(rb"Reading pages +\[#+\] +100%", shown)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("convert new.db nowhere", "nowhere does not exist"),
        ("convert new.db example.org/docs", "start a URL with https://"),
        ("convert new.db ftp://example.org/docs", "ftp:// URLs cannot be read"),
        ("convert new.db empty", "empty holds no Doxygen site"),
        ("convert new.db notes.txt", "notes.txt is not a search shard"),
        ("convert new.db blank.js", "blank.js is an empty file"),
        ("convert new.db wide.js", "UTF-16"),
        ("convert new.db api.db", "api.db is a SQLite database"),
        ("convert html api.db", "swapped"),
        ("convert html new.db", "swapped"),
        ("convert api.db html", "already has the site Kettle@2.0; pass --replace"),
        ("convert notes.txt html", "notes.txt is not a SQLite database"),
        ("convert other.db html", "but not doxydb's"),
        ("convert nowhere/new.db html", "the folder nowhere does not exist"),
        ("convert new.db html --base-url example.org", "not absolute"),
        ("convert new.db html --tagfile html", "names no tag file"),
        ("search new.db boil", "new.db does not exist"),
        ("search boil api.db", "boil does not exist"),
        ("search api.db boil --site Teapot", "no site Teapot; choose one of Kettle@2.0"),
        ("show html boil", "html is a folder"),
        ("sites blank.js", "blank.js is empty"),
        ("remove new.db Kettle", "new.db does not exist"),
        ("remove api.db Teapot", "no site Teapot"),
        ("serve new.db", "new.db does not exist"),
        ("serve api.db --port 0 --docs empty", "holds no Doxygen site"),
        ("diff api.db nowhere", "nowhere does not exist"),
        ("export api.db other.db --format tagfile", "is a database"),
        ("export api.db empty --format inventory", "not an ordinary file"),
        ("export api.db nowhere/x.tag --format tagfile", "cannot write nowhere/x.tag"),
        ("export api.db x.docset --format docset", "--docs"),
        ("export api.db x.docset --format docset --docs empty", "lacks most pages"),
        ("export api.db notes.txt --format docset --docs html", "is not a folder"),
        ("export api.db notes.txt --format tagfile", "is not as an export left it"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(
    tmp_path, db, html, monkeypatch, arguments, cause
):
    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    monkeypatch.chdir(tmp_path)
    doxydb.convert(db, html, pages=False)
    (tmp_path / "empty").mkdir()
    (tmp_path / "blank.js").touch()
    (tmp_path / "notes.txt").write_text("Buy tea.")
    (tmp_path / "wide.js").write_text(shards.shard(shards.member("f")), encoding="utf-16")
    rows(tmp_path / "other.db", "CREATE TABLE tea (sort)")
    before = snapshot()
    assert cause in refusal(*arguments.split())
    assert snapshot() == before


def test_a_port_in_use_is_refused(kettle):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in refusal("serve", kettle, "--port", taken.getsockname()[1])


def test_a_project_with_two_releases_is_ambiguous(kettle, tmp_path):
    assert "choose one of Kettle@2.0, Kettle@1.0" in refusal("remove", kettle, "Kettle")
    assert "with --site" in refusal("export", kettle, tmp_path / "x", "--format", "tagfile")


def test_search_prints_aligned_plain_columns(kettle):
    assert run("search", kettle, "boil", "--names", "--site", "Kettle@2.0").stdout == (
        "function  kettle::Kettle::boil         Brings the water to the boil.\n"
        "function  kettle::TimedKettle::boilAt  Has the water boiling at the given hour.\n"
        "function  kettle::boilingPointAt       "
        "The boiling point of water at a height above the sea.\n"
    )


def test_search_prints_json_and_exits_1_with_no_match(kettle):
    first = json.loads(run("search", kettle, "urn", "--json").stdout)[0]
    assert {key: first[key] for key in ("qualified_name", "name", "kind", "url")} == {
        "qualified_name": "kettle::Urn",
        "name": "Urn",
        "kind": "class",
        "url": "https://example.org/2.0/classkettle_1_1Urn.html",
    }
    nothing = run("search", kettle, "zzzzzz", "--json")
    assert (nothing.exit_code, nothing.stdout) == (1, "[]\n")


def test_a_text_search_says_when_there_is_no_text(db, html):
    doxydb.convert(db, html, pages=False)
    assert "--pages" in run("search", db, "water", "--text").stderr


@pytest.mark.parametrize("name", ["heatTo", "kettle::Kettle::haetTo", "Teapot::heatTo"])
def test_show_suggests_near_names(kettle, name):
    result = run("show", kettle, name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "\n  kettle::Kettle::heatTo\n" in result.stderr


def test_sites_lists_the_newest_first(kettle):
    lines = [line.split() for line in run("sites", kettle).stdout.splitlines()]
    assert [line[0] for line in lines] == ["site", "Kettle@2.0", "Kettle@1.0"]
    assert json.loads(run("sites", kettle, "--json").stdout)[0]["has_pages"] is True


def test_no_control_character_reaches_the_terminal(db, html, tmp_path):
    name = "evil\x1b]0;title\x07\x9b2J\u202e"
    site = shards.site(tmp_path / name, functions=[shards.member(name), f"['{name}"])
    said = "".join(
        run(*arguments).output
        for arguments in [
            ("convert", db, site),
            ("search", db, "evil"),
            ("show", db, name),
            ("show", db, "evil"),
            ("sites", db),
            ("diff", db, html),
        ]
    )
    assert said.count("evil") > 6
    assert re.search("[\x1b\x07\x9b\u202e]", said) is None


def test_output_that_cannot_be_written_is_no_traceback(specimen):
    command = [*DOXYDB, "search", specimen.db("cpp", pages=False), "水"]
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith("Error: ")


def test_a_url_keeps_its_escapes(db, html, tmp_path):
    html.rename(tmp_path / "C#")
    with serving(tmp_path) as server:
        assert doxydb.convert(db, f"{server.url}/C%23").site.base_url == f"{server.url}/C%23/"


@pytest.mark.parametrize("command", ["search {db} boil", "convert {db} {html} --replace"])
def test_commands_import_no_web_library_that_they_do_not_need(db, html, command):
    doxydb.convert(db, html)
    arguments = [word.format(db=db, html=html) for word in command.split()]
    program = [sys.executable, "-X", "importtime", "-m", "doxydb", *arguments]
    imports = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    assert " sqlite3\n" in imports
    assert re.findall(r" (datasette|httpx|uvicorn)\n", imports) == []


def test_a_search_imports_nothing_that_reads_or_writes_a_site(kettle):
    """Importing is most of its time."""
    program = [sys.executable, "-X", "importtime", "-m", "doxydb", "search", kettle, "Kettle::boil"]
    imports = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    assert " sqlite3\n" in imports
    assert re.findall(r" (sqlite_utils|turbohtml|markdown_it|doxydb\.core\.model)\n", imports) == []


def test_a_mistyped_command_gets_no_traceback():
    result = run("serch")
    assert (result.exit_code, "No such command 'serch'" in result.stderr) == (2, True)
