"""Put right the links that a page alone cannot tell the meaning of."""

from doxydb.core.model import Ref, Target
from doxydb.reading.merging.occurrences import Ancestors
from doxydb.syntax import names

_NOT_TYPES = ("function", "variable", "property", "friend")
_IN_A_DECLARATION = ("parameter", "type")


def lead_to_types(refs: list[Ref]) -> None:
    """Lead a class's name to the class, not its constructor, and a parameter's name nowhere."""
    classes = {ref.opens: ref.target for ref in refs if ref.opens}
    meant: dict[Target, Target | None] = {
        ref.target: classes.get(ref.scope) if ref.scope and _constructs(ref) else None
        for ref in refs
        if ref.kind in _NOT_TYPES and not ref.borrows_link
    }
    for facts in (ref.facts for ref in refs if ref.facts):
        if any(role in _IN_A_DECLARATION and target in meant for target, role in facts.links):
            mended = (
                (meant.get(at, at) if role in _IN_A_DECLARATION else at, role)
                for at, role in facts.links
            )
            facts.links = tuple((target, role) for target, role in mended if target)


def keep_overriders(refs: list[Ref], ancestors: Ancestors) -> None:
    """Drop the links to what a function overrides. Only words tell them, in the site's language."""
    above = {one.ref.opens: {base.ref.opens for base in bases} for one, bases in ancestors.items()}
    bases_at = {ref.target: above[ref.scope] for ref in refs if ref.scope in above}
    for ref in refs:
        if (facts := ref.facts) and facts.links:
            facts.links = tuple(
                (target, role)
                for target, role in facts.links
                if role != "overrider" or ref.scope in bases_at.get(target, ())
            )


def _constructs(ref: Ref) -> bool:
    return ref.scope is not None and names.is_constructor(ref.scope.name, ref.name)
