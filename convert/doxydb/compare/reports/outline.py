"""Arrange a diff for people: what breaks comes first, then by scope, with a class as one line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doxydb.compare.records import Change, Diff, Status
from doxydb.compare.reports.causes import Cause, causes
from doxydb.core.kinds import CLASS_KINDS, CODE_KINDS
from doxydb.core.printable import counted, some_of

# By impact, and for what is compatible by status. Each has its heading and what that means.
_SECTIONS = {
    "breaking": ("Breaking", "Code that compiled may not compile."),
    "binary": ("Binary", "Code compiles, but must be rebuilt, or gets other values."),
    "unknown": ("Unknown", "The docs do not show enough to judge these."),
    "deprecated": ("Deprecated", ""),
    "removed": ("Removed, but compatible", ""),
    "changed": ("Changed, but compatible", ""),
    "extended": ("New overloads", ""),
    "added": ("Added", ""),
    "accepted": ("Accepted", ""),
}
_STATUSES: dict[Status, str] = {
    "removed": "removed",
    "changed": "changed",
    "altered": "altered",
    "possibly changed": "possibly changed",
    "extended": "with new overloads",
    "added": "added",
}
_SAID_BY_THE_HEADING = ("added", "overload-added")
_MOST_REASONS = 20
_LONG = 40  # entries, past which a report opens with counts and gathers those of one cause
_MOST_HOT_SPOTS = 10
_MOST_USES = 20
_NEEDS = {
    "major": "a major release, since code may break",
    "minor": "a minor release",
    "patch": "no more than a patch release",
}


class Line(NamedTuple):
    change: Change
    members: int  # how many changes inside it this line stands for

    @property
    def note(self) -> str:
        return f"with {counted(self.members, 'member')}" if self.members else ""

    @property
    def reasons(self) -> list[str]:
        said = [one.message for one in self.change.reasons if one.code not in _SAID_BY_THE_HEADING]
        rest = len(said) - _MOST_REASONS
        return said if rest <= 1 else [*said[:_MOST_REASONS], f"and {rest:,} more reasons"]

    @property
    def declarations(self) -> Iterator[tuple[str, str]]:
        """The declarations that differ, each with a word for what became of it."""
        change = self.change
        if change.status not in ("added", "removed"):
            is_loss = change.status == "changed" and not change.new
            yield from (("gone" if is_loss else "was", code) for code in change.old)
            yield from (
                ("new" if change.status == "extended" else "now", code) for code in change.new
            )

    @property
    def uses(self) -> str:
        return some_of([f"{file}:{line}" for file, line in self.change.uses], _MOST_USES)

    @property
    def accept(self) -> str | None:
        """The line to paste, if some `--fail-on` would fail."""
        fails = self.change.fails("binary") or self.change.fails("changed")
        return self.change.accept if fails else None


class Section(NamedTuple):
    key: str
    heading: str
    meaning: str
    total: int
    causes: list[Cause]
    scopes: dict[str, list[Line]]  # the other entries; "" is the global scope

    @property
    def lines(self) -> Iterator[Line]:
        return (line for lines in self.scopes.values() for line in lines)


def outline(diff: Diff) -> list[Section]:
    placed: dict[str, list[Change]] = {key: [] for key in _SECTIONS}
    for change in diff.changes():
        placed[_section_of(change)].append(change)
    entries = {key: list(folded(changes)) for key, changes in placed.items() if changes}
    is_long = sum(map(len, entries.values())) > _LONG
    sections = []
    for key, lines in entries.items():
        shared = causes([line.change for line in lines if is_long and not line.members])
        gathered = {id(change) for cause in shared for change in cause.changes}
        scopes: dict[str, list[Line]] = {}
        for line in (line for line in lines if id(line.change) not in gathered):
            scopes.setdefault(line.change.scope or "", []).append(line)
        total = len(placed[key])
        sections.append(Section(key, *_SECTIONS[key], total, shared, dict(sorted(scopes.items()))))
    return sections


def hot_spots(diff: Diff) -> list[tuple[str, int]]:
    """Return the classes or headers with the most breaking changes, if there are many."""
    breaking = [one for one in diff.changes() if one.fails("breaking")]
    if len(breaking) <= _LONG:
        return []
    return Counter(
        one.qualified_name if one.kind in CLASS_KINDS else one.scope or one.header or "(global)"
        for one in breaking
    ).most_common(_MOST_HOT_SPOTS)


def advice(diff: Diff) -> str:
    return f"These changes need {_NEEDS[diff.bump]}."


def summary(diff: Diff) -> str:
    counts = Counter(change.status for change in diff.changes())
    parts = [f"{counts[status]:,} {words}" for status, words in _STATUSES.items() if counts[status]]
    return ", ".join(parts) or "no changes"


def verdict(diff: Diff) -> str:
    """Return how many changes have each impact; empty if there is no change."""
    counts = Counter("accepted" if one.accepted else one.impact for one in diff.changes())
    others = [f"{counts[key]:,} {key}" for key in ("binary", "unknown", "accepted") if counts[key]]
    breaking = f"{counts['breaking']:,}" if counts["breaking"] else "none"
    return f"Of these, {', '.join([f'{breaking} breaking', *others])}." if counts else ""


def folded(changes: list[Change]) -> Iterable[Line]:
    """Return the lines of some changes. A member that came or went with its parent has none."""
    parents = {change.as_parent for change in changes if change.kind in CODE_KINDS}
    outermost = [next(filter(parents.__contains__, change.parents), None) for change in changes]
    # A member keeps its line if it has a successor that its parent's does not tell.
    told = {change.as_parent for change in changes if change.successor}
    outermost = [
        None if (change.successor and parent not in told) or change.uses else parent
        for change, parent in zip(changes, outermost, strict=True)
    ]
    members = Counter(filter(None, outermost))
    return (
        Line(change, members[change.as_parent] if change.as_parent else 0)
        for change, parent in zip(changes, outermost, strict=True)
        if parent is None
    )


def _section_of(change: Change) -> str:
    if change.accepted or change.impact != "compatible":
        return "accepted" if change.accepted else change.impact
    if change.has("deprecated"):
        return "deprecated"
    return change.status if change.status in _SECTIONS else "changed"
