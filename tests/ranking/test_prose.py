"""Search by plain words: what is found, in which order, and the passage that is shown."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doxydb
from tests.support.commands import run
from tests.support.library import Library
from tests.support.needs import ROOT
from tests.support.rows import rows

FILLER = "Nothing of note stands here. " * 30


def garden():
    library = Library()
    library.add("Hose", "class", brief="Carries water.")
    library.add("Hose::coil", brief="Winds it up.")
    library.add("trimHedge2D")
    library.add("sow", brief="Plants seeds in rows.", text=f"{FILLER}Keep the **crows** away.")
    library.add("dig", brief="Turns the soil.", text="See [the spade](tools/secret.html).")
    library.add("calibrate", brief="Calibration of the café's sprinkler.")
    library.add("shoot", brief="打开相机并拍照", text="カメラを開いて、Mat型で返す。")
    library.add("mulch", text="> **Note**\n>\n> - Use `char **` *or* $a*b$\\.\n\n```c\nx * y\n```")
    library.add("film", brief="手机录像")
    for name in ("pruneA", "pruneB"):
        library.add(name, brief="Cuts branches.")
    library.add("autumn", links=[("pruneB", "text")])
    library.add("Autumn jobs", "page", brief="Cuts branches.")
    library.add("Growing roses", "page", text=f"{FILLER}Mind the aphids.")
    return library


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    return garden().store(tmp_path_factory.mktemp("garden") / "api.db")


def found(db, query, **options):
    return [hit.qualified_name for hit in doxydb.search(db, query, text=True, **options)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("planting a seed", ["sow"]),
        ("How do I plant my cabbage seeds?", ["sow"]),
        ("crows", ["sow"]),
        ("aphids", ["Growing roses"]),
        ("hedge", ["trimHedge2D"]),
        ("2d", ["trimHedge2D"]),
        ("hedgeTrimmer", ["trimHedge2D"]),
        ("hose", ["Hose", "Hose::coil"]),
        ("wind the hose", ["Hose::coil", "Hose"]),
        ("spade", ["dig"]),
        ("secret", []),  # where a link leads is not prose
        ("sprink", ["calibrate"]),
        ("calibrati", ["calibrate"]),  # longer than its stem
        ("sprink xyz", []),  # only the last word may be unfinished
        ("CAFE", ["calibrate"]),
        ('soil" OR NEAR(*', ["dig"]),
        ("相机", ["shoot"]),
        ("拍", ["shoot"]),
        ("照", ["shoot"]),
        ("如何用相机拍照", ["shoot"]),
        ("メラ", ["shoot"]),
        ("mat", ["shoot"]),
        ("cut branches", ["pruneB", "pruneA", "Autumn jobs"]),
        ("?!", []),
    ],
)
def test_all_the_results(manual, query, expected):
    """Stems, words of names, prefixes and any part of Chinese match. What is linked to rises."""
    assert found(manual, query) == expected


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("crow", "Keep the <crows> away."),
        ("spade soil", "Turns the <soil>."),
        ("相机拍照", "打开<相机>并<拍照>"),
        ("char", "Use <char> ** or $a*b$."),
        ("y", "x * <y>"),
        ("seed keep crows", "<Keep> the <crows> away."),
        ("coil", "Winds it up."),
    ],
)
def test_the_passage_is_plain_text_with_the_words_marked(manual, query, sentence):
    """It is the first sentence with most of them, or the summary where only the name matched."""
    passage = doxydb.search(manual, query, text=True)[0].passage
    assert "".join(f"<{text}>" if hit else text for text, hit in passage.pieces) == sentence


@pytest.mark.parametrize("column", ["returns", "since", "deprecation"])
def test_every_part_of_a_comment_is_searched(db, column):
    """The parts that have a column of their own are prose too."""
    library = Library()
    library.add("rake", prose={column: "Before the frost."})
    (hit,) = doxydb.search(library.store(db), "frost", text=True)
    assert hit.passage.text.endswith(": Before the frost.")


def test_a_parameters_description_is_searched(db):
    """The passage names the parameter."""
    library = Library()
    library.add("rake", params=[("depth", "int", None, None, "Short of the roots.")])
    (hit,) = doxydb.search(library.store(db), "root", text=True)
    assert hit.passage.text == "depth: Short of the roots."


def test_a_guide_lifts_the_function_that_it_names(db):
    """Both functions are linked to as often, but only one from a paragraph that matches."""
    library = Library()
    for name in ("addA", "addB"):
        library.add(name, brief="Sums images.")
    text = "Unrelated to [addA](p0.html).\n\n# Blending\n\nCall [addB](p1.html)."
    library.add("Guide", "page", text=text, links=[("addA", "text"), ("addB", "text")])
    assert found(library.store(db), "blend images", kind="function") == ["addB", "addA"]


@pytest.mark.parametrize("role", ["text", "example"])
def test_what_guides_and_examples_use_rises(db, role):
    library = Library()
    for name in ("addA", "addB"):
        library.add(name, brief="Sums images.")
    library.add("demo.cpp", "example", links=[("addB", role)])
    assert found(library.store(db), "sum images") == ["addB", "addA"]


def test_the_main_namespace_is_the_one_that_the_site_links_into(db):
    """Neither function is linked to, and the deeper namespace is the main one."""
    library = Library()
    for name in ("lib", "lib::v2"):
        library.add(name, "namespace")
        library.add(f"{name}::blur", brief="Smooths images.")
    library.add("lib::v2::Image", "class")
    for number in range(4):
        library.add(f"user{number}", links=[("lib::v2::Image", "parameter")])
    assert found(library.store(db), "smooth") == ["lib::v2::blur", "lib::blur"]


def test_a_name_may_abbreviate_a_word(db):
    library = Library()
    for name in ("cursorAge", "cursorPos"):
        library.add(name)
    assert found(library.store(db), "cursor position") == ["cursorPos", "cursorAge"]


def test_a_limit_never_changes_the_order(db):
    """With more matches than are looked at closely in one go."""
    library = Library()
    for number in range(700):
        kind = ("function", "variable", "page")[number % 3]
        library.add(f"{'leaf' * (number % 2)}Item{number}", kind, brief="A leaf or a twig.")
    everything = found(library.store(db), "leaf twig", limit=1000)
    assert len(everything) == 700
    for limit in (1, 20, 400):
        assert found(db, "leaf twig", limit=limit) == everything[:limit]


def test_a_very_common_word_counts_only_in_names_and_summaries(db, monkeypatch):
    """Unless the query has no rarer one."""
    monkeypatch.setattr("doxydb.ranking.prose._COMMON", 1)
    library = Library()
    library.add("water")
    library.add("sow", text="Then water.")
    library.add("hoe", text="Weeds.")
    assert found(library.store(db), "water weeds") == ["water", "hoe"]
    assert found(db, "water") == ["water", "sow"]


def test_a_release_without_the_words_is_not_listed(db):
    """And a site that is replaced or removed leaves none of its words behind."""
    old = Library()
    old.add("sow", brief="Scatters grain.")
    old.store(db, release="1")
    garden().store(db, release="2")
    assert [hit.site for hit in doxydb.search(db, "grain", text=True)] == ["Lib@1"]
    doxydb.remove(db, "Lib@2")
    assert rows(db, "SELECT term FROM search_words_terms") == [("grain",), ("scatters",), ("sow",)]


@pytest.mark.parametrize(
    ("query", "by_name", "by_prose"),
    [
        ("prune", ["pruneB", "pruneA"], []),
        ("hose", ["Hose"], ["Hose::coil"]),
        ("hose coil", ["Hose::coil"], ["Hose"]),
        ("tri hed", ["trimHedge2D"], []),
        ("trim the hedge", [], ["trimHedge2D"]),
        ("keep crows away", [], ["sow"]),
        ("aphids", [], ["Growing roses"]),
        ("union of soil dig", [], ["dig"]),
        ("wind up a Hose::coil", [], ["Hose::coil", "Hose"]),
        ("APHIds", [], ["Growing roses"]),
        ("plantSeeds", [], ["sow"]),
        ("plantTrees", [], []),  # a name that the site lacks needs all its words
        ("Hose::burst", [], []),
        ("dig(spade);", ["dig"], []),
    ],
)
def test_names_that_fit_come_first_and_then_the_prose(manual, query, by_name, by_prose):
    """With no flag. Only what the prose found has a passage."""
    hits = doxydb.search(manual, query)
    expected = [(name, False) for name in by_name] + [(name, True) for name in by_prose]
    assert [(hit.qualified_name, hit.passage is not None) for hit in hits] == expected
    assert doxydb.search(manual, query, limit=1) == hits[:1]


def test_a_word_of_the_prose_is_not_taken_for_a_typo(db):
    library = Library()
    library.add("patch")
    library.add("tune", brief="Sets the pitch.")
    assert [hit.name for hit in doxydb.search(library.store(db), "pitch")] == ["tune", "patch"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("int -> Celsius", ["boilingPointAt"]),
        ("(int, int) ->", ["boilAt"]),
        ("-> Celsius", ["boilingPointAt", "temperature"]),
        ("urn -> pour", ["pour"]),  # no function has these types, so it is code
    ],
)
def test_types_are_searched_from_the_same_box(kettle, query, expected):
    assert [hit.name for hit in doxydb.search(kettle, query, site="Kettle@2.0")] == expected


def test_a_file_of_format_1_is_searched_before_and_after_it_is_migrated(db):
    """Its briefs and the words of its names are all that it has."""
    shutil.copy(ROOT / "tests/recorded/format-1.db", db)
    for _ in range(2):
        assert found(db, "how to weigh the elements")[0] == "kettle::Kettle::limescale"
        assert "kettle::Kettle::keepWarm" in found(db, "warm")
        assert doxydb.search(db, returns="void")
        Library().store(db, release=str(_))


def test_the_command_shows_the_passage(manual):
    """Under the name, or as a key of the JSON."""
    assert run("search", manual, "--text", "seeds").stdout.startswith(
        "function  sow\n    Plants seeds in rows.\n"
    )
    (hit,) = json.loads(run("search", manual, "--text", "spade", "--json").stdout)
    assert hit["passage"] == "See the spade."
    assert run("search", manual, "hose", "--names").stdout == "class  Hose  Carries water.\n"
    assert run("search", manual, "hose").stdout == (
        "class  Hose  Carries water.\nfunction  Hose::coil\n    Winds it up.\n"
    )


@given(st.text('ab "*:^-(\x01\u0301\u19b0相机ー', max_size=8) | st.text(max_size=8))
def test_no_query_is_syntax(manual, query):
    """Nor does any fail."""
    assert len(found(manual, query, limit=3)) <= 3
    assert len(doxydb.search(manual, query, limit=3)) <= 3


def test_another_projects_symbol_comes_after_the_sites_own(db):
    """Where they match alike."""
    library = Library()
    library.add("rakeA", brief="Gathers leaves.", external=True)
    library.add("rakeB", brief="Gathers leaves.")
    assert found(library.store(db), "gather leaves") == ["rakeB", "rakeA"]


def test_a_passage_has_the_words_of_a_link_and_not_its_target(db):
    library = Library()
    library.add("f", text="See [the `a[0]` [kettle] guide](https://example.org/a_(b)) for *more*.")
    (hit,) = doxydb.search(library.store(db), "kettle", text=True)
    assert hit.passage.text == "See the a[0] [kettle] guide for more."
