"""Pair the symbols of two sites, and say what was added, removed and changed."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from doxydb import names
from doxydb.compare import overloads
from doxydb.compare.surface import Entry, Overload, Surface
from doxydb.errors import DoxydbError
from doxydb.query.sites import SiteInfo

Status = Literal["added", "removed", "changed", "extended", "possibly changed"]
_Entries = dict[tuple[str, str], Entry]
# These have nothing but a name, so a moved anchor says nothing about them.
_WITHOUT_DECLARATION = ("enum", "enumvalue", "section")


class Change(NamedTuple):
    """One symbol that differs. `old` and `new` hold the declarations that one side alone has.

    "changed" means that a known declaration is gone or differs; "extended", that overloads were
    only added; "possibly changed", that an anchor moved and the declaration is not known.
    """

    status: Status
    qualified_name: str
    kind: str
    name: str
    scope: str | None
    url: str | None
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()


class Diff(NamedTuple):
    """The changes between two sites, each list in the order of qualified names."""

    old: SiteInfo
    new: SiteInfo
    added: tuple[Change, ...]
    removed: tuple[Change, ...]
    changed: tuple[Change, ...]

    @property
    def warnings(self) -> list[str]:
        sides = ("old", self.old, "added"), ("new", self.new, "removed")
        return [
            f"part of the {side} site's index could not be read ({site.errors} error(s)), "
            f"so symbols may wrongly appear {verb}"
            for side, site, verb in sides
            if site.errors
        ]

    def fails(self, on: Literal["removed", "changed"]) -> bool:
        """Whether a symbol is gone or, on "changed", a known declaration is gone or differs."""
        if self.warnings:
            raise DoxydbError(f"{self.warnings[0]}; `doxydb convert` on it lists the problems")
        is_changed = any(change.status == "changed" for change in self.changed)
        return bool(self.removed) or (on == "changed" and is_changed)

    def as_json(self) -> dict[str, list[dict[str, Any]]]:
        lists = {"added": self.added, "removed": self.removed, "changed": self.changed}
        return {key: [change._asdict() for change in changes] for key, changes in lists.items()}


def compare(old: Surface, new: Surface, exclude: Iterable[str] = ()) -> Diff:
    patterns = list(exclude)
    before, after = _without_renamed(old, new), _without_renamed(new, old)
    gone = {key: entry for key, entry in before.items() if key not in after}
    added = {key: entry for key, entry in after.items() if key not in before}
    pairs = [(entry, after[key]) for key, entry in before.items() if key in after]
    pairs += _pair_off(gone, added)

    def wanted(changes: Iterable[Change | None]) -> tuple[Change, ...]:
        kept = (c for c in changes if c and not (patterns and _is_excluded(c, patterns)))
        return tuple(sorted(kept, key=lambda change: (change.qualified_name, change.kind)))

    return Diff(
        old.site,
        new.site,
        added=wanted(_change("added", e, [], e.overloads) for e in added.values()),
        removed=wanted(_change("removed", e, e.overloads, []) for e in gone.values()),
        changed=wanted(_changed(*pair) for pair in pairs),
    )


def _without_renamed(side: Surface, other: Surface) -> _Entries:
    """Leave out the members that the other side has at the same path under another name.

    Pages mend some names that the index garbles. Only a hashed anchor identifies a member: under
    SHORT_NAMES another class may take over a whole page.
    """
    names_by_path: dict[str, set[str]] = {}
    for entry in other.entries.values():
        for overload in entry.overloads:
            names_by_path.setdefault(overload.path, set()).add(entry.qualified_name)

    def is_renamed(entry: Entry, overload: Overload) -> bool:
        theirs = names_by_path.get(overload.path)
        return bool(theirs and entry.qualified_name not in theirs and overloads.digest(overload))

    return {
        key: entry._replace(overloads=kept)
        for key, entry in side.entries.items()
        if (kept := [overload for overload in entry.overloads if not is_renamed(entry, overload)])
    }


def _pair_off(gone: _Entries, added: _Entries) -> Iterator[tuple[Entry, Entry]]:
    """Take out of both sides the entries that differ only in spacing or in an unsure kind."""
    candidates: dict[str, list[Entry]] = {}
    for entry in added.values():
        candidates.setdefault(entry.qualified_name.replace(" ", ""), []).append(entry)
    for entry in list(gone.values()):
        rivals = candidates.get(entry.qualified_name.replace(" ", ""), [])
        if twin := next((other for other in rivals if _kinds_agree(entry, other)), None):
            rivals.remove(twin)
            del gone[entry[:2]], added[twin[:2]]
            yield entry, twin


def _kinds_agree(old: Entry, new: Entry) -> bool:
    kinds = {old.kind, new.kind}
    # Under SHORT_NAMES, the index calls every sort of class a class.
    is_same_page = "class" in kinds and old.overloads[0].path == new.overloads[0].path
    return len(kinds) == 1 or "member" in kinds or kinds == {"class", "struct"} or is_same_page


def _changed(old: Entry, new: Entry) -> Change | None:
    if old.overloads == new.overloads or new.kind in _WITHOUT_DECLARATION:
        return None
    difference = overloads.difference(old.overloads, new.overloads)
    if difference.is_breaking:
        return _change("changed", new, *difference)
    if difference.gone:
        return _change("possibly changed", new, *difference)
    return _change("extended", new, *difference) if difference.new else None


def _change(status: Status, entry: Entry, old: list[Overload], new: list[Overload]) -> Change:
    def spelt(side: list[Overload]) -> tuple[str, ...]:
        known = (overload for overload in side if overload.type or overload.signature)
        return tuple(
            dict.fromkeys(names.declaration(o.type, entry.name, o.signature) for o in known)
        )

    qualified_name, kind, name, scope, url, _ = entry
    return Change(status, qualified_name, kind, name, scope, url, spelt(old), spelt(new))


def _is_excluded(change: Change, patterns: list[str]) -> bool:
    """A glob matches from any `::` on, unless it starts with `::`, and covers what is inside."""
    parts = names.split(change.qualified_name)
    for start in range(len(parts)):
        spans = [*accumulate(parts[start:], names.join), "::".join([*parts[start:], ""])]
        spans += [f"::{span}" for span in spans if start == 0]
        if any(span == glob or fnmatchcase(span, glob) for span in spans for glob in patterns):
            return True
    return False
