"""What pages add to the index, checked against Doxygen's own XML output and row by row."""

import re
from xml.etree import ElementTree

import pytest

import doxydb
from tests.support import needs
from tests.support.doxygen import WITH_XML
from tests.support.rows import column, content, facts, problems, rows
from tests.support.specimen import VERSIONS

_SPECIFIERS = re.compile(r"\b(?:static|constexpr|friend|def|export)\b|\s")


def text(element):
    return " ".join("".join(element.itertext()).split())


def compounds(specimen, setup, version):
    files = sorted((specimen.build(setup, version) / "xml").glob("*.xml"))
    return [node for file in files for node in ElementTree.parse(file).iter("compounddef")]


def xml_id(path):
    return path.replace(".html#", "_1").removesuffix(".html")


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", WITH_XML)
def test_types_and_briefs_agree_with_xml(specimen, version, setup):
    stated = {
        node.get("id"): node
        for compound in compounds(specimen, setup, version)
        for node in (compound, *compound.iter("memberdef"))
        if compound.get("id") in (node.get("id"), node.get("id").rpartition("_1")[0])
    }
    db = specimen.db(setup, version, pages=True)
    compared = 0
    for name, path, type_, signature, brief in rows(
        db,
        "SELECT qualified_name, path, type, signature, brief FROM api"
        " WHERE kind != 'page' AND (documented OR kind NOT IN ('enumvalue', 'function', 'class'))",
    ):
        if (node := stated.get(xml_id(path))) is None:
            continue
        compared += 1
        assert (brief or "") == text(node.find("briefdescription")), name
        if node.tag == "memberdef" and node.get("kind") not in ("define", "enum"):
            theirs = text(node.find("type"))
            if name == "pond::Frog::pos":
                assert type_ is None  # an unnamed struct, for which XML makes up a name
            elif type_ == "auto" != theirs:
                assert signature.endswith(f"-> {theirs}"), name  # newer XML moves it to the front
            else:
                # Joined, since the two outputs split a function pointer at different points.
                joined = theirs + text(node.find("argsstring"))
                ours = (type_ or "") + (signature or "")
                assert _SPECIFIERS.sub("", ours) == _SPECIFIERS.sub("", joined), name
    assert compared > 8


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["briefs", "mill", "milltext", "java", "csharp"])
def test_bases_agree_with_xml(specimen, version, setup):
    def bare(name):
        return re.sub(r"<.*", "", name).replace(".", "::")

    stated = {
        (compound.findtext("compoundname"), bare(base.text), base.get("refid") is not None)
        for compound in compounds(specimen, setup, version)
        for base in compound.iter("basecompoundref")
    }
    found = rows(
        specimen.db(setup, version, pages=True),
        "SELECT qualified_name, base_name, base_id FROM bases JOIN api USING (symbol_id)",
    )
    assert stated
    assert {(name, bare(base), bool(linked)) for name, base, linked in found} == stated


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("mill::Wheel::count", "brief", ("Counts all wheels & gears. More text.",)),
        ("mill::Wheel::count", "access, is_static, is_virtual", ("public", 1, 0)),
        ("mill::Wheel::grease", "access, is_static, is_virtual", ("protected", 0, 1)),
        ("mill::Wheel::wobble", "access, is_static", ("private", 1)),
        ("mill::Wheel::oil", "access", ("public",)),  # under a heading of the author's own
        ("mill::Stone::turn", "is_virtual", (1,)),
        ("mill::sift", "type, access, is_static", ("int", None, 1)),
        ("mill::Wheel::spin", "signature, deprecated", ("(int times=2)", 1)),
        ("mill::Grinder", "deprecated", (1,)),
        ("mill::Wheel", "deprecated", (0,)),
        ("mill::Wheel::spokes", "brief, value", (None, "8")),
        ("mill::Hopper", "template", ("template<typename T, int N = 2>",)),
        ("mill::Grade::Coarse", "brief, value", ("Like sand.", "1 << 2")),
        ("mill::kSacks", "brief, value", ("Seven.", "7")),
        ("MILL_TWICE", "signature, value", ("(x)", "((x) * 2)")),
        ("MILL_LIMIT", "signature, value", (None, "(MILL_SACKS + 1)")),
        ("MILL_GRIND", "value", ("do { grind(a); } while (0)",)),
        ("MILL_API", "value", (None,)),
        ("Flour", "brief", ("What comes out.",)),
    ],
)
def test_what_a_page_states(specimen, version, name, columns, expected):
    assert facts(specimen.db("mill", version, pages=True), name, columns) == {expected}


@pytest.mark.parametrize("version", VERSIONS)
def test_pages_mend_what_the_index_garbles(specimen, version):
    db = specimen.db("shortnames", version, pages=True)
    assert facts(db, "pond::Heron::operator std::string", "signature") == {("() const",)}
    assert facts(db, "pond::Cell", "kind") == {("union",)}
    assert facts(db, "pond::Frog::Stone", "kind") == {("struct",)}
    assert column(db, "SELECT kind FROM scopes WHERE qualified_name = 'pond::Cell'") == ["union"]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["subdirs", "nocase", "xhtml", "german", "separate"])
def test_settings_change_no_declaration(specimen, version, setup):
    def declarations(setup):
        db = specimen.db(setup, version, pages=True)
        sql = "SELECT qualified_name, type, signature, access FROM api WHERE kind = 'function'"
        return set(rows(db, sql))

    assert declarations(setup) == declarations("cpp")


def test_the_pages_of_doxygen_1_8_6_are_read(db):
    doxydb.convert(db, needs.shared("sites/mxnet-0.10.1"))
    assert facts(db, "mxnet::NDArray::CheckAndAlloc", "type, signature, brief") == {
        (
            "void",
            "() const",
            "Allocate the space if it is delayed allocated. "
            "This is an internal function used by system that normal user should not use.",
        )
    }
    assert column(db, "SELECT name FROM api WHERE kind = 'function' AND signature IS NULL") == []
    bases = "SELECT name, base_name FROM bases JOIN symbols ON symbols.id = symbol_id"
    assert ("OutputGrad", "mxnet::op::GradFunctionArgument") in rows(db, bases)


def test_a_site_with_no_pages_converts_quietly(db, html):
    for page in html.glob("*.html"):
        page.unlink()
    done = doxydb.convert(db, html)
    assert (done.site.has_pages, done.problems) == (False, ())
    assert facts(db, "kettle::Urn::pour", "signature, brief, deprecated") == {(None, None, None)}


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda page: page.unlink(), "missing-page"),
        (lambda page: page.write_bytes(b"\xff\x00 junk"), "unreadable-page"),
        (lambda page: page.write_text(page.read_text().partition("Draws")[0]), "unreadable-page"),
    ],
)
def test_a_bad_page_costs_only_its_own_details(db, html, damage, code):
    damage(html / "classkettle_1_1Urn.html")
    doxydb.convert(db, html)
    assert problems(db) == [("classkettle_1_1Urn.html", None, code, "error")]
    assert facts(db, "kettle::Urn::pour", "brief") == {(None,)}
    assert facts(db, "kettle::TimedKettle::cancel", "brief") == {("Forgets the appointment.",)}


def test_a_page_outside_the_site_is_not_opened(db, html, tmp_path):
    page = html / "classkettle_1_1Urn.html"
    page.symlink_to(page.rename(tmp_path / "outside.html"))
    doxydb.convert(db, html)
    assert facts(db, "kettle::Urn::pour", "brief") == {(None,)}
    assert problems(db) == [(page.name, None, "unreadable-page", "error")]


def test_several_processes_read_what_one_does(tmp_path, specimen, monkeypatch):
    monkeypatch.setattr("doxydb.reading.crawl._PAGES_WORTH_A_PROCESS", 5)
    doxydb.convert(tmp_path / "two.db", specimen.html("briefs"), jobs=2)
    assert content(tmp_path / "two.db") == content(specimen.db("briefs", pages=True))
