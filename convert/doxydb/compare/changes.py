"""Pair the symbols of two sites, and say what was added, removed and changed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from doxydb.compare import overloads
from doxydb.compare.exclusions import Exclusions
from doxydb.compare.surface import ApiSymbol, Overload, Surface
from doxydb.core import names
from doxydb.core.errors import DoxydbError
from doxydb.core.printable import counted
from doxydb.query.sites import SiteInfo

Status = Literal["added", "removed", "changed", "extended", "possibly changed"]
_Symbols = dict[tuple[str, str], ApiSymbol]
# These have nothing but a name, so a moved anchor says nothing about them.
_WITHOUT_DECLARATION = ("enum", "enumvalue", "section")
_SPELLING = re.compile(r" |-\d+-g\b")  # newer Doxygens call the C# class `Tank<T>` `Tank-1-g`


@dataclass(frozen=True, slots=True)
class Change:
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


@dataclass(frozen=True, slots=True)
class Diff:
    """The changes between two sites, each list in the order of qualified names."""

    old: SiteInfo
    new: SiteInfo
    added: tuple[Change, ...]
    removed: tuple[Change, ...]
    changed: tuple[Change, ...]

    @property
    def warnings(self) -> list[str]:
        """What could not be read of either side, and what that does to the result."""
        warnings = []
        for side, site, verb in ("old", self.old, "added"), ("new", self.new, "removed"):
            if site.errors:
                warnings.append(
                    f"part of the {side} site's index could not be read "
                    f"({counted(site.errors, 'error')}), so symbols may wrongly appear {verb}"
                )
            if site.unread_pages:
                warnings.append(
                    f"{counted(site.unread_pages, 'page')} of the {side} site could not be read, "
                    'so a change there shows at most as "possibly changed"'
                )
        return warnings

    def fails(self, on: Literal["removed", "changed"]) -> bool:
        """Whether a symbol is gone or, on "changed", a known declaration is gone or differs."""
        if on not in ("removed", "changed"):
            raise DoxydbError(f"a diff cannot fail on {on}; choose removed or changed")
        for side, site in ("old", self.old), ("new", self.new):
            if site.errors:
                raise DoxydbError(
                    f"there is no verdict, since part of the {side} site's index could not be read;"
                    " `doxydb convert` on it lists the problems"
                )
        is_changed = any(change.status == "changed" for change in self.changed)
        return bool(self.removed) or (on == "changed" and is_changed)

    def as_json(self) -> dict[str, list[dict[str, Any]]]:
        lists = {"added": self.added, "removed": self.removed, "changed": self.changed}
        return {key: list(map(asdict, changes)) for key, changes in lists.items()}


def compare(old: Surface, new: Surface, exclude: Iterable[str] = ()) -> Diff:
    exclusions = Exclusions(exclude)
    before, after = _without_renamed(old, new), _without_renamed(new, old)
    gone, added = _only_in(before, after, old, new), _only_in(after, before, new, old)
    pairs = [(symbol, after[key]) for key, symbol in before.items() if key in after]
    pairs += _pair_off(gone, added)

    def wanted(changes: Iterable[Change | None]) -> tuple[Change, ...]:
        kept = (c for c in changes if c and not exclusions.cover(c.qualified_name))
        return tuple(sorted(kept, key=lambda change: (change.qualified_name, change.kind)))

    return Diff(
        old.site,
        new.site,
        added=wanted(_change("added", e, [], e.overloads) for e in added.values()),
        removed=wanted(_change("removed", e, e.overloads, []) for e in gone.values()),
        changed=wanted(_changed(*pair) for pair in pairs),
    )


def _only_in(ours: _Symbols, theirs: _Symbols, side: Surface, other: Surface) -> _Symbols:
    # A tag file lists undocumented enum values too, which an index never has.
    unlisted = "enumvalue" if other.site.has_index and not side.site.has_index else None
    return {key: one for key, one in ours.items() if key not in theirs and one.kind != unlisted}


def _without_renamed(side: Surface, other: Surface) -> _Symbols:
    """Leave out the members that the other side has at the same path under another name.

    Pages mend some names that the index garbles. Only a hashed anchor identifies a member: under
    SHORT_NAMES another class may take over a whole page.
    """
    names_by_path: dict[str, set[str]] = {}
    for symbol in other.symbols.values():
        for overload in symbol.overloads:
            names_by_path.setdefault(overload.path, set()).add(symbol.qualified_name)

    def is_renamed(symbol: ApiSymbol, overload: Overload) -> bool:
        theirs = names_by_path.get(overload.path)
        return bool(theirs and symbol.qualified_name not in theirs and overloads.digest(overload))

    return {
        key: symbol._replace(overloads=kept)
        for key, symbol in side.symbols.items()
        if (kept := [overload for overload in symbol.overloads if not is_renamed(symbol, overload)])
    }


def _pair_off(gone: _Symbols, added: _Symbols) -> Iterator[tuple[ApiSymbol, ApiSymbol]]:
    """Take out of both sides the symbols that differ only in spelling or in an unsure kind."""
    candidates: dict[str, list[ApiSymbol]] = {}
    for symbol in added.values():
        candidates.setdefault(_SPELLING.sub("", symbol.qualified_name), []).append(symbol)
    for symbol in list(gone.values()):
        rivals = candidates.get(_SPELLING.sub("", symbol.qualified_name), [])
        if twin := next((other for other in rivals if _kinds_agree(symbol, other)), None):
            rivals.remove(twin)
            del gone[symbol.key], added[twin.key]
            yield symbol, twin


def _kinds_agree(old: ApiSymbol, new: ApiSymbol) -> bool:
    kinds = {old.kind, new.kind}
    # Under SHORT_NAMES, the index calls every sort of class a class.
    is_same_page = "class" in kinds and old.overloads[0].path == new.overloads[0].path
    return len(kinds) == 1 or "member" in kinds or kinds == {"class", "struct"} or is_same_page


def _changed(old: ApiSymbol, new: ApiSymbol) -> Change | None:
    if old.overloads == new.overloads or new.kind in _WITHOUT_DECLARATION:
        return None
    gone, added, is_breaking = overloads.difference(old.overloads, new.overloads)
    if gone:
        return _change("changed" if is_breaking else "possibly changed", new, gone, added)
    return _change("extended", new, gone, added) if added else None


def _change(status: Status, symbol: ApiSymbol, old: list[Overload], new: list[Overload]) -> Change:
    def spelt(side: list[Overload]) -> tuple[str, ...]:
        known = (o for o in side if o.type or o.template or o.signature is not None)
        return tuple(dict.fromkeys(spelt_overload(symbol.name, overload) for overload in known))

    qualified_name, kind, name, scope, url, _ = symbol
    return Change(status, qualified_name, kind, name, scope, url, spelt(old), spelt(new))


def spelt_overload(name: str, overload: Overload) -> str:
    parts = (
        None if overload.access in (None, "public") else f"{overload.access}:",
        overload.template,
        "static" if overload.is_static else "virtual" if overload.is_virtual else None,
        names.declaration(overload.type, name, overload.signature),
    )
    return " ".join(filter(None, parts))
