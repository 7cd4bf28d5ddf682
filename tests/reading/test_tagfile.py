"""A tag file adds to an index, or stands in for one."""

import gzip

import pytest

import doxydb
from tests.support import needs
from tests.support.commands import refusal
from tests.support.rows import content, facts, problems, rows
from tests.support.specimen import VERSIONS

_DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>"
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


def converted(db, compounds, encoding="utf-8"):
    file = db.with_name("lib.tag")
    file.write_bytes(f"{_DECLARATION}<tagfile>{compounds}</tagfile>".encode(encoding))
    return doxydb.convert(db, file, base_url="https://example.org/docs/")


def compound(name, file, members="", kind="class"):
    head = f"<name>{name}</name><filename>{file}</filename>"
    return f'<compound kind="{kind}">{head}{members}</compound>'


def member(name, file, anchor="", kind="function", attributes="", arglist="()"):
    return (
        f'<member kind="{kind}" {attributes}><name>{name}</name><anchorfile>{file}</anchorfile>'
        f"<anchor>{anchor}</anchor><arglist>{arglist}</arglist></member>"
    )


@pytest.mark.parametrize(
    ("file", "url"),
    [
        ("lib/box/put", "https://example.org/docs/lib/box/put.html"),
        ("./lib/put.htm", "https://example.org/docs/lib/put.htm"),
        ("put.html#here", "https://example.org/docs/put.html#here"),
        ("lib/operator*", "https://example.org/docs/lib/operator%2A.html"),
        ("https://example.com/put.html", "https://example.com/put.html"),
    ],
)
def test_a_member_with_no_anchor_links_to_its_page(db, file, url):
    """In every form that Doxygen's own reader takes; and none of them is another project's."""
    assert converted(db, compound("Box", "lib/box", member("put", file))).problems == ()
    assert facts(db, "Box::put", "url, external") == {(url, 0)}


def test_symbols_may_share_a_link(db):
    """Two classes on one page, and a property with its setter."""
    members = member("size", "box.html", "size-prop", "property", 'type="int"', "")
    members += member("setSize", "box.html", "size-prop", attributes='virtualness="non"')
    converted(db, compound("Box", "box.html", members) + compound("Crate", "box.html"))
    assert rows(db, "SELECT qualified_name, kind, type, is_virtual FROM api") == [
        ("Box", "class", None, None),
        ("Box::setSize", "function", None, 0),
        ("Box::size", "property", "int", None),
        ("Crate", "class", None, None),
    ]


def test_enum_values_may_share_the_anchor_of_their_enum(db):
    """As in Qt's tag files."""
    members = member("Side", "box.html", "Side-enum", "enumeration", arglist="")
    members += member("Top", "box.html", "Side-enum", "enumvalue", arglist="")
    converted(db, compound("Box", "box.html", members))
    assert facts(db, "Box::Top", "kind, scope, path") == {
        ("enumvalue", "Box::Side", "box.html#Side-enum")
    }


def test_the_stated_kind_stands_and_a_namespace_needs_no_page(db):
    """Whatever the page's name looks like."""
    converted(
        db, compound("lib", "", kind="namespace") + compound("lib::Box", "exception_box.html")
    )
    assert rows(db, "SELECT qualified_name, kind, url FROM api") == [
        ("lib", "namespace", None),
        ("lib::Box", "class", "https://example.org/docs/exception_box.html"),
    ]


def test_a_byte_of_latin_1_is_a_warning(db):
    """Doxygen copies its input's bytes into a file that claims to be UTF-8."""
    members = member("put", "box.html", "put", arglist="(char c='é')")
    (problem,) = converted(db, compound("Box", "box.html", members), "latin-1").problems
    assert (problem.code, problem.severity) == ("bad-encoding", "warning")
    assert facts(db, "Box::put", "signature") == {("(char c='\ufffd')",)}


@pytest.mark.parametrize("version", VERSIONS)
def test_inlined_structs_and_inherited_members(specimen, db, version):
    """An inlined struct is not its namespace, and a subclass's copy does not change a member."""
    doxydb.convert(db, specimen.build("weirinlined", version) / "tags.xml")
    assert facts(db, "weir::Sign", "kind, scope") == {("struct", "weir")}
    assert facts(db, "weir", "kind") == {("namespace",)}
    assert facts(db, "Flow", "kind") == {("group",)}
    assert rows(db, "SELECT qualified_name, signature FROM api WHERE name = 'put'") == [
        ("weir::Box::put", "(T item)")
    ]


@pytest.mark.parametrize("pages", [False, True])
def test_its_signature_and_the_access_of_its_bases_win(specimen, db, tmp_path, pages):
    """The index and the pages keep all else."""
    text = (specimen.build("weir") / "tags.xml").read_text()
    text = text.replace("(T item)", "(T thing)").replace(
        '<base protection="private"', '<base virtualness="virtual" protection="protected"'
    )
    (tmp_path / "tags.xml").write_text(text)
    doxydb.convert(db, specimen.html("weir"), tagfile=tmp_path / "tags.xml", pages=pages)
    assert facts(db, "weir::Box::put", "signature, brief") == {
        ("(T thing)", "Puts it in." if pages else None)
    }
    sql = "SELECT bases.access, bases.is_virtual FROM bases JOIN api USING (symbol_id)"
    assert rows(db, f"{sql} WHERE name = 'Hatch'") == [("protected", 1)]


def test_its_signature_wins_over_one_that_the_index_states(specimen, db, tmp_path):
    """The index states one only for an overload."""
    assert ("(int n)",) in facts(specimen.db("cpp", pages=False), "splash", "signature")
    text = (specimen.build("cpp") / "tags.xml").read_text()
    (tmp_path / "tags.xml").write_text(text.replace("(int n)", "(int times)"))
    doxydb.convert(db, specimen.html("cpp"), tagfile=tmp_path / "tags.xml", pages=False)
    assert ("(int times)",) in facts(db, "splash", "signature")
