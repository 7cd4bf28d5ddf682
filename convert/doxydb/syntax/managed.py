"""Declarations in Java and C#, as the records that those of C++ have."""

from doxydb.syntax import tokens
from doxydb.syntax.functions import ParsedParameter, Signature
from doxydb.syntax.parameters import split_list
from doxydb.syntax.tokens import Group, Node, Nodes, inside
from doxydb.syntax.types import Type

MODIFIERS = {
    *("abstract", "async", "const", "default", "event", "extern", "final", "native", "new"),
    *("override", "partial", "readonly", "required", "sealed", "static", "strictfp", "this"),
    *("synchronized", "transient", "unsafe", "virtual", "volatile", "params", "in", "scoped"),
}


def modifiers(type_: str | None) -> frozenset[str]:
    return frozenset(MODIFIERS.intersection(tokens.parse(type_ or "")))


def read_type(text: Nodes) -> Type:
    """Return a type by its simple name, since pages spell its package only at times."""
    name, layers = "", []
    arguments: tuple[Type, ...] = ()
    for node in without_annotations(text):
        if isinstance(node, Group):
            if node.bracket == "<":
                arguments = tuple(map(read_type, tokens.split(node.nodes)))
            elif node.bracket == "[":
                layers.append("[]")
            else:
                name = tokens.spelt([node])  # a tuple
        elif node in ("...", "?", "ref", "out"):
            layers.append(node)
        elif tokens.is_word(node) and node not in MODIFIERS:
            name = node
    return Type(name, arguments, tuple(layers))


def read_signature(type_: str | None, signature: str) -> Signature | None:
    if (listed := split_list(signature)) is None:
        return None
    text = tokens.parse(listed.rest)
    result = read_type(tokens.parse(type_ or ""))
    thrown = tokens.split(tokens.partition(text, "throws")[1] or ())
    is_pure = text[-2:] == ("=", "0")
    return Signature(
        tuple(map(_parameter, listed.items)),
        result if result.name else None,
        # A member of an annotation that has a default is as a method that has a body.
        modifiers(type_) | {"default"}.intersection(text) | ({"abstract"} if is_pure else set()),
        throws=frozenset(read_type(one).name for one in thrown),
    )


def _parameter(item: str) -> ParsedParameter:
    declared, default = tokens.partition(tokens.parse(item), "=")
    brackets = declared[-1:] if declared and inside(declared[-1], "[") is not None else ()
    declared = declared[: len(declared) - len(brackets)]  # Java allows `int values[]`
    type_ = read_type(declared[:-1] + brackets)
    if "params" in declared:
        type_ = type_.peeled().wrapped("...")
    return ParsedParameter(type_, tokens.spelt(declared[-1:]), default)


def without_annotations(text: Nodes) -> list[Node]:
    kept = list(text)
    while kept and inside(kept[0], "[") is not None:
        del kept[0]
    while "@" in kept:
        start = kept.index("@")
        has_values = any(inside(node, "(") is not None for node in kept[start + 2 : start + 3])
        del kept[start : start + 2 + has_values]
    return kept
