"""Expand macros as the preprocessor does, within a budget."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doxydb.syntax import tokens

_DEEPEST = 40
_UNCLOSED = 20  # times what it costs to read, so that a run of unclosed calls ends soon
_NAME = re.compile(r"\b[^\W\d]\w*")
_OPENING = re.compile(r"\s*\(")
_LAST_NAME = re.compile(r"\b(\w+)\s*$")
_PASTE = "\0"


class TooLargeError(Exception):
    """The macros expand to more than the budget, or nest too deeply."""


class Macro(NamedTuple):
    parameters: tuple[str, ...] | None  # None if it has no parentheses
    body: str


class Invocation(NamedTuple):
    """The place of a macro with its arguments, and what that expands to."""

    name: str
    start: int
    end: int
    expansion: str


class Expander:
    """`budget` is the number of characters that it may read and write, over all of its calls."""

    def __init__(self, named: Callable[[str], Macro | None], budget: int) -> None:
        self._named = named
        self._budget = budget

    def expanded(self, text: str, around: frozenset[str] = frozenset()) -> str:
        """Return a text with every macro expanded, but for those that it is the body of."""
        pieces, passed = list[str](), 0
        for use in self.uses(text, around):
            pieces += text[passed : use.start], use.expansion
            passed = use.end
        return "".join(pieces) + text[passed:]

    def uses(self, text: str, around: frozenset[str] = frozenset()) -> Iterator[Invocation]:
        """Yield the outermost uses of macros in a text."""
        known = set(filter(self._named, set(_NAME.findall(text)) - around))
        passed = 0
        code = tokens.without_comments(text, or_literals=True) if known and '"' in text else text
        for token in _NAME.finditer(code) if known else ():
            is_due = token[0] in known and token.start() >= passed
            if is_due and (use := self._use(token[0], text, token.span(), around)):
                passed = use.end
                yield use

    def _use(
        self, name: str, text: str, span: tuple[int, int], around: frozenset[str]
    ) -> Invocation | None:
        macro, (start, end) = self._named(name), span
        if macro is None or name in around:
            return None
        if len(around) > _DEEPEST:
            raise TooLargeError
        arguments: dict[str, str] = {}
        if macro.parameters is not None:
            if (call := self._call(text, end)) is None:
                return None
            arguments, end = _bound(macro.parameters, call[0]), call[1]
        body = self._substituted(macro.body, arguments, around)
        self._spend(len(body) + 1)
        expansion = self.expanded(body, around | {name})
        # After `#define A B`, `A(x)` is a call of B.
        last = _OPENING.match(text, end) and _LAST_NAME.search(expansion[-200:])
        if last and (rest := self._use(last[1], text, (start, end), around | {name})):
            return Invocation(
                name, start, rest.end, expansion.rstrip()[: -len(last[1])] + rest.expansion
            )
        return Invocation(name, start, end, expansion)

    def _call(self, text: str, start: int) -> tuple[list[str], int] | None:
        """Return the arguments that follow a macro's name, and where they end."""
        opening = _OPENING.match(text, start)
        if opening is None:
            return None
        arguments, depth, passed = [], 0, opening.end()
        for token in tokens.scan(text, passed):
            depth += (token[0] == "(") - (token[0] == ")")
            if depth < 0 or (token[0] == "," and not depth):
                arguments.append(text[passed : token.start()].strip())
                passed = token.end()
            if depth < 0:
                self._spend(passed - start)
                return arguments, passed
        self._spend(_UNCLOSED * (len(text) - start))
        return None

    def _substituted(self, body: str, arguments: dict[str, str], around: frozenset[str]) -> str:
        if not arguments and "#" not in body:
            return body
        body = re.sub(r"\s*##\s*", _PASTE, body)
        pieces, passed = list[str](), 0
        for token in tokens.scan(body):
            if (argument := arguments.get(token[0])) is None:
                continue
            before, passed = body[passed : token.start()], token.end()
            if before.rstrip().endswith("#"):
                before, argument = before.rstrip()[:-1], '"{}"'.format(argument.replace('"', "'"))
            elif not (before.endswith(_PASTE) or body.startswith(_PASTE, passed)):
                # The count keeps the depth in view, though an argument may use the same macro.
                argument = self.expanded(argument, around | {str(len(around))})
            self._spend(len(argument))
            pieces += before, argument
        return ("".join(pieces) + body[passed:]).replace(_PASTE, "")

    def _spend(self, characters: int) -> None:
        self._budget -= characters
        if self._budget < 0:
            raise TooLargeError


def _bound(parameters: tuple[str, ...], arguments: list[str]) -> dict[str, str]:
    """Return each parameter's argument. A last one that ends in `...` takes all the rest."""
    bound = dict.fromkeys(parameters, "") | dict(zip(parameters, arguments, strict=False))
    if parameters and parameters[-1].endswith("..."):
        bound[parameters[-1][:-3] or "__VA_ARGS__"] = ", ".join(arguments[len(parameters) - 1 :])
    return bound
