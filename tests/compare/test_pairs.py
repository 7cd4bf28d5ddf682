"""Pairs of headers, with g++ as the judge of what breaks and a real Doxygen as the witness."""

import re
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

import doxydb
from doxydb.compare.reasons import IMPACTS
from tests.support import doxygen, needs

# Most projects comment their files and types, and not every member.
TYPE = re.compile(
    r"^(?=(?:template<.*> )?(?:inline )?(?:struct|class|union|namespace|enum) )", re.M
)


class Pair(NamedTuple):
    name: str
    impact: str
    reason: str  # one that the report must have, if any
    old: str
    new: str
    client: str


LINES = Path(__file__).with_name("pairs.tsv").read_text(encoding="utf-8").splitlines()
PAIRS = [Pair(*line.split("\t")) for line in LINES if not line.startswith("#")]
each_pair = pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair.name)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Gives the folder that has these headers."""

    @cache
    def write(headers):
        folder = tmp_path_factory.mktemp("headers")
        parts = re.split(r"FILE (\S+)", f"FILE a.h {headers}")[1:]
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            lines = "\n".join(line.strip() for line in text.split(" ;; "))
            (folder / name).write_text(
                "/** \\file */\n" + TYPE.sub("/** A type. */\n", lines) + "\n"
            )
        return folder

    return write


@cache
def documented(folder, extract_all):
    settings = f"EXTRACT_ALL={extract_all}", "GENERATE_XML=NO", "RECURSIVE=NO"
    return doxygen.run(folder, folder / extract_all, *settings, binary=needs.program("doxygen"))


@each_pair
def test_the_compiler_agrees_with_the_label(written, pair):
    """The client compiles with the old headers, and with the new ones unless the pair breaks."""

    def compiles(headers):
        command = [needs.program("g++"), "-std=c++20", "-fsyntax-only", "-I.", "-xc++", "-"]
        source = f'#include "a.h"\n{pair.client}'
        done = subprocess.run(
            command, input=source, text=True, cwd=written(headers), capture_output=True
        )
        return done.returncode == 0

    assert (compiles(pair.old), compiles(pair.new)) == (True, pair.impact != "breaking")


@each_pair
@pytest.mark.parametrize("extract_all", ["YES", "NO"])
def test_the_worst_impact_is_the_label(written, pair, extract_all):
    """And no change is left unknown."""
    sides = (documented(written(headers), extract_all) for headers in (pair.old, pair.new))
    changes = list(doxydb.diff(*sides).changes())
    impacts = {change.impact for change in changes}
    assert "unknown" not in impacts
    assert min(impacts, key=IMPACTS.index, default="compatible") == pair.impact
    assert not pair.reason or any(change.has(pair.reason) for change in changes)
