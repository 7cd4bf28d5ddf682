"""Qualified names: taking them apart, and putting them together."""

import re

_BRACKET_OR_SEPARATOR = re.compile(r"->|::|[<>(){}\[\].\\ ,]")
_CPP_SEPARATOR = ("::",)
_LITERAL_OR_SPACE = re.compile(
    r"""("(?:\\.|[^"\\\0])*+"|(?<!\w)[uULrbf]?8?'(?:\\.|[^'\\\0])*+')| """
)
ANY_SEPARATOR = ("::", ".", "\\")


def split(name: str, separators: tuple[str, ...] = _CPP_SEPARATOR) -> list[str]:
    """Split a name at the separators that lie outside all brackets."""
    parts = []
    start = angles = others = 0
    for match in _BRACKET_OR_SEPARATOR.finditer(name):
        token = match[0]
        if token in "({[":
            others += 1
        elif token in ")}]":
            others = max(others - 1, 0)
        elif others:
            continue  # in parentheses, < and > may be comparisons
        elif token == "<":
            angles += 1
        elif token == ">":
            angles = max(angles - 1, 0)
        elif not angles and token in separators:
            parts.append(name[start : match.start()])
            start = match.end()
    return [*parts, name[start:]]


def join(scope: str, name: str) -> str:
    return f"{scope}::{name}" if scope else name


def with_colons(name: str) -> str:
    """Respell `org.pond.Duck` or `Pond\\Snail` with `::`. A name that has `::` stays as it is."""
    if len(split(name)) > 1:
        return name
    return "::".join(split(name, ANY_SEPARATOR))


def without_arguments(name: str) -> str:
    """Drop the template arguments of a name's last part."""
    *scope, last = split(name)
    return "::".join([*scope, last.partition("<")[0].rstrip()])


def declaration(type_: str | None, name: str, signature: str | None) -> str:
    """As much of `int f(int n) const` as is known."""
    if type_ and signature and (pointer := re.search(r"\([\w:]*[*&]\)?$", type_)):
        closed = pointer[0].endswith(")")  # `int(*)` and `(int)`, or `int(*` and `)(int)`
        return f"{type_[:-1]}{name}){signature}" if closed else f"{type_}{name}{signature}"
    if type_ and not signature and re.match(r"[^<]*\(\*\)", type_):  # an alias of such a pointer
        return type_.replace("(*)", f"(*{name})", 1)
    gap = "" if not type_ or type_.endswith(("*", "&")) else " "
    return f"{type_ or ''}{gap}{name}{signature or ''}"


def without_spaces(code: str) -> str:
    """Return code with no spaces but those inside its string and character literals."""
    return _LITERAL_OR_SPACE.sub(r"\1", code) if " " in code else code
