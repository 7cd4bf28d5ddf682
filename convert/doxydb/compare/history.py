"""One name through the releases of a project."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from sqlite_utils import Database

from doxydb.compare.changes import compare, spelt_overload
from doxydb.compare.surface import Surface, read_surface
from doxydb.query.sites import site_names, site_projects

HistoryStatus = Literal["added", "same", "changed", "deprecated", "removed", "absent"]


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
    """An entry for each release of the project, oldest first."""
    projects = site_projects(db)
    entries = []
    before = None
    for site_id, site in reversed(site_names(db).items()):
        if projects[site] == project:
            after = read_surface(db, site_id, ("titles", "files"), only=qualified_name)
            entries.append(_entry(before, after))
            before = after
    return entries


def _entry(before: Surface | None, after: Surface) -> HistoryEntry:
    site = after.site.name, after.site.release
    was_there = before and before.symbols
    if not after.symbols:
        return HistoryEntry(*site, "removed" if was_there else "absent")
    declarations = tuple(
        spelt_overload(symbol.name, overload)
        for symbol in after.symbols.values()
        for overload in symbol.overloads
    )
    if not (before and was_there):
        return HistoryEntry(*site, "added", declarations)
    changes = compare(before, after).changed
    old = tuple(code for change in changes for code in change.old)
    new = tuple(code for change in changes for code in change.new)
    return HistoryEntry(*site, "changed" if changes else "same", declarations, old, new)
