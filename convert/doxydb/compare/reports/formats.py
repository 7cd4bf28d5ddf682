"""Word a diff as text, Markdown or GitHub annotations. Names stay text in each."""

from collections.abc import Callable, Iterator

from doxydb.compare.records import Diff
from doxydb.compare.reports.markup import code, words
from doxydb.compare.reports.notes import as_notes
from doxydb.compare.reports.outline import Line, outline, summary, verdict
from doxydb.core.model import KINDS
from doxydb.core.printable import printable
from doxydb.core.prose import code_span

# A GitHub comment takes 65,536 characters, and a job summary more.
MARKDOWN_BYTES = 60_000
# GitHub shows ten annotations of each level for a step, and drops the rest unseen.
_ANNOTATIONS = 10
_MOST_WARNINGS = 20
_SIGNS = {"removed": "-", "added": "+", "extended": "+", "possibly changed": "?"}
_LEVELS = {"breaking": "error", "binary": "warning", "unknown": "warning"}


def as_text(diff: Diff) -> str:
    lines = [f"{diff.old.name} -> {diff.new.name}: {summary(diff)}"]
    lines += filter(None, [verdict(diff), diff.basis])
    for section in outline(diff):
        lines += ["", f"{section.heading} ({section.total:,})"]
        for scope, entries in section.scopes.items():
            lines.append(f"  {scope or '(global)'}")
            for line in entries:
                change = line.change
                text = f"    {_SIGNS.get(change.status, '~')} {change.kind} {change.qualified_name}"
                lines.append(f"{text}, {line.note}" if line.note else text)
                lines += (f"        {detail}" for detail in _details(line))
    return "\n".join(map(printable, lines))


def as_markdown(diff: Diff) -> str:
    lines = [f"## API changes: {code(diff.old.name)} to {code(diff.new.name)}", ""]
    lines += (f"> **Warning:** {words(warning)}.\n" for warning in _some(diff.warnings))
    lines.append(
        " ".join(filter(None, [f"**{summary(diff).capitalize()}.**", verdict(diff), diff.basis]))
    )
    room = MARKDOWN_BYTES - len("\n".join(lines).encode())
    left_out = 0
    for section in outline(diff):
        lines += ["", f"### {section.heading} ({section.total:,})", ""]
        lines += [section.meaning, ""] if section.meaning else []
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
    return "\n".join(lines)


def as_annotations(diff: Diff) -> str:
    overview = " ".join(filter(None, [f"{summary(diff)}.", verdict(diff), diff.basis]))
    levels: dict[str, list[tuple[str, str]]] = {
        "notice": [("API changes", overview)],
        "error": [],
        "warning": [("API comparison", printable(warning)) for warning in diff.warnings],
    }
    for section in outline(diff):
        levels[_LEVELS.get(section.key, "notice")] += (
            (f"API {section.key}", _message(line)) for line in section.lines
        )
    lines = []
    for level, annotations in levels.items():
        if len(annotations) > _ANNOTATIONS:
            rest = [message.partition("\n")[0] for _, message in annotations[_ANNOTATIONS - 1 :]]
            more = "\n".join([f"and {len(rest):,} more:", *rest[:100]])
            annotations[_ANNOTATIONS - 1 :] = [("API changes", more)]
        for title, message in annotations:
            lines.append(
                f"::{level} title={title}::" + message.replace("%", "%25").replace("\n", "%0A")
            )
    return "\n".join(lines)


REPORTS: dict[str, Callable[[Diff], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "notes": as_notes,
}


def _details(line: Line) -> Iterator[str]:
    yield from (f"{word}: {declaration}" for word, declaration in line.declarations)
    yield from (f"why: {reason}" for reason in line.reasons)
    if line.accept:
        yield f"accept: {line.accept}"


def _markdown_item(line: Line) -> Iterator[str]:
    change = line.change
    kind = change.kind if change.kind in KINDS else code(change.kind)
    text = f"  - {kind} {code(change.qualified_name)}"
    yield f"{text}, {line.note}" if line.note else text
    yield from (f"    - {words(reason)}" for reason in line.reasons)
    yield from (f"    - {word} {code(declaration)}" for word, declaration in line.declarations)
    if line.accept:
        yield f"    - accept {code_span(line.accept)}"


def _message(line: Line) -> str:
    change = line.change
    head = f"{change.kind} {change.qualified_name} {change.status} {line.note}".rstrip()
    return "\n".join(map(printable, [head, *_details(line)]))


def _some(warnings: list[str]) -> list[str]:
    rest = len(warnings) - _MOST_WARNINGS
    return [*warnings[:_MOST_WARNINGS], f"there are {rest:,} more"] if rest > 0 else warnings
