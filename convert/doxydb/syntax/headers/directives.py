"""Part a header into its directives and its code, and follow its `#if`s."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from doxydb.syntax import tokens
from doxydb.syntax.arithmetic import Integer, work_out
from doxydb.syntax.headers.expansion import Expander, Macro, TooLargeError
from doxydb.syntax.parameters import of_macro

Named = Callable[[str], Macro | None]

_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)((?:\\[ \t]*\n|.)*)", re.MULTILINE)
_DEFINITION = re.compile(r"([^\W\d]\w*)(\([^)]*\))?(.*)")
_DEFINED = re.compile(r"\bdefined\b\s*(?:\(\s*(\w+)\s*\)|(\w+))")
_UNKNOWN_CALL = re.compile(r"\b[^\W\d]\w*\s*\([^()]*\)")  # such as `__has_feature(x)`
_INCLUDED = re.compile(r'[<"]([^>"]+)[>"]')
_CONDITION_BUDGET = 100_000
# Where a directive can be told from the code that Doxygen has joined to it.
_JOINED = re.compile(
    r"""\s*\#\s*(?:
        (?:endif|else|pragma\ once|(?:ifn?def|undef)\s+\w+|include\s*[<"][^>"]*[>"])(?=\s.*[;{(,\#])
        | (?:el)?if\b.*?[\w)](?=\s+[A-Za-z_\#])(?<!\bdefined)(?<!if)
        | define\s.*?(?=\s\#\s*(?:define|if|undef|include))
    )""",
    re.VERBOSE,
)
_JOINED_TO_A_VALUE = re.compile(
    r"""\s*#\s*define\s+(\w+)(?:\s+[-\d"(]\S*)?(?=\s+[A-Za-z_].*[;{,]$)"""
)


class Directive(NamedTuple):
    line: int  # from 1
    keyword: str
    text: str

    @property
    def name(self) -> str:
        """The macro that it defines or undefines."""
        found = _DEFINITION.match(self.text)
        return found[1] if found else ""

    @property
    def macro(self) -> Macro:
        found = _DEFINITION.match(self.text)
        parameters = tuple(of_macro(found[2])) if found and found[2] else None
        return Macro(parameters, found[3].strip() if found else "")


class HeaderSource(NamedTuple):
    """A header with no comments. Its code has an empty line where a directive was."""

    code: list[str]
    directives: list[Directive]

    @property
    def definitions(self) -> list[Directive]:
        return [one for one in self.directives if one.keyword == "define" and one.name]

    @property
    def include_lines(self) -> list[tuple[int, str]]:
        stated = (one for one in self.directives if one.keyword == "include")
        return [(one.line, found[1]) for one in stated if (found := _INCLUDED.match(one.text))]

    @property
    def includes(self) -> list[str]:
        """What it includes, under any condition."""
        return list(dict.fromkeys(name for _, name in self.include_lines))


class Branches(NamedTuple):
    """What is left of a header once its conditions are decided."""

    skipped: set[int]  # the lines under a false condition
    changes: list[Directive]  # each `#define` and `#undef` that holds
    macros: dict[str, Macro | None]  # at its end; None for one that it undefined


def read_source(text: str, gaps: Collection[int] = ()) -> HeaderSource:
    """Part a header. Doxygen may have joined the code of a line in `gaps` to the one before."""
    lines = tokens.without_comments(text).split("\n")
    whole_lines = set(map(str.strip, lines))
    for number in sorted(gap - 1 for gap in gaps if gap > 1):
        line = lines[number - 1].rstrip()
        define = _JOINED_TO_A_VALUE.match(line)
        if define and define[1] in whole_lines:  # then it does stand for declarations
            define = None
        if own := _JOINED.match(line) or define:
            lines[number - 1 : number + 1] = own[0], line[own.end() :]
    directives, line_number, passed = [], 1, 0

    def taken(found: re.Match[str]) -> str:
        nonlocal line_number, passed
        line_number += found.string.count("\n", passed, found.start())
        passed = found.start()
        joined = tokens.squeezed(re.sub(r"\\[ \t]*\n", " ", found[2]))
        directives.append(Directive(line_number, found[1], joined))
        return "\n" * found[0].count("\n")

    return HeaderSource(_DIRECTIVE.sub(taken, "\n".join(lines)).split("\n"), directives)


def decide(directives: Sequence[Directive], last_line: int, outside: Named) -> Branches:
    """Follow the conditions of a header. `outside` has the macros that it does not define."""
    branches = Branches(set(), [], {})
    own = {one.name for one in directives if one.keyword == "define"}

    def named(name: str) -> Macro | None:
        # Or else its include guard, and each `#ifndef X` before `#define X`, would be false.
        return (
            branches.macros.get(name) if name in own or name in branches.macros else outside(name)
        )

    is_settled: list[bool] = []  # for each open `#if`, whether no later branch can be taken
    depth_of_false, since = 0, 0
    for one in (*directives, Directive(last_line + 1, "", "")):
        if depth_of_false:
            branches.skipped.update(range(since, one.line))
        since = one.line
        if one.keyword.startswith("if"):
            is_settled.append(bool(depth_of_false))
        if one.keyword.startswith(("if", "el", "endif")) and is_settled:
            if depth_of_false in (0, len(is_settled)):
                is_taken = not is_settled[-1] and _holds(one, named)
                is_settled[-1] |= is_taken
                depth_of_false = 0 if is_taken or one.keyword == "endif" else len(is_settled)
            if one.keyword == "endif":
                is_settled.pop()
        elif one.keyword in ("define", "undef") and one.name and not depth_of_false:
            branches.changes.append(one)
            branches.macros[one.name] = one.macro if one.keyword == "define" else None
    return branches


def _holds(directive: Directive, named: Named) -> bool:
    if directive.keyword.endswith("def"):
        return (named(directive.name) is None) == directive.keyword.endswith("ndef")
    if directive.keyword not in ("if", "elif"):
        return True

    def settled(text: str) -> str:
        return _DEFINED.sub(lambda found: str(int(bool(named(found[1] or found[2])))), text)

    try:
        text = settled(Expander(named, _CONDITION_BUDGET).expanded(settled(directive.text)))
    except TooLargeError:
        return False
    return bool(work_out(_UNKNOWN_CALL.sub("0", text), lambda name: Integer(int(name == "true"))))
