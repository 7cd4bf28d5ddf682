"""Put right the links that Doxygen makes in a declaration, by the look of a word."""

from doxydb.core.model import Ref, Target
from doxydb.syntax import names

_NOT_TYPES = ("function", "variable", "property", "friend")


def lead_to_types(refs: list[Ref]) -> None:
    """Lead a class's name to the class, not its constructor, and a parameter's name nowhere."""
    classes = {ref.opens: ref.target for ref in refs if ref.opens}
    meant: dict[Target, Target | None] = {
        ref.target: classes.get(ref.scope) if ref.scope and _constructs(ref) else None
        for ref in refs
        if ref.kind in _NOT_TYPES and not ref.borrows_link
    }
    for facts in (ref.facts for ref in refs if ref.facts):
        if any(role != "text" and target in meant for target, role in facts.links):
            mended = (
                (at if role == "text" else meant.get(at, at), role) for at, role in facts.links
            )
            facts.links = tuple((target, role) for target, role in mended if target)


def _constructs(ref: Ref) -> bool:
    return ref.scope is not None and names.is_constructor(ref.scope.name, ref.name)
