"""Every member that a page shows has a row, with or without a comment."""

import re
import shutil

import pytest

import doxydb
from tests.support import doxygen, needs
from tests.support.rows import column, facts, problems, rows
from tests.support.specimen import VERSIONS

_BASES = """
    SELECT name, base_name, access FROM bases JOIN symbols ON symbols.id = symbol_id
    ORDER BY bases.id
"""
_WEIR_BASES = [
    ("Hatch", "weir::Geared", "private"),
    ("IntBox", "weir::Box< int >", "public"),
    ("Paddle", "weir::Sluice", "public"),
    ("Sluice", "weir::Gate", "public"),
    ("Sluice", "weir::Geared", "protected"),
]
_NEWER = [version for version in VERSIONS if version != "1.9.1"]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("WEIR_BARE", "kind, value, documented, header", [("macro", "3", 0, "weir/weir.h")]),
        ("weir_version", "file, header, documented", [("plain.h", "weir/plain.h", 0)]),
        ("weir::drain", "scope, access, header", [("weir", None, "weir/weir.h")]),
        ("weir::open", "topic, documented", [("Flow", 1)]),
        ("weir::Hidden", "kind, documented, file", [("class", 0, "weir.h")]),
        ("weir::Gate::~Gate", "path", [("classweir_1_1Gate-members.html",)]),
        ("weir::Gate", "file, topic, header", [("weir.h", "Flow", "weir/weir.h")]),
        ("weir::Paddle", "specifiers", [("final",)]),
        ("weir::Gate::size", "access, is_static", [("public", 0)]),
        ("weir::Gate::secret", "access, is_static, position", [("protected", 1, None)]),
        ("weir::Gate::visits", "specifiers, documented", [("mutable", 0)]),
        ("weir::Gate::bare", "type, specifiers", [("int", "constexpr")]),
        ("weir::Gate::shut", "is_virtual, specifiers", [(1, "abstract")]),
        ("weir::Gate::~Gate", "signature, is_virtual, documented", [("()", 1, 0)]),
        (
            "weir::Gate::Gate",
            "signature, specifiers",
            [("(int width)", "explicit"), ("(int width, int height)", None)],
        ),
        (
            "weir::Gate::lift",
            "brief",
            [("Lifts it by a whole number.",), ("Lifts it by a fraction.",)],
        ),
        ("weir::Sign::name", "signature, brief, position", [("[8]", "Name.", 0)]),
        ("weir::Sign::zone", "bit_width, signature, position", [("3", None, 1)]),
        ("weir::Sign::age", "position", [(2,)]),
        ("weir::Shut", "documented, position, access", [(1, 0, None)]),
        ("weir::Ajar", "scope, value, documented, position", [("weir::State", "4", 0, 1)]),
        ("weir::Bank", "specifiers, underlying_type", [("scoped", "char")]),
        ("weir::Bank::Right", "value, position", [("2", 1)]),
        ("weir::kUnnamed", "scope, value", [("weir", "7")]),
        ("weir::mask", "value", [("1 | 2",)]),
        ("weir::Level", "replace(type, ' ', ''), value", [("std::variant<int,long>", None)]),
    ],
)
def test_what_the_pages_show(specimen, version, name, columns, expected):
    """With Doxygen's defaults, under which the index lists only what has a comment."""
    assert facts(specimen.db("weir", version, pages=True), name, columns) == set(expected)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("lock::a", "type, brief", ("in std_logic", "Whether a boat waits.")),
        ("toll::MASK", "value", ("(1 | 2)",)),
        ("Canal::Keeper::Save", "type, is_virtual, specifiers", ("void", 1, "abstract")),
        ("Canal::Keeper::Name", "type, signature, specifiers", ("string", None, "get")),
        ("Canal::Shift::Late", "position", (1,)),
    ],
)
def test_other_languages(specimen, version, name, columns, expected):
    """VHDL puts the name first, and C# scopes every enum."""
    assert facts(specimen.db("lock", version, pages=True), name, columns) == {expected}


@pytest.mark.parametrize("version", VERSIONS)
def test_objective_c_arguments_are_read(specimen, version):
    """The summary shows only the selector, so they come from the full entry."""
    db = specimen.db("objc", version, pages=True)
    sql = "SELECT signature FROM api WHERE kind = 'function' AND name LIKE '%:' AND documented"
    assert column(db, sql)
    assert all(signature and signature.startswith("(") for signature in column(db, sql))
    assert column(db, "SELECT count(*) FROM params WHERE name NOT NULL AND type NOT NULL") != [0]


@pytest.mark.parametrize("version", _NEWER)
def test_a_concept_has_its_header_and_its_expression(specimen, version):
    """Before 1.9.2 Doxygen takes a concept for a variable."""
    assert facts(specimen.db("weir", version, pages=True), "weir::Liftable", "template, value") == {
        ("template<typename T>", "requires(T t) { t.lift(); }")
    }


@pytest.mark.parametrize("version", VERSIONS)
def test_a_value_with_no_anchor_links_to_its_enum(specimen, version):
    """And what links to the enum does not lead to the value."""
    db = specimen.db("weir", version, pages=True)
    assert facts(db, "weir::Ajar", "path") == facts(db, "weir::State", "path")
    linked = "SELECT DISTINCT kind FROM links JOIN symbols ON symbols.id = links.symbol_id"
    assert "enumvalue" not in column(db, linked)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["weir", "weirdot", "weirgerman"])
def test_bases_have_their_order_and_access(specimen, version, setup):
    """Whichever way the diagrams are drawn, and in any language."""
    assert rows(specimen.db(setup, version, pages=True), _BASES) == _WEIR_BASES


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("pages", [False, True])
def test_namesake_groups_keep_their_own_members(specimen, version, pages):
    """They are one symbol, with a ref and a scope for each."""
    members = rows(
        specimen.db("weir", version, pages=pages),
        """SELECT own.path, symbols.name FROM refs
           JOIN symbols ON symbols.id = refs.symbol_id
           JOIN scopes ON scopes.id = refs.topic_id AND scopes.name = 'C API'
           JOIN refs AS own ON own.id = scopes.ref_id""",
    )
    assert sorted(members) == [
        ("group__lower__api.html", "lower_length"),
        ("group__upper__api.html", "upper_length"),
    ]


@pytest.mark.parametrize("version", VERSIONS)
def test_namesake_files_keep_their_own_members(specimen, version):
    """The index names only `reach.h`, but the page of each file lists what it has."""
    db = specimen.db("weir", version, pages=True)
    assert facts(db, "upper_length", "file") == {("upper/reach.h",)}
    assert facts(db, "lower_length", "file") == {("lower/reach.h",)}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["weirall", "weirphp", "weirgerman", "weirinlined"])
def test_settings_change_no_member(specimen, version, setup):
    """Inherited copies are no new symbols, and an inlined struct has its fields once."""

    def members(setup):
        sql = """
            SELECT qualified_name, kind, type, signature, value, access, is_static, documented,
            brief FROM api WHERE kind IN ('function', 'variable', 'enumvalue', 'macro', 'typedef')
            AND name != '~Gate'
        """
        return sorted(rows(specimen.db(setup, version, pages=True), sql), key=str)

    assert members(setup) == members("weir")
    assert problems(specimen.db(setup, version, pages=True)) == []


@pytest.mark.parametrize("version", VERSIONS)
def test_the_site_says_how_it_was_built(specimen, version):
    """Uncommented members have full entries only with EXTRACT_ALL."""

    def site(setup, pages=True):
        sql = "SELECT project, has_index, has_docs, extract_all FROM sites"
        return rows(specimen.db(setup, version, pages=pages), sql)

    assert site("weir") == site("weirphp") == [("Pond", 1, 1, 0)]
    assert site("weirall") == [("Pond", 1, 1, 1)]
    assert site("weirgerman") == [("Pond", 0, 1, 0)]
    assert site("weir", pages=False) == [("Pond", 1, 0, None)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_definition_has_its_file_and_line(specimen, version):
    """Where the site was built with SOURCE_BROWSER."""
    lines = (doxygen.SPECIMEN / "weir/weir/weir.h").read_text().splitlines()
    line = lines.index("    int age;") + 1
    db = specimen.db("weirall", version, pages=True)
    assert facts(db, "weir::Sign::age", "source_file, source_line, documented") == {
        ("weir.h", line, 0)
    }


def test_the_fields_of_an_unnamed_union_are_read_once(specimen):
    """Their rows have other anchors than the index gives them."""
    for version in ("1.9.4", "1.13.2"):
        db = specimen.db("briefs", version, pages=True)
        sql = "SELECT type, brief FROM api WHERE qualified_name = 'pond::Frog::cooked'"
        assert rows(db, sql) == [("float", "Other.")]


def test_a_file_has_its_includes(specimen):
    """As written, without brackets or quotes."""
    sql = "SELECT api.name, includes.name FROM includes JOIN api USING (ref_id)"
    assert rows(specimen.db("weir", pages=True), sql) == [
        ("weir.h", "variant"),
        ("weir.h", "weir/plain.h"),
    ]


def _documented(tmp_path, header, *settings):
    (tmp_path / "lib.h").write_text(f"/// \\file\n{header}")
    html = doxygen.run(tmp_path, tmp_path / "out", *settings, binary=needs.program("doxygen"))
    doxydb.convert(tmp_path / "lib.db", html)
    return tmp_path / "lib.db"


def test_sorted_fields_have_no_position(tmp_path):
    """SORT_BRIEF_DOCS loses the order of declaration."""
    header = "/// A.\nstruct A { int h, g, f, e, d, c, b, a; };"
    db = _documented(tmp_path, header, "SORT_BRIEF_DOCS=YES")
    assert column(db, "SELECT position FROM api WHERE kind = 'variable'") == [None] * 8


def test_fields_of_several_accesses_are_numbered_only_by_their_lines(tmp_path):
    """A page lists them by access, which is not their order."""
    header = "/// A.\nclass A {\nprotected: int first;\npublic: int second;\n};"
    sql = "SELECT position FROM api WHERE kind = 'variable' ORDER BY name"
    assert column(_documented(tmp_path, header), sql) == [None, None]
    (tmp_path / "lib.db").unlink()
    db = _documented(tmp_path, header, "EXTRACT_ALL=YES", "SOURCE_BROWSER=YES")
    assert column(db, sql) == [0, 1]


def test_an_inline_namespace_is_marked_and_its_members_have_one_row(tmp_path):
    """The namespace around it lists them too."""
    header = "namespace n { inline namespace v2 { void bare(); } }"
    db = _documented(tmp_path, header, "EXTRACT_ALL=YES")
    assert column(db, "SELECT qualified_name FROM api WHERE name = 'bare'") == ["n::v2::bare"]
    assert facts(db, "n::v2", "specifiers") == {("inline",)}


def test_a_member_that_is_listed_twice_is_one(specimen, tmp_path, db):
    """Its definition outside the class has no `static`, and Doxygen may list that too."""
    html = shutil.copytree(specimen.html("weir"), tmp_path / "html")
    page = html / "classweir_1_1Gate.html"
    row = re.search(r'(?s)<tr class="memitem(?:(?!</tr>).)*>secret<.*?</tr>', page.read_text())[0]
    page.write_text(page.read_text().replace(row, row.replace("static ", "") + row))
    doxydb.convert(db, html)
    assert column(db, "SELECT count(*) FROM api WHERE name = 'secret'") == [1]


def test_what_an_author_wrote_stays_as_written(tmp_path):
    """A short comment that ends in a link is not Doxygen's, and `A` is not respelt `A< T >`."""
    header = """
        /// A.
        template <class T> struct BigA {
            /** Only for use by A. */
            BigA(const BigA &other);
            /** A friend. */
            friend class A;
        };
    """
    db = _documented(tmp_path, header)
    assert facts(db, "BigA::BigA", "summary") == {("Only for use by A.",)}
    assert column(db, "SELECT type FROM params") == ["const BigA &"]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["weirall", "extractall"])
def test_a_layout_with_no_summaries_loses_no_member(specimen, tmp_path, db, version, setup):
    """The full entries say the same, though they space it otherwise."""
    html = shutil.copytree(specimen.html(setup, version), tmp_path / "html")
    shutil.rmtree(html / "search")
    for page in html.glob("class*.html"):
        text = re.sub(r'(?s)<table class="memberdecls">.*?</table>', "", page.read_text())
        page.write_text(text)
    doxydb.convert(db, html)
    sql = """
        SELECT qualified_name, kind, replace(replace(signature, 'void', ''), ' ', ''), access
        FROM api WHERE scope IN ('weir::Gate', 'pond::Heron') AND kind != 'enumvalue'
    """
    assert set(rows(db, sql)) == set(rows(specimen.db(setup, version, pages=True), sql))


def test_a_parameter_that_its_definition_renames_keeps_its_description(tmp_path):
    """The comment is on the declaration, and uses the names there."""
    header = """
        /// A.
        template <class T> struct A {
            /** Sets it. \\param value What to set. */
            void set(T value);
        };
        template <class T> void A<T>::set(T val) {}
    """
    sql = "SELECT name, description FROM params"
    assert rows(_documented(tmp_path, header), sql) == [("value", "What to set.")]


@pytest.mark.parametrize("version", VERSIONS)
def test_an_unnamed_union_is_no_field(specimen, version):
    """With EXTRACT_ALL it has an entry, under a made-up name."""
    db = specimen.db("extractall", version, pages=True)
    assert column(db, "SELECT name FROM api WHERE name LIKE '@%'") == []


def test_a_site_with_every_member_commented_does_not_show_how_it_was_built(tmp_path):
    """Its pages are the same with EXTRACT_ALL and without."""
    db = _documented(tmp_path, "\n/// A.\nvoid a();", "EXTRACT_ALL=YES")
    assert column(db, "SELECT extract_all FROM sites") == [None]
