"""One overload against the one that takes its place."""

from collections.abc import Iterator

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.resolution import OWN_PARAMETER
from doxydb.compare.facts import Fact, Phrase
from doxydb.compare.rules import templates, virtuals
from doxydb.compare.rules.conversions import Fit, conversions_of
from doxydb.compare.rules.members import compare_access, type_reason
from doxydb.compare.rules.parsed_functions import ParsedFunction
from doxydb.compare.rules.reasons import Reason, reason, worst
from doxydb.syntax import tokens
from doxydb.syntax.functions import ParsedParameter
from doxydb.syntax.types import VOID, Type


def compare_signatures(
    sides: Comparison, old: ParsedFunction, new: ParsedFunction
) -> Iterator[Reason]:
    if not (old.is_usable and old.overload.is_api):
        if new.is_usable and not old.is_usable:
            yield reason("relaxed", what=Phrase.CALLABLE())
        yield from virtuals.compare_virtuality(sides, old, new)
    elif new.has("deleted"):
        yield reason("function-deleted")
    else:
        yield from compare_access(old.overload, new.overload, old.parent)
        for rule in _parameters, _result, _receiver, _specifiers, _exceptions, _template:
            yield from rule(sides, old, new)
        yield from virtuals.compare_virtuality(sides, old, new)


def _parameters(sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> list[Reason]:
    """Judge by position, as a call does, and tell a break by name where that is the truer story."""
    reasons = list(_by_position(sides, old, new))
    is_single = _one_more(old, new) is not None or [r.code for r in reasons] == ["parameter-added"]
    if is_single or worst(reasons) != "breaking":
        return reasons
    return list(_by_name(sides, old, new)) or reasons


def _by_name(sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> Iterator[Reason]:
    """Yield what came, went and changed, if some parameter has moved; or else nothing."""
    before, after = (
        {
            one.name or (side.types[n], side.types[:n].count(side.types[n])): n
            for n, one in enumerate(side.written.parameters)
        }
        for side in (old, new)
    )
    kept = {before[key]: after[key] for key in before if key in after}
    if all(was == now for was, now in kept.items()):
        return
    were, are = old.written.parameters, new.written.parameters
    for n, one in enumerate(were):
        if n not in kept:
            yield reason("parameter-removed", parameter=_called(one, n))
    for n, one in enumerate(are):
        if n not in kept.values():
            code = "optional-parameter-added" if n > max(kept.values()) else "parameter-inserted"
            yield reason("parameter-added" if one.is_required else code, parameter=_called(one, n))
    conversions = conversions_of(sides, new.resolver.language)
    for was, now in kept.items():
        if old.types[was] != new.types[now]:
            fit, name = conversions.passing(old.types[was], new.types[now]), _called(are[now], now)
            yield type_reason("parameter-type", fit, were[was].type, are[now].type, parameter=name)
    if list(kept.values()) != sorted(kept.values()):
        yield reason("parameters-reordered")


def _by_position(sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> Iterator[Reason]:
    before, after = old.written.parameters, new.written.parameters
    conversions = conversions_of(sides, new.resolver.language)
    if (missing := _one_more(old, new)) is not None:
        yield reason("parameter-removed", parameter=_called(before[missing], missing))
        return
    if (extra := _one_more(new, old)) is not None and after[extra].is_required:
        yield reason("parameter-added", parameter=_called(after[extra], extra))
        return
    for index, (was, now) in enumerate(zip(before, after, strict=False)):
        name = _called(now, index)
        if old.types[index] != new.types[index]:
            fit = conversions.passing(old.types[index], new.types[index])
            if now.is_variadic or was.is_variadic or new.header.slots:
                fit = _fit_in_context(sides, old, new, fit)
            if not _only_gains_const_in_c(sides, old.types[index], new.types[index]):
                yield type_reason("parameter-type", fit, was.type, now.type, parameter=name)
        if was.name and now.name and was.name != now.name:
            if new.resolver.language == "C#":
                yield reason("keyword-changed", parameter=_called(was, index), how=Phrase.BY_NAME())
            elif old.types[index] == new.types[index]:
                yield reason("parameter-renamed", old=_called(was, index), new=now.name)
        yield from _default(sides, old, new, index)
    for index, now in enumerate(after[len(before) :], len(before)):
        code = "parameter-added" if now.is_required else "optional-parameter-added"
        yield reason(code, parameter=_called(now, index))
    for index, was in enumerate(before[len(after) :], len(after)):
        if not new.is_variadic:
            yield reason("parameter-removed", parameter=_called(was, index))


def _fit_in_context(sides: Comparison, old: ParsedFunction, new: ParsedFunction, alone: Fit) -> Fit:
    """Return the fit of the whole call, on which a pack or a shared template parameter depends."""
    if len(old.types) < new.required:
        return alone
    return max(new.fits(old, len(old.types), conversions_of(sides, new.resolver.language)))


def _one_more(longer: ParsedFunction, shorter: ParsedFunction) -> int | None:
    """Return the index of the one parameter that the longer list has beyond the shorter."""
    ours, theirs = (
        [(type_, one.name) for type_, one in zip(side.types, side.written.parameters, strict=True)]
        for side in (longer, shorter)
    )
    index = next((n for n, pair in enumerate(theirs) if ours[n : n + 1] != [pair]), len(theirs))
    is_only = len(ours) == len(theirs) + 1 and ours[index + 1 :] == theirs[index:]
    return index if is_only and not shorter.is_variadic else None


def _default(
    sides: Comparison, old: ParsedFunction, new: ParsedFunction, index: int
) -> Iterator[Reason]:
    was, now = old.written.parameters[index], new.written.parameters[index]
    name = _called(now, index)
    if was.default is not None and now.is_required:
        yield reason("default-removed", parameter=name)
    elif was.default is None and now.default is not None:
        yield reason("default-added", parameter=name)
    elif was.default and now.default and was.default != now.default:
        before = sides.old.values.read(old.resolver.spelt(was.default), old.symbol.scope)
        after = sides.new.values.read(new.resolver.spelt(now.default), new.symbol.scope)
        if before != after:
            written = {"old": tokens.spelt(was.default), "new": tokens.spelt(now.default)}
            yield reason("default-changed", parameter=name, **written)


def _result(sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> Iterator[Reason]:
    if old.result and new.result and old.result.unqualified() != new.result.unqualified():
        fit = conversions_of(sides, new.resolver.language).serving(_as_called(old, new), old.result)
        if not _only_gains_const_in_c(sides, new.result, old.result):
            yield type_reason("return-type", fit, old.written.result, new.written.result)


def _as_called(old: ParsedFunction, new: ParsedFunction) -> Type:
    """Return the new result, with the template parameters that an old call gives it."""
    result = new.result or VOID
    for index, slot in enumerate(new.header.slots):
        if result.name == f"{OWN_PARAMETER}{index}" and index >= len(old.header.slots):
            given = (
                was.core()
                for was, now in zip(old.types, new.types, strict=False)
                if now.core() == Type(result.name)
            )
            return (next(given, None) or slot.default or Type("auto")).wrapped(*result.layers)
    fresh = (f"{OWN_PARAMETER}{n}" for n in range(len(old.header.slots), len(new.header.slots)))
    return Type("auto") if any(name in str(result) for name in fresh) else result


def _receiver(_sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> Iterator[Reason]:
    was_static, is_static = old.overload.is_static, new.overload.is_static
    is_static_known = bool(old.parent and new.parent) and None not in (was_static, is_static)
    if receiver := new.narrower_receiver(old):
        yield reason("receiver-narrowed", receiver=receiver)
    elif is_static_known and was_static and not is_static:
        yield reason("static-removed")
    elif is_static_known and is_static and not was_static:
        yield reason("static-added" if new.resolver.language == "C#" else "receiver-widened")
    elif old.receiver != new.receiver:
        yield reason("receiver-widened")


def _specifiers(_sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> Iterator[Reason]:
    if old.overload.specifiers is None or new.overload.specifiers is None:
        return
    if new.has("explicit") and not old.has("explicit"):
        yield reason("explicit-added")
    elif old.has("explicit") and not new.has("explicit"):
        yield reason("relaxed", what=Phrase.NOT("explicit"))
    was_constant, is_constant = (one.has("constexpr") or one.has("consteval") for one in (old, new))
    if new.has("consteval") and not old.has("consteval"):
        yield reason("consteval-added")
    elif was_constant and not is_constant and not new.has("defaulted"):
        yield reason("constexpr-removed")
    elif is_constant and not was_constant:
        yield reason("relaxed", what="constexpr")


def _exceptions(sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> Iterator[Reason]:
    if old.written.throws != new.written.throws:
        yield from _compare_throws(sides, old.written.throws, new.written.throws)
    was, now = virtuals.noexcept(old), virtuals.noexcept(new)
    if was == now:
        return
    if now == "true":
        yield reason("relaxed", what="noexcept")
    elif was == "false":
        yield reason("relaxed", what=Phrase.NOEXCEPT_IF(now))
    elif now != "false":
        yield reason("condition-changed", what=Phrase.ITS_NOEXCEPT(), old=was, new=now)
    elif not new.has("defaulted"):
        yield reason("noexcept-removed")


def _compare_throws(
    sides: Comparison, old: frozenset[str], new: frozenset[str]
) -> Iterator[Reason]:
    """Compare Java's checked exceptions, which must be caught, and only if they can be thrown."""
    verdicts = {_is_checked(sides.old, name) for name in old - new - {"Exception", "Throwable"}}
    verdicts |= {_is_checked(sides.new, name) for name in new - old}
    spelt = {
        "old": ", ".join(sorted(old)) or Phrase.NOTHING(),
        "new": ", ".join(sorted(new)) or Phrase.NOTHING(),
    }
    if True in verdicts:
        yield reason("throws-changed", **spelt)
    elif None in verdicts:
        yield reason("condition-changed", what=Phrase.ITS_EXCEPTIONS(), **spelt)


def _is_checked(side: Release, name: str) -> bool | None:
    own = side.type_named(name, "")
    for one in (name, *(base.name for base, _ in (side.ancestry(own) if own else ()))):
        if standard.UNCHECKED_EXCEPTIONS.fullmatch(one.rpartition(".")[2]):
            return False
        if standard.CHECKED_EXCEPTIONS.fullmatch(one.rpartition(".")[2]):
            return True
    return None


def _template(_sides: Comparison, old: ParsedFunction, new: ParsedFunction) -> Iterator[Reason]:
    if old.overload.template is None or new.overload.template is None:
        return
    # A call states none of the parameters that are deduced, so those at the end may go.
    slots = list(old.header.slots)
    while len(slots) > len(new.header.slots) and len(slots) - 1 in old.deduced:
        slots.pop()
    yield from templates.compare_headers(
        old.header._replace(slots=tuple(slots)), new.header, new.deduced
    )


def _only_gains_const_in_c(sides: Comparison, source: Type, target: Type) -> bool:
    """Return whether a pointee gains `const` in C, which puts no types into a function's symbol."""
    are_pointers = source.outermost == target.outermost == "*"
    return are_pointers and target.peeled() == source.peeled().wrapped("const") and sides.new.is_c


def _called(parameter: ParsedParameter, index: int) -> Fact:
    return Phrase.PARAMETER(parameter.name or index + 1)
