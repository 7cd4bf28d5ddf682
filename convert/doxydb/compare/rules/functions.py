"""All overloads of a function: where each call that compiled goes now."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.refs import ComparedRef
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules import virtuals
from doxydb.compare.rules.conversions import Fit, conversions_of
from doxydb.compare.rules.members import is_open
from doxydb.compare.rules.parsed_functions import ParsedFunction, is_inherited_copy, parse_function
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.compare.rules.replacements import replacement_of
from doxydb.compare.rules.signatures import compare_signatures

# Calls are resolved by trying every overload, so beyond this many only equal ones are paired.
MOST_OVERLOADS = 200


def compare_functions(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    """Compare all overloads of a function. Either symbol may have none, if its side lacks it."""
    if any(one.template is None for one in (*old.overloads, *new.overloads)):
        old, new = _without_templates(old), _without_templates(new)
    (before, unread_before), (after, unread_after) = _read(sides.old, old), _read(sides.new, new)
    # An equal anchor vouches for a declaration that was read on one side only.
    vouched = {one.digest for one in old.overloads} & {one.digest for one in new.overloads}
    unread = {one.digest for one in unread_before + unread_after}
    before, after = (
        [one for one in side if one.overload.digest not in unread & vouched]
        for side in (before, after)
    )
    is_new_unread = any(one.digest not in vouched for one in unread_after)
    pairs, gone, added = _pair_equals(before, after)
    if any(one.digest not in vouched for one in unread_before) or (gone and is_new_unread):
        yield _unread(unread_before + unread_after)
        gone, added = [], []
    calls = _Calls(sides, after, added)
    found = [(was, compare_signatures(sides, was, now)) for was, now in pairs]
    found += [(was, calls.judge_removed(was, len(gone))) for was in gone]
    judged = [(was, calls.drop_covered_defaults(was, list(reasons))) for was, reasons in found]
    is_one = sum(bool(reasons) for _, reasons in judged) == 1 and (
        len(before) == 1 or len(gone) == 1
    )
    for was, reasons in judged:
        yield from reasons if is_one else (one.about(str(was)) for one in reasons)
    yield from calls.judge_added([was for was, _ in pairs], is_overload=bool(old.overloads))


def _without_templates(symbol: ApiSymbol) -> ApiSymbol:
    return symbol._replace(overloads=[replace(one, template=None) for one in symbol.overloads])


def _unread(unread: list[ComparedRef]) -> Reason:
    if any(one.signature is None for one in unread):
        return reason("not-read")
    return reason("not-judged", cause=Phrase.NO_FUNCTION())


def _read(side: Release, symbol: ApiSymbol) -> tuple[list[ParsedFunction], list[ComparedRef]]:
    """Return each overload once. Of a declaration and its definition, the former counts."""
    read: dict[Hashable, ParsedFunction] = {}
    unread = []

    def is_second_hand(overload: ComparedRef) -> bool:
        return overload.is_in_source_file or is_inherited_copy(side, symbol, overload)

    for overload in sorted(symbol.overloads, key=is_second_hand):
        if function := parse_function(side, symbol, overload):
            read.setdefault(_identity(function), function)
        else:
            unread.append(overload)
    return list(read.values()), unread


def _identity(function: ParsedFunction) -> Hashable:
    # Templates may differ in nothing but what they return.
    result = function.result if function.overload.template else None
    return function.shape, frozenset(function.header.constraints), result


def _pair_equals(
    gone: list[ParsedFunction], added: list[ParsedFunction]
) -> tuple[list[tuple[ParsedFunction, ParsedFunction]], list[ParsedFunction], list[ParsedFunction]]:
    keys: tuple[Callable[[ParsedFunction], Hashable], ...] = (
        _identity,
        lambda one: one.shape,
        lambda one: (one.types, one.receiver),
    )
    pairs = []
    for key in keys:
        waiting = defaultdict(list)
        for one in reversed(added):
            waiting[key(one)].append(one)
        twins = [(one, waiting[key(one)].pop() if waiting[key(one)] else None) for one in gone]
        pairs += [(one, twin) for one, twin in twins if twin]
        gone = [one for one, twin in twins if not twin]
        added = [one for rest in waiting.values() for one in rest]
    return pairs, gone, added


class _Calls:
    """Resolves old calls among the new overloads, and notes which of those took an old place."""

    def __init__(
        self, sides: Comparison, overloads: list[ParsedFunction], added: list[ParsedFunction]
    ) -> None:
        self._sides = sides
        self._is_too_many = len(overloads) > MOST_OVERLOADS
        self._overloads = [] if self._is_too_many else overloads
        self._added = {id(one): one for one in added}
        self._unclaimed = dict(self._added)

    def judge_removed(self, old: ParsedFunction, gone: int) -> Iterator[Reason]:
        """Yield the reasons for an overload that has no equal. `gone` counts all such."""
        sides = self._sides
        cause = sides.new.visibility.why_hidden(old.symbol, old.overload)
        if not (old.is_usable and old.overload.is_api and is_open(old.overload, old.parent)):
            yield from virtuals.removal_reasons(sides, old, self._unclaimed.values())
            yield from [reason("not-api")] * old.overload.is_reported
        elif replacement := replacement_of(sides, old):
            yield from replacement
        elif self._is_too_many:
            yield reason("not-judged", cause=Phrase.TOO_MANY_OVERLOADS(MOST_OVERLOADS))
        elif (successor := self._successor(old, gone)) and (
            id(successor) in self._added or not cause
        ):
            if id(successor) not in self._added:
                yield reason("calls-rerouted", declaration=str(successor))
            self._unclaimed.pop(id(successor), None)
            yield from compare_signatures(sides, old, successor)
        elif cause:
            yield reason("may-be-hidden", side="new", cause=cause)
        else:
            yield reason("overload-removed" if self._overloads else "removed")

    def drop_covered_defaults(self, old: ParsedFunction, reasons: list[Reason]) -> list[Reason]:
        """Drop the loss of a default from the reasons if other overloads take the shorter calls."""
        if not any(one.code == "default-removed" for one in reasons):
            return reasons
        viable = [
            self._viable_overloads(old, count) for count in range(old.required, len(old.types))
        ]
        if not all(found and found[0].is_usable for found in viable):
            return reasons
        kept = [one for one in reasons if one.code != "default-removed"]
        return [*kept, reason("calls-rerouted", declaration=str(viable[0][0]))]

    def judge_added(self, kept: list[ParsedFunction], is_overload: bool) -> Iterator[Reason]:
        for new in self._unclaimed.values():
            if not self._is_too_many:
                yield from self._interference(new, kept)
            yield from _new_member_reasons(self._sides, new)
            if is_overload and new.overload.is_reported:
                yield reason("overload-added", declaration=str(new))

    def _successor(self, old: ParsedFunction, gone: int) -> ParsedFunction | None:
        """Return the overload that takes the calls, or else what it seems to have become."""
        viable = self._viable_overloads(old, len(old.types))
        if viable and not _is_ambiguous(old, len(old.types), viable[0], viable[1:]):
            return viable[0]
        if viable:
            return None
        free = list(self._unclaimed.values())
        alike = free if gone == len(free) == 1 else [one for one in free if _is_alike(old, one)]
        return alike[0] if len(alike) == 1 else None

    def _viable_overloads(self, old: ParsedFunction, count: int) -> list[ParsedFunction]:
        """Return the overloads that may take a call with `count` arguments, best first."""
        conversions = conversions_of(self._sides, old.resolver.language)
        ranked = []
        for new in self._overloads:
            fits = new.fits(old, count, conversions)
            if Fit.NONE not in fits and not new.narrower_receiver(old):
                ties = bool(new.header.slots), new.receiver != old.receiver
                ranked.append(((sorted(fits, reverse=True), ties), new))
        return [new for _, new in sorted(ranked, key=lambda pair: pair[0])]

    def _interference(self, new: ParsedFunction, kept: list[ParsedFunction]) -> Iterator[Reason]:
        """Yield what a new overload does to the calls of those that stay."""
        if new.resolver.language != "C++":
            return
        conversions = conversions_of(self._sides, "C++")
        for old in filter(lambda one: one.is_usable and one.overload.is_api, kept):
            for count in range(old.required, len(old.types) + 1):
                rivals = [one for one in self._viable_overloads(old, count) if one is not new]
                is_viable = Fit.NONE not in new.fits(old, count, conversions)
                if is_viable and _is_ambiguous(old, count, new, rivals[:1]):
                    arguments = Phrase.ONE_ARGUMENT() if count == 1 else Phrase.ARGUMENTS(count)
                    yield reason("call-ambiguous", count=arguments)
                    return
                if _share_a_literal(old, new, count):
                    yield reason("call-ambiguous", count=Phrase.A_STRING())
                    return
            if new.has("deleted") and not new.special_member:
                fits = old.fits(new, len(new.types), conversions)
                if max(fits, default=Fit.EXACT) < Fit.UNKNOWN:
                    yield reason("calls-deleted", declaration=str(new))
                    return


def _new_member_reasons(sides: Comparison, new: ParsedFunction) -> Iterator[Reason]:
    old_parent = new.parent and sides.old.class_at(new.parent.qualified_name)
    if old_parent is None or (
        new.overload.openness == 0 and not sides.old.visibility.shows_private
    ):
        return
    for one in virtuals.addition_reasons(sides, new):
        cause = sides.old.visibility.why_hidden(new.symbol, new.overload)
        yield reason("may-be-hidden", side="old", cause=cause) if cause else one


def _share_a_literal(old: ParsedFunction, new: ParsedFunction, count: int) -> bool:
    """Return whether two overloads differ only in classes that a string literal converts to."""
    if not new.required <= count <= len(new.types) or old.receiver != new.receiver:
        return False
    pairs = [
        (was.core(), now.core()) for was, now in zip(old.types[:count], new.types, strict=False)
    ]
    differing = [one for pair in pairs if pair[0] != pair[1] for one in pair]
    is_tied = all(
        not one.layers and "char *" in standard.MADE_FROM.get(one.name, ()) for one in differing
    )
    others = (one.signature or "" for one in new.symbol.overloads)
    has_pointer = any(re.search(r"\bchar(?: const)? ?\*", signature) for signature in others)
    return bool(differing) and is_tied and not (has_pointer or new.header.slots or old.header.slots)


def _is_alike(old: ParsedFunction, new: ParsedFunction) -> bool:
    names = [[one.name for one in side.written.parameters] for side in (old, new)]
    shorter = min(len(old.types), len(new.types))
    return names[0] == names[1] or (shorter > 0 and old.types[:shorter] == new.types[:shorter])


def _is_ambiguous(
    caller: ParsedFunction, count: int, best: ParsedFunction, others: list[ParsedFunction]
) -> bool:
    """Return whether a call is surely ambiguous: no argument tells two plain functions apart."""

    def tie(argument_place: int, other: ParsedFunction) -> bool:
        argument = caller.types[argument_place].core()
        one, two = best.types[argument_place], other.types[argument_place]
        if one.core() == two.core():
            return one == two or "" in (one.outermost, two.outermost)
        names = {argument.name, one.core().name, two.core().name}
        are_numbers = names <= standard.FUNDAMENTAL and not one.core().layers + two.core().layers
        return are_numbers and len(names) == 3 and standard.PROMOTED.get(argument.name) not in names

    return best.resolver.language == "C++" and any(
        not any(
            one.overload.template or one.header.slots or one.is_variadic for one in (best, other)
        )
        and best.receiver == other.receiver
        and best.header.constraints == other.header.constraints
        and all(tie(index, other) for index in range(count))
        for other in others
    )
