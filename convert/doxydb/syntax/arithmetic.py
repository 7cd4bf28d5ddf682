"""Work out an expression on integers by the rules of C, without running it."""

import operator
import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

_TOKEN = re.compile(r"'[^\\]'|\d[\w']*|(?:\w|::)+|<<|>>|[<>=!]=|&&|\|\||\S")
_LITERAL = re.compile(r"(0[xX][\da-fA-F]+|0[bB][01]+|\d+)([uUlLzZ]*)")
_WIDEST = 128
_LONGEST = 1000


def _divide(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


# From the loosest to the tightest.
_LEVELS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": lambda left, right: bool(left or right)},
    {"&&": lambda left, right: bool(left and right)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": lambda left, right: left << min(right, _WIDEST), ">>": operator.rshift},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide, "%": lambda left, right: left - _divide(left, right) * right},
)
_LEVEL_OF = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs}
_UNARY: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
    "!": operator.not_,
}


class Integer(NamedTuple):
    number: int
    unsigned_bits: int = 0  # 0 if it is signed, and so never wraps


def work_out(text: str, named: Callable[[str], Integer | None]) -> int | None:
    """Return the value of an expression; None if it is not all arithmetic on known integers."""
    if len(text) > _LONGEST:
        return None
    parser = _Parser(deque(_TOKEN.findall(text)), named)
    try:
        result = parser.expression()
    except (ValueError, IndexError, ArithmeticError, RecursionError):
        return None
    return None if parser.rest else result.number


class _Parser(NamedTuple):
    rest: deque[str]
    named: Callable[[str], Integer | None]

    def expression(self) -> Integer:
        condition = self._binary(0)
        if not self.rest or self.rest[0] != "?":
            return condition
        self.rest.popleft()
        if_true = self._closed_by(":")
        if_false = self.expression()
        return if_true if condition.number else if_false

    def _closed_by(self, end: str) -> Integer:
        inner = self.expression()
        if self.rest.popleft() != end:
            raise ValueError(f"no {end}")
        return inner

    def _binary(self, loosest: int) -> Integer:
        left = self._operand()
        while self.rest and (level := _LEVEL_OF.get(self.rest[0], -1)) >= loosest:
            sign = self.rest.popleft()
            right = self._binary(level + 1)
            bits = max(left.unsigned_bits, 0 if sign in ("<<", ">>") else right.unsigned_bits)
            left = _wrapped(_LEVELS[level][sign](left.number, right.number), bits)
        return left

    def _operand(self) -> Integer:
        token = self.rest.popleft()
        if token == "(":
            return self._closed_by(")")
        if token in _UNARY:
            operand = self._operand()
            return _wrapped(_UNARY[token](operand.number), operand.unsigned_bits)
        if len(token) == 3 and token[0] == "'":
            return Integer(ord(token[1]))
        if literal := _LITERAL.fullmatch(token.replace("'", "")):
            return _literal(literal[1], literal[2].lower())
        if (value := self.named(token)) is None:
            raise ValueError(f"{token} is not known")
        return value


def _literal(digits: str, suffix: str) -> Integer:
    number = int(digits, 8 if digits.isdigit() and digits.startswith("0") else 0)
    bits = 64 if suffix.strip("u") or number.bit_length() > 32 else 32
    is_unsigned = "u" in suffix or (digits.startswith("0") and number.bit_length() == bits)
    return Integer(number, bits if is_unsigned else 0)


def _wrapped(number: int, unsigned_bits: int) -> Integer:
    if number.bit_length() > _WIDEST:
        raise OverflowError(number.bit_length())
    if isinstance(number, bool) or not unsigned_bits:
        return Integer(int(number))
    return Integer(number % (1 << unsigned_bits), unsigned_bits)
