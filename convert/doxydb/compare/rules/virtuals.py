"""What a function's change does to subclasses, and to the virtual table."""

from collections.abc import Iterator

from doxydb.compare.reasons import Reason, reason
from doxydb.compare.rules.callables import Callable, is_inherited_copy, read_callables
from doxydb.compare.sides import Side, Sides
from doxydb.compare.surface import ApiSymbol


def compare_virtuality(sides: Sides, old: Callable, new: Callable) -> Iterator[Reason]:
    if not (old.holder and new.holder) or None in (
        old.overload.is_virtual,
        new.overload.is_virtual,
    ):
        return
    was_virtual, is_virtual = _is_virtual(sides.old, old), _is_virtual(sides.new, new)
    could_be_overridden = was_virtual and not old.is_final and old.overload.access != "package"
    are_specifiers_known = None not in (old.overload.specifiers, new.overload.specifiers)
    is_cpp = new.view.language == "C++"
    if is_cpp or are_specifiers_known:
        if new.is_abstract and not old.is_abstract and not new.is_destructor:
            yield reason("abstract-added")
        elif old.is_abstract and not new.is_abstract and is_virtual:
            yield reason("relaxed", what="not abstract")
    if was_virtual and not is_virtual:
        if any(found is None for _, found in sides.new.ancestry(new.holder)) and is_cpp:
            yield reason("not-judged", cause="a base that the site lacks may keep it virtual")
        elif could_be_overridden:
            yield reason("virtual-removed")
        elif is_cpp:
            yield reason("virtual-table-changed", how="loses this function")
    elif is_virtual and not was_virtual and is_cpp:
        yield reason("virtual-table-changed", how="gains this function")
    elif could_be_overridden and new.is_final and not new.holder.is_final:
        if is_cpp or are_specifiers_known:
            yield reason("final-added")
    elif could_be_overridden and _breaks_overrides(old, new):
        yield reason("override-broken")


def addition_reasons(sides: Sides, new: Callable) -> Iterator[Reason]:
    """For a new function of a class that both sides have."""
    if is_inherited_copy(sides.new, new.symbol, new.overload):
        return
    overridden = _overridden(sides.new, new)
    if new.is_abstract and not new.is_destructor and not (overridden and overridden.is_abstract):
        yield reason("abstract-added")
    is_override = overridden or new.has("override") or new.has("final")
    if new.overload.is_virtual and not is_override and new.view.language == "C++":
        yield reason("virtual-table-changed", how="gains this function")


def unimplemented(side: Side, holder: ApiSymbol) -> dict[tuple[str, int], Callable]:
    """The abstract functions of a class and its bases that nothing nearer overrides."""
    nearest: dict[tuple[str, int], Callable] = {}
    family = holder, *side.ancestors(holder)
    names = {
        member.name
        for one in family
        for member in side.members(one)
        if _may_be_abstract(member, one)
    }
    for one in family:
        for function in read_callables(side, [m for m in side.members(one) if m.name in names]):
            is_copy = is_inherited_copy(side, function.symbol, function.overload)
            if not is_copy and (one is holder or not function.is_destructor):
                key = function.symbol.name, len(function.types)
                if key not in nearest or (
                    nearest[key].is_abstract and _is_interface(nearest[key], function)
                ):
                    nearest[key] = function
    return {key: function for key, function in nearest.items() if function.is_abstract}


def introduced(side: Side, holder: ApiSymbol) -> Iterator[Callable]:
    """The virtual functions of a class that override none, and so have places of their own."""
    members = [m for m in side.members(holder) if any(one.is_virtual for one in m.overloads)]
    for function in read_callables(side, members):
        is_override = function.has("override") or _overridden(side, function)
        if function.overload.is_virtual and not is_override:
            yield function


def noexcept(function: Callable) -> str:
    """The condition under which it throws nothing."""
    condition = function.written.noexcept
    if condition is None:
        return "true" if function.is_destructor else "false"
    return function.view.spelt(condition) or "true"


def _may_be_abstract(member: ApiSymbol, holder: ApiSymbol) -> bool:
    """Decided without taking it apart, which is slow."""
    marks = (one.has("abstract") or (one.signature or "").endswith("0") for one in member.overloads)
    return holder.kind == "interface" or any(marks)


def _is_interface(abstract: Callable, other: Callable) -> bool:
    """In Java and C#, a method of a base class also implements that of an interface."""
    return bool(abstract.holder and abstract.holder.kind == "interface") and not other.is_abstract


def _is_virtual(side: Side, function: Callable) -> bool:
    if function.view.language == "Java":
        return not function.overload.is_static and function.result is not None
    is_inherited = function.view.language == "C++" and _overridden(side, function)
    return bool(function.overload.is_virtual or function.is_abstract or is_inherited)


def _overridden(side: Side, function: Callable) -> Callable | None:
    for base in side.ancestors(function.holder) if function.holder else ():
        name = f"~{base.bare_name}" if function.is_destructor else function.symbol.name
        for theirs in read_callables(side, side.at(f"{base.qualified_name}::{name}")):
            is_generic = base.first.template and len(theirs.types) == len(function.types)
            is_virtual = theirs.overload.is_virtual or theirs.is_abstract
            if is_virtual and (is_generic or theirs.shape == function.shape):
                return theirs
    return None


def _breaks_overrides(old: Callable, new: Callable) -> bool:
    if old.view.language == "Java" and not old.is_abstract:
        return False  # any method can be overridden there, but few are meant to be
    is_stricter = noexcept(old) == "false" and noexcept(new) == "true"
    results = {old.result, new.result} - {None}
    return old.shape != new.shape or len(results) > 1 or is_stricter
