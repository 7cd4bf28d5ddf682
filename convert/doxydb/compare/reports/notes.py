"""Word a diff as release notes: for a library's users, not for its maintainers."""

import re
from collections.abc import Iterator

from doxydb.compare.records import Change, Diff
from doxydb.compare.reports.markup import code, link, words
from doxydb.compare.reports.outline import Line, advice, folded
from doxydb.core import prose
from doxydb.core.kinds import CLASS_KINDS

_HEADINGS = ("Breaking changes", "Deprecated", "New", "Changed")
_NO_NEWS = frozenset({"not-api", "respelt", "parameter-renamed"})
_SAID_OTHERWISE = ("added", "removed", "overload-added", "deprecated", *_NO_NEWS)
_MOST_DETAILS = 10


def as_notes(diff: Diff) -> str:
    added = {one.qualified_name: one for one in diff.added}
    successors = {one.successor for one in diff.removed}
    placed: dict[str, list[Change]] = {heading: [] for heading in _HEADINGS}
    for change in diff.changes():
        if not all(reason.code in _NO_NEWS for reason in change.reasons):
            for heading in _headings_of(change):
                placed[heading].append(change)
    lines = [f"## API changes from {code(diff.old.name)} to {code(diff.new.name)}"]
    for heading, changes in placed.items():
        items = [
            text
            for line in folded(sorted(changes, key=lambda one: one.qualified_name))
            if not (line.change.status == "added" and line.change.qualified_name in successors)
            for text in _item(heading, line, added.get(line.change.successor or ""))
        ]
        lines += ["", f"### {heading}", "", *items] if items else []
    return "\n".join([*lines, "", advice(diff) if len(lines) > 1 else "The API is unchanged."])


def _headings_of(change: Change) -> Iterator[str]:
    if change.impact == "breaking":
        yield "Breaking changes"
    elif change.status in ("added", "extended"):
        yield "New"
    elif any(reason.code not in ("deprecated", *_NO_NEWS) for reason in change.reasons):
        yield "Changed"
    if change.has("deprecated") and change.status != "removed":
        yield "Deprecated"


def _item(heading: str, line: Line, successor: Change | None) -> Iterator[str]:
    change = line.change
    members = f", {line.note}" if line.members else ""
    if change.successor:
        instead = _linked(successor) if successor else code(change.successor)
        yield f"- {code(_title(change))} is removed; use {instead}."
    elif heading == "Deprecated":
        yield _sentence(_linked(change), prose.plain(change.deprecation or "") or change.summary)
        partial = (
            one for one in change.reasons if one.code == "deprecated" and ": " in one.message
        )
        yield from (f"  - {words(one.message)}" for one in partial)
    elif change.status == "removed":
        yield f"- {code(_title(change))} is removed{members}."
        yield from _details(line)
    else:
        yield _sentence(_linked(change) + members, change.summary)
        yield from _details(line)


def _details(line: Line) -> list[str]:
    change = line.change
    details = [words(one.message) for one in change.reasons if one.code not in _SAID_OTHERWISE]
    if len(change.declarations) > 1 and change.status == "added":
        details += map(code, change.declarations)
    elif len(change.declarations) > 1:
        details += (f"{word} {code(declaration)}" for word, declaration in line.declarations)
    elif change.status != "removed":
        details += (f"was {code(declaration)}" for declaration in change.old)
    if len(details) > _MOST_DETAILS:
        details[_MOST_DETAILS - 1 :] = [f"and {len(details) - _MOST_DETAILS + 1:,} more"]
    return [f"  - {detail}" for detail in details]


def _sentence(subject: str, summary: str | None) -> str:
    return f"- {subject}: {words(summary)}" if summary else f"- {subject}"


def _linked(change: Change) -> str:
    return link(code(_title(change)), change.url)


def _title(change: Change) -> str:
    """Return its declaration with its whole name, or that name alone if it has several."""
    if change.kind in CLASS_KINDS:
        return f"{change.kind} {change.qualified_name}"
    if len(change.declarations) != 1:
        return change.qualified_name
    own_name = rf"(?<![\w:]){re.escape(change.name)}(?=[()\[]| [:=]| final|$)"
    title, found = re.subn(
        own_name, lambda _: change.qualified_name, change.declarations[0], count=1
    )
    return title if found or not change.scope else change.qualified_name
