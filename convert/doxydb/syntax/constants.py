"""The value of a constant expression, so that `1 << 4` and `0x10` compare equal."""

import re
from collections.abc import Callable
from typing import NamedTuple

from doxydb.syntax import tokens
from doxydb.syntax.arithmetic import Integer, work_out

_REAL = re.compile(r"(\d+\.\d*|\.\d+)[fFlL]?")


class Value(NamedTuple):
    """A number, added to an expression if that could not be worked out."""

    number: int = 0
    expression: str = ""

    def __str__(self) -> str:
        if not self.expression:
            return str(self.number)
        return f"{self.expression} + {self.number}" if self.number else self.expression

    @property
    def is_text(self) -> bool:
        return self.expression.startswith('"')

    @property
    def is_number(self) -> bool:
        return not self.expression or bool(_REAL.fullmatch(self.expression.lstrip("-")))

    def successor(self) -> "Value":
        return Value(self.number + 1, self.expression)


def read_value(text: str, named: Callable[[str], Value | None]) -> Value:
    """Work a value out, without running it. `named` gives the value of another constant."""
    parsed = tokens.parse(text)
    while len(parsed) == 1 and isinstance(parsed[0], tokens.Group):
        if parsed[0].bracket != "(" and "," in parsed[0].nodes:
            break  # a list of initialisers
        parsed = parsed[0].nodes or ("0",)
    spelt = tokens.spelt(parsed)
    if re.fullmatch(r"[^\W\d][\w:]*", spelt) and (value := named(spelt)):
        return value
    if real := _REAL.fullmatch(spelt):
        return Value(0, str(float(real[1])))

    def number(name: str) -> Integer | None:
        value = named(name)
        return Integer(value.number) if value and not value.expression else None

    if (result := work_out(spelt, number)) is not None:
        return Value(result)
    return Value(0, "" if spelt in ("NULL", "nullptr") else spelt)
