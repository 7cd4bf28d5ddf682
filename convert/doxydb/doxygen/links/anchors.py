"""What a member's anchor says. It is an MD5 of the declaration, so some guesses can be proved."""

import re
from functools import lru_cache
from hashlib import md5

_MEMBER = re.compile(r"g{0,2}a?[0-9a-f]{32}(?:a?[0-9a-f]{32})?")
_LINE = re.compile(r"l\d{5,}")
_ENUM_VALUE = re.compile(r"g?(g?a[0-9a-f]{32})a[0-9a-f]{32}")


@lru_cache(maxsize=1 << 10)
def is_member(anchor: str) -> bool:
    return _MEMBER.fullmatch(anchor) is not None


def is_line(anchor: str) -> bool:
    """Return whether this is the anchor of a line in a listing."""
    return _LINE.fullmatch(anchor) is not None


def is_grouped(anchor: str) -> bool:
    return anchor.startswith("g")


def enum_of(anchor: str) -> str | None:
    """Return the anchor of the enum, if this is the anchor of one of its values."""
    match = _ENUM_VALUE.fullmatch(anchor)
    return match[1] if match else None


def proves_scoped_value(anchor: str, name: str) -> bool:
    return _hashes(anchor, name)


def proves_enum(anchor: str, qualified_name: str, name: str) -> bool:
    return _hashes(anchor, qualified_name + name)


def proves_macro(anchor: str, name: str) -> bool:
    """Return whether an anchor is that of a macro. Only one without parameters can be proved."""
    return _hashes(anchor, f"#define {name}{name}")


def _hashes(anchor: str, text: str) -> bool:
    return anchor.endswith(md5(text.encode(), usedforsecurity=False).hexdigest())
