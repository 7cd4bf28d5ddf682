"""The exported tag file, beside the one that Doxygen wrote for the same docs."""

import re
from xml.etree import ElementTree

import pytest

import doxydb
from tests.support import doxygen, needs
from tests.support.library import Library
from tests.support.rows import rows

HEADER = """
/// \\file
/// Library.
namespace lib {
/// Plain.
enum Colour { Red /**< r */ };
/// Cell.
struct Cell { /** Friend. */ friend class Cell; /** Make. */ Cell(); };
}
"""


def followed(tagfile, names, folder):
    """Where `\\ref` leads for each name that Doxygen can resolve through a tag file."""
    folder.mkdir()
    items = "".join(f'- item{number} \\ref {name} "x"\n' for number, name in enumerate(names))
    (folder / "user.dox").write_text(f"/** \\mainpage\n{items}*/", "utf-8")
    settings = f'TAGFILES="{tagfile}=https://example.org/"'
    html = doxygen.run(folder, folder / "out", settings, binary=needs.program("doxygen"))
    found = re.findall(r'item(\d+).*href="https://example.org/(.*?)"', read(html / "index.html"))
    return {names[int(number)]: path for number, path in found}


def read(file):
    return file.read_text("utf-8")


def exported(db, folder):
    doxydb.export(db, folder / "ours.tag", "tagfile")
    return folder / "ours.tag"


@pytest.mark.parametrize("setup", ["cpp", "inlined", "mill", "objc", "java", "python", "csharp"])
def test_every_name_leads_where_doxygens_own_file_leads(specimen, tmp_path, setup):
    """Which overload a bare name means differs between Doxygens, so any one will do."""
    db = specimen.db(setup, "live", pages=True)
    symbol_at, names = {}, set()
    sql = "SELECT qualified_name, scope || '::' || name, kind, path FROM api ORDER BY ref_id DESC"
    for qualified_name, in_its_scope, kind, path in rows(db, sql):
        symbol_at[path] = qualified_name, kind
        names |= {qualified_name, in_its_scope or qualified_name}
    names = sorted(name for name in names if re.fullmatch(r"[\w:~./-]+", name, re.ASCII))
    theirs = followed(specimen.build(setup, "live") / "tags.xml", names, tmp_path / "theirs")
    ours = followed(exported(db, tmp_path), names, tmp_path / "ours")
    assert len(theirs) > len(names) / 3
    expected = {name: symbol_at.get(path, path) for name, path in theirs.items()}
    assert {name: symbol_at.get(ours.get(name), ours.get(name)) for name in theirs} == expected


@pytest.mark.parametrize("pages", [False, True])
def test_a_constructor_and_the_value_of_a_plain_enum(db, tmp_path, pages):
    """A friend of the same name does not hide the one, and the other has two names."""
    (tmp_path / "lib.h").write_text(HEADER)
    html = doxygen.run(tmp_path, tmp_path / "lib", binary=needs.program("doxygen"))
    doxydb.convert(db, html, pages=pages)
    paths = dict(rows(db, "SELECT kind, path FROM api"))
    names = ["lib::Cell::Cell", "lib::Red", "lib::Colour::Red"]
    links = followed(exported(db, tmp_path), names, tmp_path / "user")
    assert [*map(links.get, names)] == [paths["function"], paths["enumvalue"], paths["enumvalue"]]


def test_access_and_virtualness_are_stated_as_doxygen_states_them(specimen, tmp_path):
    """A user's docs list a base's members as inherited by these attributes."""

    def traits(tagfile):
        return {
            (compound.findtext("name"), member.findtext("name"), *sorted(member.attrib.items()))
            for compound in ElementTree.parse(tagfile).iterfind("compound[@kind='class']")
            for member in compound.iterfind("member")
            if "override" not in member.findtext("arglist")  # which Doxygen does not call virtual
        }

    ours = traits(exported(specimen.db("mill", pages=True), tmp_path))
    assert ours == traits(specimen.build("mill") / "tags.xml")


def test_a_private_or_virtual_base_says_so(db, tmp_path):
    """Or else its members would look like the derived class's own API."""
    library = Library()
    for name in ("Cell", "Open", "Hidden"):
        library.add(name, "class")
    library.derive("Cell", "Open")
    library.derive("Cell", "Hidden")
    library.bases[1] = library.bases[1]._replace(access="private", is_virtual=True)
    bases = ElementTree.parse(exported(library.store(db), tmp_path)).iterfind(".//base")
    assert {base.text: base.attrib for base in bases} == {
        "Open": {},
        "Hidden": {"protection": "private", "virtualness": "virtual"},
    }
