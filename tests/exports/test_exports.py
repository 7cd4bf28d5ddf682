"""Exports, tried on the programs that consume them."""

import plistlib
import re
import subprocess
import sys
import zlib
from pathlib import Path
from urllib.parse import unquote

import pytest
from sphinx.util.inventory import InventoryFile

import doxydb
from tests.support import doxygen, needs
from tests.support.commands import run
from tests.support.rows import column, rows

BASE = "https://example.org/pond/"


def links_in(page):
    hrefs = re.findall(r'href="https://example\.org/pond/([^"]+)"', page.read_text("utf-8"))
    return [unquote(href) for href in hrefs]


def first_path(db, name):
    sql = "SELECT path FROM api WHERE qualified_name = ? AND kind != 'page' ORDER BY ref_id"
    return column(db, sql, [name])[0]


@pytest.mark.parametrize("pages", [False, True])
def test_doxygen_links_through_the_tag_file(specimen, tmp_path, pages):
    names = [
        *("pond::deep", "pond::Frog", "pond::Frog::Stone", "pond::Heron::wade", "pond::Litres"),
        *("pond::Frog::toes", "pond::Mood", "pond::Brown", "pond::Net::mesh", "pond::skim"),
        *("lonely", "POND_MAX", "pond.h"),
    ]
    references = [f"\\ref {name}" for name in names] + ["\\ref winter_guide", "\\ref water_care"]
    db = specimen.db("cpp", pages=pages)
    doxydb.export(db, tmp_path / "pond.tag", "tagfile")
    (tmp_path / "user.dox").write_text("/** \\mainpage\n" + " ,\n".join(references) + "\n*/")
    html = doxygen.run(
        tmp_path, tmp_path / "out", f"TAGFILES=pond.tag={BASE}", binary=needs.program("doxygen")
    )
    titles = ["winter_guide.html", "group__water__care.html"]
    assert links_in(html / "index.html") == [first_path(db, name) for name in names] + titles


def test_a_tag_file_reads_back_as_the_same_api(specimen, tmp_path):
    db = specimen.db("mill", pages=True)
    doxydb.export(db, tmp_path / "mill.tag", "tagfile")
    diff = doxydb.diff(db, tmp_path / "mill.tag", include=["titles", "files"])
    assert (diff.added, diff.removed, diff.changed) == ((), (), ())


def test_nitpicky_sphinx_resolves_references_through_the_inventory(specimen, tmp_path):
    references = {
        ":cpp:class:`pond::Frog`": "pond::Frog",
        ":cpp:struct:`pond::Frog::Stone`": "pond::Frog::Stone",
        ":cpp:union:`pond::Cell`": "pond::Cell",
        ":cpp:func:`pond::Frog::croak`": "pond::Frog::croak",
        ":cpp:func:`pond::Frog::~Frog`": "pond::Frog::~Frog",
        ":cpp:member:`pond::Frog::toes`": "pond::Frog::toes",
        ":cpp:enum:`pond::Mood`": "pond::Mood",
        ":cpp:enumerator:`pond::Mood::Calm`": "pond::Mood::Calm",
        ":cpp:enumerator:`pond::Brown`": "pond::Brown",
        ":cpp:enumerator:`pond::Colour::Brown`": "pond::Brown",
        ":cpp:enumerator:`pond::Frog::Stage::Egg`": "pond::Frog::Egg",
        ":c:enumerator:`Season.Winter`": "Winter",
        ":cpp:type:`pond::Litres`": "pond::Litres",
        ":cpp:concept:`pond::Swimmer`": "pond::Swimmer",
        ":cpp:struct:`pond::Net\\<std::string,2>`": "pond::Net< std::string, 2 >",
        ":c:macro:`POND_MAX`": "POND_MAX",
        ":c:func:`lonely`": "lonely",
        ":c:member:`Stone.weight`": "Stone::weight",
        ":c:enumerator:`Spring`": "Spring",
        ":external:doc:`pond.h`": "pond.h",
        ":ref:`water_care`": "Water care basics",
    }
    db = specimen.db("cpp", pages=False)
    doxydb.export(db, tmp_path / "objects.inv", "inventory")
    (tmp_path / "conf.py").write_text(
        f"extensions = ['sphinx.ext.intersphinx']\n"
        f"intersphinx_mapping = {{'pond': ({BASE!r}, 'objects.inv')}}"
    )
    (tmp_path / "index.rst").write_text("Uses\n====\n\n" + "\n".join(references), "utf-8")
    sphinx = [sys.executable, "-m", "sphinx", "-nWq", tmp_path, tmp_path / "out"]
    assert subprocess.run(sphinx, capture_output=True, text=True).stderr == ""
    expected = [first_path(db, name) for name in references.values()]
    assert links_in(tmp_path / "out/index.html") == expected


def test_an_inventory_links_a_name_to_its_commented_overload(db, tmp_path):
    """It has room for only one."""
    header = "/** \\file */\nvoid f();\n/** F. */ void f(int);\nvoid f(long);"
    (tmp_path / "lib.h").write_text(header)
    doxydb.convert(db, doxygen.run(tmp_path, tmp_path / "out", binary=needs.program("doxygen")))
    doxydb.export(db, tmp_path / "objects.inv", "inventory")
    objects = zlib.decompress((tmp_path / "objects.inv").read_bytes().split(b"\n", 4)[4]).decode()
    paths = column(db, "SELECT path FROM api WHERE name = 'f' AND documented")
    assert re.findall(r"(?m)^f cpp:function 1 (\S+)", objects) == paths


def test_a_docset_has_its_pages_and_no_hidden_files(kettle, html, tmp_path):
    (html / ".git").mkdir()
    (html / ".git/config").write_text("token")
    out = tmp_path / "kettle.docset"
    for _ in range(2):  # the second replaces the first
        assert doxydb.export(kettle, out, "docset", site="Kettle@2.0", docs=html).left_out == 0
    info = plistlib.loads((out / "Contents/Info.plist").read_bytes())
    assert (info["CFBundleName"], info["isDashDocset"]) == ("Kettle 2.0", True)
    index = rows(
        out / "Contents/Resources/docSet.dsidx", "SELECT name, type, path FROM searchIndex"
    )
    assert {(name, type_) for name, type_, _ in index} > {
        ("kettle::Kettle::Kettle", "Constructor"),
        ("kettle::Urn::pour", "Method"),
        ("kettle::Urn::cups", "Field"),
        ("kettle::Brew::Green", "Value"),
        ("KETTLE_MAX_FILL", "Macro"),
    }
    documents = out / "Contents/Resources/Documents"
    for _, _, path in index:
        page, _, anchor = path.partition("#")
        assert f'id="{anchor}' in (documents / page).read_text()
    assert list(documents.glob(".*")) == []


@pytest.mark.parametrize("format_", ["tagfile", "inventory", "docset"])
def test_an_export_is_deterministic_and_counts_what_it_leaves_out(specimen, tmp_path, format_):
    def export(out):
        db, docs = specimen.db("tagged", pages=True), specimen.html("tagged")
        said = run("export", db, out, "--format", format_, "--docs", docs).stderr
        assert " symbols of Pond@2.5; 10 left out" in said
        return [file.read_bytes() for file in sorted([out, *out.rglob("*")]) if file.is_file()]

    assert export(tmp_path / "one") == export(tmp_path / "two")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["one", "two"]


def test_a_failed_export_leaves_the_earlier_one(kettle, html, tmp_path, monkeypatch):
    out = tmp_path / "kettle.docset"
    doxydb.export(kettle, out, "docset", site="Kettle@1.0", docs=html)
    monkeypatch.setattr("doxydb.exports.docset._SCHEMA", "not SQL")
    with pytest.raises(doxydb.DoxydbError, match="cannot write"):
        doxydb.export(kettle, out, "docset", site="Kettle@2.0", docs=html)
    assert b"Kettle 1.0" in (out / "Contents/Info.plist").read_bytes()
    assert sorted(tmp_path.iterdir()) == [html, out]


def test_sphinx_finds_a_python_site_in_the_python_domain(specimen, tmp_path):
    """Under dotted names, whether or not the pages were read."""
    for pages in (True, False):
        doxydb.export(specimen.db("python", pages=pages), tmp_path / "objects.inv", "inventory")
        objects = InventoryFile.loads((tmp_path / "objects.inv").read_bytes(), uri=BASE).data
        assert objects.keys() >= {"py:module", "py:class", "py:method", "py:function"}
        assert {role.partition(":")[0] for role in objects} == {"py", "std"}
        assert all(re.fullmatch(r"\w+(\.\w+){2,}", name) for name in objects["py:method"])


def test_an_example_is_a_sample_in_a_docset(specimen, tmp_path):
    db, out = specimen.db("edge", pages=True), tmp_path / "edge.docset"
    doxydb.export(db, out, "docset", docs=specimen.html("edge"))
    index = out / "Contents/Resources/docSet.dsidx"
    samples = column(index, "SELECT name FROM searchIndex WHERE type = 'Sample'")
    assert samples == column(db, "SELECT name FROM api WHERE kind = 'example'") != []


def test_what_only_a_listing_declares_leads_to_its_line(site, db, tmp_path):
    """In every format. Doxygen reads the tag file with no warning."""
    header = "namespace lib {\nvoid f();\nenum E { A };\n}\n#define M 1\n"
    html = site(header, "VERBATIM_HEADERS=YES", whole=True)
    doxydb.convert(db, html, base_url=BASE)
    paths = dict(rows(db, "SELECT qualified_name, path FROM api WHERE from_listing"))
    assert paths["lib::f"] == "a_8h_source.html#l00002"
    assert paths.keys() == {"a.h", "lib", "lib::f", "lib::E", "lib::A", "M"}
    for format_ in ("tagfile", "inventory", "docset", "web"):
        assert doxydb.export(db, tmp_path / format_, format_, docs=html).left_out == 0
    index = tmp_path / "docset/Contents/Resources/docSet.dsidx"
    assert dict(rows(index, "SELECT name, path FROM searchIndex")) == paths
    objects = InventoryFile.loads((tmp_path / "inventory").read_bytes(), uri=BASE).data
    found = {name: item.uri for role in objects.values() for name, item in role.items()}
    assert {name: found[name].removeprefix(BASE) for name in paths} == paths
    markdown = "".join(map(Path.read_text, tmp_path.glob("web/doxydb/markdown/*")))
    assert f"(../../{paths['lib::f']})" in markdown
    (user := tmp_path / "user").mkdir()
    references = "".join(f"\\ref {name} ,\n" for name in paths)
    (user / "user.dox").write_text(f"/** \\mainpage\n{references}*/")
    settings = f"TAGFILES=../tagfile={BASE}", "WARN_AS_ERROR=YES"
    out = doxygen.run(user, user / "out", *settings, binary=needs.program("doxygen"))
    assert links_in(out / "index.html") == [*(paths | {"lib": "a_8h_source.html"}).values()]
