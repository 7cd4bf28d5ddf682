"""Put right the links that Doxygen makes in a declaration, by the look of a word."""

from doxydb.core.model import Link, Ref, Target
from doxydb.syntax import names

_NOT_TYPES = ("function", "variable", "property", "friend")


def to_types(refs: list[Ref]) -> list[Ref]:
    """A class's name may lead to its constructor, and a parameter's to a member of that name."""
    classes = {ref.opens: ref.target for ref in refs if ref.opens}
    meant: dict[Target, Target | None] = {
        ref.target: classes.get(ref.scope) if ref.scope and _constructs(ref) else None
        for ref in refs
        if ref.kind in _NOT_TYPES and not ref.borrows_link
    }

    def mended(ref: Ref) -> Ref:
        links = []
        for target, role in ref.links:
            if right := target if role == "text" else meant.get(target, target):
                links.append(Link(right, role))
        return ref._replace(links=tuple(links))

    return [
        mended(ref) if any(role != "text" and at in meant for at, role in ref.links) else ref
        for ref in refs
    ]


def _constructs(ref: Ref) -> bool:
    return ref.scope is not None and names.is_constructor(ref.scope.name, ref.name)
