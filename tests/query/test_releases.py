"""Releases sort as people sort them."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doxydb
from doxydb.core.releases import is_final, version_key
from doxydb.query import symbols
from doxydb.store.database import open_readonly


@pytest.mark.parametrize(
    "releases",
    [
        ["", "1.0", "1.1-dev", "1.1rc1", "1.1", "1.x", "main"],
        ["1.2", "v1.9", "1.10-beta2", "1.10rc1", "1.10", "1.10.1", "2"],
        ["2.3.0", "2.3.9", "2.3.x", "2.4", "2.x", "3.0.0-SNAPSHOT", "3.0.0-rc.1+build.5", "3.0.0"],
        ["release-1.9", "Version 1.10", "R_1_11", "1.11-9-g3fa9c1d", "1.11-14-g0a1b2c3", "1.12"],
        ["2023-01", "2023-01-15", "2023-02", "2024-01-02", "3fa9c1d"],
        ["1.1.1", "1.1.1k", "1.1.1w", "3.0 beta 2", "3.0 (stable)", "trunk"],
    ],
)
def test_order(releases):
    assert all(version_key(old) < version_key(new) for old, new in pairwise(releases))


def test_what_is_final():
    names = ["", "1.0", "v2.1.3", "4.6.0+dfsg", "1.1-dev", "1.1rc1", "1-SNAPSHOT", "1.x", "main"]
    assert list(filter(is_final, names)) == ["1.0", "v2.1.3", "4.6.0+dfsg"]


@given(st.lists(st.text("019.-_x+!vrcdev ٣\n") | st.text()))
def test_any_names_can_be_sorted(releases):
    assert sorted(sorted(releases, key=version_key)) == sorted(releases)


def test_a_lasting_link_prefers_the_newest_final_release(db, html):
    for release in ("main", "2.0", "2.1rc1", "1.0"):
        doxydb.convert(db, html, release=release, pages=False)
    assert [site.release for site in doxydb.sites(db)] == ["main", "2.1rc1", "2.0", "1.0"]
    with open_readonly(db) as handle:
        namesakes = symbols.named(handle, "kettle::Urn")
        assert symbols.unambiguous(handle, namesakes).site == "Kettle@2.0"
        assert symbols.unambiguous(handle, namesakes[:2]).site == "Kettle@main"
