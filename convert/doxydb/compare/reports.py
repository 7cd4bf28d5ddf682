"""Word a diff as text, JSON, Markdown or GitHub annotations. Names stay text in each."""

import json
import re
from collections.abc import Callable, Iterator

from doxydb.compare.changes import Change, Diff
from doxydb.compare.outline import Line, basis, outline, summary
from doxydb.core.model import KINDS
from doxydb.core.printable import printable

# A GitHub comment takes 65,536 characters, and a job summary more.
MARKDOWN_BYTES = 60_000
# GitHub shows ten annotations of each level for a step, and drops the rest unseen.
_ANNOTATIONS = 10
_LONGEST_CODE = 400
_SIGNS = {"removed": "-", "added": "+", "changed": "~", "extended": "+", "possibly changed": "?"}
_LEVELS = {"removed": "error", "changed": "warning", "added": "notice"}


def as_text(diff: Diff) -> str:
    lines = [f"{diff.old.name} -> {diff.new.name}: {summary(diff)}", basis(diff)]
    for section in outline(diff):
        lines += ["", f"{section.heading} ({section.total:,})"]
        for scope, entries in section.scopes.items():
            lines.append(f"  {scope or '(global)'}")
            for line in entries:
                change = line.change
                text = f"    {_SIGNS[change.status]} {change.kind} {change.qualified_name}"
                lines.append(f"{text}, {line.note}" if line.note else text)
                lines += (f"        {word}: {code}" for word, code in _declarations(change))
    return "\n".join(map(printable, lines))


def as_json(diff: Diff) -> str:
    return json.dumps(diff.as_json(), indent=2)


def as_markdown(diff: Diff) -> str:
    lines = [f"## API changes: {_code(diff.old.name)} to {_code(diff.new.name)}", ""]
    lines += (f"> **Warning:** {warning}.\n" for warning in diff.warnings)
    lines.append(f"**{summary(diff).capitalize()}.** {basis(diff)}")
    room = MARKDOWN_BYTES - len("\n".join(lines).encode())
    left_out = 0
    for section in outline(diff):
        lines += ["", f"### {section.heading} ({section.total:,})", ""]
        for scope, entries in section.scopes.items():
            heading = [f"- In {_code(scope)}" if scope else "- Global"]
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
    lines = [_annotation("notice", "API changes", f"{summary(diff)}. {basis(diff)}")]
    lines += (_annotation("warning", "Incomplete docs", warning) for warning in diff.warnings)
    for section in outline(diff):
        if section.status not in _LEVELS:
            continue
        level = _LEVELS[section.status]
        messages = [_message(line) for entries in section.scopes.values() for line in entries]
        room = _ANNOTATIONS - sum(line.startswith(f"::{level} ") for line in lines)
        if len(messages) > room:
            rest = [message.partition("\n")[0] for message in messages[room - 1 :]]
            messages[room - 1 :] = ["\n".join([f"and {len(rest):,} more:", *rest[:100]])]
        lines += (_annotation(level, f"API {section.status}", message) for message in messages)
    return "\n".join(lines)


REPORTS: dict[str, Callable[[Diff], str]] = {
    "text": as_text,
    "json": as_json,
    "markdown": as_markdown,
    "github": as_annotations,
}


def _declarations(change: Change) -> Iterator[tuple[str, str]]:
    if change.status not in ("added", "removed"):
        is_loss = change.status == "changed" and not change.new
        yield from (("gone" if is_loss else "was", code) for code in change.old)
        yield from (("new" if change.status == "extended" else "now", code) for code in change.new)


def _markdown_item(line: Line) -> Iterator[str]:
    kind = line.change.kind
    text = f"  - {kind if kind in KINDS else _code(kind)} {_code(line.change.qualified_name)}"
    yield f"{text}, {line.note}" if line.note else text
    yield from (f"    - {word} {_code(code)}" for word, code in _declarations(line.change))


def _code(text: str) -> str:
    """A code span, in which nothing is markup, a mention or a link."""
    text = printable(text if len(text) <= _LONGEST_CODE else text[:_LONGEST_CODE] + "...")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _message(line: Line) -> str:
    change = line.change
    head = f"{change.kind} {change.qualified_name} {change.status} {line.note}".rstrip()
    details = (f"{word}: {code}" for word, code in _declarations(change))
    return "\n".join(map(printable, [head, *details]))


def _annotation(level: str, title: str, message: str) -> str:
    return f"::{level} title={title}::" + message.replace("%", "%25").replace("\n", "%0A")
