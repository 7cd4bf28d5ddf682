"""Take a parameter list apart as text, in any language."""

import re
from functools import lru_cache
from typing import NamedTuple

from doxydb.core.params import Param
from doxydb.syntax import tokens
from doxydb.syntax.types import KEYWORDS

_PLAIN_LIST = re.compile(r"""\s*(\([^()"']*\))""")
_NAME = r"\$?[^\W\d]\w*"
# A name stands in the brackets of a pointer to a function or an array, or else last.
_IN_POINTER = re.compile(rf"([^<]*?(?:<.*>)?[^<(]*\([\w: ]*[*&^](?: ?const\b)? ?)({_NAME})?(\).*)")
_LAST = re.compile(rf"(.*?)(?<![\w$])({_NAME})((?: ?\[[^][]*\])*)")
_NO_TYPE_YET = re.compile(r"(?:(?:const|volatile|struct|class|union|enum|typename|register)\b ?)*")
_LONGEST = 2000  # characters of one parameter; the patterns above are not linear


class ParameterList(NamedTuple):
    items: list[str]  # each as it is written; none for `()` and `(void)`
    rest: str  # what follows the list


def split_list(signature: str) -> ParameterList | None:
    """Return the parts of `(int a, B &b=B()) const`; None if it does not start with a list."""
    if plain := _PLAIN_LIST.match(signature):  # as most are, which spares the tokens
        token, start, end = "()", *plain.span(1)
    else:
        token, start, end = next(tokens.spans(signature), ("", 0, 0))
    if token != "()":
        return None
    items = [item.strip() for item in tokens.split_text(signature[start + 1 : end - 1])]
    return ParameterList([] if items in ([""], ["void"]) else items, signature[end:])


def split_default(item: str) -> tuple[str, str | None]:
    """Return a parameter's declaration, and its default value if it has one."""
    declared, *default = tokens.split_text(item, ("=",)) if "=" in item else [item]
    if declared.endswith(">") and tokens.parse(declared)[-1] == ">":  # as in `ASSERT(n >= 2)`
        return item, None
    return declared.strip(), "=".join(default).strip() if default else None


def of_macro(signature: str) -> list[str]:
    """Return the names in a macro's list, the last of which may end in `...`."""
    listed = split_list(signature)
    return list(map(tokens.without_spaces, listed.items)) if listed else []


@lru_cache(maxsize=4096)
def read_parameters(signature: str, *, untyped: bool = False) -> tuple[Param, ...]:
    """Return the name, type and default of each parameter. A lone word is a name if `untyped`."""
    listed = split_list(signature)
    return tuple(_parameter(item, untyped) for item in (listed.items if listed else ()))


@lru_cache(maxsize=4096)
def _parameter(item: str, untyped: bool) -> Param:
    declared, default = split_default(item)
    if len(declared) > _LONGEST:
        return Param(None, None, default)
    if found := _IN_POINTER.fullmatch(declared):
        return Param(found[2], found[1].rstrip() + found[3], default)
    if found := _LAST.fullmatch(declared):
        type_, name, bounds = found[1].rstrip(), found[2], found[3].strip()
        is_type = _NO_TYPE_YET.fullmatch(type_) and not (untyped or name.startswith("$"))
        is_qualified = type_.endswith(("::", ".")) and not type_.endswith("...")
        if not (is_type or is_qualified or (name in KEYWORDS and not untyped)):
            return Param(name, type_ + bounds or None, default)
    return Param(None, declared or None, default)


def parameters_of(signature: str | None, kind: str, *, untyped: bool = False) -> tuple[Param, ...]:
    """Return the parameters of a function or a macro; none for anything else."""
    if signature and kind == "macro":
        return tuple(Param(name, None) for name in of_macro(signature))
    if signature and kind in ("function", "friend"):
        return read_parameters(signature, untyped=untyped)
    return ()
