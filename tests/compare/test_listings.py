"""What a site's listings add to its rows, to its coverage and to the gate."""

import pytest

import doxydb
from tests.support.rows import column, rows

LISTED = "VERBATIM_HEADERS=YES"
BARE = """#ifndef LOOP_H
#define LOOP_H
#define LOOP_API extern
#define LOOP_MAX 8
typedef enum { LOOP_ONCE, LOOP_EVER } loop_mode;
LOOP_API int loop_run(loop_mode mode, int turns);
/** Stops it. */
int loop_stop(void);
#ifdef LOOP_LEGACY
int loop_old(void);
#endif
/** A timer. */
class Timer {
public:
  /** Starts it. */
  void start();
  /// \\cond
  void secret();
  /// \\endcond
private:
  int ticks;
};
namespace detail { int helper(); }
#endif
"""
POND = """/** The library. */ namespace pond {
/** A mood. */ enum Mood { Calm = 1, Rough = 2 };
/** A net. */ struct Net { /** Its size. */ int size; Mood cast(Net *other); private: int knots; };
}
/** A point. */ typedef struct point_s { /** Across. */ int x; } point;
#ifdef EXTRA
/** More. */
void extra();
#endif"""


@pytest.fixture
def listed(site):
    return lambda header, *settings, **options: site(header, LISTED, *settings, **options)


@pytest.mark.parametrize(
    "program",
    [None, "doxygen-1.9.1", "doxygen-1.18.0"],
    ids=["recorded", "a_live 1.9.1", "a_live 1.18"],
)
@pytest.mark.parametrize(
    "setting", ["STRIP_CODE_COMMENTS=YES", "STRIP_CODE_COMMENTS=NO", "SOURCE_BROWSER=YES"]
)
def test_a_header_with_no_file_comment_has_its_rows(db, listed, program, setting):
    doxydb.convert(db, listed(BARE, setting, whole=True, program=program), strict=True)
    found = "SELECT name, kind, type, path, source_line, documented FROM api WHERE from_listing"
    assert sorted(rows(db, found)) == [
        ("LOOP_EVER", "enumvalue", None, "a_8h_source.html#l00005", 5, 0),
        ("LOOP_MAX", "macro", None, "a_8h_source.html#l00004", 4, 0),
        ("LOOP_ONCE", "enumvalue", None, "a_8h_source.html#l00005", 5, 0),
        ("a.h", "file", None, "a_8h_source.html", None, None),
        ("loop_mode", "enum", None, "a_8h_source.html#l00005", 5, 0),
        ("loop_run", "function", "int", "a_8h_source.html#l00006", 6, 0),
        ("loop_stop", "function", "int", "a_8h_source.html#l00008", 8, None),
    ]
    assert column(db, "SELECT name FROM params") == ["mode", "turns"]
    assert column(db, "SELECT text FROM listings")[0].split("\n")[20] == "  int ticks;"
    assert [hit.name for hit in doxydb.search(db, takes="loop_mode")] == ["loop_run"]


def test_a_listing_from_before_1_8_1(db, listed):
    html = listed("int f(int);", whole=True)
    lines = '<a name="l00001"></a>00001 <span>int</span> old(char c);\n'
    page = f'<div class="contents"><div class="fragment"><pre>{lines}</pre></div></div>'
    (html / "a_8h_source.html").write_text(page)
    doxydb.convert(db, html)
    assert column(db, "SELECT name || signature FROM api WHERE kind = 'function'") == [
        "old(char c)"
    ]


def test_coverage_counts_apart_what_may_have_a_comment(db, listed):
    doxydb.convert(db, listed(BARE, whole=True))
    found = doxydb.coverage(db)
    assert (found.documented, found.total, found.unknown) == (2, 7, 1)


def test_the_listing_corrects_a_declaration_that_doxygen_named_after_a_macro(db, site, listed):
    header = "#define EXTERN(t) extern t\n/** Adds one. */\nEXTERN(long) add(int n);"
    doxydb.convert(db, listed(header))
    (entry,) = doxydb.show(db, "add")
    (one,) = entry.declarations
    assert (one.type, one.signature, one.summary, one.from_listing) == (
        "long",
        "(int n)",
        "Adds one.",
        False,
    )
    for sides in (site(header), db), (db, site(header)):
        assert list(doxydb.diff(*sides).changes()) == []


def test_a_namespace_that_a_macro_opens_is_named_as_on_the_pages(db, listed):
    header = (
        "#define BEGIN namespace v3 {\n#define END }\nBEGIN\n/** A. */\nclass A {};\nint f();\nEND"
    )
    doxydb.convert(
        db, listed(header, "MACRO_EXPANSION=YES", "PREDEFINED=BEGIN:= END:=", whole=True)
    )
    assert column(db, "SELECT qualified_name FROM api WHERE kind != 'file' ORDER BY 1") == [
        "A",
        "f",
    ]


@pytest.mark.parametrize(
    "setting",
    [
        *("EXTRACT_ALL=YES", "EXTRACT_PRIVATE=YES", "HIDE_UNDOC_MEMBERS=YES", "PREDEFINED=EXTRA"),
        *("TYPEDEF_HIDES_STRUCT=YES", "INLINE_SIMPLE_STRUCTS=YES", "ENUM_VALUES_PER_LINE=0"),
        *("SHORT_NAMES=YES", "CREATE_SUBDIRS=YES", "EXCLUDE_SYMBOLS=Net"),
    ],
)
def test_the_same_header_under_other_options_has_no_change(listed, setting):
    sides = listed(POND), listed(POND, setting)
    for old, new in sides, sides[::-1]:
        diff = doxydb.diff(old, new)
        assert (list(diff.changes()), diff.warnings) == ([], [])


def test_what_only_a_listing_shows_neither_comes_nor_goes_beside_a_site_with_none(db, site, listed):
    for release, build in enumerate([site, listed, site], 1):
        doxydb.convert(db, build(BARE, whole=True), release=str(release))
    for old, new in "12", "23":
        assert (
            list(doxydb.diff(db, db, old_site=f"Pond@{old}", new_site=f"Pond@{new}").changes())
            == []
        )
    assert [one.status for one in doxydb.history(db, "loop_run")] == ["unknown"] * 3


@pytest.mark.parametrize(("others", "codes"), [("void g();", []), ("", ["may-be-private"])])
def test_what_the_authors_hid_breaks_nothing(listed, others, codes):
    """Unless the site shows no uncommented member, when a comment may be all that it lacks."""
    kept = f"/** F. */\nvoid f();\n{others}\n"
    diff = doxydb.diff(listed(f"{kept}/// \\cond\nvoid secret();\n/// \\endcond"), listed(kept))
    assert [reason.code for one in diff.changes() for reason in one.reasons] == codes
    assert not diff.fails("binary")


def test_a_header_that_cannot_be_parsed(db, listed):
    """It is a warning. The gate has no verdict only if it changed, and has no pages."""
    old, new = (f"int f({type_});\nint ) g;" for type_ in ("int", "char *"))
    conversion = doxydb.convert(db, listed(old, whole=True), strict=True)
    assert [(one.code, one.line) for one in conversion.problems] == [("unparsed-header", 2)]
    assert not doxydb.diff(db, db).fails("breaking")
    with pytest.raises(doxydb.DoxydbError, match=r"a\.h changed, could not be parsed"):
        doxydb.diff(db, listed(new, whole=True)).fails("breaking")
    assert doxydb.diff(listed(old), listed(new)).fails("breaking")


@pytest.fixture
def two_headers(builds):
    return lambda **more: builds.html({"a.h": "int f();", "b.h": "int g();"} | more, LISTED)


def test_a_lost_listing_is_no_removal_and_no_pass(two_headers):
    damaged = two_headers()
    (damaged / "b_8h_source.html").unlink()
    diff = doxydb.diff(two_headers(), damaged)
    assert list(diff.changes()) == []
    with pytest.raises(doxydb.DoxydbError, match=r"b_8h_source\.html of the new site"):
        diff.fails("breaking")


def test_a_site_published_without_its_listings_has_no_problem(db, html):
    (html / "kettle_8h_source.html").unlink()
    conversion = doxydb.convert(db, html, strict=True)
    assert (conversion.problems, conversion.site.has_listings) == ((), False)


def test_a_header_past_a_limit_is_a_problem(db, two_headers):
    bomb = "#define M0 int a;\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
    html = two_headers(**{"c.h": f"{bomb}M60"})
    page = html / "b_8h_source.html"
    page.write_text(page.read_text().replace(">    1<", ">999999999<"))
    problems = doxydb.convert(db, html).problems
    assert [(one.file[0], "limit of" in one.message) for one in problems] == [
        ("b", True),
        ("c", True),
    ]


def test_exclude_takes_the_path_of_a_header(two_headers):
    diff = doxydb.diff(two_headers(), two_headers(**{"b.h": "int h();"}), exclude="b.h")
    assert (list(diff.changes()), diff.warnings) == ([], [])
