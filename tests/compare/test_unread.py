"""A gate that lacks what it needs gives no verdict."""

import re
import shutil

import pytest

import doxydb
from tests.support.commands import run
from tests.support.interface import FORMAT_1
from tests.support.needs import ROOT
from tests.support.rows import rows

EARLIER, WHOLE = (ROOT / f"examples/kettle/{release}/html" for release in ("1.0", "2.0"))
KETTLE, URN = "classkettle_1_1Kettle.html", "classkettle_1_1Urn.html"


def verdict(*arguments):
    result = run(*arguments)
    return result.exit_code, result.stderr.splitlines()[-1] if result.stderr else ""


@pytest.mark.parametrize("gate", ["breaking", "binary", "removed", "changed"])
def test_a_missing_page_stops_every_gate_on_either_side(html, gate):
    """`--allow-unread` still finds what is wrong elsewhere, and nothing more."""
    (html / URN).unlink()
    for sides, side in ((WHOLE, html), "new"), ((html, WHOLE), "old"):
        status, said = verdict("diff", *sides, "--fail-on", gate)
        assert (status, f"{URN} of the {side} site" in said) == (2, True)
        assert verdict("diff", *sides, "--fail-on", gate, "--allow-unread")[0] == 0
    assert verdict("diff", EARLIER, html, "--fail-on", gate, "--allow-unread")[0] == 1


@pytest.mark.parametrize("has_index", [True, False])
def test_no_lost_page_passes_a_gate_or_is_taken_for_a_change(specimen, tmp_path, has_index):
    """Each page of code is taken away in turn."""
    html = shutil.copytree(specimen.html("weir"), tmp_path / "html")
    if not has_index:
        shutil.rmtree(html / "search")
    doxydb.convert(whole := tmp_path / "whole.db", html)
    pages = rows(
        whole,
        "SELECT DISTINCT path FROM api WHERE path GLOB '*.html'"
        " AND kind IN ('class', 'struct', 'namespace', 'file', 'group')",
    )
    assert len(pages) > 8
    for (page,) in pages:
        (html / page).rename(tmp_path / "aside")
        doxydb.convert(less := tmp_path / "less.db", html, replace=True)
        (tmp_path / "aside").rename(html / page)
        for sides in (whole, less), (less, whole):
            with pytest.raises(doxydb.DoxydbError, match=re.escape(page)):
                doxydb.diff(*sides).fails("breaking")
        assert not doxydb.diff(whole, less, allow_unread=True).fails("binary"), page


def test_a_side_with_no_pages_stops_the_gates_on_impact(db):
    """The index alone can still tell which names are gone."""
    doxydb.convert(db, WHOLE, pages=False)
    status, said = verdict("diff", WHOLE, db, "--fail-on", "breaking")
    assert (status, "the new site has no pages" in said) == (2, True)
    assert verdict("diff", db, db, "--fail-on", "removed")[0] == 0


def test_a_database_of_format_1_is_judged():
    sides = FORMAT_1, WHOLE, "--fail-on", "breaking", "--old-site"
    assert [verdict("diff", *sides, f"Kettle@{n}")[0] for n in ("1.0", "2.0")] == [1, 0]


def test_a_page_that_an_earlier_release_only_warned_of_stops_the_gate(db):
    shutil.copy(ROOT / "tests/recorded/format-2.db", db)
    (site,) = rows(db, "SELECT name FROM sites WHERE id = 1")[0]
    rows(db, "INSERT INTO problems VALUES (NULL, 1, ?, NULL, 'missing-page', 'warning', '')", [URN])
    with pytest.raises(doxydb.DoxydbError, match=URN):
        doxydb.diff(db, WHOLE, old_site=site).fails("breaking")


def test_a_page_that_lacks_a_member_stops_the_gate_unless_both_sides_lack_it(html):
    text = (html / URN).read_text()
    (anchor,) = re.findall(r'"memitem:(\w+)".*\n.*>cups<', text)
    (html / URN).write_text(text.replace(anchor, "a" + "0" * 32).replace("cups", "mugs"))
    assert verdict("diff", WHOLE, html, "--fail-on", "breaking")[0] == 2
    assert verdict("diff", html, html, "--fail-on", "breaking")[0] == 0


def test_a_missing_guide_stops_only_a_gate_that_compares_titles(site):
    old, new = (site("/** \\page tea Tea\n * Hot. */ /** F. */ void f();") for _ in range(2))
    (new / "tea.html").unlink()
    assert verdict("diff", old, new, "--fail-on", "breaking")[0] == 0
    assert verdict("diff", old, new, "--fail-on", "breaking", "--include", "titles")[0] == 2


def test_coverage_gives_no_verdict_on_part_of_a_site(html, db):
    (html / URN).unlink()
    doxydb.convert(db, html)
    status, said = verdict("coverage", db, "--fail-under", 90)
    assert (status, URN in said) == (2, True)
    assert verdict("coverage", db, "--fail-under", 90, "--allow-unread")[0] == 0


@pytest.mark.parametrize("has_index", [True, False])
def test_history_does_not_know_what_an_unread_page_had(html, db, has_index):
    """The next release is compared with the last that was read."""
    (html / KETTLE).unlink()
    if not has_index:
        shutil.rmtree(html / "search")
    for release, docs in enumerate([html, EARLIER, html, WHOLE]):
        doxydb.convert(db, docs, release=str(release))
    story = [entry.status for entry in doxydb.history(db, "kettle::Kettle::whistle")]
    assert story == ["unknown", "added", "unknown", "removed"]
