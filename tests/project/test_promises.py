"""A program written against a release keeps working."""

import json
import shutil
import tomllib

import pytest

import doxydb
from tests.support import interface
from tests.support.commands import COMMANDS
from tests.support.needs import ROOT


@pytest.fixture(params=sorted(ROOT.glob("tests/recorded/interface-*.json")), ids=lambda f: f.stem)
def released(request):
    """The interface of a release, but for what docs/upgrading.md says has changed."""
    if request.param.stem not in ("interface-0.1.0", "interface-0.2.0"):
        return json.loads(request.param.read_text())
    corrected = "void and now returns bool, which is used alike", "nothing and now returns bool"
    then = json.loads(request.param.read_text().replace(*corrected))
    then["functions"]["search"]["text"][2] = "None"
    then["flags"]["export"]["--docs"]["*"] = True
    return then


def known_then(now, then):
    """`now`, less the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_then(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and len(now) != len(then or ()):  # a diff sees more than 0.1 did
        now = [one for one in now if not (isinstance(one, dict) and one.get("status") == "altered")]
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_then, now, then))
    return then if then == "required" else now  # an argument may gain a default


@pytest.mark.parametrize("part", ["functions", "classes", "flags"])
def test_names_are_only_added(released, part):
    """Each keeps its place, its default and the way in which it is given."""
    assert known_then(getattr(interface, part)(), released[part]) == released[part]


def test_no_argument_has_become_required(released):
    """A call or a command line that was complete is complete still."""
    now = interface.functions()
    for name, then in released["functions"].items():
        assert "required" not in [now[name][added][2] for added in now[name].keys() - then.keys()]
    for name, then in released["flags"].items():
        required = [place for place, each in enumerate(COMMANDS[name].params) if each.required]
        options = [COMMANDS[name].params[place].opts[0] for place in required]
        assert all(
            f"argument {p}" in then or o in then for p, o in zip(required, options, strict=True)
        )


def test_columns_are_only_added_at_the_end(released, kettle):
    """So `SELECT *` gives the old ones first."""
    assert known_then(interface.columns(kettle), released["columns"]) == released["columns"]


@pytest.mark.parametrize("part", ["answers", "routes"])
@pytest.mark.parametrize("migrated", [False, True])
def test_a_database_of_format_1_gives_the_released_answers(released, db, html, part, migrated):
    """It is searched, shown, diffed and served, and none of that changes the file."""
    shutil.copy(interface.FORMAT_1, db)
    if migrated:
        doxydb.convert(db, html, project="Passing")
        doxydb.remove(db, "Passing")
    before = db.read_bytes()
    assert known_then(getattr(interface, part)(db), released[part]) == released[part]
    assert db.read_bytes() == before
    assert sorted(db.parent.iterdir()) == [db, html]


def test_a_database_of_format_3_gives_the_released_answers(db):
    then = json.loads((ROOT / "tests/recorded/interface-0.3.0.json").read_text())["on_format_3"]
    assert known_then(interface.on_format_3(shutil.copy(interface.FORMAT_3, db)), then) == then


def test_the_interface_of_this_version_is_recorded():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert (ROOT / f"tests/recorded/interface-{version}.json").exists()
