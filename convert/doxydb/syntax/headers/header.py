"""All that one header declares, with what its lines tell of each declaration."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from doxydb.core.model import Declared
from doxydb.syntax import tokens
from doxydb.syntax.headers.directives import Directive, HeaderSource
from doxydb.syntax.headers.parser import parse
from doxydb.syntax.headers.parts import macro_facts
from doxydb.syntax.headers.preprocessor import Preprocessed, SiteMacros

# These describe the machine that built the library.
_OF_AUTOCONF = re.compile(r"(?:HAVE|SIZEOF|PACKAGE)_\w+|PACKAGE|STDC_HEADERS|LT_OBJDIR")
_DOC_COMMENT = re.compile(r"/\*[*!]|//[/!]")
_SWALLOWED = re.compile(r"(?://|#\s*define\s).*[;{,]\s*$")
_DECLARED_NAME = re.compile(r"\b([^\W\d]\w*)\s*[(\[=;,{:]")


class Header(NamedTuple):
    declarations: list[Declared]
    unparsed: list[tuple[int, str]]  # the first line and the text of each such part
    parsed_words: frozenset[str] = frozenset()
    used_decorations: frozenset[str] = frozenset()


def read_header(
    text: str, gaps: Collection[int], source: HeaderSource, macros: SiteMacros, budget: int
) -> Header:
    """Parse a header. `gaps` are the lines that Doxygen left out, since they held a doc comment.

    Raises TooLargeError if its macros expand to more characters than `budget`.
    """
    lines = text.split("\n")
    code = macros.preprocess(source, budget)
    parsed = parse(code.code)
    declarations = [*parsed.declarations, *_macros(source, code, macros)]
    may_have_comment = cache(partial(_may_have_comment, lines, source, gaps))
    for one in declarations:
        is_unknown = may_have_comment(one.first_line, max(one.line, one.last_line))
        one.facts.documented = None if is_unknown else False
        if one.line in code.hidden:
            one.visibility = "hidden"
        one.is_unseen = one.line in code.unseen
        if one.is_unseen and one.parent and one.parent.is_class:
            one.parent.is_unseen = True  # a macro among its members can cost it its page
    _pack(declarations, source, code)
    swallowed = list(_swallowed(lines, gaps))
    skipped = [lines[number - 1] for number in code.skipped if number <= len(lines)]
    unread = " ".join([*skipped, parsed.left_out, *(text for _, text in parsed.unparsed)])
    words = {*tokens.WORD.findall(" ".join(source.code))} - {*tokens.WORD.findall(unread)}
    return Header(
        declarations + swallowed,
        parsed.unparsed,
        frozenset(words - {one.name for one in swallowed}),
        frozenset(code.used_decorations),
    )


def _macros(source: HeaderSource, code: Preprocessed, macros: SiteMacros) -> Iterator[Declared]:
    guards = {pair[1].name for pair in pairwise(source.directives) if _is_include_guard(*pair)}
    for definition in code.definitions:
        name, line = definition.name, definition.line
        macro = Declared("macro", name, None, line, line, macro_facts(definition))
        if name in guards or macros.is_decoration(name) or _OF_AUTOCONF.fullmatch(name):
            macro.visibility = "internal"
        yield macro


def _is_include_guard(condition: Directive, definition: Directive) -> bool:
    name, body = definition.name, definition.macro.body
    if not (condition.keyword.startswith("if") and name in tokens.WORD.findall(condition.text)):
        return False
    return not body or (body == "1" and bool(re.search(r"_H(?:PP|XX|H)?_*$|INCLUDED", name)))


def _pack(declarations: list[Declared], source: HeaderSource, code: Preprocessed) -> None:
    """Give each class the alignment of the `#pragma pack` that it lies under, if that is tight."""
    lines, widths, stack = [0], [""], [""]
    for one in source.directives:
        if (
            one.keyword == "pragma"
            and re.match(r"pack\b", one.text)
            and one.line not in code.skipped
        ):
            width = "".join(re.findall(r"\b[124]\b", one.text))
            if "pop" in one.text:
                del stack[max(len(stack) - 1, 1) :]
            else:
                stack[len(stack) - ("push" not in one.text) :] = [width]
            lines.append(one.line)
            widths.append(stack[-1])
    for declared in filter(lambda one: one.is_class, declarations):
        width = widths[bisect(lines, declared.line) - 1]
        declared.facts.alignment = declared.facts.alignment or width or None


def _may_have_comment(
    lines: Sequence[str], source: HeaderSource, gaps: Collection[int], first: int, last: int
) -> bool:
    """Return whether a doc comment stands, or stood, just before some lines or at their end."""
    own = lines[last - 1] if last <= len(lines) else ""
    is_joined = last + 1 in gaps and bool(re.search(r"[;{}:,]\s+\S", own.partition("(")[0]))
    if own != own.rstrip() or is_joined or first in gaps:
        return True
    above = first - 1
    while (
        above > 0 and above not in gaps and not _has_code(lines[above - 1], source.code[above - 1])
    ):
        above -= 1
    return above in gaps or any(map(_DOC_COMMENT.search, lines[above:last]))


def _has_code(line: str, code: str) -> bool:
    return bool(code.strip()) or line.lstrip().startswith("#")


def _swallowed(lines: Sequence[str], gaps: Collection[int]) -> Iterator[Declared]:
    """Yield what Doxygen may have joined to a `//` comment or a `#define` on the line before."""
    for number in sorted(gap - 1 for gap in gaps if gap > 1):
        if found := _SWALLOWED.search(lines[number - 1]):
            for name in dict.fromkeys(_DECLARED_NAME.findall(found[0])):
                yield Declared("member", name, None, number, number, visibility="swallowed")
