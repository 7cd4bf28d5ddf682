"""The sites of several databases, and which of them a tool's `site` means."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from doxydb.core.errors import DoxydbError, UnknownSiteError
from doxydb.query.releases import is_final, version_key
from doxydb.store.database import DatabasePath, reading

_MOST_NAMED = 40


class Site(NamedTuple):
    name: str
    project: str
    release: str
    db: Path


class Catalogue:
    """It is read anew for each question, so a release that is converted meanwhile is seen."""

    def __init__(self, databases: Iterable[DatabasePath]) -> None:
        self._databases = [Path(path).absolute() for path in databases]

    def sites(self, wanted: str | None = None) -> list[Site]:
        """The sites of a name, project or release: by project, newest release first."""
        known: dict[str, Site] = {}
        for path in self._databases:
            with reading(path) as db:
                for row in db.execute("SELECT name, project, release FROM sites ORDER BY id DESC"):
                    known.setdefault(row[0], Site._make((*row, path)))
        if not known:
            raise DoxydbError("there are no sites to read; add one with `doxydb convert`")
        sites = sorted(known.values(), key=lambda site: version_key(site.release), reverse=True)
        sites.sort(key=lambda site: site.project.casefold())
        return _called(sites, wanted.strip()) if wanted and wanted.strip() else sites

    def current(self, wanted: str | None = None) -> list[Site]:
        """One of those sites for each project: its newest final release, or else its newest."""
        newest: dict[str, Site] = {}
        for site in sorted(self.sites(wanted), key=lambda site: not is_final(site.release)):
            newest.setdefault(site.project, site)
        return list(newest.values())

    def database(self, wanted: str) -> Path:
        sites = self.sites(wanted)
        if len({site.db for site in sites}) > 1:
            raise DoxydbError(f"there are several databases; set `site` to one of {listed(sites)}")
        return sites[0].db

    def pair(self, old: str, new: str, project: str) -> tuple[Site, Site]:
        """Two sites to compare. With no `new` it is the newest, with no `old` the one before."""
        among = self.sites(project)
        named = [_called(among, name.strip()) for name in (old, new) if name.strip()]
        projects = {site.project for site in min(named, key=len, default=among)}
        if len(projects) > 1:
            raise DoxydbError(f"there are several projects; set `site` to one of {listed(among)}")
        releases = [site for site in among if site.project in projects]
        # A release such as `2.0` may be another project's too.
        chosen = [next((site for site in sites if site in releases), sites[0]) for sites in named]
        after = chosen[-1] if new.strip() else releases[0]
        earlier = chosen if old.strip() else releases[releases.index(after) + 1 :]
        if not earlier:
            raise DoxydbError(f"no release before {after.name} is stored, so none can be compared")
        return earlier[0], after


def listed(sites: Sequence[Site]) -> str:
    names = [site.name for site in sites[:_MOST_NAMED]]
    rest = f" and {len(sites) - _MOST_NAMED:,} more" if len(sites) > _MOST_NAMED else ""
    return ", ".join(names) + rest


def _called(sites: list[Site], wanted: str) -> list[Site]:
    for spelt in (str, str.casefold):
        for column in ("name", "project", "release"):
            if found := [site for site in sites if spelt(getattr(site, column)) == spelt(wanted)]:
                return found
    raise UnknownSiteError(f"there is no site {wanted}; choose one of {listed(sites)}")
