"""The value of a constant expression, so that `1 << 4` and `0x10` compare equal."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from doxydb.syntax import tokens

_INTEGER = re.compile(r"(0[xX][\da-fA-F]+|0[bB][01]+|\d+)[uUlLzZ]*")
_REAL = re.compile(r"(\d+\.\d*|\.\d+)[fFlL]?")
_CHARACTER = re.compile(r"'[^\\]'")
_WIDEST = 128
_LONGEST = 1000
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: int(left / right),
    ast.LShift: lambda left, right: left << min(right, _WIDEST),
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}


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

    def number(match: re.Match[str]) -> str:
        if literal := _INTEGER.fullmatch(match[0].replace("'", "")):
            is_octal = literal[1].isdigit() and literal[1].startswith("0")
            return str(int(literal[1], 8 if is_octal else 0))
        if _CHARACTER.fullmatch(match[0]):
            return str(ord(match[0][1]))
        value = named(match[0])
        return f"({value})" if value and not value.expression else "?"

    try:
        if len(spelt) <= _LONGEST and '"' not in spelt:
            arithmetic = re.sub(r"'.'|[\w:.][\w:.']*", number, spelt)
            return Value(_worked_out(ast.parse(arithmetic, mode="eval").body))
    except (SyntaxError, ValueError, ArithmeticError, RecursionError):
        pass
    return Value(0, "" if spelt in ("NULL", "nullptr") else spelt)


def _worked_out(tree: ast.AST) -> int:
    match tree:
        case ast.Constant(int(number)):
            return number
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return int(_OPERATORS[type(sign)](_worked_out(operand)))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            result = int(_OPERATORS[type(sign)](_worked_out(left), _worked_out(right)))
            if result.bit_length() <= _WIDEST:
                return result
    raise ValueError("not arithmetic on integers")
