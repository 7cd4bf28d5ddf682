"""Gather the entries of a long report that have one cause."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from doxydb.compare.records import Change
from doxydb.compare.rules.reasons import Reason
from doxydb.core.printable import counted
from doxydb.syntax import names, tokens

_FEWEST = 4
_OF_TYPES = ("parameter-type", "return-type", "type-")
_PLURALS = {"enumvalue": "values", "class": "classes", "property": "properties"}


class Cause(NamedTuple):
    title: str
    changes: list[Change]

    @property
    def names(self) -> list[str]:
        """Their names, less the scope if they share it, since the title then has that."""
        is_one_scope = len({one.scope for one in self.changes}) == 1 and self.changes[0].scope
        return [one.name if is_one_scope else one.qualified_name for one in self.changes]


def causes(changes: list[Change]) -> list[Cause]:
    """Return the causes that several changes have, the commonest first."""
    found = defaultdict(list)
    for change in changes:
        if (key := _key(change)) is not None:
            found[key].append(change)
    shared = sorted(
        (alike for alike in found.values() if len(alike) >= _FEWEST), key=len, reverse=True
    )
    return [Cause(_title(alike), alike) for alike in shared]


def _key(change: Change) -> Hashable:
    if change.uses:
        return None
    if change.successor:
        codes = {one.code for one in _worst(change)}
        is_move = codes <= {"removed", "still-reachable"} and _moved_into(change) is not None
        return (change.scope, _moved_into(change)) if is_move else None
    if types := _changed_types(change):
        return types if len(types) == 1 else None
    place = change.scope or change.header if change.status in ("added", "removed") else None
    return change.status, place, frozenset((one.code, one.message) for one in _worst(change))


def _title(alike: list[Change]) -> str:
    first, kinds = alike[0], {one.kind for one in alike}
    place = first.header if first.status in ("added", "removed") else None
    if first.scope and all(one.scope == first.scope for one in alike):
        place = first.scope
    if first.successor:  # a plain enum's values are named in the scope around it
        place = "::".join(names.split(first.qualified_name)[:-1]) or place
    of_place = f" of {place}" if place else ""
    plural = _PLURALS.get(first.kind, f"{first.kind}s") if len(kinds) == 1 else "names"
    what = f"{len(alike):,} {plural}{of_place}"
    if first.successor:
        return f"{what} moved into {_moved_into(first) or 'the global scope'}"
    if types := _changed_types(first):
        old, new = min(types)
        return f"{old} became {new} in {counted(len(alike), 'declaration')}{of_place}"
    if all(one.code in ("added", "removed") for one in first.reasons):
        return f"{what} are {'new' if first.status == 'added' else 'gone'}"
    return f"{what} share a reason: {'; '.join(one.message for one in _worst(first))}"


def _worst(change: Change) -> list[Reason]:
    return [one for one in change.reasons if one.impact == change.impact]


def _moved_into(change: Change) -> str | None:
    *scope, name = names.split(change.successor or "")
    return "::".join(scope) if name == change.name else None


def _changed_types(change: Change) -> frozenset[tuple[str, str]]:
    """Return each type that changed, with what it became, if nothing else as bad did."""
    worst = [one for one in _worst(change) if one.code != "override-broken"]
    if not all(one.code.startswith(_OF_TYPES) for one in worst):
        return frozenset()
    return frozenset(map(_types, worst))


def _types(reason: Reason) -> tuple[str, str]:
    old, new = (tokens.squeezed(str(one)) for one in reason.facts[-2:])
    return old, new
