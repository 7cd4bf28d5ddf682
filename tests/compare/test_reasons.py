"""Every reason has a test, and rewording one lapses no accept line."""

import re
from hashlib import sha256

import pytest

import doxydb
from doxydb.compare.facts import Phrase
from doxydb.compare.rules.reasons import REASON_TYPES
from tests.compare.test_languages import CASES
from tests.support.needs import ROOT
from tests.support.pairs import ACCEPT_LINES, LISTING_PAIRS, PAIRS

MOVED = {"b.h": "/** \\file */\n/** F. */ void f();"}
# The reasons that need more than a pair of headers: both sides, and whether pages are read.
OTHER_CASES = {
    "not-read": ({"a.h": MOVED["b.h"]}, {"a.h": MOVED["b.h"].replace("()", "(int)")}, False),
    "may-be-hidden": (
        {"a.h": "/** N. */ namespace n { /** F. */ void f(); /** T. */ struct T {}; }"},
        {"a.h": "namespace n { void f(); /** T. */ struct T {}; }"},
        True,
    ),
    "includes-not-shown": (
        {"a.h": "/** S. */ struct S {};", "b.h": "/** T. */ struct T {};"},
        {"a.h": "", "b.h": "/** T. */ struct T {};\n/** S. */ struct S {};"},
        True,
    ),
}


@pytest.mark.parametrize("code", OTHER_CASES)
def test_a_reason_that_depends_on_how_a_site_was_built(builds, code):
    old, new, pages = OTHER_CASES[code]
    diff = doxydb.diff(builds.html(old), builds.html(new), pages=pages)
    assert any(change.has(code) for change in diff.changes())


def test_every_reason_has_a_case_that_gives_it():
    tested = {pair.reason for pair in (*PAIRS, *LISTING_PAIRS)} | OTHER_CASES.keys()
    tested |= {"may-be-private"}  # in test_listings.py
    tested |= {code for row in ACCEPT_LINES for code in row[-1].split()}
    tested |= {code for case in CASES for code in case.values[-1].split()}
    assert tested - {""} == REASON_TYPES.keys()


def test_no_rule_puts_words_of_its_own_into_a_mark():
    """They belong in a `Phrase`. A fact that is written out may only be a word of code."""
    rules = "".join(file.read_text() for file in ROOT.glob("convert/doxydb/compare/**/*.py"))
    assert re.findall(r'\b(?:what|how|cause|parameter|receiver)=f?"[^"]* [^"]*"', rules) == []


def test_the_marks_of_the_phrases_stay():
    """New phrases go at the end. To reword one, give it words after its mark."""
    marks = "\n".join(phrase.mark for phrase in list(Phrase)[:61])
    assert sha256(marks.encode()).hexdigest()[:12] == "cf3b2ddb3afa"


def test_a_phrase_can_be_reworded(site, monkeypatch):
    sides = [
        site(f"struct S {{ {fields} }};", "EXTRACT_ALL=YES") for fields in ("int a;", "int a, b;")
    ]
    (before,) = doxydb.diff(*sides).added
    monkeypatch.setattr(Phrase.FIELD_ADDED, "words", "it gains {}")
    (after,) = doxydb.diff(*sides).added
    assert (after.accept, after.reasons[0].message) == (
        before.accept,
        "the layout of S changes: it gains b",
    )


def test_a_call_goes_to_the_overload_that_a_promotion_reaches(site):
    kept = "void f(double a);\nvoid f(int a);"
    sides = (site(header, "EXTRACT_ALL=YES") for header in (f"{kept}\nvoid f(short a);", kept))
    (change,) = doxydb.diff(*sides).changed
    assert change.reasons[0].message == "its calls now go to f(int)"


def test_a_private_base_that_the_site_shows_passes_nothing_on(site):
    base = "struct B { void m(); void n(); };\nstruct D: private B {%s};"
    sides = (
        site(base % own, "EXTRACT_ALL=YES", "EXTRACT_PRIVATE=YES") for own in ("void m();", "")
    )
    assert doxydb.diff(*sides).fails("breaking")
