"""Where the pages of each exported site are, as seen from the export."""

import re
from collections.abc import Mapping
from itertools import count
from sqlite3 import Connection
from typing import NamedTuple
from urllib.parse import quote

from doxydb.core.errors import DoxydbError
from doxydb.core.releases import is_final
from doxydb.doxygen.links.urls import is_web
from doxydb.query.sites import SiteName

FOLDER = "doxydb"  # of the export, in a copy of the docs
AROUND = "../"

_LONGEST_STEM = 80
_OF_THE_ROOT = (FOLDER, "index.html", "llms.txt")
_WINDOWS_DEVICE = re.compile(r"^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))", re.IGNORECASE)


class SiteLocation(NamedTuple):
    site_id: int
    name: str
    project: str
    release: str
    is_final: bool
    is_copied: bool
    root: str  # what goes before a path: the base URL, or else a way that starts with `AROUND`
    home: str  # the path of its main page


def read_locations(
    db: Connection, sites: list[SiteName], copied: Mapping[int, tuple[str, str]]
) -> list[SiteLocation]:
    """Return where each site lies. `copied` has the folder and the main page of some, by id.

    A copied site's links stay in the copy, so that it can move.
    """
    base_urls = dict(db.execute("SELECT id, coalesce(base_url, '') FROM sites"))
    places = []
    for site in sites:
        folder, home = copied.get(site.id, ("", "index.html"))
        root, is_copied = AROUND + quote(folder), site.id in copied
        if is_web(base_urls[site.id]) and not is_copied:
            root = quote(base_urls[site.id].rstrip("/"), safe="%/:[]@!$&()*+,;=") + "/"
        known = site.id, site.name, site.project, site.release, is_final(site.release)
        places.append(SiteLocation(*known, is_copied, root, home))
    _refuse_wrong_links(places)
    return places


def _refuse_wrong_links(places: list[SiteLocation]) -> None:
    """Refuse a site that lies nowhere, and two that would lie in one place."""
    advice = (
        "give each site's HTML with --docs SITE=DIR, convert it with a --base-url of its own, "
        "or export one with --site"
    )
    nowhere = [place for place in places if place.root == AROUND and not place.is_copied]
    if nowhere and (nowhere[1:] or any(place.is_copied for place in places)):
        raise DoxydbError(f"links to {nowhere[-1].name} would be dead, with no base URL; {advice}")
    seen: dict[tuple[str, str], SiteLocation] = {}
    for place in places:
        if (other := seen.setdefault((place.project, place.root), place)) is not place:
            raise DoxydbError(f"{other.name} and {place.name} have the same base URL; {advice}")


def release_folders(sites: list[SiteName]) -> dict[int, str]:
    """Return a folder for each site by id, with a slash: its release, as far as that is safe."""
    is_one_project = len({site.project for site in sites}) == 1
    wanted = {site.id: (is_one_project and site.release) or site.name for site in reversed(sites)}
    # Where two would have one name, the one that is spelt so keeps it, and else the older.
    order = sorted(wanted, key=lambda id_: file_stem(wanted[id_], set()) != wanted[id_])
    taken = set(_OF_THE_ROOT)
    return {id_: f"{file_stem(wanted[id_], taken)}/" for id_ in order}


def file_stem(name: str, taken: set[str]) -> str:
    """Return a file name fit for any system, which differs from those taken even in case."""
    stem = re.sub(r"[^\w.]+", "-", name.replace("::", "."))
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").strip("-._") or "site"
    stem = _WINDOWS_DEVICE.sub("site-", stem)
    variants = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    free = next(variant for variant in variants if variant.casefold() not in taken)
    taken.add(free.casefold())
    return free
