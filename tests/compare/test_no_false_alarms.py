"""The same sources are the same API, however they were built and read."""

from itertools import pairwise, permutations

import pytest

import doxydb
from tests.support.commands import run
from tests.support.interface import FORMAT_1
from tests.support.needs import ROOT
from tests.support.specimen import VERSIONS


def changes(old, new, **options):
    diff = doxydb.diff(old, new, **options)
    return [(c.status, c.qualified_name) for c in diff.changes() if not c.has("deprecated")]


def alarms(old, new):
    found = doxydb.diff(old, new).changes()
    return {change.name for change in found if change.fails("binary")}


@pytest.mark.parametrize("setup", ["c", "java", "python", "php", "csharp", "mill"])
@pytest.mark.parametrize(("old", "new"), [*pairwise(VERSIONS), ("1.9.1", "1.18.0")])
def test_an_upgrade_of_doxygen(specimen, setup, old, new):
    """It changes no status, though a newer one may see a deprecation more."""
    sides = specimen.html(setup, old), specimen.html(setup, new)
    # Up to 1.9.7 the C# classes `Tank` and `Tank<T>` are taken for one.
    assert changes(*sides) in ([], [("added", "Pond::Fish::Tank-1-g")])
    assert run("diff", *sides, "--no-pages", "--fail-on", "changed").exit_code == 0


# What the manual lists as misparsed by one version or another.
MISPARSED = {"lily", "pond.lily", "$usd", "cost$usd", "glide", "twin", "Tank-1-g", "TWICE"}


@pytest.mark.parametrize(
    "setup",
    ["cpp", "extractall", "mill", "weir", "edge", "c", "java", "python", "csharp", "lock", "objc"],
)
def test_no_two_versions_of_doxygen_raise_an_alarm(specimen, setup):
    """Nothing is breaking or binary, in either direction, but for the misparses."""
    databases = [specimen.db(setup, version, pages=True) for version in VERSIONS]
    assert set().union(*(alarms(*sides) for sides in permutations(databases, 2))) <= MISPARSED


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setups", [("cpp", "extractall"), ("weir", "weirall")])
def test_extract_all_raises_no_alarm(specimen, version, setups):
    """What only one of the two builds shows is at worst unknown."""
    sides = [specimen.db(setup, version, pages=True) for setup in setups]
    assert alarms(*sides) == alarms(*reversed(sides)) == set()


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["cpp", "mill", "weir", "shortnames"])
def test_pages_on_one_side_only(specimen, version, setup):
    """No uncommented member is added or removed, though only one side has those."""
    sides = [specimen.db(setup, version, pages=pages) for pages in (True, False)]
    assert changes(*sides) == changes(*reversed(sides)) == []


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "setup", ["subdirs", "shortnames", "nocase", "xhtml", "separate", "german"]
)
def test_other_settings(specimen, version, setup):
    """The names and the language of pages are no part of the API."""
    assert changes(*(specimen.db(name, version, pages=True) for name in ("cpp", setup))) == []


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", ["c", "mill", "java"])
def test_a_tag_file_against_its_own_site(specimen, version, setup):
    """What only one of them states is not compared."""
    build = specimen.build(setup, version)
    assert changes(build / "tags.xml", build / "html") == []


@pytest.mark.parametrize("release", ["1.0", "2.0"])
def test_format_1_against_the_same_pages_in_format_2(release):
    """An upgrade of doxydb is no change of the API."""
    html = ROOT / f"examples/kettle/{release}/html"
    assert changes(FORMAT_1, html, old_site=f"Kettle@{release}") == []
    assert changes(html, FORMAT_1, new_site=f"Kettle@{release}") == []


def test_titles_files_and_externals_count_only_when_asked_for(specimen):
    """Each word of `include` adds its kinds."""

    def removed(*include):
        diff = doxydb.diff(specimen.html("tagged"), specimen.html("c"), include=include)
        return {change.qualified_name for change in diff.removed}

    assert removed() == {"Canoe", "Canoe::paddle"}
    assert removed("files") - removed() == {"canoe.h"}
    assert "river::Boat" in removed("external")
    assert "Passing locks" in removed("external", "titles") - removed("external")
