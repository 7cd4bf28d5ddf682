"""The sites of a database."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from sqlite_utils import Database

from doxydb.core.errors import DoxydbError, UnknownSiteError
from doxydb.core.model import Problem
from doxydb.core.printable import counted
from doxydb.query.releases import is_final, version_key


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

    @property
    def summary(self) -> str:
        problems = counted(self.errors + self.warnings, "problem")
        lost = f" (rows lost in {self.errors:,})" if self.errors else ""
        sizes = f"{counted(self.symbols, 'symbol')}, {counted(self.refs, 'ref')}"
        return f"{self.name}: {sizes}, {problems}{lost}"


def site_names(db: Database) -> dict[int, str]:
    """The names of all sites by id: by project, newest release first."""
    rows = db.execute("SELECT id, name, project, release FROM sites ORDER BY id DESC").fetchall()
    rows.sort(key=lambda row: version_key(row[3]), reverse=True)
    rows.sort(key=lambda row: row[2].casefold())
    return {row[0]: row[1] for row in rows}


def site_projects(db: Database) -> dict[str, str]:
    """The project of each site, by the site's name."""
    return dict(db.execute("SELECT name, project FROM sites"))


def previous_releases(db: Database) -> dict[str, str]:
    """For each site that has one, the site of its project's release before."""
    projects = site_projects(db)
    neighbours = pairwise(site_names(db).values())
    return {newer: older for newer, older in neighbours if projects[newer] == projects[older]}


def final_sites(db: Database) -> set[str]:
    """The sites whose release is neither a pre-release nor a branch."""
    rows = db.execute("SELECT name, release FROM sites")
    return {name for name, release in rows if is_final(release)}


def matching_sites(db: Database, name: str | None) -> list[int]:
    """The site of this name, or else each release of the project. With no name, all sites."""
    names = site_names(db)
    if not name:
        return list(names)
    projects = site_projects(db)
    exact = [site_id for site_id, known in names.items() if name in (known, f"{known}@")]
    if found := exact or [site_id for site_id in names if projects.get(names[site_id]) == name]:
        return found
    raise UnknownSiteError(f"there is no site {name}; {_choices(names.values())}")


def one_site(db: Database, name: str | None, option: str = "--site") -> int:
    found = matching_sites(db, name)
    if len(found) == 1:
        return found[0]
    names = site_names(db)
    if not found:
        raise DoxydbError("the database has no sites; add one with `doxydb convert`")
    choices = _choices(map(names.get, found))
    if name:
        raise DoxydbError(f"{name} names {len(found)} sites; {choices}")
    raise DoxydbError(f"the database has {len(found)} sites; with {option}, {choices}")


def site_info(db: Database, site_id: int, *, with_sizes: bool = True) -> SiteInfo:
    """Without sizes, which take long to count, `symbols` and `refs` are 0."""
    (row,) = db.query(
        """
        WITH noted AS (SELECT severity, code FROM problems WHERE site_id = :id)
        SELECT name, project, release, base_url, doxygen_version, has_index, has_pages, has_tagfile,
            has_docs, extract_all,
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


def site_problems(db: Database, site_id: int, limit: int) -> list[Problem]:
    rows = db.execute(
        "SELECT file, line, code, severity, message FROM problems WHERE site_id = ?"
        " ORDER BY severity, id LIMIT ?",
        [site_id, limit],
    )
    return [Problem(*row) for row in rows]


def _choices(names: Iterable[str | None]) -> str:
    listed = ", ".join(filter(None, names))
    return f"choose one of {listed}" if listed else "the database has none"
