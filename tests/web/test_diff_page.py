"""The page that compares two sites."""

import re

import pytest

import doxydb
from tests.support import shards
from tests.support.needs import ROOT
from tests.support.visitor import Visitor

HTML = ROOT / "examples/kettle/1.0/html"
PAGE = "/-/doxydb/api/diff"


def test_impacts_come_first_and_each_section_has_a_link(kettle):
    """A change says why, and marks what differs."""
    html = Visitor(kettle).get("/-/doxydb/kettle/diff?old=Kettle@1.0&new=Kettle@2.0").text
    sections = re.findall(r'<section class="dx-change" id="(\w+)"', html)
    assert sections == ["breaking", "binary", "deprecated", "extended", "added"]
    assert all(f'href="#{section}"' in html for section in sections)
    assert "parameter litres was int and is now double" in html
    assert "<mark>double</mark>" in html


def test_possibly_changed_is_explained(db, tmp_path):
    """Only where the report has it."""
    for release in "12":
        link = f"../lib_8h.html#{shards.anchor(release)}", "lib.h"
        html = shards.site(tmp_path / release, functions=[shards.entry("f", link)])
        doxydb.convert(db, html, project="Pot", release=release, pages=False)
    visitor, phrase = Visitor(db), '"Possibly changed" means'
    assert phrase in visitor.text(f"{PAGE}?old=Pot@1&new=Pot@2")
    assert phrase not in visitor.text(f"{PAGE}?old=Pot@2&new=Pot@2")


@pytest.mark.parametrize(
    ("query", "chosen"),
    [
        ("", ["Pot@1.10", "Pot@main"]),
        ("new=Pot@1.10", ["Pot@1.9", "Pot@1.10"]),
        ("new=Pot@1.9", ["Pot@1.9", "Pot@1.10"]),
        ("old=Pot@1.10", ["Pot@1.10", "Pot@main"]),
        ("new=Jar@1", ["Jar@1"]),
    ],
)
def test_the_preset_goes_from_older_to_newer_within_a_project(db, query, chosen):
    """A project with one release has nothing to preset."""
    for name in ("Pot@main", "Jar@1", "Pot@1.10", "Pot@1.9"):
        project, release = name.split("@")
        doxydb.convert(db, HTML, project=project, release=release, pages=False)
    assert (
        re.findall(r'value="([^"]*)" selected', Visitor(db).get(f"{PAGE}?{query}").text) == chosen
    )


def test_names_can_be_excluded(kettle):
    """Several globs are set apart by spaces."""
    query = "old=Kettle@1.0&new=Kettle@2.0&exclude=whistle+*::fill"
    html = Visitor(kettle).get(f"/-/doxydb/kettle/diff?{query}").text
    sections = re.findall(r'<section class="dx-change" id="(\w+)"', html)
    assert sections == ["deprecated", "extended", "added"]


def test_a_header_has_a_page_whose_names_are_links(kettle):
    visitor = Visitor(kettle)
    address = "/-/doxydb/kettle/header/kettle.h?site=Kettle@2.0"
    entry = visitor.get("/-/doxydb/kettle/symbol/kettle::Kettle::limescale?site=Kettle@2.0").text
    line = re.search(rf'href="{re.escape(address)}#(l\d+)"', entry)[1]
    code = re.search(rf'<div id="{line}">.*', visitor.get(address).text)[0]
    assert 'href="/-/doxydb/kettle/symbol/kettle::Kettle::limescale?' in code
    assert "No site here lists" in visitor.text("/-/doxydb/kettle/header/none.h", 404)


def test_the_oldest_release_does_not_claim_to_have_added_a_name(kettle):
    html = Visitor(kettle).get("/-/doxydb/kettle/symbol/kettle::Kettle::fill").text
    assert re.findall(r'data-label="(added|present|changed)"', html) == ["changed", "present"]
