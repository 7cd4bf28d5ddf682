"""A tag file adds to an index, or stands in for one."""

import gzip

import pytest

import doxydb
from tests.support import needs
from tests.support.commands import refusal
from tests.support.rows import content, facts, problems, rows
from tests.support.specimen import VERSIONS

_BASES = "SELECT name, base_name FROM bases JOIN symbols ON symbols.id = symbol_id"


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("alone", [False, True])
def test_it_gives_declarations_and_bases(specimen, db, version, alone):
    tags = specimen.build("mill", version) / "tags.xml"
    sources = [tags] if alone else [specimen.html("mill", version)]
    done = doxydb.convert(db, *sources, tagfile=None if alone else tags, pages=False)
    assert (done.site.has_tagfile, done.site.has_pages, done.problems) == (True, False, ())
    columns = "kind, type, signature, access, is_static, is_virtual, brief"
    assert facts(db, "mill::Wheel::grease", columns) == {
        ("function", "void", "()", "protected", 0, 1, None)
    }
    assert facts(db, "mill::Grade::Fine", "scope") == {("mill::Grade",)}
    assert facts(db, "weigh", "file, topic, type") == {("mill.h", "Flour", "double")}
    assert {("Stone", "mill::Wheel"), ("Stone", "mill::Grinder")} <= set(rows(db, _BASES))


@pytest.mark.parametrize("name", ["coremqtt-5.0.2", "typedrest-dotnet"])
def test_the_index_and_pages_agree_with_a_published_tag_file(tmp_path, name):
    site = needs.shared(f"sites/{name}")
    doxydb.convert(tmp_path / "pages.db", site)
    doxydb.convert(tmp_path / "tags.db", next(site.glob("*.tag")))
    sql = """
        SELECT path, qualified_name, replace(signature, ' ', '') FROM api
        WHERE kind = 'function' AND documented IS NOT 0
    """
    assert set(rows(tmp_path / "pages.db", sql)) == set(rows(tmp_path / "tags.db", sql)) != set()


def test_gzip_changes_nothing_and_no_path_of_the_build_is_kept(specimen, tmp_path):
    plain, packed = specimen.build("cpp") / "tags.xml", tmp_path / "tags.xml.gz"
    packed.write_bytes(gzip.compress(plain.read_bytes().replace(b"<path>", b"<path>/home/ci/")))
    doxydb.convert(tmp_path / "plain.db", plain)
    doxydb.convert(tmp_path / "packed.db", packed)
    assert content(tmp_path / "packed.db") == content(tmp_path / "plain.db")
    assert b"/home/ci" not in (tmp_path / "packed.db").read_bytes()


def test_another_builds_tag_file_is_a_warning(specimen, db, html):
    doxydb.convert(db, html, tagfile=specimen.build("c") / "tags.xml")
    assert problems(db) == [(None, None, "foreign-tagfile", "warning")]


def test_what_cannot_be_read_is_reported(specimen, db, tmp_path):
    text = (specimen.build("c") / "tags.xml").read_text()
    (tmp_path / "odd.tag").write_text(text.replace('kind="struct">\n', 'kind="gadget">\n'))
    (problem,) = doxydb.convert(db, tmp_path / "odd.tag").problems
    assert (problem.code, problem.severity) == ("bad-tag", "error")
    assert "bucket, of unknown kind gadget" in problem.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"<tagfile><compound>", "not well-formed XML"),
        (b'<!DOCTYPE tagfile [<!ENTITY a "b">]><tagfile>&a;</tagfile>', "declares XML entities"),
        (b"<doxygenindex/>", "not a tag file"),
        (gzip.compress(b"<tagfile/>", mtime=0)[:-6], "damaged gzip"),
    ],
)
def test_a_bad_one_is_refused(db, html, tmp_path, text, cause):
    (tmp_path / "bad.tag").write_bytes(text)
    assert cause in refusal("convert", db, html, "--tagfile", tmp_path / "bad.tag")
    assert not db.exists()
