"""What a function's change does to subclasses, and to the virtual table."""

from collections.abc import Iterable, Iterator

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules.parsed_functions import ParsedFunction, is_inherited_copy, parse_functions
from doxydb.compare.rules.reasons import Reason, reason


def compare_virtuality(
    sides: Comparison, old: ParsedFunction, new: ParsedFunction
) -> Iterator[Reason]:
    is_known = None not in (old.overload.is_virtual, new.overload.is_virtual)
    if not (is_known and old.parent and new.parent):
        return
    was_virtual, is_virtual = _is_virtual(sides.old, old), _is_virtual(sides.new, new)
    could_be_overridden = was_virtual and not old.is_final and old.overload.access != "package"
    are_specifiers_known = None not in (old.overload.specifiers, new.overload.specifiers)
    is_cpp = new.resolver.language == "C++"
    if is_cpp or are_specifiers_known:
        if new.is_abstract and not old.is_abstract and not new.is_destructor:
            yield reason("abstract-added")
        elif old.is_abstract and not new.is_abstract and is_virtual:
            yield reason("relaxed", what=Phrase.NOT("abstract"))
    if was_virtual and not is_virtual:
        if any(found is None for _, found in sides.new.ancestry(new.parent)) and is_cpp:
            yield reason("not-judged", cause=Phrase.BASE_MAY_BE_VIRTUAL())
        elif could_be_overridden:
            yield reason("virtual-removed")
        elif is_cpp:
            yield reason("virtual-table-changed", how=Phrase.VIRTUAL_REMOVED())
    elif is_virtual and not was_virtual and is_cpp:
        yield reason("virtual-table-changed", how=Phrase.VIRTUAL_ADDED())
    elif could_be_overridden and new.is_final and not new.parent.is_final:
        if is_cpp or are_specifiers_known:
            yield reason("final-added")
    elif could_be_overridden and _breaks_overrides(old, new):
        yield reason("override-broken")


def addition_reasons(sides: Comparison, new: ParsedFunction) -> Iterator[Reason]:
    """Judge a new function of a class that both sides have."""
    if is_inherited_copy(sides.new, new.symbol, new.overload):
        return
    overridden = _overridden(sides.new, new)
    if new.is_abstract and not new.is_destructor and not (overridden and overridden.is_abstract):
        yield reason("abstract-added")
    is_override = overridden or new.has("override") or new.has("final")
    if new.overload.is_virtual and not is_override and new.resolver.language == "C++":
        yield reason("virtual-table-changed", how=Phrase.VIRTUAL_ADDED())


def removal_reasons(
    sides: Comparison, old: ParsedFunction, added: Iterable[ParsedFunction]
) -> Iterator[Reason]:
    """Judge the loss of a function that code cannot call, but may have overridden."""
    if not (old.overload.is_virtual and sides.new.visibility.shows_private):
        return
    if old.has("override") or old.has("final") or _overridden(sides.old, old):
        return  # its slot is its base's
    yield reason("virtual-table-changed", how=Phrase.VIRTUAL_REMOVED())
    is_open = old.overload.access == "private" and not (old.is_final or old.is_destructor)
    if is_open and old.resolver.language == "C++":
        is_replaced = any(one.overload.is_virtual for one in added)
        yield reason("override-broken" if is_replaced else "virtual-removed")


def unimplemented(side: Release, parent: ApiSymbol) -> dict[tuple[str, int], ParsedFunction]:
    """Return the abstract functions of a class and its bases that nothing nearer overrides."""
    nearest: dict[tuple[str, int], ParsedFunction] = {}
    family = parent, *side.ancestors(parent)
    names = {
        member.name
        for one in family
        for member in side.members(one)
        if _may_be_abstract(member, one)
    }
    for one in family:
        for function in parse_functions(side, [m for m in side.members(one) if m.name in names]):
            is_copy = is_inherited_copy(side, function.symbol, function.overload)
            if not is_copy and (one is parent or not function.is_destructor):
                key = function.symbol.name, len(function.types)
                if key not in nearest or (
                    nearest[key].is_abstract and _is_interface(nearest[key], function)
                ):
                    nearest[key] = function
    return {key: function for key, function in nearest.items() if function.is_abstract}


def introduced(side: Release, parent: ApiSymbol) -> Iterator[ParsedFunction]:
    """Yield the virtual functions of a class that override none, and so have slots of their own."""
    members = [m for m in side.members(parent) if m.is_virtual]
    for function in parse_functions(side, members):
        is_override = function.has("override") or _overridden(side, function)
        if function.overload.is_virtual and not is_override:
            yield function


def noexcept(function: ParsedFunction) -> str:
    """Return the condition under which it throws nothing."""
    condition = function.written.noexcept
    if condition is None:
        return "true" if function.is_destructor else "false"
    return function.resolver.spelt(condition) or "true"


def _may_be_abstract(member: ApiSymbol, parent: ApiSymbol) -> bool:
    """Return whether a member may be abstract, without taking it apart, which is slow."""
    marks = (one.has("abstract") or (one.signature or "").endswith("0") for one in member.overloads)
    return parent.kind == "interface" or any(marks)


def _is_interface(abstract: ParsedFunction, other: ParsedFunction) -> bool:
    """Return whether a base class's method implements an interface's, as in Java and C#."""
    return bool(abstract.parent and abstract.parent.kind == "interface") and not other.is_abstract


def _is_virtual(side: Release, function: ParsedFunction) -> bool:
    if function.resolver.language == "Java":
        return not function.overload.is_static and function.result is not None
    is_inherited = function.resolver.language == "C++" and _overridden(side, function)
    return bool(function.overload.is_virtual or function.is_abstract or is_inherited)


def _overridden(side: Release, function: ParsedFunction) -> ParsedFunction | None:
    for base in side.ancestors(function.parent) if function.parent else ():
        name = f"~{base.bare_name}" if function.is_destructor else function.symbol.name
        for theirs in parse_functions(side, side.at(f"{base.qualified_name}::{name}")):
            is_generic = base.first.template and len(theirs.types) == len(function.types)
            is_virtual = theirs.overload.is_virtual or theirs.is_abstract
            if is_virtual and (is_generic or theirs.shape == function.shape):
                return theirs
    return None


def _breaks_overrides(old: ParsedFunction, new: ParsedFunction) -> bool:
    if old.resolver.language == "Java" and not old.is_abstract:
        return False  # any method can be overridden there, but few are meant to be
    is_stricter = noexcept(old) == "false" and noexcept(new) == "true"
    results = {old.result, new.result} - {None}
    return old.shape != new.shape or len(results) > 1 or is_stricter
