"""The files of a web export. What they do in a browser is tested in tests/web."""

import multiprocessing
import re
import shutil
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

import doxydb
from doxydb.exports.web import llms
from tests.support.commands import refusal, run
from tests.support.interface import FORMAT_1, FORMAT_3
from tests.support.library import Library


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }


def links_in(file):
    return [unquote(link) for link in re.findall(r"\]\(([^)]*)\)", file.read_text("utf-8"))]


def test_an_export_is_the_same_each_time_and_replaces_the_last(kettle, tmp_path):
    """Nothing of an earlier export stays behind."""
    one, two = tmp_path / "one", tmp_path / "two"
    assert "of Kettle@2.0, Kettle@1.0" in run("export", kettle, one, "--format", "web").stderr
    two.mkdir()
    for out in (one, two):
        assert doxydb.export(kettle, out, "web", site="Kettle@2.0").site == "Kettle@2.0"
    assert contents(one) == contents(two)
    assert all(text.isascii() for name, text in contents(one).items() if name.endswith(".js"))


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_several_processes_write_the_same_files(kettle, tmp_path, monkeypatch, start):
    """However the system starts them."""
    monkeypatch.setattr(llms, "_FILES_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context(start).Process)
    doxydb.export(kettle, tmp_path / "one", "web")
    doxydb.export(kettle, tmp_path / "two", "web", jobs=2)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


@pytest.mark.parametrize("recorded", [FORMAT_1, FORMAT_3], ids=["format 1", "format 3"])
def test_workers_see_the_database_as_it_was_opened(recorded, db, html, tmp_path, monkeypatch):
    doxydb.export(shutil.copy(recorded, db), tmp_path / "one", "web")
    doxydb.convert(other := tmp_path / "other.db", html, project="Other")
    contents_of = llms.Guide.contents
    monkeypatch.setattr(llms.Guide, "contents", lambda g: other.replace(db) and contents_of(g))
    monkeypatch.setattr(llms, "_FILES_WORTH_A_PROCESS", 1)
    doxydb.export(db, tmp_path / "two", "web", jobs=2)
    assert not other.exists()
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_what_no_export_wrote_is_never_replaced(kettle, html, tmp_path):
    """That holds for the docs, a file, and a folder that is for something else."""
    (out := tmp_path / "out").mkdir()
    (out / "CNAME").write_text("docs.example.org")
    before = contents(tmp_path)
    assert "holds CNAME, and is no export" in refusal("export", kettle, out, "--format", "web")
    assert "index.html is not as an" in refusal("export", kettle, html, "--format", "web")
    assert "is not a folder" in refusal("export", kettle, out / "CNAME", "--format", "web")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("out", "docs", "said"),
    [
        ("html/public", "html", "inside the other"),
        ("public", "nowhere", "is not a folder"),
        ("public", "html/search", "lacks most pages"),
    ],
)
def test_the_wrong_docs_are_refused(kettle, html, tmp_path, out, docs, said):
    """Nothing is written."""
    arguments = kettle, tmp_path / out, "--format", "web", "--docs", tmp_path / docs
    assert said in refusal("export", *arguments)
    assert not (tmp_path / out).exists()


def test_a_copy_of_the_docs_differs_by_one_tag_on_each_page(kettle, html, tmp_path):
    """The docs stay as they were, in any encoding, and copying the copy adds nothing."""
    (html / "d1/d23").mkdir(parents=True)
    (html / "d1/d23/deep.html").write_bytes(b"<HTML><HEAD></HEAD>\r\ncaf\xe9")
    (html / ".secret").touch()
    before = contents(html)
    doxydb.export(kettle, tmp_path / "one", "web", docs=html)
    doxydb.export(kettle, tmp_path / "two", "web", docs=tmp_path / "one")
    copy = contents(tmp_path / "one")
    assert (contents(html), contents(tmp_path / "two")) == (before, copy)
    assert before.keys() - copy.keys() == {".secret"}
    for name in before.keys() & copy.keys():
        tag = f'<script defer="defer" src="{"../" * name.count("/")}doxydb/box.js"></script>'
        assert copy[name].count(tag.encode()) == name.endswith(".html")
        assert copy[name].replace(tag.encode(), b"") == before[name]


def test_every_link_of_the_markdown_leads_somewhere(db, html, tmp_path):
    """With no base URL, the folder is taken to lie in the root of the docs."""
    doxydb.convert(db, html)
    doxydb.export(db, html / "api", "web")
    doxydb.export(db, tmp_path / "copy", "web", docs=html)
    files = [*tmp_path.rglob("llms.txt"), *(html / "api").rglob("*.md")]
    for file in files:
        assert links_in(file)
        for link in links_in(file):
            assert (file.parent / link.partition("#")[0]).is_file(), (file, link)
    assert len(files) > 10


def test_llms_txt_lists_a_file_for_each_release_of_a_class(kettle, tmp_path):
    """A file has the whole entries of the members, with links to the published docs."""
    doxydb.export(kettle, tmp_path / "out", "web")
    listing = (tmp_path / "out/llms.txt").read_text()
    assert listing.startswith("# Kettle@2.0, Kettle@1.0\n\n> ")
    assert "- [`kettle::Urn`](markdown/Kettle-1.0/class-kettle.Urn.md): A tank that" in listing
    text = (tmp_path / "out/markdown/Kettle-2.0/class-kettle.Kettle.md").read_text()
    assert "bool fill(double litres)" in text
    assert "](class-kettle.Heater.md)" in text
    assert "](https://example.org/2.0/classkettle_1_1Kettle.html)" in text


def test_any_name_gets_a_file_of_its_own_inside_the_folder(db, tmp_path):
    """Names may differ only in case, be paths, or be very long. A member is never left out."""
    library = Library()
    for name in ("Mat", "mat", "Mat<int>", "Mat<int *>", "水" * 300):
        library.add(name, "class")
    library.add("../../escaped", "page")
    library.add("Mat::at", text="Gives an element.")
    library.add("homeless", text="Has no file.")
    doxydb.export(library.store(db), tmp_path / "out", "web")
    files = contents(tmp_path / "out/markdown")
    assert len({name.casefold() for name in files}) == 7
    assert sorted(links_in(tmp_path / "out/llms.txt")) == sorted(f"markdown/{n}" for n in files)
    assert b"Gives an element." in files["class-Mat.md"]
    assert b"Has no file." in files["others.md"]


@pytest.mark.parametrize("title", ["Ranges $(a,b]$ explained", "$[0,1)$", "a] b", "$]a,b[$"])
def test_a_title_with_a_bracket_is_one_link(db, tmp_path, title):
    """Also to a reader that knows no formulas."""
    library = Library()
    library.add(title, "page")
    doxydb.export(library.store(db), tmp_path / "out", "web")
    page = MarkdownIt().render((tmp_path / "out/llms.txt").read_text())
    assert re.search(r'<li><a href="markdown/[^"]+">[^<]+</a></li>', page)
