"""The links that an export can carry: those into the site's own pages."""

from dataclasses import dataclass, replace
from sqlite3 import Connection

from doxydb.query import symbols
from doxydb.query.symbols import ApiRow, BaseClass

_SCOPE = "FROM scopes WHERE id = (SELECT scope_id FROM symbols WHERE id = api.symbol_id)"
_WHERE = f"""
    symbol_id IN (SELECT id FROM symbols WHERE site_id = :site) AND NOT external
    AND (SELECT link_type FROM refs WHERE id = api.ref_id) = 'relative'
    ORDER BY qualified_name, kind, from_listing, documented IS 0,
        instr(path, (SELECT path FROM refs WHERE id = (SELECT ref_id {_SCOPE}))) IS NOT 1, ref_id
"""


@dataclass(frozen=True, kw_only=True)
class ExportedRef(ApiRow):
    scope_kind: str | None
    href: str  # `path`, percent-encoded
    bases: tuple[BaseClass, ...] | None

    @property
    def page(self) -> str:
        return self.path.removesuffix(f"#{self.anchor}")

    @property
    def anchor(self) -> str:
        return self.path.rpartition("#")[2] if "#" in self.href else ""

    @property
    def qualifier(self) -> str:
        """What stands before the name. For the value of a plain enum, that is not its scope."""
        return self.qualified_name.removesuffix(self.name).removesuffix("::")


def read_links(db: Connection, site_id: int) -> list[ExportedRef]:
    """Return the links in the order of qualified names, with a symbol's best one first.

    That is one that a page describes, with a comment, on the page of its class or namespace.
    """
    columns = {
        "scope_kind": f"(SELECT kind {_SCOPE})",
        "href": "(SELECT coalesce(href, path) FROM refs WHERE id = api.ref_id)",
        "bases": "NULL",
    }
    refs = list(symbols.api_rows(db, ExportedRef, _WHERE, {"site": site_id}, **columns))
    bases = symbols.bases(db, {ref.symbol_id for ref in refs})
    return [
        replace(ref, bases=bases[ref.symbol_id]) if ref.symbol_id in bases else ref for ref in refs
    ]


def read_paths(db: Connection, site_id: int) -> list[str]:
    """Return the paths of the same links, which is much quicker."""
    rows = db.execute(
        "SELECT path FROM symbols JOIN refs ON symbol_id = symbols.id"
        " WHERE site_id = ? AND NOT refs.external AND link_type = 'relative' ORDER BY refs.id",
        [site_id],
    )
    return [path for (path,) in rows]
