"""Read the two halves of a declaration as Doxygen prints it: before the name and after it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from doxydb.syntax import macros, tokens

# Doxygen's versions and outputs disagree on which of these belong to the type.
_NOT_THE_TYPE = re.compile(
    r"(?:(?:static|virtual|inline|explicit|extern|friend|typedef|constexpr|consteval|constinit"
    r"|export|mutable|thread_local|def|#define|abstract|sealed)(?: |$|(?=<)))*"
)
_LATE_MODIFIER = re.compile(r"(?<=^override )(?:abstract|sealed) ")
_AFTER_A_MACRO = re.compile(r"(?<= )(?:constexpr|consteval|constinit|explicit|mutable)\b")
_PURE = re.compile(r"= ?0$")
_UNNAMED_TYPE = re.compile(r"^\}|\{ ?\.\.\. ?\}|@\d|^(?:struct|union)$")
_UNTYPED = ("enum", "enumvalue", "macro")
_MAY_BE_STATIC = ("function", "variable", "property", "event")

# The words of declarations and of Doxygen's labels that `specifiers` holds, and as what.
_SPECIFIERS = {
    **{
        word: word
        for word in (
            *("abstract", "consteval", "constexpr", "constinit", "explicit", "final", "mutable"),
            *("sealed", "signal", "slot", "thread_local", "get", "set", "optional", "required"),
            "export",
        )
    },
    "pure virtual": "abstract",
    "strong": "scoped",
    "read": "get",
    "write": "set",
}


class Head(NamedTuple):
    type: str | None
    is_static: bool | None
    is_virtual: bool | None
    words: tuple[str, ...]  # candidates for `specifiers`


class Tail(NamedTuple):
    signature: str | None
    value: str | None = None
    bit_width: str | None = None


def squeeze(text: str) -> str:
    return " ".join(text.split())


def specifiers(words: Iterable[str]) -> str | None:
    return " ".join(sorted({_SPECIFIERS[word] for word in words if word in _SPECIFIERS})) or None


def with_specifier(stated: str | None, word: str) -> str:
    return " ".join(sorted({*(stated or "").split(), word}))


def read_head(text: str, kind: str, signature: str | None) -> Head:
    """Part the type from its specifiers."""
    qualifiers = signature.rpartition(")")[2] if signature and kind == "function" else ""
    return _read_head(text, kind, qualifiers)


def read_tail(text: str, kind: str) -> Tail:
    """Part what follows a name into its signature, its value and its width in bits."""
    signature, value, width = text, "", ""
    if kind == "macro":
        signature, value = _split_macro(text)
    elif kind not in ("function", "friend"):
        signature, value, width = _split_initialiser(text)
    return Tail(*(tokens.squeezed(part) or None for part in (signature, value, width)))


@lru_cache(maxsize=4096)
def _read_head(text: str, kind: str, qualifiers: str) -> Head:
    text = squeeze(text)
    match = _NOT_THE_TYPE.match(text)
    lead = match[0] if match else ""
    words = [*lead.split(), *(word.strip() for word in _LATE_MODIFIER.findall(text))]
    type_ = _LATE_MODIFIER.sub("", text[len(lead) :])
    words += _AFTER_A_MACRO.findall(type_)
    if type_.startswith("final ") or "final" in qualifiers.split():
        words.append("final")
    if _PURE.search(qualifiers):
        words.append("abstract")
    is_virtual = None
    if kind == "function":
        is_virtual = bool(
            "virtual" in words
            or "abstract" in words
            or type_.startswith("override ")
            or "final" in qualifiers.split()
            or "override" in macros.with_keywords(tokens.parse(qualifiers))
        )
    return Head(
        None
        if kind in _UNTYPED or (kind != "friend" and _UNNAMED_TYPE.search(type_))
        else type_ or None,
        "static" in words if kind in _MAY_BE_STATIC else None,
        is_virtual,
        tuple(words),
    )


def _split_macro(text: str) -> tuple[str, str]:
    """Split a macro's parameters from its value, before which a no-break space stands."""
    if text.lstrip(" \t\r\n").startswith("("):
        parameters, closer, value = text.partition(")")
        return parameters + closer, value
    return "", text


def _split_initialiser(text: str) -> tuple[str, str, str]:
    for token, start, end in tokens.spans(text) if text.strip() else ():
        if token == "=":
            return text[:start], text[end:].removeprefix(">"), ""  # C# has `=>`
        if token[0] == "{":
            return text[:start], text[start:], ""
        if token == ":":
            width, _, value = text[end:].partition("=")
            return text[:start], value, width
    return text, "", ""


def spelt(type_: str | None, name: str, signature: str | None) -> str:
    """Return as much of `int f(int n) const` as is known."""
    if type_ and signature and (pointer := re.search(r"\([\w:]*[*&]\)?$", type_)):
        closed = pointer[0].endswith(")")  # `int(*)` and `(int)`, or `int(*` and `)(int)`
        return f"{type_[:-1]}{name}){signature}" if closed else f"{type_}{name}{signature}"
    if type_ and not signature and re.match(r"[^<]*\(\*\)", type_):  # an alias of such a pointer
        return type_.replace("(*)", f"(*{name})", 1)
    gap = "" if not type_ or type_.endswith(("*", "&")) else " "
    return f"{type_ or ''}{gap}{name}{signature or ''}"
