"""Take an argument list apart, where no page has done so."""

import re
from collections.abc import Iterator
from functools import lru_cache

from doxydb.core.model import Param

_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|<<|[<>]=(?!=)|->|[][(){}<>,=]""")
_NAME = r"\$?[^\W\d]\w*"
# A name stands in the brackets of a pointer to a function or an array, or else last.
_IN_POINTER = re.compile(rf"([^<]*?(?:<.*>)?[^<(]*\([\w: ]*[*&^](?: ?const\b)? ?)({_NAME})?(\).*)")
_LAST = re.compile(rf"(.*?)(?<![\w$])({_NAME})((?: ?\[[^][]*\])*)")
_NO_TYPE_YET = re.compile(r"(?:(?:const|volatile|struct|class|union|enum|typename|register)\b ?)*")
_TYPE_WORDS = frozenset(
    ("bool", "char", "const", "double", "float", "int", "long", "short", "signed", "unsigned")
) | {"void", "volatile", "auto", "wchar_t"}
_LONGEST = 2000  # characters of one parameter; the patterns above are not linear


@lru_cache(maxsize=4096)
def read_parameters(signature: str, *, untyped: bool = False) -> tuple[Param, ...]:
    """The parameters of `(int a, B &b=B()) const`. A lone word is a name if `untyped`."""
    if not signature.startswith("("):
        return ()
    found = [_parameter(declared, default, untyped) for declared, default in _split(signature)]
    return () if is_empty_list(found) else tuple(found)


def is_empty_list(params: list[Param]) -> bool:
    return len(params) == 1 and params[0][:2] in ((None, None), (None, "void"), ("void", None))


def _split(signature: str) -> Iterator[tuple[str, str | None]]:
    """Each parameter's declaration and default value."""
    open_brackets: list[str] = []
    start, declared = 1, None
    for token in _TOKEN.finditer(signature, 1):
        mark = token[0]
        if mark in ")]}":
            while open_brackets[-1:] == ["<"]:
                open_brackets.pop()  # it was a comparison
        if mark in ("(", "[", "{") or (mark == "<" and ">" in signature[token.end() :]):
            open_brackets.append(mark)
        elif open_brackets:
            if mark in ")]}" or (mark in (">", ">=") and open_brackets[-1] == "<"):
                open_brackets.pop()
            if mark == ">=" and not open_brackets and declared is None:  # `vector<int>={}`
                declared, start = signature[start : token.start() + 1], token.end()
        elif mark == "=" and declared is None:
            declared, start = signature[start : token.start()], token.end()
        elif mark in (",", ")"):
            text = signature[start : token.start()].strip()
            yield (text, None) if declared is None else (declared.strip(), text)
            if mark == ")":
                return
            start, declared = token.end(), None


def _parameter(declared: str, default: str | None, untyped: bool) -> Param:
    if len(declared) > _LONGEST:
        return Param(None, None, default)
    if found := _IN_POINTER.fullmatch(declared):
        return Param(found[2], found[1].rstrip() + found[3], default)
    if found := _LAST.fullmatch(declared):
        type_, name, bounds = found[1].rstrip(), found[2], found[3].strip()
        is_type = _NO_TYPE_YET.fullmatch(type_) and not (untyped or name.startswith("$"))
        is_qualified = type_.endswith(("::", ".")) and not type_.endswith("...")
        if not (is_type or is_qualified or (name in _TYPE_WORDS and not untyped)):
            return Param(name, type_ + bounds or None, default)
    return Param(None, declared or None, default)
