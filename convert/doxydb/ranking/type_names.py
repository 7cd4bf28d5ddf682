"""Whether a type as it is written is the one that a search asks for."""

import re
from functools import lru_cache

from doxydb.syntax import managed, tokens
from doxydb.syntax.functions import read_signature
from doxydb.syntax.types import KEYWORDS, Call, Type, read_declaration, read_type

_OTHER_SEPARATOR = re.compile(r"\\|(?<!\.)\.(?!\.)")
_NOT_THE_TYPE = managed.MODIFIERS - {"const"} | {"public", "protected", "private", "out", "ref"}


def asked_for(text: str) -> Type:
    """Return the type in a query, which may be pasted with a parameter's name."""
    return read_declaration(_as_cpp(text))[0]


@lru_cache(4096)
def written(text: str, signature: str | None = None) -> Type:
    """Return the type of a parameter, or with its `signature` what a function returns."""
    function = text.endswith("auto") and read_signature(text, signature or "")
    return (function and function.result) or read_type(_as_cpp(text))


def accepts(wanted: Type, found: Type) -> bool:
    """Return whether a type is as asked for, but for a scope, its last arguments or `const`.

    C passes structs by pointer, so a query may leave out the stars too, but `char` is no string.
    """
    (*scopes, name), (*its_scopes, its_name) = parts(wanted), parts(found)
    if name not in (its_name, its_name.lower()):
        return False
    shared = min(len(scopes), len(its_scopes))
    any_pointers = not _pointers(wanted) and name.rpartition(" ")[2] not in KEYWORDS
    return (
        scopes[::-1][:shared] == its_scopes[::-1][:shared]
        and (any_pointers or _pointers(wanted) == _pointers(found))
        and _points_to_const(wanted) <= _points_to_const(found)
        and _calls(wanted) == _calls(found)
        and len(wanted.arguments) <= len(found.arguments)
        and all(map(accepts, wanted.arguments, found.arguments))
    )


def parts(type_: Type) -> list[str]:
    """Return the scopes of a type, and then its own name."""
    return type_.name.removeprefix("::").split("::")


def index_words(type_: Type) -> str:
    """Return words that each type it accepts has. `unsigned int` may be written `unsigned`."""
    own = parts(type_)[-1].replace("unsigned int", "unsigned")
    return " ".join([own, *map(index_words, type_.arguments)])


def _as_cpp(text: str) -> tokens.Nodes:
    nodes = tokens.parse(_OTHER_SEPARATOR.sub("::", text))
    annotated = managed.without_annotations(nodes) if "@" in nodes else nodes
    return tuple(node for node in annotated if node not in _NOT_THE_TYPE)


def _pointers(type_: Type) -> int:
    return sum(layer == "*" or str(layer).startswith("[") for layer in type_.layers)


def _points_to_const(type_: Type) -> bool:
    return _pointers(type_) > 0 and type_.layers[0] == "const"


def _calls(type_: Type) -> list[Call]:
    return [layer for layer in type_.layers if isinstance(layer, Call)]
