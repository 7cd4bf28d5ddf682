"""What the name of a page says: `classpond_1_1Frog` documents the class `pond::Frog`."""

import re
from functools import lru_cache
from typing import NamedTuple

from doxydb.core.kinds import CLASS_KINDS

_CHARACTERS = {
    "_": "_",
    **dict(zip("123456789", ":/<>*&|.!", strict=True)),
    **{
        f"0{code}": character
        for code, character in zip(
            "0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True
        )
    },
}
_ESCAPE = re.compile(r"(_(?:x[89A-F][0-9A-F](?:_x[89A-F][0-9A-F])*|0.|.))")
_COMPOUND = re.compile(rf"({'|'.join(CLASS_KINDS)}|enum|namespace|concept|service|singleton)(.+)")
_HASHED = re.compile(r".{96,}[0-9a-f]{32}")
_SHORT = re.compile(r"a\d{5,}")


class CompoundName(NamedTuple):
    kind: str
    qualified_name: str | None  # None where the page name has lost part of it


def decode(stem: str) -> str:
    parts = _ESCAPE.split(stem)
    parts[1::2] = map(_unescape, parts[1::2])
    return "".join(parts)


def compound(stem: str) -> CompoundName | None:
    """Read a page name as a compound's. Only a hint: `classroom` may be an ordinary page."""
    match = _COMPOUND.fullmatch(stem)
    if match is None:
        return None
    kind = "interface" if match[1] in ("service", "singleton") else match[1]
    # With ALLOW_UNICODE_NAMES, Doxygen drops the byte after each non-ASCII character.
    whole = stem.isascii() and not _HASHED.fullmatch(stem)
    return CompoundName(kind, decode(match[2]) if whole else None)


def group_identifier(stem: str) -> str:
    """Return the name that `\\defgroup` gave the group of this page."""
    return decode(stem).removeprefix("group_")


def is_short(stem: str) -> bool:
    """Return whether this is a page name of SHORT_NAMES, which says nothing."""
    return _SHORT.fullmatch(stem) is not None


def may_be_guide(stem: str) -> bool:
    """Return whether a page's name is none that Doxygen gives to code, a file or a group."""
    is_code = compound(stem) or is_short(stem) or stem.startswith(("group__", "module__"))
    return not is_code and "." not in decode(stem)


@lru_cache
def _unescape(escape: str) -> str:
    code = escape[1:]
    if len(code) > 2:
        try:
            return bytes.fromhex(escape.replace("_x", "")).decode()
        except UnicodeDecodeError:
            return escape.replace("_x", "X")  # `_x86` is X86 where page names are lower-cased
    if "a" <= code <= "z":
        return code.upper()
    return _CHARACTERS.get(code.lower(), escape)
