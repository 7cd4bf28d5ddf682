"""The sites of several databases, and which of them a tool's `site` means."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from doxydb.core.errors import DoxydbError
from doxydb.core.printable import some_of
from doxydb.query.sites import SiteName, all_sites, called, current, in_order
from doxydb.store.database import DatabasePath, open_readonly

_MOST_NAMED = 40


@dataclass(frozen=True, slots=True)
class StoredSite(SiteName):
    db: Path


class Catalogue:
    """It is read anew for each question, so a release that is converted meanwhile is seen."""

    def __init__(self, databases: Iterable[DatabasePath]) -> None:
        self._databases = [Path(path).absolute() for path in databases]

    def sites(self, wanted: str | None = None) -> list[StoredSite]:
        """Return the sites of a name, project or release: by project, newest release first."""
        known: dict[str, StoredSite] = {}
        for path in self._databases:
            with open_readonly(path) as db:
                for site in all_sites(db):
                    known.setdefault(site.name, StoredSite(**asdict(site), db=path))
        if not known:
            raise DoxydbError("there are no sites to read; add one with `doxydb convert`")
        return called(in_order(known.values()), (wanted or "").strip(), loosely=True)

    def current(self, wanted: str | None = None) -> list[StoredSite]:
        return current(self.sites(wanted))

    def database(self, wanted: str) -> Path:
        sites = self.sites(wanted)
        if len({site.db for site in sites}) > 1:
            raise DoxydbError(f"there are several databases; set `site` to one of {listed(sites)}")
        return sites[0].db

    def pair(self, old: str, new: str, project: str) -> tuple[StoredSite, StoredSite]:
        """Return two sites to compare.

        With no `new` it is the newest, with no `old` the one before.
        """
        among = self.sites(project)
        named = [called(among, name.strip(), loosely=True) for name in (old, new) if name.strip()]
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


def listed(sites: Sequence[StoredSite]) -> str:
    return some_of([site.name for site in sites], _MOST_NAMED)
