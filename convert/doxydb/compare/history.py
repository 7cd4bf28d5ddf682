"""One name through the releases of a project."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from sqlite_utils import Database

from doxydb.compare.changes import changes_of
from doxydb.compare.declared.snapshot import ApiSnapshot, read_surroundings
from doxydb.query.sites import site_names, site_projects

HistoryStatus = Literal["added", "same", "changed", "deprecated", "removed", "absent", "unknown"]
_UNREAD = "its page could not be read"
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

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def read_history(db: Database, qualified_name: str, project: str) -> list[HistoryEntry]:
    """Return an entry for each release of the project, oldest first."""
    projects = site_projects(db)
    releases = [
        read_surroundings(db, site_id, qualified_name)
        for site_id, site in reversed(site_names(db).items())
        if projects[site] == project
    ]
    paths = {
        overload.path
        for release in releases
        for symbol in release.symbols.values()
        if symbol.qualified_name == qualified_name
        for overload in symbol.overloads
    }
    entries = []
    before = None  # the last release that had the name, until one removes it
    for after in releases:
        entry = _entry(qualified_name, before, after)
        if any(map(after.losses.covers, paths)):
            entry = HistoryEntry(entry.site, entry.release, "unknown", reasons=(_UNREAD,))
        if entry.status not in ("absent", "unknown"):
            before = None if entry.status == "removed" else after
        entries.append(entry)
    return entries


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
    changes = changes_of(qualified_name, before, after)
    said = [one for change in changes for one in change.reasons if one.code not in _SAID_BY_STATUS]
    reasons = tuple(one.message for one in said)
    if not declarations:
        # With no change, this release was read in a way that could not have found the name.
        is_sure = changes and not any(change.has("may-be-hidden") for change in changes)
        return HistoryEntry(*site, "removed" if is_sure else "unknown", reasons=reasons)
    status: HistoryStatus = "changed" if changes else "same"
    if any(change.has("deprecated") for change in changes):
        status = "deprecated"
    old = tuple(code for change in changes for code in change.old)
    new = tuple(code for change in changes for code in change.new)
    return HistoryEntry(*site, status, declarations, old, new, reasons)
