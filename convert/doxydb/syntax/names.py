"""Qualified names: taking them apart, and putting them together."""

import re
from itertools import accumulate

from doxydb.syntax import tokens

ANY_SEPARATOR = ("::", ".", "\\")

INTERNAL = frozenset({"detail", "details", "impl", "internal", "priv", "private"})

QUALIFIED = re.compile(r"[^\W\d](?:\w|::)*")
_BRACKET_OR_QUOTE = re.compile(r"""[<({["']""")
_ANY_SEPARATOR = re.compile(r"::|[.\\]")


def split(name: str) -> list[str]:
    """Split a name at each `::` that lies outside all brackets."""
    is_plain = "::" not in name or not _BRACKET_OR_QUOTE.search(name)
    return name.split("::") if is_plain else _split(name, ("::",))


def split_any(name: str) -> list[str]:
    """Split a name as `split` does, and at the dots and backslashes of other languages too."""
    if _BRACKET_OR_QUOTE.search(name):
        return _split(name, ANY_SEPARATOR)
    return _ANY_SEPARATOR.split(name)


def join(scope: str, name: str) -> str:
    return f"{scope}::{name}" if scope else name


def outwards(scope: str) -> list[str]:
    """Return a scope and each one around it, out to the global one, whose name is empty."""
    return [*reversed(list(accumulate(split(scope) if scope else [], join))), ""]


def with_colons(name: str) -> str:
    """Respell `org.pond.Duck` or `Pond\\Snail` with `::`. A name that has `::` stays as it is."""
    if len(split(name)) > 1:
        return name
    return "::".join(split_any(name))


def without_arguments(name: str) -> str:
    """Drop the template arguments of a name's last part."""
    *scope, last = split(name)
    return "::".join([*scope, last.partition("<")[0].rstrip()])


def is_constructor(class_name: str, name: str) -> bool:
    """Return whether a member of this name is a constructor of the class."""
    return bool(name) and name == bare(split(class_name)[-1])


def is_constructor_or_destructor(class_name: str, name: str) -> bool:
    return is_constructor(class_name, name.removeprefix("~"))


def is_operator(name: str) -> bool:
    return re.match(r"operator\b", name) is not None


def is_internal_path(path: str) -> bool:
    """Return whether a file lies in a folder whose name says that it is no part of the API."""
    return not INTERNAL.isdisjoint(path.lower().split("/")[:-1])


def bare(name: str) -> str:
    """Return a class's own name less its arguments and what Doxygen adds, as in `Tank-1-g`."""
    return name.partition("<")[0].partition("-")[0].rstrip()


def _split(name: str, separators: tuple[str, ...]) -> list[str]:
    """Split a name up to any `<` that is never closed, as where Doxygen has cut the name short."""
    unclosed = (span.start for span in tokens.spans(name) if span.token == "<")
    end = next(unclosed, None) if name.count("<") > name.count(">") else None
    *scopes, last = tokens.split_text(name[:end], separators)
    return [*scopes, last + name[len(name[:end]) :]]
