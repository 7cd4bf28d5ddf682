"""One name through the releases of a project."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from sqlite_utils import Database

from doxydb.compare.changes import changes_of
from doxydb.compare.surface import Surface, read_surroundings
from doxydb.query.sites import site_names, site_projects

HistoryStatus = Literal["added", "same", "changed", "deprecated", "removed", "absent"]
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
    """An entry for each release of the project, oldest first."""
    projects = site_projects(db)
    entries = []
    before = None  # the last release that had the name, until one removes it
    for site_id, site in reversed(site_names(db).items()):
        if projects[site] == project:
            after = read_surroundings(db, site_id, qualified_name)
            entries.append(_entry(qualified_name, before, after))
            if entries[-1].status != "absent":
                before = None if entries[-1].status == "removed" else after
    return entries


def _entry(qualified_name: str, before: Surface | None, after: Surface) -> HistoryEntry:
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
        return HistoryEntry(*site, "removed" if changes else "absent", reasons=reasons)
    status: HistoryStatus = "changed" if changes else "same"
    if any(change.has("deprecated") for change in changes):
        status = "deprecated"
    old = tuple(code for change in changes for code in change.old)
    new = tuple(code for change in changes for code in change.new)
    return HistoryEntry(*site, status, declarations, old, new, reasons)
