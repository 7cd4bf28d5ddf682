"""The diff command and its formats."""

import json
import re
from dataclasses import replace

import pytest

import doxydb
from doxydb.compare.reports.formats import as_annotations, as_markdown
from tests.support import needs, shards
from tests.support.commands import run
from tests.support.server import serving

OLD, NEW = (needs.ROOT / f"examples/kettle/{release}/html" for release in ("1.0", "2.0"))


def test_text_leads_with_what_breaks():
    """Each change has its reason in words and, if it can fail a gate, its line to accept."""
    result = run("diff", NEW, OLD, "--exclude", "kettle::Kettle::[klb]*")
    assert result.exit_code == 0
    assert (
        result.stdout.partition("\n\n")[2]
        == """\
Breaking (5)
  kettle
    - class kettle::TimedKettle, with 2 members
        why: it is gone, or no longer public
        accept: removed class kettle::TimedKettle [864eff80]
  kettle::Brew
    - enumvalue kettle::Brew::White
        why: it is gone, or no longer public
        accept: removed enumvalue kettle::Brew::White [864eff80]
  kettle::Kettle
    ~ function kettle::Kettle::fill
        was: bool fill(double litres)
        now: void fill(int millilitres)
        why: it returned bool and now returns void
        why: parameter millilitres was double and is now int; arguments convert
        accept: changed function kettle::Kettle::fill [75e76b61]

Changed, but compatible (1)
  kettle
    ~ class kettle::Urn
        why: it is no longer deprecated

Added (1)
  kettle::Kettle
    + function kettle::Kettle::whistle

These changes need a major release, since code may break.
"""
    )
    assert result.stdout.splitlines()[:2] == [
        "Kettle@2.0 -> Kettle@1.0: 4 removed, 1 changed, 1 altered, 1 added",
        "Of these, 5 breaking.",
    ]


def test_json_lists_every_member_and_reads_two_sites_of_a_database(kettle):
    """Each item has an impact, and reasons that have a code and a message."""
    sites = "--old-site", "Kettle@2.0", "--new-site", "Kettle@1.0"
    report = json.loads(run("diff", kettle, kettle, *sites, "--format", "json").stdout)
    assert list(report) == ["bump", "added", "removed", "changed"]
    removed = [(item["qualified_name"], item["kind"]) for item in report["removed"]]
    assert ("kettle::TimedKettle::cancel", "function") in removed
    (fill,) = (item for item in report["changed"] if item["name"] == "fill")
    assert (fill["impact"], fill["accepted"]) == ("breaking", False)
    assert fill["reasons"][0] == {
        "code": "return-type-changed",
        "message": "it returned bool and now returns void",
    }


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("", 0),
        ("--fail-on removed", 1),
        ("--fail-on removed --exclude whistle", 0),
        ("--fail-on removed --exclude ::kettle::Kettle::whistle", 0),
        ("--fail-on removed --exclude ::Kettle::whistle", 1),
        ("--fail-on changed --exclude whistle", 1),
        ("--fail-on changed --exclude whistle --exclude *::fill", 0),
        ("--fail-on breaking", 1),
        ("--fail-on breaking --exclude whistle", 0),
        ("--fail-on binary --exclude whistle", 1),
        ("--fail-on binary --exclude whistle --exclude fill", 0),
    ],
)
def test_the_exit_status(options, status):
    """The example loses `whistle`, and its `fill` needs a rebuild."""
    assert run("diff", OLD, NEW, *options.split()).exit_code == status


def test_a_url_and_a_folder_are_read_alike():
    """A gate on impacts reads the pages unasked, or it would pass what it cannot see."""
    with serving(OLD) as server:
        assert "Read without pages" in run("diff", server.url, NEW).stdout
        assert "listings on both sides" in run("diff", server.url, NEW, "--pages").stdout
        assert "on both sides" in run("diff", server.url, NEW, "--fail-on", "breaking").stdout


@pytest.mark.parametrize("format_", ["text", "json", "markdown", "github"])
def test_unread_shards_warn_and_allow_no_verdict(html, format_):
    """The lost symbols would look removed."""
    (html / "search/all_0.js").unlink()
    warned = run("diff", OLD, html, "--format", format_)
    assert warned.exit_code == 0
    assert "WARNING: search/all_0.js of the new site could not be read" in warned.stderr
    assert format_ in ("text", "json") or "could not be read" in warned.stdout
    assert run("diff", OLD, html, "--format", format_, "--fail-on", "removed").exit_code == 2


def removal_of(tmp_path, *names):
    return shards.site(tmp_path / "old", functions=list(map(shards.member, names))), OLD


def test_names_stay_text_in_markdown_and_annotations(tmp_path):
    """A name is no markup, mention or workflow command."""
    sides = removal_of(tmp_path, "a`b`<img src=x> @all", "100%\nsure")
    markdown = run("diff", *sides, "--format", "markdown").stdout
    assert "  - function `` a`b`<img src=x> @all ``\n" in markdown
    annotations = run("diff", *sides, "--format", "github").stdout.splitlines()
    assert all(
        re.match("::(error|warning|notice) (file=[^:,]*,(line=\\d+,)?)?title=API ", line)
        for line in annotations
    )
    assert any("100%25 sure removed" in line for line in annotations)


def test_a_huge_diff_stays_within_githubs_limits(tmp_path):
    """What is left out is counted. Each name is in a scope of its own, so none share a cause."""
    diff = doxydb.diff(*removal_of(tmp_path, *(f"水_function_number_{n}" for n in range(3000))))
    removed = tuple(replace(one, scope=f"s{n}") for n, one in enumerate(diff.removed))
    diff = replace(diff, removed=removed, added=())
    markdown, annotations = as_markdown(diff), as_annotations(diff)
    assert len(markdown.encode()) < 65_536
    assert f"_{3000 - markdown.count('function `水'):,} more are left out" in markdown
    assert annotations.count("::error ") == 10
    assert "and 2,991 more" in annotations


def test_an_exclude_that_matches_nothing_is_a_warning():
    """One that matches a name which did not change is not."""
    result = run("diff", OLD, OLD, "--exclude", "detial::*", "--exclude", "Urn")
    assert (result.exit_code, result.stderr) == (
        0,
        "WARNING: --exclude detial::* matches no name\n",
    )


def test_coremqtt():
    """A patch release of a real library removes nothing, and a major one does."""
    v2, v501, v502 = (needs.shared(f"sites/coremqtt-{v}") for v in ("2.3.1", "5.0.1", "5.0.2"))
    patch = doxydb.diff(v501, v502)
    assert "MQTT_GetUnsubAckStatusCodes" in [change.qualified_name for change in patch.added]
    assert patch.removed == ()
    removed = [change.qualified_name for change in doxydb.diff(v2, v502).removed]
    assert "MQTT_SerializeConnectFixedHeader" in removed
