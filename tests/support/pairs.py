"""Pairs of headers, before and after one edit, and what `diff` says of them."""

import re
from typing import NamedTuple

import doxydb
from tests.support.needs import ROOT

# Most projects comment their files and types, and not every member.
_TYPE = re.compile(
    r"^(?=(?:template<.*> )?(?:inline )?(?:struct|class|union|namespace|enum) )", re.M
)
SETUPS = {
    "YES": ("EXTRACT_ALL=YES",),
    "NO": ("EXTRACT_ALL=NO",),
    "listings": ("EXTRACT_ALL=YES", "VERBATIM_HEADERS=YES"),
    "types": ("EXTRACT_ALL=NO", "VERBATIM_HEADERS=YES"),  # and no comment on any file
}


class Pair(NamedTuple):
    name: str
    impact: str
    reason: str  # one that the report must have, if any
    old: str
    new: str
    client: str

    def changes(self, builds, setup, program=None):
        settings = *SETUPS[setup], "RECURSIVE=NO"
        sides = (files(one, is_commented=setup != "types") for one in (self.old, self.new))
        return list(
            doxydb.diff(*(builds.html(s, *settings, program=program) for s in sides)).changes()
        )


def files(headers, is_commented=True):
    """The text of each file in one side of a pair, by its name. A bare*.h has no comment."""
    parts = re.split(r"FILE (\S+)", f"FILE a.h {headers}")[1:]
    texts = ("\n".join(line.strip() for line in text.split(" ;; ")) for text in parts[1::2])
    return {
        name: "/** \\file */\n" * (is_commented and not name.startswith("bare"))
        + _TYPE.sub("/** A type. */\n", text)
        + "\n"
        for name, text in zip(parts[::2], texts, strict=True)
    }


def _rows(name):
    lines = (ROOT / "tests/compare" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


PAIRS = [Pair(*row) for row in _rows("pairs.tsv")]
LISTING_PAIRS = [Pair(*row) for row in _rows("listing-pairs.tsv")]
ACCEPT_LINES = _rows("accept-lines.tsv")
