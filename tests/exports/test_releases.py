"""A web export of several releases: its folders, what it refuses, and the switcher's data."""

import json
import re
import shutil

import pytest

import doxydb
from tests.exports.test_web_folder import contents, links_in
from tests.support import needs
from tests.support.commands import refusal, run
from tests.support.rows import column

DOCS = {release: needs.ROOT / "examples/kettle" / release / "html" for release in ("1.0", "2.0")}
BOTH = [word for release, html in DOCS.items() for word in ("--docs", f"{release}={html}")]
LISTED = "VERBATIM_HEADERS=YES"


@pytest.fixture(scope="module")
def unpublished(tmp_path_factory):
    db = tmp_path_factory.mktemp("unpublished") / "api.db"
    for html in DOCS.values():
        doxydb.convert(db, html)
    return db


@pytest.fixture
def switcher(db, tmp_path):
    """Exports folders as releases 1, 2..., and gives the rows that the last one's pages load."""

    def export(*folders, of=None):
        docs = {str(number): html for number, html in enumerate(folders, 1)}
        for release, html in docs.items():
            doxydb.convert(db, html, release=release)
        doxydb.export(db, tmp_path / "out", "web", docs=docs)
        rows = {}
        for file in (tmp_path / f"out/doxydb/pages/{of or len(folders)}").iterdir():
            page = json.loads(file.read_text().partition("(")[2].removesuffix(");\n"))
            for _, row in page["rows"]:
                links = [link or [row["href"], None] for link in reversed(row["links"])]
                rows[row["href"]] = row | {"links": links}  # oldest first
        return rows

    return export


def marks(rows):
    return sorted((row["name"], mark) for row in rows.values() for mark in row["marks"])


def absences(rows):
    named = (row for row in rows.values() if row["name"] != "this page")
    return {row["name"]: row["links"][0][1] for row in named if row["links"][0][1]}


def path(db, release, name, signature="%"):
    sql = "SELECT path FROM api WHERE release = ? AND name = ? AND coalesce(signature, '') LIKE ?"
    return column(db, sql, [release, name, signature])[0]


def test_each_release_is_a_copy_with_one_tag_on_each_page(unpublished, tmp_path):
    """Every link of the Markdown leads somewhere, and copying the copies adds nothing."""
    one, two = tmp_path / "one", tmp_path / "two"
    run("export", unpublished, one, "--format", "web", *BOTH)
    assert "url=2.0/index.html" in (one / "index.html").read_text()
    tag = re.compile(rb'<script defer="defer" src="../doxydb/box.js" data-page="(.*?)"></script>')
    for release, html in DOCS.items():
        copy = contents(one / release)
        assert {name: tag.sub(b"", text, 1) for name, text in copy.items()} == contents(html)
        keys = [key.decode() for text in copy.values() for key in tag.findall(text)]
        assert len(keys) == len(list(html.glob("*.html")))
        assert all((one / f"doxydb/pages/{key}.js").exists() for key in keys)
    for file in [*one.rglob("llms.txt"), *one.rglob("*.md")]:
        assert all((file.parent / link.partition("#")[0]).is_file() for link in links_in(file))
    doxydb.export(unpublished, two, "web", docs={release: one / release for release in DOCS})
    assert contents(one) == contents(two)


def test_a_second_release_takes_the_place_of_a_lone_copy_and_of_nothing_else(unpublished, tmp_path):
    """A page that the user has edited stops the export."""
    out = tmp_path / "out"
    doxydb.export(unpublished, out, "web", site="Kettle@1.0", docs=DOCS["1.0"])
    lone = shutil.copytree(out, tmp_path / "lone")
    (out / "CNAME").write_text("mine")
    doxydb.export(unpublished, out, "web", docs=DOCS | {"1.0": lone})
    names = {file.name for file in out.glob("[!.]*")}
    assert names == {"1.0", "2.0", "CNAME", "doxydb", "index.html", "llms.txt"}
    assert contents(out / "1.0").keys() == contents(DOCS["1.0"]).keys()
    assert (out / "1.0/index.html").read_text().count("box.js") == 1
    (out / "1.0/index.html").write_text("mine")
    before = contents(out)
    assert "is not as an export left it" in refusal(
        "export", unpublished, out, "--format", "web", *BOTH
    )
    assert contents(out) == before


def test_any_release_gets_a_folder_of_its_own_inside_the_export(db, html, tmp_path):
    """Its name may be a path, markup, a name of the export's, or another's but for its case."""
    releases = ["../up", "up", "UP", "doxydb", "index.html", "nul", '"><i>', "a=b", "1.0 é"]
    for release in releases:
        doxydb.convert(db, html, release=release, pages=False)
    docs = [word for release in releases for word in ("--docs", f"Kettle@{release}={html}")]
    assert run("export", db, tmp_path / "out", "--format", "web", *docs).exit_code == 0
    folders = {page.parent.name.lower() for page in tmp_path.glob("out/*/annotated.html")}
    assert folders == {
        *("up", "up-2", "up-3", "doxydb-2", "index.html-2", "site-nul", "i", "a-b", "1.0-é")
    }
    root = (tmp_path / "out/index.html").read_text("utf-8")
    assert ("<i>" in root, "url=1.0-%C3%A9/index.html" in root) == (False, True)


def test_the_root_lists_several_projects(db, html, tmp_path):
    """Their releases may have one name."""
    for project in ("A", "B"):
        doxydb.convert(db, html, project=project, pages=False)
    doxydb.export(db, tmp_path / "out", "web", docs={"A": html, "B": html})
    root = (tmp_path / "out/index.html").read_text()
    assert re.findall(r'<a href="(.*?)/', root) == ["A-2.0", "B-2.0", "doxydb"]
    assert "refresh" not in root


@pytest.mark.parametrize(
    ("docs", "said"),
    [
        ([], "links to Kettle@1.0 would be dead, with no base URL"),
        (["{new}"], "links to Kettle@1.0 would be dead"),
        (["1.0={old}"], "links to Kettle@2.0 would be dead"),
        (["1.0={new}", "2.0={old}"], "fits Kettle@2.0 better than Kettle@1.0"),
        (["1.0={old}", "2.0={new}/search"], "lacks most pages of Kettle@2.0"),
        (["1.0={old}", "{new}"], "name its site"),
        (["{old}", "{new}"], "two --docs are of one site"),
        (["1.0={old}", "Kettle@1.0={new}"], "names Kettle@1.0 twice"),
        (["Kettle={old}"], "names several sites"),
        (["3.0={old}"], "there is no site 3.0"),
        (["1.0={old}/nowhere"], "nowhere is not a folder"),
    ],
)
def test_an_export_whose_links_could_not_work_is_refused(unpublished, tmp_path, docs, said):
    """Nothing is written."""
    options = [f"--docs={each.format(old=DOCS['1.0'], new=DOCS['2.0'])}" for each in docs]
    assert said in refusal("export", unpublished, tmp_path / "out", "--format", "web", *options)
    assert list(tmp_path.iterdir()) == []


def test_two_releases_cannot_lie_at_one_base_url(db, tmp_path):
    """Unless they are copied. Nor can a docset hold two."""
    for html in DOCS.values():
        doxydb.convert(db, html, base_url="https://example.org", pages=False)
    assert "the same base URL" in refusal("export", db, tmp_path / "out", "--format", "web")
    assert "holds one site" in refusal("export", db, tmp_path / "out", "--format", "docset", *BOTH)
    assert doxydb.export(db, tmp_path / "out", "web", docs=DOCS).dead_links == ()


def test_a_page_that_the_docs_lack_is_named_and_not_linked_to(unpublished, html, tmp_path):
    (html / "classkettle_1_1Urn.html").unlink()
    docs = "--docs", f"1.0={DOCS['1.0']}", "--docs", f"2.0={html}"
    said = run("export", unpublished, tmp_path / "out", "--format", "web", *docs).stderr
    assert re.search(r"lack the target of \d+ links .*2.0/classkettle_1_1Urn.html", said)
    assert not any("2.0/classkettle_1_1Urn" in f.read_text() for f in tmp_path.rglob("*.md"))


def test_a_link_stays_on_its_symbol_when_that_moves(site, switcher, db):
    """Its parameters change, it becomes another kind, or a base takes it over."""
    old = "class A { public: void f(int); void f(char *s); void up(); };\n#define K 1"
    new = "struct B { void up(); }; struct A : B { void f(const char *s); void f(int); }; int K;"
    rows = switcher(site(old, "EXTRACT_ALL=YES"), site(new, "EXTRACT_ALL=YES"), of=1)
    for name, signature in [("A", "%"), ("f", "(int)"), ("f", "%char%"), ("up", "%"), ("K", "%")]:
        assert rows[path(db, "1", name, signature)]["links"][1] == [
            path(db, "2", name, signature),
            None,
        ]


def test_neither_short_names_nor_inline_namespaces_mislead_it(site, switcher, db):
    settings = "EXTRACT_ALL=YES", "SHORT_NAMES=YES"
    old = site("namespace n { inline namespace v1 { struct M { int m; }; void f(); } }", *settings)
    new = "namespace n { inline namespace v2 { struct A {}; struct M { int m; }; void f(); } }"
    rows = switcher(old, site(new, *settings))
    assert rows[path(db, "2", "m")]["links"][0] == [path(db, "1", "m"), None]
    assert rows[path(db, "2", "A")]["links"][0] == [path(db, "1", "n"), "lacking"]


def test_what_the_oldest_release_lacks_is_marked(site, switcher):
    """So is a new overload and a value with no anchor of its own, but no changed function."""
    headers = [
        "void f(int); void g(int); void back(); /** E. */ enum E { A };",
        "void f(int); void g(long); void two(); /** E. */ enum E { A };",
        "void f(int); void f(); void g(long); void two(); void back(); /** E. */ enum E { A, B };",
    ]
    rows = switcher(*map(site, headers))
    assert marks(rows) == [("E", "B added in 3"), ("f", "added in 3"), ("two", "added in 2")]
    assert absences(rows) == {"two": "lacking"}


def test_what_only_a_listing_shows_is_not_new_beside_a_release_with_none(site, switcher):
    header = "/** A. */ struct A {};\nvoid f();\n"
    rows = switcher(site(header, whole=True), site(header, LISTED, whole=True))
    assert (marks(rows), absences(rows)) == ([], {"f": "unshown", "a.h": "unshown"})


def test_between_listings_a_link_follows_the_line(site, switcher, db):
    old, new = (site(text, LISTED, whole=True) for text in ("void f();\n", "void g();\nvoid f();"))
    rows = switcher(old, new)
    assert rows["a_8h_source.html#l00002"]["links"][0] == ["a_8h_source.html#l00001", None]
    assert (marks(rows), absences(rows)) == ([("g", "added in 2")], {"g": "lacking"})


def test_what_was_hidden_or_not_read_is_not_new(site, switcher):
    """Nor does a link lead to a page that is not there."""
    lost = "/** A. */ struct A { /** F. */ void f(); void bare(); };"
    old = site(f"{lost} void shown();\n/// \\cond\nvoid hidden();\n/// \\endcond", LISTED)
    (old / "structA.html").unlink()
    rows = switcher(old, site(f"{lost} void shown(); void hidden();", LISTED))
    assert marks(rows) == []
    assert absences(rows).items() >= {"A::f": "unshown", "hidden": "unshown"}.items()
    assert "lacking" not in absences(rows).values()
    assert not any("structA.html" in row["links"][0][0] for row in rows.values())
