"""The rows that the search index alone gives, for the awkward sources in tests/specimen."""

import pytest

import doxydb
from tests.support import shards
from tests.support.rows import column, facts, problems, rows
from tests.support.specimen import VERSIONS

# By set-up: qualified name, kind, scope, file.
PLACES = {
    "cpp": [
        ("pond::deep::mud", "namespace", "pond::deep", None),
        ("pond::Cell", "union", "pond", None),
        ("pond::Frog::Stone", "struct", "pond::Frog", None),
        ("Stone::weight", "variable", "Stone", None),
        ("pond::Frog::~Frog", "function", "pond::Frog", None),
        ("pond::Frog::operator<=>", "function", "pond::Frog", None),
        ("pond::Frog::operator,", "function", "pond::Frog", None),
        ("pond::Frog::operator==", "friend", "pond::Frog", None),
        ("pond::Frog::Heron", "friend", "pond::Frog", None),
        ("pond::Heron::Depth", "variable", "pond::Heron", None),
        ("pond::Litres", "typedef", "pond", None),
        ("pond::Net::haul", "function", "pond::Net", None),
        ("pond::Net::Knot", "struct", "pond::Net", None),
        ("pond::Net< R(A), 0 >::haul", "function", "pond::Net< R(A), 0 >", None),
        ("pond::Net< std::string, 2 >", "struct", "pond", None),
        ("pond::Tag< 'x'>::tagged", "variable", "pond::Tag< 'x'>", None),
        ("pond::Brown", "enumvalue", "pond::Colour", None),
        ("pond::Mood::Calm", "enumvalue", "pond::Mood", None),
        ("pond::Wind::Calm", "enumvalue", "pond::Wind", None),
        ("pond::Étang::größe", "variable", "pond::Étang", None),
        ("pond::Étang::水", "function", "pond::Étang", None),
        ("ANON_ONE", "enumvalue", None, "pond.h"),
        ("POND_MIN", "macro", None, "pond.h"),
        ("POND_PH", "macro", None, "pond.h"),  # in a group, and so in no category
        ("slot_12", "variable", None, "pond.h"),
        ("Notes for teachers", "page", None, None),  # in classroom.html
    ],
    "edge": [
        ("Box::Lid", "struct", "Box", None),
        ("Ka::Hue", "variable", "Ka", None),
        ("Makefile::target", "variable", "Makefile", None),
        ("ure", "struct", None, None),  # in structure.html
        ("in_classy", "variable", None, "classy.h"),
        ("in_group_file", "variable", None, "group_x.h"),
        ("Looks short", "page", None, None),  # in a00001.html
        ("Offspring", "page", "Parent", None),
    ],
    "c": [
        ("bucket::pour", "variable", "bucket", None),
        ("FULL", "enumvalue", "bucket_state", "bucket.h"),
    ],
    "java": [
        ("org::pond::Bird", "interface", "org::pond", None),
        ("org::pond::Duck::Egg::wings", "variable", "org::pond::Duck::Egg", None),
        ("org::pond::Duck::Coat", "enum", "org::pond::Duck", None),
    ],
    "python": [("pond::newt::Newt::crawl", "function", "pond::newt::Newt", None)],
    "csharp": [
        ("Pond::Fish::Carp::this[int i]", "property", "Pond::Fish::Carp", None),
        ("Pond::Fish::Carp::Bitten", "event", "Pond::Fish::Carp", None),
        ("Pond::Fish::Carp::Size::Large", "enumvalue", "Pond::Fish::Carp::Size", None),
    ],
    "php": [
        ("Pond::util::Snail::$shell", "variable", "Pond::util::Snail", None),
        ("Pond::nest::Snail::slide", "function", "Pond::nest::Snail", None),
    ],
    "fortran": [("flow_mod::stream::speed", "variable", "flow_mod::stream", None)],
    "objc": [
        ("Otter::diveTo:speed:", "function", "Otter", None),
        ("Otter(Play)", "category", None, None),
    ],
    "slice": [
        ("Lake::Census", "dictionary", "Lake", None),
        ("Lake::Dry", "exception", "Lake", None),
        ("Lake::Readings", "sequence", "Lake", None),
    ],
    "titles": [
        ('Frog\'s "best" day & night', "page", None, None),
        ("Frog (v1.2) day & night", "page", None, None),
        ("Ends in backslash \\", "page", None, None),
        ("Use \\user and C:\\temp", "page", None, None),
        ("again again again", "page", None, None),
        ("Net<T> & friends", "group", None, None),
        ("quoted", "variable", None, "it's.h"),
    ],
}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", PLACES)
def test_names_kinds_and_places(specimen, version, setup):
    db = specimen.db(setup, version, pages=False)
    for name, *expected in PLACES[setup]:
        assert facts(db, name, "kind, scope, file") == {tuple(expected)}, name


@pytest.mark.parametrize("version", VERSIONS)
def test_overloads_keep_their_arguments_as_written(specimen, version):
    db = specimen.db("cpp", version, pages=False)
    assert {signature for (signature,) in facts(db, "pond::Frog::croak", "signature")} == {
        r"(char sep='\\', char nl='\n')",
        r"""(const char *s="it's \"loud\"")""",
        "(double d) const noexcept=0",
        "(float)=delete",
        "(int n=Limits::max, bool b=(1< 2))",
        '(long n=table[idx[0]], const char *e="]],[&amp;")',
        "(short s) -> std::string",
        "(void(*cb)(int), int(&arr)[3]) &&",
    }
    edge = specimen.db("edge", version, pages=False)
    assert {signature for (signature,) in facts(edge, "say", "signature")} == {
        r"""(char c='\x1b', char z='\0', const char *p="C:\users\\")""",
        '(const char *s=R"(one\ntwo)")',
        r'(long n, const char *u="\u{1F438}")',
    }


@pytest.mark.parametrize("version", VERSIONS)
def test_empty_brackets_are_a_signature_only_beside_an_overload(specimen, version):
    db = specimen.db("cpp", version, pages=False)
    assert facts(db, "pond::Frog::Frog", "signature") == {("()",), ("(int legs)",)}
    assert facts(db, "pond::Frog::drain", "signature") == {(None,)}
    assert facts(db, "pond::Frog::depth", "signature") == {(None,)}


@pytest.mark.parametrize("version", VERSIONS)
def test_files_and_groups_have_members(specimen, version):
    db = specimen.db("cpp", version, pages=False)
    assert facts(db, "SIDE", "file") == {("north/util.h",), ("south/util.h",)}
    assert facts(db, "measure", "file") == {("north/util.h",), ("measure.cpp",)}
    grouped = column(db, "SELECT qualified_name FROM api WHERE topic = 'Water care basics'")
    assert set(grouped) == {"Charcoal", "Filter", "POND_PH", "Sand", "aerate", "pond::skim"}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "setup", ["subdirs", "nocase", "xhtml", "hidescope", "german", "unicode", "separate"]
)
def test_settings_change_no_name(specimen, version, setup):
    def code(setup):
        db = specimen.db(setup, version, pages=False)
        sql = "SELECT qualified_name, kind, scope FROM api WHERE kind NOT IN ('page', 'section')"
        return set(rows(db, sql))

    assert code(setup) == code("cpp")


@pytest.mark.parametrize("version", VERSIONS)
def test_short_names_hide_only_the_sort_of_class_and_say_so(specimen, version):
    def names(db):
        return set(column(db, "SELECT qualified_name FROM symbols WHERE kind != 'file'"))

    db = specimen.db("shortnames", version, pages=False)
    assert names(db) == names(specimen.db("cpp", version, pages=False))
    assert problems(db) == [(None, None, "unsure-kind", "warning")]


@pytest.mark.parametrize("version", VERSIONS[3:])
def test_a_section_is_one_symbol_of_plain_text_in_its_page(specimen, version):
    db = specimen.db("titles", version, pages=False)
    page = 'Frog\'s "best" day & night'
    assert sorted(column(db, "SELECT name FROM api WHERE scope = ?", [page])) == [
        "Late hour",
        "The bold and code way",
        "Toad's hour",
        "When a < b & c © d",
    ]


@pytest.mark.parametrize("version", VERSIONS[3:])
def test_a_conversion_operator_is_whole_where_the_key_has_it(specimen, version):
    db = specimen.db("cpp", version, pages=False)
    assert facts(db, "pond::Frog::operator std::pair< int, int >", "scope") == {("pond::Frog",)}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("setup", "base"),
    [
        ("tagged", "https://example.org/river/"),
        ("allexternals", "https://example.org/river/"),
        ("tagrelative", "../../../dep/html/"),
        ("tagnowhere", ""),
    ],
)
def test_another_projects_symbols_are_external(specimen, version, setup, base):
    db = specimen.db(setup, version, pages=False)
    assert facts(db, "river::Boat", "external, path") == {(1, f"{base}classriver_1_1Boat.html")}
    assert facts(db, "river::Slow", "kind, scope") == {("enumvalue", "river::Flow")}
    own = column(db, "SELECT qualified_name FROM symbols WHERE NOT external")
    assert own == ["Canoe", "Canoe::paddle", "canoe.h"]


@pytest.mark.parametrize("version", VERSIONS)
def test_the_site_is_named_by_its_home_page(specimen, version):
    db = specimen.db("c", version, pages=False)
    assert rows(db, "SELECT name, doxygen_version FROM sites") == [("Pond@2.5", version)]


@pytest.mark.parametrize("version", VERSIONS)
def test_scopes_form_a_tree_and_keys_hold(specimen, version):
    db = specimen.db("cpp", version, pages=True)
    lineage = """
        WITH RECURSIVE up AS (
            SELECT * FROM scopes WHERE qualified_name = 'pond::Frog::Stage'
            UNION ALL SELECT scopes.* FROM up JOIN scopes ON scopes.id = up.parent_id
        ) SELECT up.name, up.kind, symbols.qualified_name
        FROM up LEFT JOIN symbols ON symbols.id = symbol_id
    """
    assert rows(db, lineage) == [
        ("Stage", "enum", "pond::Frog::Stage"),
        ("Frog", "class", "pond::Frog"),
        ("pond", "namespace", "pond"),
    ]
    assert rows(db, "PRAGMA foreign_key_check") == []


def test_a_link_that_is_flagged_external_is_so_wherever_it_leads(db, tmp_path):
    """Another project's pages may be published in the site's own folder."""
    flagged = shards.compound("Boat").replace(",1,", ",0,")
    doxydb.convert(db, shards.site(tmp_path, classes=[flagged, shards.compound("Canoe")]))
    assert dict(rows(db, "SELECT name, external FROM symbols")) == {"Boat": 1, "Canoe": 0}


def test_empty_brackets_beside_an_overload_are_the_signature_only_of_a_function(db, tmp_path):
    """Older Doxygens write them after a member of any kind."""

    def links(name, *arguments):
        return [
            (f"../classJug.html#{shards.anchor(name + each)}", f"Jug::{name}{each}")
            for each in arguments
        ]

    variables = [shards.entry("level", *links("level", "()", "(int)"))]
    functions = [shards.entry("fill", *links("fill", "()", "(int)"))]
    doxydb.convert(db, shards.site(tmp_path, variables=variables, functions=functions))
    assert facts(db, "Jug::fill", "signature") == {("()",), ("(int)",)}
    assert facts(db, "Jug::level", "signature") == {(None,), ("(int)",)}
