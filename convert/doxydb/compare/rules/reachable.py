"""What code finds now under a name that is no longer declared."""

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.query.lookup import Step
from doxydb.syntax import names, tokens
from doxydb.syntax.functions import read_template

_MOST_NAMESAKES = 200


def reached_by_name(sides: Comparison, old: ApiSymbol) -> ApiSymbol | None:
    was_in = sides.old.class_of(old)
    if old.is_class and "<" in old.name:
        return _specialisation_successor(sides, old)
    if was_in is None:
        found = sides.new.reach(old.qualified_name) or sides.new.reach(sides.old.usual_name(old))
    else:
        found = _in_class(sides, old, was_in)
    # In C, `struct name` is not the function `name`, though it may be the typedef.
    fresh = [
        one
        for one in found
        if one.qualified_name != old.qualified_name
        or one.key not in sides.old.symbols
        or "typedef" in (one.kind, old.kind)
        or old.is_unnamed
    ]
    return min(fresh, key=lambda one: one.kind != old.kind, default=None)


def is_listed_elsewhere(side: Release, symbol: ApiSymbol) -> bool:
    """Return whether the other side has the same member, and only lists it under another scope."""
    namesakes, parent = side.other.called(symbol.name), side.class_of(symbol)
    if parent is None or symbol.first.is_listed or len(namesakes) > _MOST_NAMESAKES:
        return False
    # An anchor's hash covers the whole name, but a class may also list what it inherits.
    theirs = set().union(*map(side.other.digests, namesakes)) - {None}
    if symbol.kind != "enumvalue" and not parent.bases and theirs >= side.digests(symbol):
        return True
    fresh = (
        twin for twin in namesakes if twin.key not in side.symbols and twin.scope != symbol.scope
    )
    return side.flat_name(symbol) in map(side.other.flat_name, fresh)


def _in_class(sides: Comparison, old: ApiSymbol, was_in: ApiSymbol) -> list[ApiSymbol]:
    parent = sides.new.symbols.get(was_in.key) or reached_by_name(sides, was_in)
    if parent is None:
        return []
    if parent.kind == "variable":  # whose unnamed struct has gained a name
        held = parent.declared_type
        parent = sides.new.type_named(held.name, parent.scope or "") or parent
    parent = sides.new.unaliased(parent)
    if names.is_constructor_or_destructor(was_in.name, old.name):  # which follows its class
        name = old.name.replace(was_in.bare_name, parent.bare_name)
        return sides.new.at(names.join(parent.qualified_name, name))
    is_not_inherited = old.name == "operator=" or is_inherited_constructor(sides.old, old)
    if is_not_inherited:
        return sides.new.at(names.join(parent.qualified_name, old.name))
    found = sides.new.find([old.name], parent.qualified_name)
    is_public = old.first.access == "public"
    return [one for one, via in found if not (is_public and _is_protected(sides.new, via))]


def _is_protected(side: Release, via: tuple[Step, ...]) -> bool:
    """Return whether a way to a member leads through a protected base."""
    return any(
        base.access == "protected" and names.without_arguments(base.name) == step.target
        for step in via
        for derived in side.at(step.source)
        for base in derived.bases
    )


def is_inherited_constructor(side: Release, symbol: ApiSymbol) -> bool:
    """Return whether this is what `using Base::Base` brings in, which Doxygen calls `Base`."""
    parent = side.class_of(symbol)
    bases = side.ancestors(parent) if parent and symbol.kind == "function" else ()
    return any(names.is_constructor(base.name, symbol.name) for base in bases)


def _specialisation_successor(sides: Comparison, old: ApiSymbol) -> ApiSymbol | None:
    """Find the same specialisation with other names for its parameters, or else its template."""
    siblings = sides.new.specialisations.get((old.scope, old.bare_name), [])[:_MOST_NAMESAKES]
    same = (one for one in siblings if pattern_of(one) == pattern_of(old))
    return next(same, None) or sides.new.class_at(names.join(old.scope or "", old.bare_name))


def pattern_of(specialisation: ApiSymbol) -> str:
    """Return a specialisation's name, with its parameters known by their places."""
    parameters = read_template(specialisation.first.template or "").parameters
    indexes = {one.name: f"${index}" for index, one in enumerate(parameters) if one.name}
    return tokens.spelt(tokens.parse(specialisation.name), indexes)
