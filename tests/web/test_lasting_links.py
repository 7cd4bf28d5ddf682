"""`go/NAME`, which leads to a symbol's docs wherever they have moved."""

import re
from urllib.parse import quote

import pytest

import doxydb
from tests.support.library import Library
from tests.support.rows import rows
from tests.support.visitor import Visitor

P = "/-/doxydb/kettle"


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("kettle::Urn", r"https://example.org/2.0/classkettle_1_1Urn.html"),
        ("kettle.Urn?site=Kettle@1.0", r"https://example.org/1.0/classkettle_1_1Urn.html"),
        ("kettle::Kettle::whistle", r"https://example.org/1.0/classkettle_1_1Kettle.html#a\w+"),
        ("kettle::Kettle::fill", r"https://example.org/2.0/classkettle_1_1Kettle.html#a\w+"),
    ],
)
def test_a_lasting_link_goes_to_the_newest_release_with_the_name(visitor, name, target):
    """Unless a site is named."""
    response = visitor.get(f"{P}/go/{name}")
    assert response.status_code == 302
    assert re.fullmatch(target, response.headers["location"])


def test_the_newest_release_is_by_version_and_not_by_arrival(db, html):
    """A release candidate may be converted after its release."""
    for release in ("1.9", "1.10", "1.10rc1"):
        doxydb.convert(db, html, release=release, base_url=f"https://example.org/{release}")
    assert "/1.10/" in Visitor(db).get("/-/doxydb/api/go/kettle").headers["location"]


def test_an_ambiguous_or_unreachable_name_goes_to_our_page(db, specimen):
    """A kind settles it."""

    def target(name):
        return Visitor(db).get(f"/-/doxydb/api/go/{name}").headers["location"]

    doxydb.convert(db, specimen.html("c"))
    assert target("bucket::size").startswith("/-/doxydb/api/symbol/bucket::size")
    rows(db, "UPDATE sites SET base_url = 'https://example.org/'")
    assert target("bucket") == "/-/doxydb/api/symbol/bucket"  # a struct and a typedef
    assert target("bucket?kind=struct") == "https://example.org/structbucket.html"


def test_a_name_that_the_site_lacks_says_which_releases_have_it(visitor):
    """It does not suggest the very name that was asked for."""
    text = visitor.text(f"{P}/go/kettle::Kettle::keepWarm?site=Kettle@1.0", 404)
    assert "Kettle@1.0 has no symbol kettle::Kettle::keepWarm. It is in: Kettle@2.0" in text
    assert "Did you mean" not in text


def test_suggestions_keep_to_the_site(visitor):
    """Only the older release has `whistle`."""
    assert "Kettle::whistle" in visitor.text(f"{P}/go/whistel?site=Kettle@1.0", 404)
    assert "Kettle::whistle" not in visitor.text(f"{P}/go/whistel?site=Kettle@2.0", 404)


@pytest.fixture(scope="module")
def operators(tmp_path_factory):
    library = Library()
    library.add("Jug", "class")
    for name in ("operator=", "operator()", "operator,", "operator>", "operator>>", "pour"):
        library.add(f"Jug::{name}")
    return Visitor(library.store(tmp_path_factory.mktemp("operators") / "api.db"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Jug::pour.", "pour"),
        ("Jug::pour(),", "pour"),
        ("Jug::pour).", "pour"),
        (" Jug::pour ", "pour"),
        ("Jug::operator =", "operator="),
        ("Jug::operator =.", "operator="),
        ("Jug::operator ()", "operator()"),
        ("Jug::operator,", "operator,"),
        ("Jug::operator>>.", "operator>>"),
    ],
)
def test_a_name_may_be_written_as_in_a_sentence(operators, typed, meant):
    """Punctuation is dropped only where it is no part of a name."""
    target = operators.get(f"/-/doxydb/api/go/{quote(typed)}").headers["location"]
    assert target.startswith(f"/-/doxydb/api/symbol/Jug::{quote(meant)}?")
