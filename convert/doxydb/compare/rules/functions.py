"""All overloads of a function: where each call that compiled goes now."""

from collections import defaultdict
from collections.abc import Callable as Function
from collections.abc import Hashable, Iterator

from doxydb.compare import overloads, standard
from doxydb.compare.conversions import Fit
from doxydb.compare.reasons import Reason, reason
from doxydb.compare.rules import virtuals
from doxydb.compare.rules.callables import Callable, is_inherited_copy, read_callable
from doxydb.compare.rules.members import is_open
from doxydb.compare.rules.signatures import compare_signatures
from doxydb.compare.rules.stand_ins import stand_in
from doxydb.compare.sides import Side, Sides
from doxydb.compare.surface import ApiSymbol, Overload
from doxydb.core.printable import counted

# Calls are resolved by trying every overload, so beyond this many only equal ones are paired.
MOST_OVERLOADS = 200


def compare_functions(sides: Sides, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    """Either symbol may have no overloads, for a function that one side lacks."""
    if any(one.template is None for one in (*old.overloads, *new.overloads)):
        old, new = _without_templates(old), _without_templates(new)
    (before, unread_before), (after, unread_after) = _read(sides.old, old), _read(sides.new, new)
    # An equal anchor vouches for a declaration that was read on one side only.
    vouched = set(map(overloads.digest, old.overloads)) & set(map(overloads.digest, new.overloads))
    unread = {overloads.digest(one) for one in unread_before + unread_after}
    before, after = (
        [one for one in side if overloads.digest(one.overload) not in unread & vouched]
        for side in (before, after)
    )
    is_new_unread = any(overloads.digest(one) not in vouched for one in unread_after)
    pairs, gone, added = _pair_equals(before, after)
    if any(overloads.digest(one) not in vouched for one in unread_before) or (
        gone and is_new_unread
    ):
        yield _unread(unread_before + unread_after)
        gone, added = [], []
    calls = _Calls(sides, after, added)
    found = [(was, compare_signatures(sides, was, now)) for was, now in pairs]
    found += [(was, calls.fate(was, len(gone))) for was in gone]
    judged = [(was, calls.less_defaults_made_up_for(was, list(reasons))) for was, reasons in found]
    is_one = sum(bool(reasons) for _, reasons in judged) == 1 and (
        len(before) == 1 or len(gone) == 1
    )
    for was, reasons in judged:
        yield from reasons if is_one else (one.about(str(was)) for one in reasons)
    yield from calls.newcomers([was for was, _ in pairs], is_overload=bool(old.overloads))


def _without_templates(symbol: ApiSymbol) -> ApiSymbol:
    return symbol._replace(overloads=[one._replace(template=None) for one in symbol.overloads])


def _unread(unread: list[Overload]) -> Reason:
    if any(one.signature is None for one in unread):
        return reason("not-read")
    return reason("not-judged", cause="its declaration is not that of a function")


def _read(side: Side, symbol: ApiSymbol) -> tuple[list[Callable], list[Overload]]:
    """Each overload once. Of a declaration and its definition, the former counts."""
    read: dict[Hashable, Callable] = {}
    unread = []

    def is_second_hand(overload: Overload) -> bool:
        return overload.is_in_source_file or is_inherited_copy(side, symbol, overload)

    for overload in sorted(symbol.overloads, key=is_second_hand):
        if function := read_callable(side, symbol, overload):
            read.setdefault(_identity(function), function)
        else:
            unread.append(overload)
    return list(read.values()), unread


def _identity(function: Callable) -> Hashable:
    # Templates may differ in nothing but what they return.
    result = function.result if function.overload.template else None
    return function.shape, frozenset(function.header.constraints), result


def _pair_equals(
    gone: list[Callable], added: list[Callable]
) -> tuple[list[tuple[Callable, Callable]], list[Callable], list[Callable]]:
    keys: tuple[Function[[Callable], Hashable], ...] = (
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

    def __init__(self, sides: Sides, overloads: list[Callable], added: list[Callable]) -> None:
        self._sides = sides
        self._is_too_many = len(overloads) > MOST_OVERLOADS
        self._overloads = [] if self._is_too_many else overloads
        self._added = {id(one): one for one in added}
        self._unclaimed = dict(self._added)

    def fate(self, old: Callable, gone: int) -> Iterator[Reason]:
        """The reasons for an overload that has no equal. `gone` counts all such."""
        sides = self._sides
        cause = sides.new.sight.why_hidden(old.symbol, old.overload)
        if not old.is_usable or not is_open(old.overload, old.holder):
            if old.overload.is_virtual and sides.new.sight.shows_private:
                yield reason("virtual-table-changed", how="loses this function")
            yield reason("not-api")
        elif replacement := stand_in(sides, old):
            yield from replacement
        elif self._is_too_many:
            yield reason("not-judged", cause=f"it has over {MOST_OVERLOADS} overloads")
        elif (heir := self._heir(old, gone)) and (id(heir) in self._added or not cause):
            if id(heir) not in self._added:
                yield reason("calls-rerouted", declaration=heir)
            self._unclaimed.pop(id(heir), None)
            yield from compare_signatures(sides, old, heir)
        elif cause:
            yield reason("may-be-hidden", side="new", cause=cause)
        else:
            yield reason("overload-removed" if self._overloads else "removed")

    def less_defaults_made_up_for(self, old: Callable, reasons: list[Reason]) -> list[Reason]:
        """A default may go if other overloads take the shorter calls."""
        if not any(one.code == "default-removed" for one in reasons):
            return reasons
        takers = [self._takers(old, count) for count in range(old.required, len(old.types))]
        if not all(found and found[0].is_usable for found in takers):
            return reasons
        kept = [one for one in reasons if one.code != "default-removed"]
        return [*kept, reason("calls-rerouted", declaration=takers[0][0])]

    def newcomers(self, kept: list[Callable], is_overload: bool) -> Iterator[Reason]:
        for new in self._unclaimed.values():
            if not self._is_too_many:
                yield from self._interference(new, kept)
            yield from new_member_reasons(self._sides, new)
            if is_overload:
                yield reason("overload-added", declaration=new)

    def _heir(self, old: Callable, gone: int) -> Callable | None:
        """The overload that takes the calls, or else the one that it seems to have become."""
        takers = self._takers(old, len(old.types))
        if takers and not _is_ambiguous(old, len(old.types), takers[0], takers[1:]):
            return takers[0]
        if takers:
            return None
        free = list(self._unclaimed.values())
        alike = free if gone == len(free) == 1 else [one for one in free if _is_alike(old, one)]
        return alike[0] if len(alike) == 1 else None

    def _takers(self, old: Callable, count: int) -> list[Callable]:
        """The overloads that may take a call with `count` arguments, best first."""
        conversions = self._sides.conversions(old.view.language)
        ranked = [
            (
                sorted(fits, reverse=True),
                bool(new.header.slots),
                new.receiver != old.receiver,
                place,
            )
            for place, new in enumerate(self._overloads)
            if Fit.NONE not in (fits := new.fits(old, count, conversions))
            and not new.narrower_receiver(old)
        ]
        return [self._overloads[rank[-1]] for rank in sorted(ranked)]

    def _interference(self, new: Callable, kept: list[Callable]) -> Iterator[Reason]:
        """What a new overload does to the calls of those that stay."""
        if new.view.language != "C++":
            return
        conversions = self._sides.conversions("C++")
        for old in filter(lambda one: one.is_usable, kept):
            for count in range(old.required, len(old.types) + 1):
                rivals = [one for one in self._takers(old, count) if one is not new]
                if Fit.NONE not in new.fits(old, count, conversions) and _is_ambiguous(
                    old, count, new, rivals[:1]
                ):
                    yield reason("call-ambiguous", count=counted(count, "argument"))
                    return
            is_call = new.has("deleted") and not new.special_member
            if (
                is_call
                and max(old.fits(new, len(new.types), conversions), default=Fit.EXACT) < Fit.UNKNOWN
            ):
                yield reason("calls-deleted", declaration=new)
                return


def new_member_reasons(sides: Sides, new: Callable) -> Iterator[Reason]:
    old_holder = new.holder and sides.old.class_at(new.holder.qualified_name)
    if old_holder is None or (new.overload.openness == 0 and not sides.old.sight.shows_private):
        return
    for one in virtuals.addition_reasons(sides, new):
        cause = sides.old.sight.why_hidden(new.symbol, new.overload)
        yield reason("may-be-hidden", side="old", cause=cause) if cause else one


def _is_alike(old: Callable, new: Callable) -> bool:
    names = [[one.name for one in side.written.parameters] for side in (old, new)]
    shorter = min(len(old.types), len(new.types))
    return names[0] == names[1] or (shorter > 0 and old.types[:shorter] == new.types[:shorter])


def _is_ambiguous(caller: Callable, count: int, best: Callable, others: list[Callable]) -> bool:
    """Only where that is certain: between plain functions that no argument tells apart."""

    def tie(argument_place: int, other: Callable) -> bool:
        argument = caller.types[argument_place].core()
        one, two = best.types[argument_place], other.types[argument_place]
        if one.core() == two.core():
            return one == two or "" in (one.outermost, two.outermost)
        names = {argument.name, one.core().name, two.core().name}
        are_numbers = names <= standard.FUNDAMENTAL and not one.core().layers + two.core().layers
        return are_numbers and len(names) == 3 and standard.PROMOTED.get(argument.name) not in names

    return best.view.language == "C++" and any(
        not any(
            one.overload.template or one.header.slots or one.is_variadic for one in (best, other)
        )
        and best.receiver == other.receiver
        and best.header.constraints == other.header.constraints
        and all(tie(place, other) for place in range(count))
        for other in others
    )
