"""Arrange a diff for people: by what happened, then by scope, with a class as one line."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from doxydb.compare.changes import Change, Diff, Status
from doxydb.core import names
from doxydb.core.model import CLASS_KINDS
from doxydb.core.printable import counted

_HEADINGS: dict[Status, str] = {
    "removed": "Removed",
    "changed": "Changed",
    "possibly changed": "Possibly changed",
    "extended": "New overloads",
    "added": "Added",
}
_FOLDED_KINDS = (*CLASS_KINDS, "enum", "namespace")


class Line(NamedTuple):
    change: Change
    members: int  # how many changes inside it this line stands for

    @property
    def note(self) -> str:
        return f"with {counted(self.members, 'member')}" if self.members else ""


class Section(NamedTuple):
    status: Status
    heading: str
    total: int
    scopes: dict[str, list[Line]]  # "" is the global scope


def outline(diff: Diff) -> list[Section]:
    sections = []
    for status, heading in _HEADINGS.items():
        changes = [c for c in (*diff.removed, *diff.changed, *diff.added) if c.status == status]
        lines = (
            _folded(changes) if status in ("added", "removed") else (Line(c, 0) for c in changes)
        )
        scopes: dict[str, list[Line]] = {}
        for line in lines:
            scopes.setdefault(line.change.scope or "", []).append(line)
        if changes:
            sections.append(Section(status, heading, len(changes), dict(sorted(scopes.items()))))
    return sections


def summary(diff: Diff) -> str:
    counts = Counter(change.status for change in (*diff.removed, *diff.changed, *diff.added))
    words = {"extended": "with new overloads"}
    parts = [f"{counts[s]:,} {words.get(s, s)}" for s in _HEADINGS if counts[s]]
    return ", ".join(parts) or "no changes"


def basis(diff: Diff) -> str:
    """Say what the comparison could see."""
    old, new = (site.has_pages or site.has_tagfile for site in (diff.old, diff.new))
    if old and new:
        source = "pages" if diff.old.has_pages and diff.new.has_pages else "pages or a tag file"
        return f"Read with {source} on both sides, so signatures and types are compared."
    where = (
        f"with pages on the {'old' if old else 'new'} side only" if old or new else "without pages"
    )
    return f"Read {where}, so types and most signatures are not compared."


def _folded(changes: list[Change]) -> Iterable[Line]:
    holders = {change.qualified_name for change in changes if change.kind in _FOLDED_KINDS}
    members: Counter[str] = Counter()
    kept = []
    for change in changes:
        outer = accumulate(names.split(change.scope or ""), names.join)
        if holder := next(filter(holders.__contains__, outer), None):
            members[holder] += 1
        else:
            kept.append(change)
    return (Line(c, members[c.qualified_name] if c.kind in _FOLDED_KINDS else 0) for c in kept)
