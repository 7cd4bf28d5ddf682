"""A name that only one side declares."""

from collections.abc import Iterator
from dataclasses import replace

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules import functions, layout, python
from doxydb.compare.rules.parsed_functions import parse_functions
from doxydb.compare.rules.reachable import is_listed_elsewhere, reached_by_name
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.compare.rules.symbols import compare_symbols, is_api

_OF_AN_OVERRIDE = ("abstract-added", "overload-added", "parameter-renamed", "relaxed")
_OTHER_ARGUMENTS = frozenset(
    {"overload-removed", "parameter-added", "parameter-removed", "parameter-type-changed"}
)
_ABOUT_TYPES = (
    "overload-removed",
    "parameter-type-changed",
    "return-type-changed",
    "type-changed",
    "override-broken",
)


def removal_reasons(sides: Comparison, old: ApiSymbol) -> Iterator[Reason]:
    if not is_api(sides.old, old):
        if sides.new.visibility.shows_private and sides.old.language(old) == "C++":
            if old.is_field and not old.is_unnamed and not layout.is_kept(sides, old.scope):
                yield reason("layout-changed", name=old.scope, how=Phrase.FIELD_REMOVED(old.name))
            elif old.is_virtual and sides.new.class_at(old.scope):
                yield from functions.compare_functions(sides, old, old._replace(overloads=[]))
        yield reason("not-api")
    elif is_listed_elsewhere(sides.old, old):
        yield reason("respelt")
    elif successor := reached_by_name(sides, old):
        if successor.qualified_name != old.qualified_name:
            yield reason("still-reachable", name=successor.qualified_name)
        yield from _against_successor(sides, old, successor)
    elif cause := sides.new.visibility.why_hidden(old, old.first):
        yield reason("may-be-hidden", side="new", cause=cause)
    elif old.first.has("inline") and sides.new.reach(old.scope or ""):
        yield reason("still-reachable", name=old.scope)
    elif unshown := _unshown_successor(sides, old):
        yield unshown
    elif _is_taken_apart(sides.old, old):
        yield from functions.compare_functions(sides, old, old._replace(overloads=[]))
    else:
        yield reason("removed")


def addition_reasons(sides: Comparison, new: ApiSymbol) -> Iterator[Reason]:
    parent = sides.old.class_at(new.scope)
    if (own := sides.new.class_of(new)) and own.is_unnamed and not own.first.is_listed:
        parent = sides.old.class_of(own)
    language = sides.new.language(new)
    if parent is None or new.key in sides.old.symbols or is_listed_elsewhere(sides.new, new):
        return
    if new.kind == "function" and language == "Python":
        if (
            new.name == "__init__"
            and sides.both_show_all
            and not sides.old.visibility.is_closed(parent)
        ):
            bare = new._replace(overloads=[replace(new.first, signature="(self)")])
            inherited = sides.old.inherited(parent, new.name) or [bare] * (not parent.bases)
            yield from (one for old in inherited for one in python.compare_functions(old, new))
    elif new.kind == "function" and _is_taken_apart(sides.new, new):
        yield from functions.compare_functions(sides, new._replace(overloads=[]), new)
        if language == "C++":
            yield from _hiding(sides, parent, new)
    elif new.kind == "property" and (parent.kind == "interface" or new.first.has("abstract")):
        yield _unless_hidden(sides, new, reason("abstract-added"))
    elif (
        new.is_field
        and not new.is_unnamed
        and language == "C++"
        and (new.first.openness or sides.old.visibility.shows_private)
        and not layout.is_kept(sides, new.scope)
    ):
        how = Phrase.FIELD_ADDED(new.name)
        yield _unless_hidden(sides, new, reason("layout-changed", name=parent.name, how=how))


def _against_successor(sides: Comparison, old: ApiSymbol, successor: ApiSymbol) -> Iterator[Reason]:
    if old.is_class and "<" in old.name:
        return  # a specialisation has other parameters than its template, and its members speak
    base, was_in = sides.new.class_of(successor), sides.old.class_of(old)
    is_inherited = successor.scope != old.scope and bool(was_in and sides.new.class_at(old.scope))
    was_plain = "<" in (old.scope or "") or not (was_in and was_in.first.template)
    is_generic = base and base.first.template and (is_inherited or was_plain)
    for one in compare_symbols(sides, old, successor):
        if base and is_generic and one.code in _ABOUT_TYPES:
            yield reason("not-judged", cause=Phrase.FROM_TEMPLATE(base.name))
        # What differs between an override and the function that it overrode is no change of that.
        elif not (
            is_inherited and successor.key in sides.old.symbols and one.code in _OF_AN_OVERRIDE
        ):
            yield one


def _unshown_successor(sides: Comparison, old: ApiSymbol) -> Reason | None:
    """Judge a member that may live on in a base, or behind an alias, that the site lacks."""
    was_in = sides.old.class_of(old)
    named = was_in and sides.new.type_at(was_in.qualified_name)
    if not (was_in and named):
        return None
    parent = sides.new.unaliased(named)
    if parent.kind == "typedef":
        return reason("not-judged", cause=Phrase.ALIAS_NOT_SHOWN(parent.name))
    for base, found in sides.new.ancestry(parent):
        if found is None or sides.new.visibility.is_closed(found):
            if all("override" in (one.signature or "") + (one.type or "") for one in old.overloads):
                return reason("still-reachable", name=f"{base.name}::{old.name}")
            is_new = base.name not in (one.name for one, _ in sides.old.ancestry(was_in))
            if is_new or old.first.is_virtual:
                return reason("not-judged", cause=Phrase.BASE_MAY_HAVE_IT(base.name))
    return None


def _hiding(sides: Comparison, parent: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    for inherited in sides.old.inherited(parent, new.name) if new.name != "operator=" else ():
        if inherited.kind == "function" and inherited.key in sides.new.symbols:
            codes = {one.code for one in functions.compare_functions(sides, inherited, new)}
            if codes & (_OTHER_ARGUMENTS | {"receiver-narrowed"}):
                yield _unless_hidden(
                    sides, new, reason("name-hidden", name=inherited.qualified_name)
                )


def _unless_hidden(sides: Comparison, new: ApiSymbol, found: Reason) -> Reason:
    cause = sides.old.visibility.why_hidden(new, new.first)
    return reason("may-be-hidden", side="old", cause=cause) if cause else found


def _is_taken_apart(side: Release, symbol: ApiSymbol) -> bool:
    """Return whether this is a function whose overloads the rules can all read."""
    is_typed = side.language(symbol) in ("C++", "Java", "C#")
    return is_typed and len(list(parse_functions(side, [symbol]))) == len(symbol.overloads)
