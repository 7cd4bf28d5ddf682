"""`doxydb mcp`, driven by the `mcp` package's own client."""

import asyncio
import json
import re
import shutil
import sys

import pytest
from mcp import Client, StdioServerParameters

import doxydb
from doxydb.assistant import server, sql
from doxydb.assistant.paging import LONGEST_REPLY
from tests.support.commands import DOXYDB, refusal
from tests.support.library import Library
from tests.support.needs import ROOT


def call(databases, tool, **arguments):
    async def session():
        async with Client(server.build(databases)) as client:
            return await client.call_tool(tool, arguments)

    result = asyncio.run(session())
    (content,) = result.content
    assert len(content.text) <= LONGEST_REPLY
    return result.is_error, content.text


def reply(databases, tool, **arguments):
    is_error, text = call(databases, tool, **arguments)
    assert not is_error, text
    return text


def error(databases, tool, **arguments):
    is_error, text = call(databases, tool, **arguments)
    assert is_error, text
    assert not re.search(r"--[a-z]", text), "an assistant has no command line"
    return text


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    library = Library()
    library.add("Big", "class", text="```cpp\n" + "int line_of_code = 1;\n" * 900 + "```")
    for number in range(600):
        library.add(f"Big::member{number}", brief="Says nothing at some length. " * 3)
    return library.store(tmp_path_factory.mktemp("large") / "large.db")


def test_the_manuals_configuration_starts_a_server_with_every_tool(kettle):
    """A real process speaks over stdio, with the arguments that the manual gives."""
    manual = (ROOT / "docs/assistants.md").read_text(encoding="utf-8")
    (settings,) = json.loads(re.search(r"```json\n(.*?)```", manual, re.S)[1])[
        "mcpServers"
    ].values()
    arguments = [*DOXYDB[1:], *settings["args"][:-1], str(kettle)]
    questions = {
        "search": ({"query": "heat"}, "kettle::Kettle::heatTo"),
        "show": ({"name": "Kettle::fill"}, "bool fill(double litres)"),
        "history": ({"name": "whistle"}, "Kettle@2.0: removed"),
        "diff": ({}, "kettle::Kettle::whistle"),
        "sql": ({"query": "select count(*) as n from sites"}, '["n"]\n[2]'),
    }

    async def session():
        async with Client(StdioServerParameters(command=DOXYDB[0], args=arguments)) as client:
            assert "Kettle@2.0, Kettle@1.0" in client.instructions
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert list(tools) == list(questions)
            assert all(tool.annotations.read_only_hint for tool in tools.values())
            assert "\nparameters(site, qualified_name, " in tools["sql"].description
            for tool, (asked, expected) in questions.items():
                result = await client.call_tool(tool, asked)
                assert not result.is_error
                assert expected in result.content[0].text

    asyncio.run(session())


def test_a_search_takes_a_question(kettle):
    """Words that name nothing are looked for in the prose, and a type needs no words."""
    assert "`void kettle::Kettle::fill()`" in reply([kettle], "search", query="fills to the brim")
    assert "boilingPointAt" in reply([kettle], "search", takes="int", returns="Celsius")
    assert reply([kettle], "search", query="zzzzqq").startswith("Nothing matches in Kettle@2.0")


@pytest.mark.parametrize("site", ["Kettle@1.0", "kettle@1.0", "1.0"])
def test_a_site_chooses_the_release(kettle, site):
    """The default is the newest, and an answer never mixes releases."""
    assert "whistle" not in reply([kettle], "search", query="whistle")
    assert "whistle" in reply([kettle], "search", query="whistle", site=site)
    shown = reply([kettle], "show", name="Kettle::fill", site=site)
    assert "https://example.org/1.0/" in shown
    assert "2.0" not in shown


@pytest.mark.parametrize("query", ["pour", "pouring tea"])
def test_results_are_in_order_of_rank_across_sites(tmp_path, query):
    """Whichever database has the best, and however the projects are named."""
    first, last = Library(), Library()
    first.add("pourSlowlyAndCarefully")
    last.add("pour", brief="Pours tea.")
    databases = [first.store(tmp_path / "a.db", "A"), last.store(tmp_path / "z.db", "Z")]
    assert re.findall(r" in (\w@1)", reply(databases, "search", query=query)) == ["Z@1", "A@1"]


def test_the_default_site_is_a_final_release(db):
    """Code is seldom built against a branch or a release candidate."""
    library = Library()
    library.add("pour")
    for release in ("1.0", "2.0", "2.1rc1", "main"):
        library.store(db, release=release)
    assert reply([db], "search", query="pour").startswith("In Lib@2.0:")


def test_an_unknown_name_gets_suggestions_and_the_releases_that_have_it(kettle):
    """Both are what an assistant needs for its next call."""
    assert "kettle::Kettle::boil" in error([kettle], "show", name="Kettle::biol")
    assert "kettle::Kettle::boil" in error([kettle], "history", name="Kettle::biol")
    assert "keepWarm" in error([kettle], "show", name="stay_warm_forever")
    assert "It is in Kettle@1.0" in error([kettle], "show", name="Kettle::whistle")


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("search", {"query": "a", "site": "Pot"}, "choose one of Kettle@2.0, Kettle@1.0"),
        ("search", {"query": "a", "kind": "method"}, "use one of namespace"),
        ("search", {"query": "a" * 100_000}, "at most"),
        ("show", {"name": "fill", "kind": "method"}, "use one of namespace"),
        ("show", {"name": ""}, "Try `search`"),
        ("show", {"name": "Kettle::fill", "page": 2}, "the last is 1"),
        ("diff", {"new": "1.0"}, "no release before Kettle@1.0"),
        ("sql", {"query": "select nope from api"}, "no such column: nope"),
        ("sql", {"query": " "}, "send one SELECT"),
    ],
)
def test_an_error_says_what_to_do(kettle, tool, arguments, said):
    """It names the tool's own arguments."""
    assert said in error([kettle], tool, **arguments)


def test_a_diff_can_be_turned_round_and_narrowed(kettle):
    """Releases are named with or without their project."""
    narrowed = reply([kettle], "diff", old="2.0", new="Kettle@1.0", name="WHISTLE")
    assert narrowed.startswith("Kettle@2.0 -> Kettle@1.0")
    assert "whistle" in narrowed
    assert "TimedKettle" not in narrowed


def test_a_diff_says_what_it_could_not_see(db):
    """It does so without the flags and the lines to accept that the command's report has."""
    for release, pages in (("1.0", False), ("2.0", True)):
        doxydb.convert(db, ROOT / f"examples/kettle/{release}/html", pages=pages)
    report = reply([db], "diff")
    assert "\nWarning: the old site was read without" in report
    assert not re.search("--[a-z]|accept:", report)


def test_several_databases_are_one_catalogue(kettle, large):
    """Only `sql` and `diff` need to be told which one is meant."""
    both = [kettle, large]
    assert reply(both, "search", query="e", limit=50).startswith("In Kettle@2.0, Lib@1:")
    assert "Lib@1: added" in reply(both, "history", name="member7")
    assert "set `site`" in error(both, "sql", query="select 1")
    assert '["Lib@1"]' in reply(both, "sql", query="select name from sites", site="lib")
    assert "set `site`" in error(both, "diff")
    assert reply(both, "diff", old="1.0") == reply(both, "diff", site="Kettle")


def test_a_long_entry_comes_whole_in_pages(large):
    """Each page names the next, and closes the code that it opens."""
    pages = [reply([large], "show", name="Big")]
    while following := re.search(r"Call again with page=(\d+) for more\.\]$", pages[-1]):
        pages.append(reply([large], "show", name="Big", page=int(following[1])))
    assert len(pages) > 5
    assert all(page.count("```") % 2 == 0 for page in pages)
    assert "".join(pages).count("line_of_code") == 900
    assert len(set(re.findall(r"member\d+", "".join(pages)))) == 600


def test_long_lists_say_how_to_get_the_rest(large):
    """Results, rows and cells are all bounded."""
    assert reply([large], "search", query="member").endswith("Raise `limit`, or narrow the query.]")
    assert "add OFFSET 200" in reply([large], "sql", query="select name from symbols")
    assert "substr(" in reply([large], "sql", query="select text from docs")
    assert "narrow" in error([large], "sql", query="select " + f"1 as {'a' * 3900}, " * 4 + "1")


@pytest.mark.parametrize(
    "query",
    [
        "delete from refs",
        "with x as (select 1) update sites set name = 'x' where id = 1",
        "create temp table t (a)",
        "attach 'other.db' as other",
        "vacuum into 'other.db'",
        "pragma query_only = off",
        "pragma user_version = 9",
        "pragma journal_mode = wal",
        "commit",
        "select 1; delete from refs",
        "select load_extension('other')",
        "insert into symbols_fts (symbols_fts) values ('delete-all')",
        "select zeroblob(1000000000)",
    ],
)
def test_sql_does_nothing_but_read(kettle, tmp_path, monkeypatch, query):
    """The database keeps its bytes, and no other file appears."""
    monkeypatch.chdir(tmp_path)
    copy = shutil.copyfile(kettle, tmp_path / "copy.db")
    error([copy], "sql", query=query)
    assert list(tmp_path.iterdir()) == [copy]
    assert copy.read_bytes() == kettle.read_bytes()


@pytest.mark.parametrize(
    ("query", "cell"),
    [
        ("select name from symbols_fts('whist')", "whistle"),
        ("select name from pragma_table_info('api')", "qualified_name"),
        ("select value from json_each('[\"x\"]');", "x"),
    ],
)
def test_sql_reads_virtual_tables(kettle, query, cell):
    """Opening one asks SQLite for more than plain reading does."""
    assert f'["{cell}"]' in reply([kettle], "sql", query=query)


def test_sql_gives_the_size_of_a_blob(kettle):
    """JSON cannot hold its bytes."""
    assert reply([kettle], "sql", query="select x'00ff' as b") == '["b"]\n["[2 bytes]"]'


def test_sql_reads_a_database_of_format_1():
    """It is presented with today's columns."""
    old = ROOT / "tests/recorded/format-1.db"
    assert "[null]" in reply([old], "sql", query="select header from api limit 1")


@pytest.mark.parametrize(
    "query",
    [
        "with recursive n(i) as (select 1 union all select i from n) select count(*) from n",
        "select instr(hex(zeroblob(1900000)), hex(zeroblob(900000)) || '1')",
    ],
)
def test_an_endless_query_is_stopped(kettle, monkeypatch, query):
    """So is one whose time goes into a single call, which SQLite cannot interrupt."""
    monkeypatch.setattr(sql, "SECONDS", 0.1)
    assert "over 0.1 seconds" in error([kettle], "sql", query=query)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("search", {"query": "boil"}), ("diff", {}), ("sql", {"query": "select 1"})],
)
def test_an_unknown_argument_is_refused(kettle, tool, arguments):
    """Or else an answer for another release would pass for the one that was asked about."""
    assert "has no argument edition; it takes" in error([kettle], tool, edition="1.0", **arguments)


def test_a_missing_database_or_package_is_one_line(kettle, tmp_path, monkeypatch):
    """Both are told before anything is served."""
    assert "does not exist" in refusal("mcp", kettle, tmp_path / "no.db")
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "pip install 'doxydb[mcp]'" in refusal("mcp", kettle)
