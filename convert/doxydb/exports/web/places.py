"""Where the pages of each exported site are, as seen from the export."""

from typing import NamedTuple
from urllib.parse import quote

from sqlite_utils import Database

from doxydb.core.releases import is_final
from doxydb.doxygen.links.urls import is_web

FOLDER = "doxydb"  # of the export, in a copy of the docs
AROUND = "../"


class SiteLocation(NamedTuple):
    site_id: int
    name: str
    project: str
    release: str
    is_final: bool
    is_copied: bool
    root: str  # what goes before a path: the base URL, or else `AROUND`


def read_locations(db: Database, site_ids: list[int], copied: int | None) -> list[SiteLocation]:
    """Return where each site lies. A copied one's links stay in the copy, so that it can move."""
    places = []
    for site_id in site_ids:
        sql = "SELECT name, project, release, coalesce(base_url, '') FROM sites WHERE id = ?"
        name, project, release, base_url = db.execute(sql, [site_id]).fetchone()
        is_copied, root = site_id == copied, AROUND
        if is_web(base_url) and not is_copied:
            root = quote(base_url.rstrip("/"), safe="%/:[]@!$&()*+,;=") + "/"
        places.append(
            SiteLocation(site_id, name, project, release, is_final(release), is_copied, root)
        )
    return places
