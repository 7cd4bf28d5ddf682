"""Guess which removed symbol came back under another name. Only release notes use the guess."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from itertools import product

from doxydb.compare.records import Change, Diff
from doxydb.syntax import names

_MOST_CANDIDATES = 20
_LIKENESS_OF_NAMES = 0.6


def likely_renames(diff: Diff) -> Iterator[tuple[Change, Change]]:
    """Yield pairs in one scope that declare the same but for the name, and are alike."""
    before, after = _by_shape(diff.removed), _by_shape(diff.added)
    for shape, gone in before.items():
        added = after.get(shape, [])
        if len(gone) == len(added) == 1 and _is_distinctive(gone[0], diff):
            yield gone[0], added[0]
        elif max(len(gone), len(added)) <= _MOST_CANDIDATES:
            taken: set[str] = set()
            for old, new in sorted(product(gone, added), key=lambda pair: -_likeness(*pair)):
                if _likeness(old, new) >= _LIKENESS_OF_NAMES and not taken & {old.name, new.name}:
                    taken |= {old.name, new.name}
                    yield old, new


def _by_shape(changes: tuple[Change, ...]) -> dict[Hashable, list[Change]]:
    members = defaultdict(set)
    for change in changes:
        if change.scope and not names.is_constructor_or_destructor(change.scope, change.name):
            members[change.scope].add(change.name)
    shapes: dict[Hashable, list[Change]] = defaultdict(list)
    for change in changes:
        declared = frozenset(_nameless(one, change.name) for one in change.declarations)
        inside = frozenset(members.get(change.qualified_name, ()))
        shapes[change.scope, change.kind, declared, inside].append(change)
    return shapes


def _nameless(declaration: str, name: str) -> str:
    called = f"{name}(" in declaration
    before, _, after = declaration.partition(f"{name}(") if called else declaration.rpartition(name)
    return f"{before}\0{after}".replace(" ", "")


def _is_distinctive(change: Change, diff: Diff) -> bool:
    """Return whether two of this shape would hardly be a coincidence, as two `void ()` would."""
    takes_arguments = any(
        "(" in one and "()" not in one and "(void)" not in one for one in change.old
    )
    has_members = change.kind in ("class", "struct", "enum") and any(
        one.scope == change.qualified_name for one in diff.removed
    )
    return takes_arguments or has_members


def _likeness(old: Change, new: Change) -> float:
    same_summary = old.summary is not None and old.summary == new.summary
    return same_summary + SequenceMatcher(None, old.name.lower(), new.name.lower()).ratio()
