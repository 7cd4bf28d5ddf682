"""Read the two halves of a declaration as Doxygen prints it: before the name and after it."""

import re
from typing import NamedTuple

# Doxygen's versions and outputs disagree on which of these belong to the type.
_SPECIFIERS = re.compile(
    r"(?:(?:static|virtual|inline|explicit|extern|friend|typedef|constexpr|consteval|constinit"
    r"|export|mutable|thread_local|def|#define)(?: |$|(?=<)))*"
)
_TOKEN = re.compile(r"::|[-=]>|[(\[)\]={:]")
_OVERRIDES = re.compile(r"\b(?:override|final|\w+_OVERRIDE)\b|= ?0$")
_UNNAMED_TYPE = re.compile(r"^\}|\{ ?\.\.\. ?\}|@\d")
_UNTYPED = ("enum", "enumvalue", "macro")
_MAY_BE_STATIC = ("function", "variable", "property", "event")


class Head(NamedTuple):
    type: str | None
    is_static: bool | None
    is_virtual: bool | None


def squeeze(text: str) -> str:
    return " ".join(text.split())


def read_head(text: str, kind: str, signature: str | None) -> Head:
    """Part the type from its specifiers."""
    text = squeeze(text)
    match = _SPECIFIERS.match(text)
    specifiers = match[0] if match else ""
    is_virtual = None
    if kind == "function":
        qualifiers = (signature or "").rpartition(")")[2]
        is_virtual = bool(
            "virtual" in specifiers
            or text.startswith(("override ", "abstract "))
            or _OVERRIDES.search(qualifiers)
        )
    type_ = text[len(specifiers) :]
    return Head(
        None if kind in _UNTYPED or _UNNAMED_TYPE.search(type_) else type_ or None,
        "static" in specifiers if kind in _MAY_BE_STATIC else None,
        is_virtual,
    )


def read_tail(text: str, kind: str) -> tuple[str | None, str | None]:
    """Part what follows a name into its signature and its value."""
    if kind == "macro":
        signature, _, value = text.partition("\xa0")
    elif kind == "enum":
        signature = value = ""
    elif kind in ("function", "friend"):
        signature, value = text, ""
    else:
        signature, value = _split_initialiser(text)
    return squeeze(signature) or None, squeeze(value) or None


def _split_initialiser(text: str) -> tuple[str, str]:
    depth = 0
    for token in _TOKEN.finditer(text):
        mark, start = token[0], token.start()
        if mark in "([":
            depth += 1
        elif mark in ")]":
            depth = max(depth - 1, 0)  # a function pointer's tail starts by closing a bracket
        elif depth == 0 and mark in ("=", "=>"):
            return text[:start], text[token.end() :]
        elif depth == 0 and mark == "{":
            return text[:start], text[start:]
        elif depth == 0 and mark == ":":  # the width of a bit field
            return text[:start], text[start:].partition("=")[2]
    return text, ""
