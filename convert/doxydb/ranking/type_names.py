"""Types as they are written, and whether one is the type that was asked for. Pure."""

import re
from functools import lru_cache
from typing import NamedTuple

from doxydb.core import names

_BUILT_IN = (
    "unsigned",
    "signed",
    "short",
    "long",
    "char",
    "int",
    "float",
    "double",
    "void",
    "bool",
)
_QUALIFIER = re.compile(
    "const|volatile|restrict|static|inline|virtual|explicit|friend|extern|mutable|constexpr"
    "|consteval|typename|struct|class|enum|union|final|abstract|override|async|new|synchronized"
    "|public|protected|private|in|out|ref|params|this"
)
_MACRO = re.compile(r"[A-Z0-9_]{2,}|__\w+|_[A-Z]\w*_")
_LINKAGE = re.compile("_|API|EXPORT|DLL|CALL")  # which tells `API HANDLE` from `HANDLE API`
_ATTRIBUTE = re.compile(r"\[\[.*?\]\]|@\w+|\b__\w+ ?\((?:[^()]|\([^()]*\))*\)")
_MACRO_CALL = re.compile(r"\b[A-Z][A-Z0-9_]+ ?\((?![*&])([^()]*)\)")
_SEPARATOR = re.compile(r" ?(?:::|\\|(?<!\.)\.(?!\.)) ?")
_ARGUMENTS = re.compile(r" ?<(.*)>")
_WORD = re.compile(r"[\w:]*\w")
_DEEPEST = 8  # of template arguments


class TypeName(NamedTuple):
    """What is left of a type without references, qualifiers and export macros."""

    name: str
    scopes: tuple[str, ...] = ()
    arguments: tuple["TypeName", ...] = ()
    pointers: int = 0
    points_to_const: bool = False

    def accepts(self, written: "TypeName") -> bool:
        """What was asked for may leave out a scope, the last template arguments, and `const`.

        C passes structs by pointer, so it may leave out the stars too, but `char` is no string.
        """
        shared = min(len(self.scopes), len(written.scopes))
        any_pointers = not self.pointers and self.name.rpartition(" ")[2] not in _BUILT_IN
        return (
            self.is_called(written.name)
            and self.scopes[::-1][:shared] == written.scopes[::-1][:shared]
            and (any_pointers or self.pointers == written.pointers)
            and self.points_to_const <= written.points_to_const
            and len(self.arguments) <= len(written.arguments)
            and all(map(TypeName.accepts, self.arguments, written.arguments))
        )

    def is_called(self, name: str) -> bool:
        return self.name in (name, name.lower())

    @property
    def telltale(self) -> str:
        """Words that every type it accepts has. `unsigned int` may be written `unsigned`."""
        own = self.name.replace("unsigned int", "unsigned")
        return " ".join([own, *(argument.telltale for argument in self.arguments)])


@lru_cache(4096)
def parse(text: str, depth: int = 0) -> TypeName:
    text = _SEPARATOR.sub("::", " ".join(_ATTRIBUTE.sub(" ", text).split()))
    if _MACRO_CALL.search(text):  # `DEPRECATED("why") int`, or else `EXTERN(int)`
        without = _MACRO_CALL.sub(" ", text)
        text = (
            without if _main_word(_words(without), macros=False) else _MACRO_CALL.sub(r"\1", text)
        )
    found = _ARGUMENTS.search(text, 0, text.rfind(">") + 1)  # or else each `<` scans the rest
    outside = text[: found.start()] + text[found.end() :] if found else text
    if "(" in outside:  # a function, or `decltype`
        return TypeName(re.sub(r" ?(\W) ?", r"\1", text))
    words = _words(outside)
    *scopes, name = _main_word(words).split("::")
    is_of_name = found and depth < _DEEPEST and not text.startswith("::", found.end())
    listed = split_list(found[1]) if found and is_of_name else []
    pointers = outside.count("*") + outside.count("[")
    return TypeName(
        name,
        tuple(filter(None, scopes)),
        tuple(parse(argument, depth + 1) for argument in listed),
        pointers,
        pointers > 0 and "const" in _WORD.findall(outside.partition("*")[0]),
    )


def split_list(text: str) -> list[str]:
    return [part for part in map(str.strip, names.split(text, (",",))) if part]


def returned(type_: str, signature: str | None) -> str:
    """The type after the arrow, if there is one."""
    trailing = type_.endswith("auto") and re.search(r"\)[\w &]*-> ?([^=]+)", signature or "")
    return trailing[1] if trailing else type_


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if not _QUALIFIER.fullmatch(word)]


def _main_word(words: list[str], macros: bool = True) -> str:
    """The type among the macros before it and the name after it."""
    if built_in := sorted(filter(_BUILT_IN.__contains__, words), key=_BUILT_IN.index):
        if built_in == ["unsigned"]:
            return "unsigned int"
        return " ".join(built_in).replace("long int", "long").replace("short int", "short")
    plain = [word for word in words if not _MACRO.fullmatch(word)]
    in_capitals = sorted(words, key=lambda word: bool(_LINKAGE.search(word))) if macros else []
    return next(iter(plain + in_capitals), "")
