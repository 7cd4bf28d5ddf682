"""What does the job of a function that is no longer declared."""

from itertools import islice

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules.conversions import Fit, conversions_of
from doxydb.compare.rules.parsed_functions import ParsedFunction, parse_functions
from doxydb.compare.rules.reachable import is_inherited_constructor
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.compare.rules.special_members import supplied
from doxydb.syntax import names, tokens
from doxydb.syntax.types import Type, read_type

# C++20 makes a comparison from these.
_REWRITTEN = {"operator!=": "operator==", "operator==": "operator<=>"} | dict.fromkeys(
    ("operator<", "operator>", "operator<=", "operator>="), "operator<=>"
)
_MOST_CANDIDATES = 200


def replacement_of(sides: Comparison, old: ParsedFunction) -> list[Reason]:
    """Return the reasons for what does a removed function's job; none if nothing does."""
    found = (rule(sides, old) for rule in (_implicit_member, _other_member, _moved_operator))
    return next(filter(None, found), [])


def _implicit_member(sides: Comparison, old: ParsedFunction) -> list[Reason]:
    member = old.special_member
    parent = old.parent and sides.new.type_at(old.parent.qualified_name)
    if not (member and parent and sides.new.visibility.shows_uncommented):
        return []
    parent = sides.new.unaliased(parent)
    takes_more = len(old.types) > old.required
    if (
        takes_more
        or sides.new.visibility.is_closed(parent)
        or member not in supplied(sides.new, parent)
    ):
        return []
    reasons = [reason("now-implicit", member=member)]
    if old.overload.is_virtual and not old.is_final and not parent.bases:
        reasons.append(reason("virtual-removed"))
    return reasons


def _other_member(sides: Comparison, old: ParsedFunction) -> list[Reason]:
    """Find an inherited constructor for an own one or the reverse, or another conversion."""
    parent = old.parent and sides.new.class_at(old.parent.qualified_name)
    if not parent or old.result or old.resolver.language != "C++":
        return []
    conversions = conversions_of(sides, "C++")
    members = [one for one in sides.new.members(parent) if one.name != old.symbol.name]
    if wanted := _converts_to(old):
        candidates = [one for one in members if one.name.startswith("operator ")]
    elif _makes_objects(sides.old, old.symbol):
        bases = {names.bare(names.split(base.name)[-1]): base for base in parent.bases}
        if using := next(
            (one for one in members if one.kind == "member" and one.name in bases), None
        ):
            return [reason("not-judged", cause=Phrase.BASE_MAY_HAVE_IT(bases[using.name].name))]
        candidates = [one for one in members if _makes_objects(sides.new, one)]
    else:
        return []
    for new in islice(parse_functions(sides.new, candidates), _MOST_CANDIDATES):
        fits = new.fits(old, len(old.types), conversions)
        if wanted and (given := _converts_to(new)):
            fits.append(conversions.serving(given, wanted))
        is_as_open = new.is_usable and (old.has("explicit") or not new.has("explicit"))
        if is_as_open and max(fits, default=Fit.EXACT) < Fit.UNKNOWN:
            return [reason("calls-rerouted", declaration=str(new))]
    return []


def _makes_objects(side: Release, symbol: ApiSymbol) -> bool:
    parent = side.class_of(symbol)
    is_own = parent is not None and names.is_constructor(parent.name, symbol.name)
    return is_own or is_inherited_constructor(side, symbol)


def _converts_to(function: ParsedFunction) -> Type | None:
    keyword, _, written = function.symbol.name.partition(" ")
    is_conversion = keyword == "operator" and written and not function.types
    return function.resolver.resolved(read_type(tokens.parse(written))) if is_conversion else None


def _moved_operator(sides: Comparison, old: ParsedFunction) -> list[Reason]:
    """Find the same operator as a member, a friend or a free function, which are called alike."""
    name = old.symbol.name
    if old.resolver.language != "C++" or not (names.is_operator(name) or old.parent is None):
        return []
    rewritten = _REWRITTEN.get(name, "")
    candidates = [
        one
        for called in (name, rewritten, _REWRITTEN.get(rewritten, ""))
        for one in sides.new.called(called)
        if names.is_operator(name)
        or (one.scope != old.symbol.scope and "friend" in (one.kind, old.symbol.kind))
        if one.key != old.symbol.key and len(one.overloads) <= _MOST_CANDIDATES
    ]
    nearby = {old.symbol.scope, *(operand.name for operand in _operands(old))}
    nearby |= {(scope or "").rpartition("::")[0] or None for scope in nearby}
    for new in parse_functions(sides.new, [one for one in candidates if one.scope in nearby]):
        is_made = new.symbol.name == name or name != "operator==" or new.has("defaulted")
        if new.is_usable and is_made and _operands(new) == _operands(old):
            return [reason("calls-rerouted", declaration=new.symbol.qualified_name)]
    return []


def _operands(function: ParsedFunction) -> list[Type]:
    own = [Type(function.parent.qualified_name)] if function.parent else []
    return own + [one.core()._replace(arguments=()) for one in function.types]
