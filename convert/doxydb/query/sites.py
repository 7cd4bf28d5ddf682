"""The sites of a database."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from sqlite3 import Connection
from typing import TypeVar

from doxydb.core.errors import DoxydbError, Problem, UnknownSiteError
from doxydb.core.printable import counted, some_of
from doxydb.core.releases import is_final, version_key
from doxydb.store.database import records


@dataclass(frozen=True, slots=True)
class SiteInfo:
    """A site in a database, with the numbers of its rows."""

    name: str
    project: str
    release: str
    base_url: str | None
    doxygen_version: str | None
    has_index: bool
    has_pages: bool
    has_tagfile: bool
    symbols: int
    refs: int
    errors: int
    warnings: int
    unread_pages: int  # which are among the problems
    has_docs: bool = False
    extract_all: bool | None = None
    has_listings: bool = False

    @property
    def summary(self) -> str:
        problems = counted(self.errors + self.warnings, "problem")
        lost = f" (rows lost in {self.errors:,})" if self.errors else ""
        sizes = f"{counted(self.symbols, 'symbol')}, {counted(self.refs, 'ref')}"
        return f"{self.name}: {sizes}, {problems}{lost}"


@dataclass(frozen=True, slots=True)
class SiteName:
    id: int
    name: str
    project: str
    release: str


_Site = TypeVar("_Site", bound=SiteName)


def all_sites(db: Connection) -> list[SiteName]:
    rows = db.execute("SELECT id, name, project, release FROM sites ORDER BY id DESC")
    return in_order(SiteName(*row) for row in rows)


def in_order(sites: Iterable[_Site]) -> list[_Site]:
    """Sort sites by project, newest release first."""
    newest_first = sorted(sites, key=lambda site: version_key(site.release), reverse=True)
    return sorted(newest_first, key=lambda site: site.project.casefold())


def called(sites: list[_Site], wanted: str | None, *, loosely: bool = False) -> list[_Site]:
    """Return the site of a name, or else each release of a project. With no name, return all.

    `loosely` also takes a release alone, and any case.
    """
    if not wanted:
        return sites
    for spelt in (str, str.casefold) if loosely else (str,):
        for column in ("name", "project", "release") if loosely else ("name", "project"):
            known = spelt(wanted), spelt(wanted).removesuffix("@" * (column == "name"))
            if found := [site for site in sites if spelt(getattr(site, column)) in known]:
                return found
    raise UnknownSiteError(f"there is no site {wanted}; {_choices(sites)}")


def current(sites: Iterable[_Site]) -> list[_Site]:
    """Return, of sites in order, each project's newest final release, or else its newest."""
    newest: dict[str, _Site] = {}
    for site in sorted(sites, key=lambda site: not is_final(site.release)):
        newest.setdefault(site.project, site)
    return list(newest.values())


def site_names(db: Connection) -> dict[int, str]:
    """Return the names of all sites by id, in order."""
    return {site.id: site.name for site in all_sites(db)}


def site_projects(db: Connection) -> dict[str, str]:
    """Return the project of each site, by the site's name."""
    return dict(db.execute("SELECT name, project FROM sites"))


def previous_releases(db: Connection) -> dict[str, str]:
    """Return, for each site that has one, the site of its project's release before."""
    neighbours = pairwise(all_sites(db))
    return {newer.name: older.name for newer, older in neighbours if newer.project == older.project}


def oldest_release(db: Connection, name: str) -> str:
    """Return the site of the first release of a site's project."""
    projects = site_projects(db)
    return [one.name for one in all_sites(db) if one.project == projects[name]][-1]


def matching_sites(db: Connection, name: str | None) -> list[int]:
    return [site.id for site in called(all_sites(db), name)]


def one_site(db: Connection, name: str | None, option: str = "--site") -> int:
    found = called(all_sites(db), name)
    if len(found) == 1:
        return found[0].id
    if not found:
        raise DoxydbError("the database has no sites; add one with `doxydb convert`")
    choices = _choices(found)
    if name:
        raise DoxydbError(f"{name} names {len(found)} sites; {choices}")
    raise DoxydbError(f"the database has {len(found)} sites; with {option}, {choices}")


def site_info(db: Connection, site_id: int, *, with_sizes: bool = True) -> SiteInfo:
    """Return a site's record. Without sizes, which take long to count, those are 0."""
    (row,) = records(
        db,
        """
        WITH noted AS (SELECT severity, code FROM problems WHERE site_id = :id)
        SELECT name, project, release, base_url, doxygen_version, has_index, has_pages, has_tagfile,
            has_docs, extract_all, has_listings,
            (SELECT count(*) FROM symbols WHERE :sizes AND site_id = :id) AS symbols,
            (SELECT count(*) FROM refs WHERE :sizes
                AND symbol_id IN (SELECT id FROM symbols WHERE site_id = :id)) AS refs,
            (SELECT count(*) FROM noted WHERE severity = 'error') AS errors,
            (SELECT count(*) FROM noted WHERE severity = 'warning') AS warnings,
            (SELECT count(*) FROM noted WHERE code GLOB '*-page') AS unread_pages
        FROM sites WHERE id = :id
        """,
        {"id": site_id, "sizes": with_sizes},
    )
    flags = [key for key in row if key.startswith(("has_", "extract_")) and row[key] is not None]
    row.update({key: bool(row[key]) for key in flags})
    return SiteInfo(**row)


def site_problems(db: Connection, site_id: int, limit: int) -> list[Problem]:
    rows = db.execute(
        "SELECT file, line, code, severity, message FROM problems WHERE site_id = ?"
        " ORDER BY severity, id LIMIT ?",
        [site_id, limit],
    )
    return [Problem(*row) for row in rows]


def _choices(sites: Iterable[SiteName]) -> str:
    listed = some_of([site.name for site in sites], 40)
    return f"choose one of {listed}" if listed else "the database has none"
