"""One side of a comparison: the symbols that make up a site's API."""

from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

from doxydb.model import TITLE_KINDS
from doxydb.query.sites import SiteInfo, site_info

OPTIONAL_KINDS = {"titles": TITLE_KINDS, "files": ("file",)}


class Overload(NamedTuple):
    type: str | None
    signature: str | None
    path: str


class Entry(NamedTuple):
    qualified_name: str
    kind: str
    name: str
    scope: str | None
    url: str | None
    overloads: list[Overload]


class Surface(NamedTuple):
    site: SiteInfo
    entries: dict[tuple[str, str], Entry]  # by qualified name and kind


def read_surface(db: Database, site_id: int, include: Collection[str] = ()) -> Surface:
    site = site_info(db, site_id)
    left_out = {
        kind for word, kinds in OPTIONAL_KINDS.items() if word not in include for kind in kinds
    }
    entries: dict[tuple[str, str], Entry] = {}
    for qualified_name, kind, name, scope, url, *overload in db.execute(
        "SELECT qualified_name, kind, name, scope, url, type, signature, path FROM api"
        " WHERE site = ? AND (NOT external OR ?) ORDER BY qualified_name, kind, ref_id",
        [site.name, "external" in include],
    ):
        if kind not in left_out:
            entry = Entry(qualified_name, kind, name, scope, url, [])
            entries.setdefault((qualified_name, kind), entry).overloads.append(Overload(*overload))
    return Surface(site, entries)
