"""A page is told by what it is, and one that Doxygen wrote is never lost in silence."""

import shutil
from functools import partial

import pytest

import doxydb
from tests.support.commands import run
from tests.support.rows import column, facts, problems, rows
from tests.support.server import reply, serving

NO_INDEX = "SEARCHENGINE=NO"
GUIDES = """
/** \\mainpage Welcome
 * This is the home page. See \\subpage pouring. */
/** \\page pouring Pouring
 * Slowly. */
/** \\page brewing Brewing
 * Warm the pot first. */
/** \\page storing Storing
 * Keep it dry. */
/** A pot. */ struct Pot { Pot(); /** Boils. */ void boil(); };
/** Rinses. */ void rinse();
"""


@pytest.fixture
def site(site):
    """A recording has neither Doxygen's menus nor its listings."""
    return partial(site, program="doxygen")


def lost(db):
    return column(db, "SELECT file FROM problems WHERE severity = 'error'")


@pytest.mark.parametrize("guide", ["from_source", "functions_guide", "team-members", "dir_1"])
def test_what_is_named_like_a_listing_is_read(site, db, guide):
    """The listing itself still gives no row."""
    header = f"""
    /** \\mainpage Home
     * See \\subpage {guide}. */
    /** \\page {guide} The guide
     * \\code
     * play();
     * \\endcode */
    /** Plays. */ class AudioSource {{ public: /** Starts. */ void play(); }};
    """
    doxydb.convert(
        db,
        site(header, NO_INDEX, "CASE_SENSE_NAMES=NO", "SOURCE_BROWSER=YES", "VERBATIM_HEADERS=YES"),
    )
    assert set(column(db, "SELECT qualified_name FROM api")) == {
        *("a.h", "Home", "The guide", "AudioSource", "AudioSource::play")
    }
    assert problems(db) == []


@pytest.mark.parametrize("damage", [None, "", "<html>502 Bad Gateway</html>", "half", "index.html"])
@pytest.mark.parametrize("menus", ["YES", "NO"])
def test_a_list_that_the_menu_leads_to_is_not_lost_in_silence(site, db, damage, menus):
    """With no index, nothing else names the file of a global function."""
    html = site(GUIDES, NO_INDEX, f"HTML_DYNAMIC_MENUS={menus}")
    text = (html / "files.html").read_text()
    replacements = {"half": text[: len(text) // 2], "index.html": (html / "index.html").read_text()}
    (html / "files.html").unlink()
    if damage is not None:
        (html / "files.html").write_text(replacements.get(damage, damage))
    doxydb.convert(db, html)
    assert lost(db) == ["files.html"]


@pytest.mark.parametrize("page", ["pouring.html", "brewing.html", "structPot-members.html"])
@pytest.mark.parametrize("target", [None, "/index.html"])
@pytest.mark.parametrize("index", ["YES", "NO"])
def test_a_page_that_is_missing_or_leads_home(site, db, page, target, index):
    """The home page is not stored in its place."""
    with serving(site(GUIDES, f"SEARCHENGINE={index}")) as server:
        server.scripts[f"/{page}"] = [reply(302, Location=target) if target else reply(404)]
        doxydb.convert(db, server.url, pages=True)
    assert lost(db) == [page]
    said = column(db, "SELECT path FROM api JOIN docs USING (ref_id) WHERE text LIKE '%home page%'")
    assert said == ["index.html"]


def test_a_guide_that_shows_another_guide(site, db):
    html = site(GUIDES, NO_INDEX)
    shutil.copy(html / "storing.html", html / "brewing.html")
    doxydb.convert(db, html)
    assert lost(db) == ["brewing.html"]


@pytest.mark.parametrize("page", ["brewing.html", "annotated.html"])
def test_a_page_that_was_copied_to_be_the_home_page_is_no_loss(site, db, page):
    html = site(GUIDES, NO_INDEX)
    shutil.copy(html / page, html / "index.html")
    doxydb.convert(db, html, strict=True)
    assert facts(db, "Pot::boil", "brief") == {(None,)}


@pytest.mark.parametrize("index", ["YES", "NO"])
def test_a_site_published_without_its_listings_has_lost_nothing(site, tmp_path, index):
    html = site(GUIDES + "struct Bare { int n; };", f"SEARCHENGINE={index}", "SOURCE_BROWSER=YES")
    doxydb.convert(tmp_path / "whole.db", html)
    (html / "a_8h_source.html").unlink()
    doxydb.convert(tmp_path / "less.db", html, strict=True)
    shown = "SELECT qualified_name, path, type, signature, brief FROM api WHERE NOT from_listing"
    assert rows(tmp_path / "less.db", shown) == rows(tmp_path / "whole.db", shown)


def test_a_class_that_only_the_index_names_is_a_dead_link(html, db):
    """Doxygen makes one up for a base that it does not know, and keeps it out of its lists."""
    shard = html / "search/classes_0.js"
    made_up = "['hob_9',['Hob',['../classkettle_1_1Hob.html',1,'kettle']]],"
    shard.write_text(shard.read_text().replace("[", f"[{made_up}", 1))
    doxydb.convert(db, html, strict=True)
    assert problems(db) == [("classkettle_1_1Hob.html", None, "dead-link", "warning")]
    assert not doxydb.diff(db, db).fails("binary")
    assert not doxydb.coverage(db).fails(100)


def test_an_alias_that_the_index_links_to_the_page_of_its_class(html, db):
    """The page is not taken for another's, though its title lacks the alias."""
    shard = html / "search/classes_0.js"
    alias = "['boiler_9',['Boiler',['../classkettle_1_1Urn.html',1,'kettle']]],"
    shard.write_text(shard.read_text().replace("[", f"[{alias}", 1))
    assert doxydb.convert(db, html).problems == ()
    assert facts(db, "kettle::Urn", "has_details") == {(1,)}


def test_strict_objects_to_a_site_with_no_pages_unless_told_to_read_none(html, db):
    for page in set(html.glob("*.html")) - {html / "index.html"}:
        page.unlink()
    refused = run("convert", db, html, "--strict")
    assert (refused.exit_code, "--no-pages" in refused.stderr, db.exists()) == (1, True, False)
    assert run("convert", db, html, "--strict", "--no-pages").exit_code == 0


@pytest.mark.parametrize("guide", ["exceptions Exceptions", "structure The structure", "classA A"])
def test_a_guide_that_is_named_like_a_class_is_a_guide(site, db, guide):
    doxydb.convert(db, site(f"/** \\page {guide}\n * Text. */", NO_INDEX))
    assert set(column(db, "SELECT kind FROM api")) == {"file", "page"}


@pytest.mark.parametrize("page", ["brewing.html", "structPot.html", "files.html"])
def test_a_page_that_shows_another_class(site, db, page):
    """Whose name may even start with that of the one that is meant."""
    html = site(f"{GUIDES}/** B. */ struct Pot2 {{ /** N. */ int n; }};", NO_INDEX)
    shutil.copy(html / "structPot2.html", html / page)
    doxydb.convert(db, html)
    assert lost(db) == [page]


@pytest.mark.parametrize("page", ["files.html", "annotated.html", "index.html"])
def test_a_site_with_no_menu_misses_its_lists_too(site, db, page):
    html = site(GUIDES, NO_INDEX, "DISABLE_INDEX=YES")
    (html / page).unlink()
    doxydb.convert(db, html)
    assert lost(db) == [page]


@pytest.mark.parametrize("program", ["doxygen", "doxygen-1.18.0"])
@pytest.mark.parametrize(
    ("sources", "settings"),
    [
        ({"a.h": "/** A. */ class A { public: /** F. */ void f(); };"}, ["CREATE_SUBDIRS=YES"]),
        (
            {"a.h": "/** \\struct s\n S. */ struct s;"},
            ["EXTRACT_ALL=YES", "INLINE_SIMPLE_STRUCTS=YES"],
        ),
        (
            {
                "e.vhd": "--! L.\nlibrary ieee;\n--! E.\nentity e is port(a: in bit); end;\n",
                "p.vhd": "--! P.\npackage p is end package;\n--! B.\npackage body p is end;\n",
            },
            ["OPTIMIZE_OUTPUT_VHDL=YES", "FILE_PATTERNS=*.vhd"],
        ),
    ],
)
def test_a_whole_site_has_lost_nothing(builds, db, program, sources, settings):
    doxydb.convert(db, builds.html(sources, *settings, program=program), strict=True)
    assert not doxydb.diff(db, db).fails("binary")
