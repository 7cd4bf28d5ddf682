"""Blank out what tree-sitter need not read, and would trip on. Every character keeps its place.

It only has to find the declarations. Their parameters, values and attributes are then read from
the code itself, by the parser that reads those of the pages.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from doxydb.syntax import macros, tokens
from doxydb.syntax.types import KEYWORDS

_MACRO = r"(?:[A-Z_][A-Z\d_]+|_[A-Z]\w+_|__\w+)\b"
_STEP = re.compile(
    r"(?=[\w\[=({;}])(?:(?P<end>[;}])|(?P<parenthesis>\()|(?P<brace>\{)"
    r"|(?P<equals>(?<![=!<])=(?!=))|(?P<bracketed_attribute>\[\[)|\b(?:"
    r"(?P<label>(?:(?:public|protected|private)(?:\s+\w+)?|signals|Q_SIGNALS)\s*:(?!:))"
    r"|(?P<operator>operator\s*(?:\(\s*\)|\[\s*\]|[-+*/%^&|~!=<>,]+))"
    rf"|(?P<attribute>(?:{'|'.join(macros.ATTRIBUTES)})\s*\()"
    r"|(?P<template>(?:extern\s+)?template\b\s*<?)"
    r'|(?P<needless>typename\b|_*(?:force)?inline_*\b(?!\s*namespace)|extern\s*" *"(?!\s*\{))'
    rf"|(?P<macro>{_MACRO})|(?P<member_pointer>\w++\s*+::\s*+(?=\*))))"
)
_SPECIFIER = "typedef|static|const|constexpr|volatile|mutable|extern|export|friend|virtual|explicit"
_NO_TYPE_YET = re.compile(rf"\b(?:template ?< ?>|(?:{_SPECIFIER})\b) ?")
_SCOPE = re.compile(r'(?:requires \S+ |inline )?(?:(?:class|struct|union|namespace)\b|" ?"$)')
_ENDS_AS_A_FUNCTION = re.compile(r"(?<!decltype)\([^(]*\)[\w &]*$")
_DECLARATOR = re.compile(
    rf"\(\s*(?:(?:{_MACRO}\s*|\w+\s*::\s*)*[*&^][^()]*(?:\([^()]*\)\s*)?\)\s*[(\[]"
    r"|[*&]\s*\w+\s*\)|(?:\w+\s+)?\w+\s*\)\s*\()"
)
_NAME_IN_PARENTHESES = re.compile(r"\(\s*\w+\s*\)\s*\(")
_QUALIFIERS = re.compile(r"(?:\s*(?:const|volatile|noexcept)\b)+(?=\s*;)")
_OPENING = re.compile(r"\s*\(")
_CLASS_NAME = re.compile(rf"(?:class|struct|union)\s+(?:{_MACRO}\s*(?:\([^()]*\))?\s+)*(\w+)")
_REST_OF_A_CLASS_HEAD = re.compile(
    r"\s+(?!final\b)[^\W\d][\w\s]*(?:\([^()]*\)[\w\s]*)?(?:[{<]|:(?! ?\d))"
)
_REST_OF_A_DECLARATION = re.compile(
    r"\s*(?:~|\[\[|::|\Z|(?:public|protected|private|namespace|using|operator\s+\w|signals)\b"
    r"|[A-Z]+_[A-Z_]+\s*(?:\([^()]*\)\s*[^\s;{]|\Z)"
    r"|(?:(?:const|volatile)\s+)*(?!const\b|volatile\b|operator\b)\w+"
    r"(?:[\s*&]+(?:\w|\(\s*[*&])|\s*(?:<|::\s*\w+[\s*&<:])))"
)
_TYPE_WORDS = ("void", "bool", "char", "short", "int", "long", "float", "double", "unsigned")
# A word of any spelling that stands before one of these can only be a macro.
_BEFORE_A_KEYWORD = re.compile(
    rf"\s*((?=\w*_\w)[a-z]\w*+)\s++(?=(?:{'|'.join(_TYPE_WORDS)}|typedef|static|struct|class|enum)\b"
    r"|const\s+\w+[\s*&]+\w)"
)
_DECLARED = re.compile(
    rf"(?:\)(?: ?(?:noexcept|override|final|&))*|[\w>][ *&]+(?!(?:{'|'.join(_TYPE_WORDS)})$)\w+"
    r"(?: ?\[.*\])?)$"
)
_LONGEST_HEAD = 2000


class Masked(NamedTuple):
    outline: str  # for tree-sitter
    code: str  # less the unknown macros that are statements of their own
    left_out: str  # those macros, with their arguments


def mask(code: str) -> Masked:
    return _Masker(code).run()


class _Masker:
    def __init__(self, code: str) -> None:
        self._text = re.sub(r"[^\0-\x7f]", "z", tokens.without_comments(code, or_literals=True))
        self._closers = tokens.closers(self._text)
        self._classes = set(_CLASS_NAME.findall(self._text))
        self._outline, self._code = list(self._text), list(code)
        self._left_out: list[str] = []
        self._statement = 0  # where the present one starts

    def run(self) -> Masked:
        steps: dict[str, Callable[[re.Match[str]], int]] = {
            "label": self._label,
            "attribute": self._attribute,
            "template": self._template,
            "bracketed_attribute": self._attribute,
            "member_pointer": lambda found: self._blank(*found.span()),
            "needless": lambda found: self._blank(*found.span()),
            "macro": self._macro,
            "equals": self._initialiser,
            "parenthesis": self._parenthesis,
            "brace": self._brace,
            "end": lambda found: self._begin(found.end()),
        }
        place = self._begin(0)
        while found := _STEP.search(self._text, place):
            place = steps.get(found.lastgroup or "", re.Match.end)(found)
        return Masked("".join(self._outline), "".join(self._code), "\n".join(self._left_out))

    def _label(self, found: re.Match[str]) -> int:
        access = found[0].replace(":", " ").split()[0]
        self._blank(found.start(), found.end() - 1, access if access[0] == "p" else "public")
        return self._begin(found.end())

    def _attribute(self, found: re.Match[str]) -> int:
        opening = found.start() if found[0] == "[[" else found.end() - 1
        return self._blank(found.start(), self._end_of(opening))

    def _template(self, found: re.Match[str]) -> int:
        if not found[0].endswith("<"):  # an instantiation, or `T::template f`
            end = found.end() if self._head(found) else self._next(";", found.end())
            return self._blank(found.start(), end)
        head = re.split(
            "[;{](?!})", self._text[found.start() : found.start() + _LONGEST_HEAD], maxsplit=1
        )[0]
        spans = tokens.spans(head) if ">" in head else ()
        end = next((span.end for span in spans if span.token == "<>"), len(found[0]))
        self._blank(found.end(), found.start() + end - 1)
        return found.start() + end

    def _initialiser(self, found: re.Match[str]) -> int:
        head = self._head(found)
        if re.search(r"\b(?:using|namespace|concept)\b", head):
            return self._blank(found.end(), self._next(";", found.end()), "x")
        start, end = found.start(), self._next(",;", found.end())
        if "default" in self._text[start:end] and re.match(r"[^(]*:: ?~?\w+ ?\(", head):
            return self._blank(start, end, "{}")  # a constructor outside its class
        if "<" in self._text[start:end] and self._text.startswith(",", end):  # as in `Pair<A, B>`
            value = self._text[start : start + _LONGEST_HEAD].partition(";")[0]
            end = max(end, start + len(tokens.split_text(value)[0]))
        return self._blank(start, end)

    def _parenthesis(self, found: re.Match[str]) -> int:
        start, closer = found.start(), self._closers.get(found.start())
        if closer and _NAME_IN_PARENTHESES.match(self._text, start) and self._head(found):
            self._blank(start, start + 1)  # with them, `int (max)(int)` would be a call
            return self._blank(closer, closer + 1)
        if closer is None or _DECLARATOR.match(self._text, start):
            return found.end()
        # With `x`, `int (*f(x))(x)` would be a call.
        is_after_a_declarator = self._text[max(start - 3, 0) : start].rstrip().endswith("))")
        instead = "x" if not is_after_a_declarator else "int" * (closer - start > len("int"))
        end = self._blank(found.end(), closer, instead) + 1
        qualifiers = _QUALIFIERS.match(self._text, end)
        return self._blank(end, qualifiers.end()) if qualifiers else end

    def _brace(self, found: re.Match[str]) -> int:
        head = self._head(found)
        is_scope = _SCOPE.match(head) and not _ENDS_AS_A_FUNCTION.search(head)
        if is_scope or found.start() not in self._closers:
            return self._begin(found.end())
        if head.startswith(("enum :", "enum:")):
            self._blank(self._text.index(":", self._statement), found.start())
        return self._begin(self._blank(found.end(), self._closers[found.start()]) + 1)

    def _macro(self, found: re.Match[str]) -> int:
        """Blank a word that is spelt as a macro, if it stands where no type or name can."""
        word, head = found[0], self._head(found)
        if word in self._classes and not re.search(r"\b(?:class|struct|union)$", head):
            return found.end()
        opening = _OPENING.match(self._text, found.end())
        is_call = opening and not _DECLARATOR.match(self._text, opening.end() - 1)
        end = self._end_of(opening.end() - 1) if opening and is_call else found.end()
        if is_call and not head:
            return self._leading_call(found, end)
        if not self._is_decoration(head, self._text[end : end + 400]):
            return found.end()
        is_alone = re.match(r"[ \t]*\n", self._text[end : end + 200]) and "_" in word
        if is_alone and not (head or macros.is_attribute(word) or self._has_begun(found)):
            return self._leave_out(found.start(), end)
        return self._blank(found.start(), end)

    def _leading_call(self, found: re.Match[str], end: int) -> int:
        """Handle `EXTERN(int) f();`, `DEPRECATED("why") int f();` and `NO_COPY(Class);`."""
        after = self._text[end : end + 200]
        name = re.match(r"[ \t*]*(\w+)\s*[(;\[]", after)
        if name and name[1] not in self._classes and not macros.may_be_macro(name[1]):
            return self._blank(found.end(), end)
        if self._has_begun(found) or macros.is_attribute(found[0]):
            return self._blank(found.start(), end)
        if re.match(r"\s*\{", after):  # a function that the macro heads
            end = self._end_of(self._text.index("{", end))
        return self._leave_out(found.start(), end)

    def _is_decoration(self, head: str, after: str) -> bool:
        if not head:
            following = re.match(r"\s*(?:(\w+)\s*\(|})", after)
            is_before_no_type = following and (not following[1] or following[1] in self._classes)
            return bool(is_before_no_type or _REST_OF_A_DECLARATION.match(after))
        if head in ("class", "struct", "union", "enum", "enum class"):
            is_forward = head == "class" and re.match(r"\s+\w+\s*;", after)
            return bool(is_forward or _REST_OF_A_CLASS_HEAD.match(after))
        if re.match(r"(?:class|struct|union|enum|namespace)\b[^(*&]*$", head):
            return bool(re.fullmatch(r"\w+ \w+", head) and re.match(r"\s*[{:]", after))
        if _DECLARED.search(head):
            return bool(re.match(r"\s*(?:[;,={:\w]|->)", after))
        is_after_a_type = re.search(r"[\w*&>(]$", head) and "using" not in head.split()
        return bool(is_after_a_type and re.match(r"\s+(?!const\b)[^\W\d]|\s*\*", after))

    def _head(self, found: re.Match[str]) -> str:
        """Return the types and names of the present statement, up to a step."""
        start = max(self._statement, found.start() - _LONGEST_HEAD)
        so_far = " ".join("".join(self._outline[start : found.start()]).split())
        return _NO_TYPE_YET.sub("", so_far).strip()

    def _has_begun(self, found: re.Match[str]) -> bool:
        return bool("".join(self._outline[self._statement : found.start()][-200:]).strip())

    def _next(self, marks: str, place: int) -> int:
        """Return the place of the next of some characters, outside all brackets."""
        pattern = re.compile(rf"[{marks}{{}}()]")
        while found := pattern.search(self._text, place):
            if found[0] in marks or found.start() not in self._closers:
                return found.start()
            place = self._closers[found.start()] + 1
        return len(self._text)

    def _end_of(self, opening: int) -> int:
        return self._closers.get(opening, opening) + 1

    def _begin(self, place: int) -> int:
        self._statement = place
        macro = _BEFORE_A_KEYWORD.match(self._text, place)
        return self._blank(*macro.span(1)) if macro and macro[1] not in KEYWORDS else place

    def _blank(self, start: int, end: int, instead: str = "") -> int:
        if start < end:
            self._outline[start:end] = instead.ljust(end - start)
        return end

    def _leave_out(self, start: int, end: int) -> int:
        self._left_out.append("".join(self._code[start:end]))
        self._code[start:end] = tokens.blanked(self._left_out[-1])
        return self._begin(self._blank(start, end))
