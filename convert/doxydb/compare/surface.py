"""One side of a comparison: the symbols that make up a site's API."""

from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

from doxydb.core.model import TITLE_KINDS
from doxydb.query.sites import SiteInfo, site_info

OPTIONAL_KINDS = {"titles": TITLE_KINDS, "files": ("file",)}


class Overload(NamedTuple):
    path: str
    type: str | None
    signature: str | None  # "" where there is known to be none
    template: str | None
    access: str | None
    is_static: bool | None
    is_virtual: bool | None


class ApiSymbol(NamedTuple):
    qualified_name: str
    kind: str
    name: str
    scope: str | None
    url: str | None
    overloads: list[Overload]

    @property
    def key(self) -> tuple[str, str]:
        return self.qualified_name, self.kind


class Surface(NamedTuple):
    site: SiteInfo
    symbols: dict[tuple[str, str], ApiSymbol]  # by key


def read_surface(
    db: Database, site_id: int, include: Collection[str] = (), only: str | None = None
) -> Surface:
    site = site_info(db, site_id)
    left_out = {
        kind for word, kinds in OPTIONAL_KINDS.items() if word not in include for kind in kinds
    }
    symbols: dict[tuple[str, str], ApiSymbol] = {}
    for qualified_name, kind, name, scope, url, *overload in db.execute(
        f"""
        SELECT qualified_name, kind, name, scope, url, path, type,
            iif(has_details AND kind IN ('macro', 'variable', 'typedef'),
                coalesce(signature, ''), signature),
            template, access, is_static, is_virtual
        FROM api WHERE site = ? AND (NOT external OR ?) {"AND qualified_name = ?" if only else ""}
        ORDER BY qualified_name, kind, ref_id
        """,
        [site.name, "external" in include, *filter(None, [only])],
    ):
        if kind not in left_out:
            symbol = ApiSymbol(qualified_name, kind, name, scope, url, [])
            symbols.setdefault(symbol.key, symbol).overloads.append(Overload(*overload))
    return Surface(site, symbols)
