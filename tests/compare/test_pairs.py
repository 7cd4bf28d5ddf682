"""The rules against pairs of headers, where g++ is the judge of what breaks."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from doxydb.compare.rules.reasons import IMPACTS
from tests.support import needs
from tests.support.pairs import ACCEPT_LINES, LISTING_PAIRS, PAIRS, files


def is_as_labelled(pair, changes):
    impacts = {change.impact for change in changes}
    allowed = ("binary", "compatible") if pair.impact == "compiles" else (pair.impact,)
    return (
        min(impacts, key=IMPACTS.index, default="compatible") in allowed
        and ("unknown" in impacts) == (pair.impact == "unknown")
        and (not pair.reason or any(change.has(pair.reason) for change in changes))
    )


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair.name)
@pytest.mark.parametrize("extract_all", ["YES", "NO"])
def test_the_worst_impact_is_the_label(builds, pair, extract_all):
    """And each line that a release printed for the pair is printed still, for the same reasons."""
    changes = pair.changes(builds, extract_all)
    assert is_as_labelled(pair, changes), changes
    released = [row[2:] for row in ACCEPT_LINES if row[0] == pair.name and extract_all in row[1]]
    now = [[one.accept, one.impact, " ".join(r.code for r in one.reasons)] for one in changes]
    assert not released or sorted(now) == sorted(released)


@pytest.mark.parametrize("pair", LISTING_PAIRS, ids=lambda pair: pair.name)
@pytest.mark.parametrize("setup", ["listings", "types"])
def test_listings_settle_what_pages_cannot(builds, pair, setup):
    changes = pair.changes(builds, setup)
    assert is_as_labelled(pair, changes), changes


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair.name)
def test_listings_keep_the_label_and_the_lines_of_a_release(builds, pair):
    """They may settle what was unknown. A line stays wherever its status and its reasons do."""
    changes = pair.changes(builds, "listings")
    assert pair.impact == "unknown" or is_as_labelled(pair._replace(reason=""), changes), changes
    released = {
        (row[2].rpartition(" ")[0], row[4]): row[2]
        for row in ACCEPT_LINES
        if row[0] == pair.name and "YES" in row[1]
    }
    for one in changes:
        key = one.accept.rpartition(" ")[0], " ".join(reason.code for reason in one.reasons)
        assert one.accept == released.get(key, one.accept)


def test_a_live_doxygen_gives_the_same_verdicts(builds):
    """The newest, whereas the recording is of Debian's."""
    wrong = [
        pair.name
        for pairs, setup in ((PAIRS, "NO"), (LISTING_PAIRS, "types"))
        for pair in pairs
        if not is_as_labelled(pair, pair.changes(builds, setup, "doxygen-1.18.0"))
    ]
    assert wrong == []


def test_the_live_compiler_agrees_with_each_label(tmp_path):
    """The client compiles with the old headers, and with the new ones unless the pair breaks."""
    command = [needs.program("g++"), "-std=c++20", "-fsyntax-only", "-I.", "-xc++", "-"]
    command += ["-DMYLIB_PUBLIC=", "-DODD_MACRO="]
    pairs = [*PAIRS, *LISTING_PAIRS]

    def compiles(pair, side):
        (folder := tmp_path / f"{pairs.index(pair)}-{side}").mkdir()
        for name, text in files(getattr(pair, side)).items():
            (folder / name).write_text(f"#pragma once\n{text}")
        source = f'#include "a.h"\n{pair.client}'
        done = subprocess.run(command, input=source, text=True, cwd=folder, capture_output=True)
        return done.returncode == 0

    def agrees(pair):
        allowed = {"breaking": [False], "unknown": [False, True]}.get(pair.impact, [True])
        return compiles(pair, "old") and compiles(pair, "new") in allowed

    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(agrees, pairs))
    assert [
        pair.name for pair, is_agreed in zip(pairs, verdicts, strict=True) if not is_agreed
    ] == []
