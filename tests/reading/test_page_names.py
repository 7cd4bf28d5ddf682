"""Page names decode to what Doxygen encoded."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxydb.doxygen.links import page_names

_ONE_DIGIT = dict(zip(":/<>*&|.!", "123456789", strict=True))
_TWO_DIGITS = dict(zip(", {}?^%()+=$\\@][#\"~';`", "0123456789abcdefghijkl", strict=True))
_ASCII = string.ascii_letters + string.digits + "_-" + "".join([*_ONE_DIGIT, *_TWO_DIGITS])


def encode(name, keep_case):
    def escaped(c):
        if not c.isascii():
            return "".join(f"_x{byte:02X}" for byte in c.encode())
        if c in _TWO_DIGITS:
            return f"_0{_TWO_DIGITS[c]}"
        if c == "_" or c in _ONE_DIGIT or (c.isupper() and not keep_case):
            return "_" + _ONE_DIGIT.get(c, c.lower())
        return c

    return "".join(map(escaped, name))


@given(st.text(_ASCII + "éß水🐸"), st.booleans())
def test_escapes_round_trip(name, keep_case):
    assert page_names.decode(encode(name, keep_case)) == name


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("____init_____8py", "__init__.py"),
        ("_net_3_01_t_00_012_01_4", "Net< T, 2 >"),
        ("cost_0Busd", "cost$usd"),  # as up to 1.8.15
        ("_x86", "X86"),  # not the byte 0x86
        ("_xC3_x89tang", "Étang"),
    ],
)
def test_known_names(stem, name):
    assert page_names.decode(stem) == name
