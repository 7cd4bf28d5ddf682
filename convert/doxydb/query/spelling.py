"""A declaration as its source might spell it, put together from the columns of its row."""

import re

from doxydb.core.kinds import CLASS_KINDS, TITLE_KINDS
from doxydb.query.symbols import Declaration
from doxydb.syntax import declarations, languages
from doxydb.syntax.parameters import split_list

_PART_OF_A_NAME = re.compile(r"[\w:]")
_KEYWORDS = ("static", "explicit", "constexpr", "consteval", "mutable")
_NAMED_BY_KEYWORD = (*CLASS_KINDS, "namespace", "module", "concept", "enum")


def code(kind: str, name: str, ref: Declaration) -> str | None:
    """Return as much of a declaration as is known; None for a file or a page."""
    if kind == "file" or kind in TITLE_KINDS:
        return None
    if kind == "macro":
        return f"#define {name}{ref.signature or ''} {ref.value or ''}".rstrip()
    specifiers = (ref.specifiers or "").split()
    if kind in _NAMED_BY_KEYWORD:
        text = f"{'enum class' if 'scoped' in specifiers else kind} {name}"
    elif kind == "typedef" and ref.type and ref.template:
        text = f"using {name} = {ref.type}{ref.signature or ''}"
    elif kind == "typedef" and ref.type:
        text = f"typedef {declarations.spelt(ref.type, name, ref.signature)}"
    else:
        stated = *ref.labels, *specifiers
        keywords = [word for word in _KEYWORDS if word in stated]
        keywords = [word for word in keywords if word not in (ref.type or "").split()]
        text = " ".join([*keywords, declarations.spelt(ref.type, name, ref.signature)])
    if width_or_type := ref.bit_width or ref.underlying_type:
        text += f" : {width_or_type}"
    if ref.value:
        text += f" = {ref.value}"
    return f"{ref.template}\n{text}" if ref.template else text


def remarks(ref: Declaration) -> tuple[str, ...]:
    """Return what sets a declaration apart from a plain public one, and is not in its `code`."""
    words = dict.fromkeys([*ref.labels, *(ref.specifiers or "").split()])
    return tuple(word for word in words if word not in (*_KEYWORDS, "scoped"))


def footnotes(ref: Declaration) -> list[str]:
    """Return the small print under a declaration: its remarks, and where it belongs."""
    line = f":{ref.source_line}" if ref.source_line else ""
    places = {
        "in": None if include_line(ref) else ref.header or ref.file,
        "in the group": ref.topic,
        "at": ref.source_file and ref.source_file + line,
    }
    return [*remarks(ref), *(f"{words} {place}" for words, place in places.items() if place)]


def lines(ref: Declaration, code: str, width: int) -> list[str]:
    """Return the lines of its code.

    A function that is wider than `width` gets one for each parameter.
    """
    signature = ref.signature or ""
    before, found, after = code.rpartition(signature) if signature else ("", "", "")
    is_too_wide = max(map(len, code.split("\n"))) > width and not code.startswith("#define")
    if is_too_wide and found and (listed := split_list(signature)) and listed.items:
        params = ",".join(f"\n    {item}" for item in listed.items)
        code = f"{before}({params}){listed.rest}{after}"
    return code.split("\n") if code else []


def on_one_line(code: str, name: str, longer_name: str) -> str:
    """Return a member's code for a list, in which its name may need its scope."""
    line = " ".join(code.split())
    if longer_name == name:
        return line
    # A pattern for each name would take longer to compile than all else in a list.
    at = line.find(name)
    while at >= 0 and _PART_OF_A_NAME.search(line[at - 1 : at] + line[at + len(name) :][:1]):
        at = line.find(name, at + 1)
    return line[:at] + longer_name + line[at + len(name) :] if at >= 0 else line


def language(ref: Declaration) -> str:
    """Return the name that Markdown and Pygments have for a declaration's language."""
    return languages.lexer(ref.header or ref.source_file or ref.file or "")


def include_line(ref: Declaration) -> str | None:
    """Return the line that makes a declaration available, in a language that has such lines."""
    return f"#include <{ref.header}>" if ref.header and language(ref) == "cpp" else None
