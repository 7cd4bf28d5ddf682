"""One name through the releases of a project."""

from dataclasses import asdict, dataclass, replace
from sqlite3 import Connection
from typing import Any, Literal

from doxydb.compare.changes import changes_of
from doxydb.compare.declared.comparison import Comparison
from doxydb.compare.declared.snapshot import ApiSnapshot, read_snapshot, read_surroundings
from doxydb.compare.renames import successors
from doxydb.compare.rules.pairing import pair
from doxydb.core.kinds import TITLE_KINDS
from doxydb.core.printable import some_of
from doxydb.query.sites import all_sites, one_site, site_projects
from doxydb.query.symbols import Symbol, named

HistoryStatus = Literal["added", "same", "changed", "deprecated", "removed", "absent", "unknown"]
_UNREAD = "its page could not be read"
_UNLISTED = "only a listing declares it, and this release has none"
_MAY_BE_OLDER = "it is here, and the release before may have had it"
_MOST_MEMBERS = 10
_SAID_BY_STATUS = ("added", "removed", "deprecated")


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """What one release did to a name.

    `declarations` are all that the release has. `old` and `new` are those that only the release
    before, or only this one, has. `reasons` say in words what differs.
    """

    site: str
    release: str
    status: HistoryStatus
    declarations: tuple[str, ...] = ()
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    successor: str | None = None  # of a name that this release removed

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def read_history(db: Connection, qualified_name: str, project: str) -> list[HistoryEntry]:
    """Return an entry for each release of the project, oldest first."""
    sites = [site for site in reversed(all_sites(db)) if site.project == project]
    releases = [read_surroundings(db, site.id, qualified_name) for site in sites]
    rows = [
        overload
        for release in releases
        for symbol in release.symbols.values()
        if symbol.qualified_name == qualified_name
        for overload in symbol.overloads
    ]
    needs_listings = bool(rows) and all(one.from_listing for one in rows)
    entries: list[HistoryEntry] = []
    before = None  # the last release that had the name, until one removes it
    for after in releases:
        entry = _entry(qualified_name, before, after)
        if any(after.losses.covers(one.path) for one in rows):
            entry = HistoryEntry(entry.site, entry.release, "unknown", reasons=(_UNREAD,))
        elif needs_listings and not after.site.has_listings:
            entry = HistoryEntry(entry.site, entry.release, "unknown", reasons=(_UNLISTED,))
        elif entry.status == "added" and entries and entries[-1].reasons == (_UNLISTED,):
            entry = replace(entry, status="unknown", reasons=(_MAY_BE_OLDER,))
        elif entry.status == "removed" and before:
            entry = replace(entry, successor=_successor(db, qualified_name, before, after))
        if entry.declarations or entry.status == "removed":
            before = after if entry.declarations else None
        entries.append(entry)
    return entries


def removal_of(db: Connection, symbol: Symbol) -> HistoryEntry | None:
    """Return the entry of the release that removed a symbol, if no later one has it."""
    project = site_projects(db)[symbol.site]
    newest = next(one.name for one in all_sites(db) if one.project == project)
    if symbol.kind in TITLE_KINDS or named(db, symbol.qualified_name, newest):
        return None
    entries = read_history(db, symbol.qualified_name, project)
    return next((one for one in reversed(entries) if one.status == "removed"), None)


def _successor(
    db: Connection, qualified_name: str, old: ApiSnapshot, new: ApiSnapshot
) -> str | None:
    """Return what took the place of a name, which it takes the whole of both releases to tell."""
    sides = Comparison(*(read_snapshot(db, one_site(db, side.site.name)) for side in (old, new)))
    found = successors(sides, pair(sides)).items()
    return next(
        (new.as_shown.qualified_name for key, new in found if key[0] == qualified_name), None
    )


def _entry(qualified_name: str, before: ApiSnapshot | None, after: ApiSnapshot) -> HistoryEntry:
    site = after.site.name, after.site.release
    declarations = tuple(
        symbol.spelt_in_full(overload)
        for symbol in after.symbols.values()
        if symbol.qualified_name == qualified_name
        for overload in symbol.overloads
    )
    if before is None:
        return HistoryEntry(*site, "added" if declarations else "absent", declarations)
    found = changes_of(qualified_name, before, after)
    changes = [one for one in found if one.qualified_name == qualified_name]
    members = [one for one in found if one not in changes and one.impact in ("breaking", "binary")]
    said = [one for change in changes for one in change.reasons if one.code not in _SAID_BY_STATUS]
    reasons = tuple(one.message for one in said)
    if not declarations:
        # With no change, this release was read in a way that could not have found the name.
        is_sure = changes and not any(change.has("may-be-hidden") for change in changes)
        return HistoryEntry(*site, "removed" if is_sure else "unknown", reasons=reasons)
    for impact, verb in ("breaking", "break code"), ("binary", "need a rebuild"):
        if own := [one.name for one in members if one.impact == impact]:
            reasons += (f"the changes to {some_of(own, _MOST_MEMBERS)} {verb}",)
    status: HistoryStatus = "changed" if changes or members else "same"
    if any(change.has("deprecated") for change in changes):
        status = "deprecated"
    old = tuple(code for change in changes for code in change.old)
    new = tuple(code for change in changes for code in change.new)
    return HistoryEntry(*site, status, declarations, old, new, reasons)
