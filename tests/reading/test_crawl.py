"""Pages are found without an index, and no page sinks a conversion or is lost in silence."""

import re
import shutil

import pytest

import doxydb
from doxydb.doxygen.pages import page
from doxydb.sources import limits
from tests.support.commands import refusal
from tests.support.rows import content, facts, problems, rows
from tests.support.server import reply, serving
from tests.support.specimen import VERSIONS

_CODE = """
    SELECT qualified_name, kind, scope, type, signature, brief FROM api
    WHERE kind NOT IN ('file', 'group', 'page', 'section') AND NOT external
"""
_GATE = "classweir_1_1Gate.html"


@pytest.fixture
def weir(specimen, tmp_path):
    """A copy of the specimen with uncommented members, to damage."""
    return shutil.copytree(specimen.html("weir"), tmp_path / "weir")


def rewrite(html, change):
    for file in html.glob("*.html"):
        file.write_text(change(file.read_text()))


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "setup", ["weir", "german", "subdirs", "shortnames", "nocase", "xhtml", "java", "csharp", "c"]
)
def test_pages_alone_give_what_the_index_does(specimen, tmp_path, db, version, setup):
    """But for a member of an uncommented inline namespace, which only the index tells."""
    html = shutil.copytree(specimen.html(setup, version), tmp_path / "html")
    shutil.rmtree(html / "search")
    site = doxydb.convert(db, html).site
    assert (site.has_index, site.has_docs, problems(db)) == (False, True, [])
    differing = set(rows(db, _CODE)) ^ set(rows(specimen.db(setup, version, pages=True), _CODE))
    assert {name.rpartition("::")[2] for name, *_ in differing} <= {"fresh", "sketch"}


def test_a_site_with_no_index_converts_from_an_archive_and_a_url(specimen, tmp_path):
    """A URL's pages are read only when asked for, and the error says so."""
    html = specimen.html("weirgerman")
    expected = content(specimen.db("weirgerman", pages=True))
    doxydb.convert(tmp_path / "tar.db", shutil.make_archive(tmp_path / "docs", "gztar", html))
    assert content(tmp_path / "tar.db") == expected
    with serving(html) as server:
        assert "pass --pages" in refusal("convert", tmp_path / "url.db", server.url)
        doxydb.convert(tmp_path / "url.db", server.url, pages=True)
    assert content(tmp_path / "url.db") == expected


def test_a_site_is_not_taken_for_shards_or_for_the_site_inside_it(specimen, weir, db):
    """Its lists of members are named as old shards are."""
    shutil.rmtree(weir / "search")
    (weir / "functions_b.html").write_text("<html></html>")
    shutil.copytree(specimen.html("c"), weir / "extras")
    doxydb.convert(db, weir)
    assert facts(db, "weir::Gate", "kind") == {("class",)}


def test_a_crawl_stays_in_its_folder(weir, tmp_path, db):
    """Though a page links to another site's, beside it."""
    shutil.copy(weir / _GATE, tmp_path / "classOutside.html")
    link = '<div class="textblock"><p><a class="el" href="../classOutside.html">Outside</a></p>'
    rewrite(weir, lambda text: text.replace('<div class="textblock">', link))
    doxydb.convert(db, weir)
    assert (facts(db, "Outside", "kind"), problems(db)) == (set(), [])


def test_a_crawl_has_a_limit(weir, db, monkeypatch):
    """Past it the site is refused whole."""
    monkeypatch.setattr(limits, "PAGES", 5)
    assert "more than the limit of 5 pages" in refusal("convert", db, weir)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("<td ", "<!-- a <b>remark</b> --><td "),
        lambda text: text.replace("<body>", '<body><div class="sidebar contents">Menu</div>'),
        lambda text: re.sub(r"(?s)<!--.*?-->|</(?:td|tr|body|html)>", "", text).replace("\n", " "),
        lambda text: re.sub(r"(</?(?:td|tr|div|table)\b[^>]*>)", "\n    \\1\n    ", text),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    ],
    ids=["comments", "sidebar", "minified", "formatted", "saved-on-windows"],
)
def test_pages_that_were_saved_again_give_the_same_rows(specimen, weir, db, change):
    """Markup that no reader of the page would notice."""
    rewrite(weir, change)
    doxydb.convert(db, weir)
    assert content(db) == content(specimen.db("weir", pages=True))


@pytest.mark.parametrize(
    ("charset", "brief", "codes"),
    [("iso-8859-1", "Café.", []), ("UTF-8", "Caf\ufffd.", ["bad-encoding"])],
)
def test_a_page_in_latin_1(weir, db, charset, brief, codes):
    """It is read right if it says so, and is a warning if it does not."""
    text = (weir / _GATE).read_text().replace("How wide it is.", "Café.")
    (weir / _GATE).write_bytes(
        text.replace("charset=UTF-8", f"charset={charset}").encode("latin-1")
    )
    doxydb.convert(db, weir)
    assert facts(db, "weir::Gate::size", "brief") == {(brief,)}
    assert [code for _, _, code, _ in problems(db)] == codes


@pytest.mark.parametrize("encoding", ["iso-8859-1", "utf-16"])
def test_a_home_page_in_another_encoding_names_the_site(weir, db, encoding):
    """As it declares, or as its first bytes show."""
    text = (weir / "index.html").read_text().replace("Pond", "Étang").replace("UTF-8", encoding)
    (weir / "index.html").write_text(text, encoding, "xmlcharrefreplace")
    assert doxydb.convert(db, weir).site.name == "Étang@2.5"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text, _: text.partition("Lifts it")[0], "cut off"),
        (lambda *_: "", "is empty"),
        (lambda *_: '<meta http-equiv="refresh" content="0; url=/new">', "only redirects"),
        (lambda _, html: (html / "classweir_1_1Sluice.html").read_text(), "about something else"),
        (lambda text, _: re.sub("memberdecls|memitem", "card", text), "unknown theme"),
        (lambda text, _: text + " " * limits.PAGE_BYTES, "larger than the limit"),
    ],
)
@pytest.mark.parametrize("has_index", [True, False])
def test_a_page_that_is_not_what_it_should_be_is_a_problem(weir, db, damage, cause, has_index):
    """Rows are lost with it, though an index may still name some."""
    (weir / _GATE).write_text(damage((weir / _GATE).read_text(), weir))
    if not has_index:
        shutil.rmtree(weir / "search")
    (problem,) = doxydb.convert(db, weir).problems
    assert (problem.file, problem.code, problem.severity) == (_GATE, "unreadable-page", "error")
    assert cause in problem.message
    assert facts(db, "weir::Gate", "has_details") == ({(0,)} if has_index else set())


def test_a_page_from_another_build_is_not_read(weir, db):
    """It has the right title, but none of the anchors that the index links to."""
    text = re.sub(r"(?<=a)[0-9a-f]{32}", lambda found: found[0][::-1], (weir / _GATE).read_text())
    (weir / _GATE).write_text(text)
    (problem,) = doxydb.convert(db, weir).problems
    assert (problem.file, problem.code) == (_GATE, "unreadable-page")
    assert facts(db, "weir::Gate::size", "brief") == {(None,)}


def test_a_page_that_lacks_one_member_is_a_problem(weir, db):
    """What it does show is kept."""
    text = (weir / _GATE).read_text()
    (weir / _GATE).write_text(
        re.sub(r'(?s)<tr class="memitem(?:(?!</tr>).)*>size<.*?</tr>', "", text)
    )
    (problem,) = doxydb.convert(db, weir).problems
    assert (problem.file, problem.code) == (_GATE, "incomplete-page")
    assert facts(db, "weir::Gate::secret", "brief") == {("Not for all.",)}


def test_a_fault_on_one_page_is_a_problem_that_names_it(weir, db, monkeypatch):
    """The other pages are read."""

    def failing(data, path):
        return 1 / 0 if path == _GATE else page.read_page(data, path)

    monkeypatch.setattr("doxydb.reading.crawl.read_page", failing)
    (problem,) = doxydb.convert(db, weir).problems
    assert (problem.file, "ZeroDivisionError" in problem.message) == (_GATE, True)
    assert facts(db, "weir::Geared::oil", "brief") == {("Oils it.",)}


@pytest.mark.parametrize("name", ["hierarchy.html", "index.html"])
def test_what_a_server_fails_to_give_is_a_problem(weir, db, name):
    """The bases may be lost with the one, and the site's name with the other."""
    with serving(weir) as server:
        server.scripts[f"/{name}"] = [reply(503, Retry_After=0)] * 20
        doxydb.convert(db, f"{server.url}/{_GATE}", pages=True)
    assert [problem[:3] for problem in problems(db)] == [(name, None, "unreadable-page")]


def test_pages_that_were_asked_for_and_are_not_there_are_one_problem(weir, db):
    """Only the index was published."""
    for file in weir.glob("*.html"):
        if file.name != "index.html":
            file.unlink()
    with serving(weir) as server:
        done = doxydb.convert(db, server.url, pages=True)
    assert (done.site.has_pages, problems(db)) == (False, [(None, None, "missing-page", "error")])
