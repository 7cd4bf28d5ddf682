"""The same sources are the same API, however they were built and read."""

from itertools import pairwise

import pytest

import doxydb
from tests.support.commands import run
from tests.support.specimen import RECORDED, VERSIONS


def changes(old, new, **options):
    diff = doxydb.diff(old, new, **options)
    return [(c.status, c.qualified_name) for c in (*diff.added, *diff.removed, *diff.changed)]


@pytest.mark.parametrize("setup", ["c", "java", "python", "php", "csharp", "mill"])
@pytest.mark.parametrize(("old", "new"), [*pairwise(RECORDED), ("1.9.1", "1.18.0")])
def test_an_upgrade_of_doxygen(specimen, setup, old, new):
    sides = specimen.html(setup, old), specimen.html(setup, new)
    # Up to 1.9.7 the C# classes `Tank` and `Tank<T>` are taken for one.
    assert changes(*sides) in ([], [("added", "Pond::Fish::Tank-1-g")])
    assert run("diff", *sides, "--no-pages", "--fail-on", "changed").exit_code == 0


def test_an_upgrade_moves_only_what_the_manual_lists(specimen):
    found = changes(specimen.html("cpp", "1.9.1"), specimen.html("cpp", "1.18.0"))
    concepts = {"pond::Floater", "pond::Swimmer", "pond::deep::Floater", "pond::glide"}
    unnamed = {f"pond::Frog::{field}" for field in ("cooked", "inner_x", "pos", "raw")}
    misparsed = {"lily", "bloom", "$usd"}
    assert {name for status, name in found if status != "added"} <= concepts | unnamed | misparsed


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["cpp", "mill", "shortnames"])
def test_pages_on_one_side_only(specimen, version, setup):
    sides = [specimen.db(setup, version, pages=pages) for pages in (True, False)]
    assert changes(*sides) == changes(*reversed(sides)) == []


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "setup", ["subdirs", "shortnames", "nocase", "xhtml", "separate", "german"]
)
def test_other_settings(specimen, version, setup):
    assert changes(*(specimen.db(name, version, pages=True) for name in ("cpp", setup))) == []


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["c", "mill", "java"])
def test_a_tag_file_against_its_own_site(specimen, version, setup):
    build = specimen.build(setup, version)
    assert changes(build / "tags.xml", build / "html") == []


def test_titles_files_and_externals_count_only_when_asked_for(specimen):
    def removed(*include):
        diff = doxydb.diff(specimen.html("tagged"), specimen.html("c"), include=include)
        return {change.qualified_name for change in diff.removed}

    assert removed() == {"Canoe", "Canoe::paddle"}
    assert removed("files") - removed() == {"canoe.h"}
    assert "river::Boat" in removed("external")
    assert "Passing locks" in removed("external", "titles") - removed("external")
