"""Word a diff as text, Markdown or GitHub annotations. Names stay text in each."""

import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doxydb.compare.records import Change, Diff
from doxydb.compare.reports.markup import code, words
from doxydb.compare.reports.notes import as_notes
from doxydb.compare.reports.outline import Line, advice, hot_spots, outline, summary, verdict
from doxydb.core.kinds import KINDS
from doxydb.core.printable import printable, some_of
from doxydb.core.prose import code_span

# A GitHub comment takes 65,536 characters, and a job summary more.
MARKDOWN_BYTES = 60_000
# GitHub shows ten annotations of each level for a step, and drops the rest unseen.
_ANNOTATIONS = 10
_LONGEST_ANNOTATION = 4000
_MOST_NAMES = 30  # of one cause, in Markdown
_MOST_WARNINGS = 20
_SIGNS = {"removed": "-", "added": "+", "extended": "+", "possibly changed": "?"}
_LEVELS = {"breaking": "error", "binary": "warning", "unknown": "warning"}


def as_text(diff: Diff) -> str:
    lines = [f"{diff.old.name} -> {diff.new.name}: {summary(diff)}"]
    lines += filter(None, [verdict(diff), diff.basis])
    if counts := hot_spots(diff):
        lines += ["", "Most breaking changes", *(f"  {n:5,}  {place}" for place, n in counts)]
    for section in (sections := outline(diff)):
        lines += ["", f"{section.heading} ({section.total:,})"]
        for cause in section.causes:
            indent = " " * 8
            listed = textwrap.wrap(", ".join(cause.names), 92, break_long_words=False)
            lines += [f"  {cause.title}", *(indent + line for line in listed)]
        for scope, entries in section.scopes.items():
            lines.append(f"  {scope or '(global)'}")
            for line in entries:
                change = line.change
                text = f"    {_SIGNS.get(change.status, '~')} {change.kind} {change.qualified_name}"
                lines.append(f"{text}, {line.note}" if line.note else text)
                lines += (f"        {detail}" for detail in _details(line))
    if any(section.causes for section in sections if section.key in ("breaking", "binary")):
        lines += [
            "",
            "--update-accept writes the accept lines, also of the changes with one cause.",
        ]
    return "\n".join(map(printable, [*lines, "", advice(diff)]))


def as_markdown(diff: Diff) -> str:
    lines = [f"## API changes: {code(diff.old.name)} to {code(diff.new.name)}", ""]
    lines += (f"> **Warning:** {words(warning)}.\n" for warning in _some(diff.warnings))
    lines.append(
        " ".join(filter(None, [f"**{summary(diff).capitalize()}.**", verdict(diff), diff.basis]))
    )
    if counts := hot_spots(diff):
        places = ", ".join(f"{n:,} in {code(place)}" for place, n in counts)
        lines += ["", f"Most breaking changes: {places}"]
    room = MARKDOWN_BYTES - len("\n".join(lines).encode())
    left_out = 0
    for section in outline(diff):
        lines += ["", f"### {section.heading} ({section.total:,})", ""]
        lines += [section.meaning, ""] if section.meaning else []
        for cause in section.causes:
            item = f"- {words(cause.title)}: {some_of(list(map(code, cause.names)), _MOST_NAMES)}"
            room -= len(item.encode()) + 1
            left_out += len(cause.changes) * (room < 0)
            lines += [item] * (room >= 0)
        for scope, entries in section.scopes.items():
            heading = [f"- In {code(scope)}" if scope else "- Global"]
            for line in entries:
                item = "\n".join([*heading, *_markdown_item(line)])
                room -= len(item.encode()) + 1
                if room < 0:
                    left_out += 1 + line.members
                else:
                    lines.append(item)
                    heading = []
    if left_out:
        lines += ["", f"_{left_out:,} more are left out for length; `--format text` lists all._"]
    return "\n".join([*lines, "", advice(diff)])


def as_annotations(diff: Diff) -> str:
    overview = " ".join(
        filter(None, [f"{summary(diff)}.", verdict(diff), diff.basis, advice(diff)])
    )
    levels: dict[str, list[_Annotation]] = {
        "notice": [_Annotation("API changes", overview)],
        "error": [],
        "warning": [_Annotation("API comparison", printable(one)) for one in diff.warnings],
    }
    for section in outline(diff):
        title, own = f"API {section.key}", levels[_LEVELS.get(section.key, "notice")]
        for cause in section.causes:
            message = printable(f"{cause.title}: {', '.join(cause.names)}")
            own.append(_Annotation(title, message, cause.changes[0]))
        own += (_Annotation(title, _message(line), line.change) for line in section.lines)
    lines: list[str] = []
    for level, annotations in levels.items():
        if len(annotations) > _ANNOTATIONS:
            rest = [one.message.partition("\n")[0][:200] for one in annotations[_ANNOTATIONS - 1 :]]
            more = "\n".join([f"and {len(rest):,} more:", *rest[:100]])
            annotations[_ANNOTATIONS - 1 :] = [_Annotation("API changes", more)]
        lines += (one.command(level) for one in annotations)
    return "\n".join(lines)


class _Annotation(NamedTuple):
    title: str
    message: str
    change: Change | None = None

    def command(self, level: str) -> str:
        place = {"file": self.change.header, "line": self.change.line} if self.change else {}
        if self.change and self.change.uses:
            place = self.change.uses[0]._asdict()
        stated = (place if place.get("file") else {}) | {"title": self.title}
        properties = ",".join(
            f"{name}={_escaped(printable(str(value))).replace(':', '%3A').replace(',', '%2C')}"
            for name, value in stated.items()
            if value
        )
        return f"::{level} {properties}::{_escaped(self.message[:_LONGEST_ANNOTATION])}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\n", "%0A")


REPORTS: dict[str, Callable[[Diff], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "notes": as_notes,
}


def _details(line: Line) -> Iterator[str]:
    yield from (f"{word}: {declaration}" for word, declaration in line.declarations)
    yield from (f"why: {reason}" for reason in line.reasons)
    if line.change.successor:
        yield f"use: {line.change.successor}"
    if line.uses:
        yield f"used at: {line.uses}"
    if line.accept:
        yield f"accept: {line.accept}"


def _markdown_item(line: Line) -> Iterator[str]:
    change = line.change
    kind = change.kind if change.kind in KINDS else code(change.kind)
    text = f"  - {kind} {code(change.qualified_name)}"
    yield f"{text}, {line.note}" if line.note else text
    yield from (f"    - {words(reason)}" for reason in line.reasons)
    yield from (f"    - {word} {code(declaration)}" for word, declaration in line.declarations)
    if change.successor:
        yield f"    - use {code(change.successor)}"
    if line.uses:
        yield f"    - used at {code(line.uses)}"
    if line.accept:
        yield f"    - accept {code_span(line.accept)}"


def _message(line: Line) -> str:
    change = line.change
    head = f"{change.kind} {change.qualified_name} {change.status} {line.note}".rstrip()
    return "\n".join(map(printable, [head, *_details(line)]))


def _some(warnings: list[str]) -> list[str]:
    rest = len(warnings) - _MOST_WARNINGS
    return [*warnings[:_MOST_WARNINGS], f"there are {rest:,} more"] if rest > 0 else warnings
