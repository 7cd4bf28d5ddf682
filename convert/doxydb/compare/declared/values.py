"""The values of a side's constants, macros and enum values."""

import re
from contextlib import suppress

from doxydb.compare.declared.index import ApiIndex
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.syntax.constants import Value, read_value
from doxydb.syntax.headers.expansion import Expander, Macro, TooLargeError

_CONSTANT_KINDS = ("enumvalue", "macro", "variable")
_WIDE = r"\s*(?:(?:unsigned|int|long|(?:std::)?(?:u?int(?:32|64)_t|size_t))\s*)+"
_CAST = re.compile(rf"\({_WIDE}\)|\bstatic_cast\s*<{_WIDE}>")
_LONGEST_CHAIN = 30
_MACRO_BUDGET = 20_000


class Values:
    """With `expands`, a value's macros are expanded, which reports would not want to quote."""

    def __init__(self, api: ApiIndex, *, expands: bool = False) -> None:
        self._api = api
        self._expands = expands
        self._known: dict[tuple[str, str], Value | None] = {}
        self._depth = 0

    def of(self, symbol: ApiSymbol) -> Value | None:
        """Return a symbol's value; None if the pages do not show it."""
        if symbol.key not in self._known and self._depth < _LONGEST_CHAIN:
            self._depth += 1
            if symbol.kind == "enumvalue":
                self._count_through(self._api.values_of(symbol))
            else:
                self._known[symbol.key] = None  # which ends a circle
                self._known[symbol.key] = self._stated(symbol)
            self._depth -= 1
        return self._known.get(symbol.key)

    def read(self, text: str, scope: str | None) -> Value:
        def named(name: str) -> Value | None:
            found = next(self._api.visible(name, scope or ""), None)
            return self.of(found) if found and found.kind in _CONSTANT_KINDS else None

        if self._expands:
            with suppress(TooLargeError):
                text = Expander(self._macro, _MACRO_BUDGET).expanded(text)
            uncast = read_value(_CAST.sub("", text), named)
            if not uncast.expression and 0 <= uncast.number < 2**31:  # which no such cast changes
                return uncast
        return read_value(text, named)

    def _macro(self, name: str) -> Macro | None:
        found = self._api.symbols.get((name, "macro"))
        if found is None or not (found.first.value or found.first.is_listed):
            return None
        parameters = found.macro_parameters
        return Macro(None if parameters is None else tuple(parameters), found.first.value or "")

    def _stated(self, symbol: ApiSymbol) -> Value | None:
        text = next((one.value for one in symbol.overloads if one.value), None)
        is_call = symbol.kind == "macro" and symbol.first.signature
        return self.read(text, symbol.scope) if text and not is_call else None

    def _count_through(self, values: list[ApiSymbol]) -> None:
        self._known.update(dict.fromkeys(one.key for one in values))
        before: Value | None = Value(-1)
        for index, one in enumerate(values):
            counted = before.successor() if before and one.first.position == index else None
            before = self._known[one.key] = self._stated(one) or counted
