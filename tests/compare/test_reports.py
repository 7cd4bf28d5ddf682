"""The diff command and its four formats."""

import json

import pytest

import doxydb
from tests.support import needs, shards
from tests.support.commands import run
from tests.support.server import serving

OLD, NEW = (needs.ROOT / f"examples/kettle/{release}/html" for release in ("1.0", "2.0"))


def test_text():
    result = run("diff", NEW, OLD)
    assert result.exit_code == 0
    assert (
        result.stdout
        == """\
Kettle@2.0 -> Kettle@1.0: 6 removed, 2 changed, 1 added
Read with pages on both sides, so signatures and types are compared.

Removed (6)
  kettle
    - class kettle::TimedKettle, with 2 members
  kettle::Brew
    - enumvalue kettle::Brew::White
  kettle::Kettle
    - function kettle::Kettle::keepWarm
    - function kettle::Kettle::limescale

Changed (2)
  kettle::Kettle
    ~ function kettle::Kettle::boil
        gone: void boil(Brew brew)
    ~ function kettle::Kettle::fill
        was: bool fill(double litres)
        now: void fill(int millilitres)

Added (1)
  kettle::Kettle
    + function kettle::Kettle::whistle
"""
    )


def test_json_lists_every_member_and_reads_two_sites_of_a_database(kettle):
    sites = "--old-site", "Kettle@2.0", "--new-site", "Kettle@1.0"
    report = json.loads(run("diff", kettle, kettle, *sites, "--format", "json").stdout)
    assert list(report) == ["added", "removed", "changed"]
    removed = [(item["qualified_name"], item["kind"]) for item in report["removed"]]
    assert ("kettle::TimedKettle::cancel", "function") in removed


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("", 0),
        ("--fail-on removed", 1),
        ("--fail-on removed --exclude whistle", 0),
        ("--fail-on changed --exclude whistle", 1),
        ("--fail-on changed --exclude whistle --exclude *::fill", 0),
    ],
)
def test_the_exit_status(options, status):
    assert run("diff", OLD, NEW, *options.split()).exit_code == status


def test_a_url_and_a_folder_are_read_alike():
    with serving(OLD) as server:
        assert "Read without pages" in run("diff", server.url, NEW).stdout
        assert "pages on both sides" in run("diff", server.url, NEW, "--pages").stdout


@pytest.mark.parametrize("format_", ["text", "json", "markdown", "github"])
def test_unread_shards_warn_and_allow_no_verdict(html, format_):
    (html / "search/all_0.js").unlink()
    warned = run("diff", OLD, html, "--format", format_)
    assert warned.exit_code == 0
    assert "WARNING: part of the new site's index could not be read" in warned.stderr
    assert format_ in ("text", "json") or "could not be read" in warned.stdout
    assert run("diff", OLD, html, "--format", format_, "--fail-on", "removed").exit_code == 2


def removal_of(tmp_path, *names):
    return shards.site(tmp_path / "old", functions=list(map(shards.member, names))), OLD


def test_names_stay_text_in_markdown_and_annotations(tmp_path):
    sides = removal_of(tmp_path, "a`b`<img src=x> @all", "100%\nsure")
    markdown = run("diff", *sides, "--format", "markdown").stdout
    assert "  - function `` a`b`<img src=x> @all ``\n" in markdown
    annotations = run("diff", *sides, "--format", "github").stdout.splitlines()
    assert all(line.startswith(("::error title=", "::notice title=")) for line in annotations)
    assert any("100%25 sure removed" in line for line in annotations)


def test_a_huge_diff_stays_within_githubs_limits(tmp_path):
    sides = removal_of(tmp_path, *(f"水_function_number_{n}" for n in range(3000)))
    markdown = run("diff", *sides, "--format", "markdown").stdout
    assert len(markdown.encode()) < 65_536
    left_out = 3000 + 20 - markdown.count("水")  # the example's own 20 symbols are additions
    assert f"_{left_out:,} more are left out" in markdown
    annotations = run("diff", *sides, "--format", "github").stdout
    assert annotations.count("::error ") == 10
    assert "and 2,991 more" in annotations


def test_coremqtt():
    v2, v501, v502 = (needs.shared(f"sites/coremqtt-{v}") for v in ("2.3.1", "5.0.1", "5.0.2"))
    patch = doxydb.diff(v501, v502)
    assert "MQTT_GetUnsubAckStatusCodes" in [change.qualified_name for change in patch.added]
    assert patch.removed == ()
    removed = [change.qualified_name for change in doxydb.diff(v2, v502).removed]
    assert "MQTT_SerializeConnectFixedHeader" in removed
