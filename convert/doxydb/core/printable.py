"""Text for people: input that cannot act on a terminal or a report, and counts in words."""

import re
from collections.abc import Sequence

# C0 and C1 controls, line separators, the marks that reorder text, and lone surrogates.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CELL = re.compile(rb'"[^"]*+(?:""[^"]*+)*+"|[^,\r\n]+')
_STARTS_A_FORMULA = re.compile(rb'("?)(?=\s*[-=+@]|[\t\r])')
_NUMBER = re.compile(rb"[-+](?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|inf)")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: " " if match[0] in "\t\n" else "\ufffd", text)


def inert_csv(rows: bytes) -> bytes:
    """Return rows of CSV with an apostrophe before each cell that would be a formula."""

    def guarded(cell: re.Match[bytes]) -> bytes:
        start = _STARTS_A_FORMULA.match(cell[0])
        if start is None or _NUMBER.fullmatch(cell[0]):
            return cell[0]
        return start[1] + b"'" + cell[0][start.end() :]

    return _CELL.sub(guarded, rows)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: Sequence[str], most: int) -> str:
    """Return the first few of some names, and how many more there are."""
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")
