"""What a site says stays text in Markdown and in a log, and costs no more than its size."""

import json
import os
import re
import subprocess

import pytest
import turbohtml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import doxydb
from doxydb.core import prose
from doxydb.doxygen.pages.formulas import mark_formulas
from doxydb.doxygen.pages.markdown import to_markdown
from doxydb.doxygen.pages.markup import Place
from tests.support.commands import DOXYDB, run
from tests.support.library import Library

PIECES = [
    *("\\(", "\\)", "$", " ", "a", "`", "\\", "[", "]", "](x)", "&lt;img src=x&gt;"),
    *("<code>", "</code>", "<p>", '<p class="formulaDsp">', "<table><tr><td>", "<td>", "|"),
]


def stored(html):
    page = turbohtml.parse(f"<div>{html}</div>")
    mark_formulas(page, f"MathJax{html}".encode())
    return to_markdown(page.select_one("div"), Place("a.html")) or ""


def live_tags(markdown):
    """As a reader sees them that knows no formulas."""
    blocks = MarkdownIt().parse(markdown)
    tokens = [token for block in blocks for token in (block, *(block.children or ()))]
    return [token.content for token in tokens if token.type.startswith("html")]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
@example("\\( a $ &lt;img src=x&gt; $ b \\)")
@example("\\(`\\) <code>&lt;img src=x&gt;</code>")
def test_exported_markdown_has_no_live_html(html):
    assert live_tags(prose.rewritten(stored(html), lambda url: url)) == []


def test_html_that_an_earlier_release_stored_is_text_too():
    assert live_tags(prose.rewritten("$a $ <img src=x> $ b$ <table>", lambda url: url)) == []


def test_a_formula_inside_a_formula_stays_one_formula():
    assert stored("\\(\\text{for $x$, \\$1}\\)") == "$\\text{for \\(x\\), \\$1}$"


def test_merged_cells_keep_their_columns():
    table = "<tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td colspan=2>d<tr><td>e<td>f"
    rows = [re.split(r" *\| *", row)[1:-1] for row in stored(f"<table>{table}").splitlines()]
    assert [rows[0], *rows[2:]] == [["a", "", "b"], ["c", "d", ""], ["", "e", "f"]]


@pytest.mark.parametrize(
    "table",
    ["<tr><td colspan=50 rowspan=50>a" * 200, "<tr>" + "<td>a" * 500 + "<tr><td>a" * 500],
    ids=["spans", "ragged"],
)
def test_a_table_is_stored_whole_and_in_proportion(table):
    text = stored(f"<table>{table}")
    assert (text.count("a"), len(text) < 20 * len(table)) == (table.count(">a"), True)


@pytest.mark.parametrize("name", ["::error::x", " ::stop-commands::x", "x ##[error]y"])
def test_no_name_is_a_command_in_a_log(html, db, name):
    """JSON still holds the name as it is."""
    results = [
        run("convert", db, html, "--project", name),
        *(run(command, db) for command in ("sites", "coverage")),
        *(run(command, db, "kettle::Urn") for command in ("show", "history")),
        *(run("diff", db, db, "--format", format_) for format_ in ("text", "markdown", "notes")),
        as_json := run("sites", db, "--json"),
    ]
    assert {result.exit_code for result in results} == {0}
    assert not re.search(r"(?m)^\s*::|##\[", "".join(result.output for result in results))
    assert json.loads(as_json.stdout)[0]["project"] == doxydb.sites(db)[0].project == name


def test_redirected_output_is_utf_8(db):
    library = Library()
    library.add("温度")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [*DOXYDB, "show", library.store(db), "温度", "--markdown"]
    assert "温度" in subprocess.check_output(command, env=environment).decode()
