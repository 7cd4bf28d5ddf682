"""Pairs of headers, before and after one edit, and what `diff` says of them."""

import re
from typing import NamedTuple

import doxydb
from tests.support.needs import ROOT

# Most projects comment their files and types, and not every member.
_TYPE = re.compile(
    r"^(?=(?:template<.*> )?(?:inline )?(?:struct|class|union|namespace|enum) )", re.M
)


class Pair(NamedTuple):
    name: str
    impact: str
    reason: str  # one that the report must have, if any
    old: str
    new: str
    client: str

    def changes(self, builds, extract_all, program=None):
        settings = f"EXTRACT_ALL={extract_all}", "RECURSIVE=NO"
        sides = (
            builds.html(files(one), *settings, program=program) for one in (self.old, self.new)
        )
        return list(doxydb.diff(*sides).changes())


def files(headers):
    """The text of each file in one side of a pair, by its name."""
    parts = re.split(r"FILE (\S+)", f"FILE a.h {headers}")[1:]
    texts = ("\n".join(line.strip() for line in text.split(" ;; ")) for text in parts[1::2])
    commented = ("/** \\file */\n" + _TYPE.sub("/** A type. */\n", text) + "\n" for text in texts)
    return dict(zip(parts[::2], commented, strict=True))


def _rows(name):
    lines = (ROOT / "tests/compare" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


PAIRS = [Pair(*row) for row in _rows("pairs.tsv")]
ACCEPT_LINES = _rows("accept-lines.tsv")
