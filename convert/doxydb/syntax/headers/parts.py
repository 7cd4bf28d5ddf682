"""Turn the text around a declared name into the facts that a page would show of it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.model import Facts
from doxydb.syntax import macros, tokens
from doxydb.syntax.declarations import Tail, read_head, read_tail, specifiers
from doxydb.syntax.headers.directives import Directive

_MAY_HAVE_ATTRIBUTE = re.compile("deprecated|DEPRECATED|lign|packed")
_DEPRECATED = re.compile(
    r"(?:\[\[|\(\(|__declspec\s*\()[^;{}]*?\b_*deprecated_*\b|\b\w*DEPRECATED\w*\b(?!\s*[,)|])"
)
_MESSAGE = re.compile(r'(?i:deprecated)\w*\s*\([^"()]*"([^"]+)"')
_ALIGNMENT = re.compile(
    r"(?:\b(?:_A|a)lignas|[(,]\s*_*align(?:ed)?_*)\s*\(((?:[^()]|\([^()]*\))*)\)"
)
_PACKED = re.compile(r"[(,:]\s*_*packed_*\s*[),\]]")
# What may stand anywhere before a name. Doxygen puts it first, or makes a label of it.
_SPECIFIERS = (
    *("static", "virtual", "inline", "explicit", "extern", "friend", "typedef", "constexpr"),
    *("consteval", "constinit", "mutable", "thread_local"),
)
_NOISE = ("__extension__", "__inline", "__inline__", "__forceinline", "_Noreturn", "export")
_LINKAGE = re.compile(r'\bextern\s*"C(?:\+\+)?"')
_MAY_HAVE_MACRO = re.compile(r"\[\[|(?:__\w*|[A-Z_]{3}|lignas|asm|Pragma)\s*\(")
_LONGEST_VALUE = 2000


def read_facts(kind: str, before: str, after: str, attributes: str = "") -> Facts:
    """Read a declaration. For a class or an enum, `before` is all up to its body."""
    after, value = _split_value(after) if kind == "variable" else (after, None)
    facts = Facts(deprecated=False, value=value)
    if _MAY_HAVE_ATTRIBUTE.search(whole := f"{attributes} {before} {after}"):
        message = _MESSAGE.search(whole)
        facts.deprecation = message and message[1]
        whole = tokens.without_comments(whole, or_literals=True)
        aligned = _ALIGNMENT.search(whole)
        facts.alignment = aligned[1].strip() if aligned else "1" if _PACKED.search(whole) else None
        facts.deprecated = bool(_DEPRECATED.search(whole))
    if kind in (*CLASS_KINDS, "enum"):
        own, underlying = tokens.partition(_plain(before), ":")
        is_scoped = kind == "enum" and ("class" in own or "struct" in own)
        facts.specifiers = specifiers([*map(str, macros.with_keywords(own)), "strong" * is_scoped])
        facts.underlying_type = tokens.spaced(underlying) if underlying and kind == "enum" else None
        return facts
    facts.signature, _, facts.bit_width = _tail(after.strip(), kind)
    read = read_head(_head(before.strip()), kind, facts.signature)
    facts.type, facts.is_static, facts.is_virtual = read[:3]
    facts.specifiers = specifiers(read.words)
    return facts


@lru_cache(maxsize=4096)
def _head(before: str) -> str:
    nodes = [node for node in _plain(before) if node not in _NOISE]
    type_ = tokens.spaced([node for node in nodes if node not in _SPECIFIERS])
    return " ".join([*(word for word in _SPECIFIERS if word in nodes), type_])


@lru_cache(maxsize=4096)
def _tail(after: str, kind: str) -> Tail:
    # To tree-sitter, the body of `int f() {};` is a value.
    nodes = takewhile(lambda node: tokens.inside(node, "{") is None, _plain(after))
    return read_tail(tokens.spaced(list(nodes)), kind)


def macro_facts(definition: Directive) -> Facts:
    parameters, body = definition.macro
    signature = None if parameters is None else f"({', '.join(parameters)})"
    return Facts(signature=signature, value=body or None, deprecated=False)


def enum_values(body: str) -> Iterator[tuple[int, str, Facts]]:
    """Yield the place, the name and the facts of each value in the body of an enum."""
    offset, position = 0, 0
    for item in tokens.split_text(body):
        declared, value = _split_value(item)
        name = re.match(r"\s*([^\W\d]\w*)\b(?!\s*\()", declared)
        if name:
            deprecated = bool(_DEPRECATED.search(declared, name.end()))
            facts = Facts(value=value, position=position, deprecated=deprecated)
            yield offset + name.start(1), name[1], facts
        # A macro that is not known may stand for any number of values, so the count is lost.
        position += 1 if name or not item.strip() else len(body)
        offset += len(item) + 1


def _split_value(text: str) -> tuple[str, str | None]:
    found = re.search("[={]", text)
    if found is None:
        return text, None
    value = text[found.start() :].removeprefix("=")
    return text[: found.start()], tokens.squeezed(value) if len(value) < _LONGEST_VALUE else None


def _plain(text: str) -> tokens.Nodes:
    """Return the nodes of a text less its attributes, also those of its parameters."""

    def plain(nodes: tokens.Nodes) -> tokens.Nodes:
        return tuple(
            node._replace(nodes=plain(node.nodes)) if isinstance(node, tokens.Group) else node
            for node in macros.without_attributes(nodes)
        )

    nodes = tokens.parse(_LINKAGE.sub("", text))
    return plain(nodes) if _MAY_HAVE_MACRO.search(text) else nodes
