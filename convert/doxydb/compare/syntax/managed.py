"""Declarations in Java and C#, as the records that those of C++ have."""

from doxydb.compare.syntax import nodes
from doxydb.compare.syntax.functions import Parameter, Signature
from doxydb.compare.syntax.nodes import Group, Node, Nodes, inside
from doxydb.compare.syntax.types import Type

_MODIFIERS = {
    *("abstract", "async", "const", "default", "event", "extern", "final", "native", "new"),
    *("override", "partial", "readonly", "required", "sealed", "static", "strictfp", "this"),
    *("synchronized", "transient", "unsafe", "virtual", "volatile", "params", "in", "scoped"),
}


def modifiers(type_: str | None) -> frozenset[str]:
    return frozenset(_MODIFIERS.intersection(nodes.parse(type_ or "")))


def read_type(text: Nodes) -> Type:
    """A type by its simple name, since pages spell its package only at times."""
    name, layers = "", []
    arguments: tuple[Type, ...] = ()
    for node in _without_annotations(text):
        if isinstance(node, Group):
            if node.bracket == "<":
                arguments = tuple(map(read_type, nodes.split(node.nodes)))
            elif node.bracket == "[":
                layers.append("[]")
            else:
                name = nodes.spelt([node])  # a tuple
        elif node in ("...", "?", "ref", "out"):
            layers.append(node)
        elif nodes.is_word(node) and node not in _MODIFIERS:
            name = node
    return Type(name, arguments, tuple(layers))


def read_signature(type_: str | None, signature: str) -> Signature | None:
    text = nodes.parse(signature)
    if not text or (listed := inside(text[0], "(")) is None:
        return None
    result = read_type(nodes.parse(type_ or ""))
    thrown = nodes.split(nodes.partition(text, "throws")[1] or ())
    return Signature(
        tuple(map(_parameter, nodes.split(listed))),
        result if result.name else None,
        modifiers(type_) | ({"abstract"} if text[-2:] == ("=", "0") else set()),
        throws=frozenset(read_type(one).name for one in thrown),
    )


def _parameter(text: Nodes) -> Parameter:
    declared, default = nodes.partition(text, "=")
    brackets = declared[-1:] if declared and inside(declared[-1], "[") is not None else ()
    declared = declared[: len(declared) - len(brackets)]  # Java allows `int values[]`
    type_ = read_type(declared[:-1] + brackets)
    if "params" in declared:
        type_ = type_.peeled().wrapped("...")
    return Parameter(type_, nodes.spelt(declared[-1:]), default)


def _without_annotations(text: Nodes) -> list[Node]:
    kept = list(text)
    while kept and inside(kept[0], "[") is not None:
        del kept[0]
    while "@" in kept:
        start = kept.index("@")
        has_values = any(inside(node, "(") is not None for node in kept[start + 2 : start + 3])
        del kept[start : start + 2 + has_values]
    return kept
