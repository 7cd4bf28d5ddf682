"""One small library in the markup of three Doxygens that are too old to install.

The pages in tests/older were written for these tests, after the form of published sites.
"""

import shutil

import pytest

import doxydb
from tests.support.needs import ROOT
from tests.support.rows import column, facts, problems, rows

OLDER = ROOT / "tests/older"


@pytest.fixture(scope="module", params=["1.6.3", "1.7.3", "1.8.6"])
def wells(request, tmp_path_factory):
    db = tmp_path_factory.mktemp("older") / "wells.db"
    site = doxydb.convert(db, OLDER / request.param).site
    assert (site.name, site.doxygen_version, problems(db)) == ("Wells@0.3", request.param, [])
    return db


def test_every_symbol_is_found_with_its_declaration(wells):
    """The site has no index, so its lists lead to the pages."""
    assert set(rows(wells, "SELECT qualified_name, kind, type, signature, brief FROM api")) == {
        ("well.h", "file", None, None, "All about wells."),
        ("IS_DEEP", "macro", None, "(metres)", "Whether a ladder is too short."),
        ("Hole", "class", None, None, "Anything dug."),
        ("Well", "class", None, None, "A hole with water in it."),
        ("Well::State", "enum", None, None, "How it stands."),
        ("Well::Dry", "enumvalue", None, None, "No water."),
        ("Well::Full", "enumvalue", None, None, None),
        ("Well::Well", "function", None, "(int depth)", None),
        ("Well::draw", "function", "bool", "(int litres, int *spilt=0)=0", "Lifts water."),
        ("Well::count", "function", "int", "()", "How many there are."),
        ("Well::level", "variable", "int", None, None),
    }
    assert column(wells, "SELECT DISTINCT header FROM api") == ["well.h"]
    assert doxydb.show(wells, "Well", kind="class")[0].bases == ("Hole",)


def test_labels_and_values(wells):
    """Those of a member with no comment are only in the list of all members."""
    labels = "access, is_static, is_virtual, specifiers, documented"
    assert facts(wells, "Well::Well", labels) == {("public", 0, 0, "explicit", 0)}
    assert facts(wells, "Well::draw", labels) == {("public", 0, 1, "abstract", 1)}
    assert facts(wells, "Well::count", labels) == {("public", 1, 0, None, 1)}
    assert facts(wells, "Well::level", labels) == {("protected", 0, None, "mutable", 0)}
    assert facts(wells, "Well::Full", "value, position") == {("2", 1)}
    assert facts(wells, "IS_DEEP", "value") == {("((metres) > 30)",)}


def test_parameters(wells):
    """Before 1.7 their table has no classes, and a macro's stand where types do."""
    sql = "SELECT name, type, default_value, direction, description FROM params"
    assert set(rows(wells, sql)) == {
        ("metres", None, None, None, "The depth."),
        ("depth", "int", None, None, None),
        ("litres", "int", None, "in", "How much."),
        ("spilt", "int *", "0", "out", "What was lost."),
    }


def test_prose_has_nothing_that_doxygen_added(wells):
    """Before 1.8 the title of a section ends with a colon."""
    sql = """
        SELECT name, replace(text, ':**', '**'), returns, deprecation, source_line
        FROM docs JOIN api USING (ref_id) ORDER BY name
    """
    draw = "Mind the rope.\n\n**Exceptions**\n\n- `Frozen`: In winter."
    assert rows(wells, sql) == [
        ("Well", "Dig it in summer.\n\n```\nwell.draw(2);\nwell.draw(3);\n```", None, None, 9),
        ("draw", draw, "Whether there was enough.", "Use a pump.", 14),
    ]


def test_a_heading_with_no_anchor_tells_a_slot(db, tmp_path):
    """In 1.6 its words are all that there is."""
    page = shutil.copytree(OLDER / "1.6.3", tmp_path / "html") / "classWell.html"
    page.write_text(page.read_text().replace(">Public Member Functions", ">Public Slots"))
    doxydb.convert(db, page)
    assert facts(db, "Well::draw", "access, specifiers") == {("public", "abstract slot")}


def test_an_index_of_html_pages_agrees_with_the_pages(wells, db, tmp_path):
    """Up to 1.7.5 a shard is a page of results."""
    (path,) = column(wells, "SELECT path FROM api WHERE name = 'draw'")
    html = shutil.copytree(OLDER / doxydb.sites(wells)[0].doxygen_version, tmp_path / "html")
    (html / "search").mkdir()
    (html / "search/functions_64.html").write_text(
        '<html><body><div class="SRResult" id="SR_draw"><div class="SREntry">'
        f'<a class="SRSymbol" href="../{path}" target="_parent">draw</a>'
        '<span class="SRScope">Well</span></div></div></body></html>'
    )
    assert doxydb.convert(db, html).problems == ()
    assert column(db, "SELECT has_index FROM sites") == [1]
    assert set(rows(db, "SELECT * FROM api")) == set(rows(wells, "SELECT * FROM api"))
