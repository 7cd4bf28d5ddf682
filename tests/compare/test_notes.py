"""`--format notes` writes release notes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxydb.compare.reports import markup
from doxydb.core import prose
from tests.support.commands import run


def notes(site, old, new):
    sides = (site(header, "JAVADOC_AUTOBRIEF=YES") for header in (old, new))
    return run("diff", *sides, "--format", "notes").stdout


def test_sections_signatures_summaries_and_links(kettle):
    """What breaks comes first, and what is gone has no link."""
    sites = "--old-site", "Kettle@1.0", "--new-site", "Kettle@2.0"
    lines = run("diff", kettle, kettle, *sites, "--format", "notes").stdout.splitlines()
    headings = [line[4:] for line in lines if line.startswith("### ")]
    assert headings == ["Breaking changes", "Deprecated", "New", "Changed"]
    assert "- `void kettle::Kettle::whistle()` is removed." in lines
    assert (
        "- [`class kettle::Urn`](https://example.org/2.0/classkettle_1_1Urn.html): "
        "Use Kettle::keepWarm()."
    ) in lines
    (line,) = (line for line in lines if "`void kettle::Kettle::keepWarm(int minutes=20)`" in line)
    assert line.endswith("): Holds the temperature after boiling.")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/** Stops. */ void halt();", "/** Stops. */ void stop();"),
        ("void colour();", "void color();"),
        (
            "/** A. */ struct Pot { Pot(int n); int size; };",
            "/** B. */ struct Jar { Jar(int n); int size; };",
        ),
    ],
)
def test_a_likely_rename_is_one_line(site, old, new):
    """The declarations agree, and so do the summary, the name or the members."""
    (line,) = (line for line in notes(site, old, new).splitlines() if line.startswith("-"))
    assert "is removed; use [" in line


def test_a_common_declaration_alone_is_no_rename(site):
    """Any two functions may take and return nothing."""
    assert "use" not in notes(site, "void whistle();", "void boil();")


def test_what_users_do_not_notice_is_left_out(site):
    """Such as the name of a parameter."""
    assert notes(site, "void f(int a);", "void f(int b);").endswith("The API is unchanged.\n")


@given(st.text("ab @#*_`<>[]()&;:/.\\|~$!\n", max_size=30))
def test_any_words_stay_text(text):
    """Nothing in them becomes markup, and no mention stands outside code."""
    tokens = prose.parser().enable("html_inline").parseInline(markup.words(text))[0].children
    assert {token.type for token in tokens} <= {"text", "code_inline"}
    assert not any("@" in token.content for token in tokens if token.type == "text")
