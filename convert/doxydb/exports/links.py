"""The links that an export can carry: those into the site's own pages."""

from typing import NamedTuple

from sqlite_utils import Database


class Link(NamedTuple):
    symbol_id: int
    qualified_name: str
    name: str
    kind: str
    scope: str | None
    scope_kind: str | None
    file: str | None
    signature: str | None
    type: str | None
    access: str | None
    is_static: bool | None
    is_virtual: bool | None
    path: str
    href: str  # `path`, percent-encoded
    bases: tuple[str, ...]

    @property
    def page(self) -> str:
        return self.path.removesuffix(f"#{self.anchor}")

    @property
    def anchor(self) -> str:
        return self.path.rpartition("#")[2] if "#" in self.href else ""


def read_links(db: Database, site_id: int) -> list[Link]:
    """In the order of qualified names, with a symbol's first overload first."""
    bases: dict[int, tuple[str, ...]] = {}
    for symbol_id, name in db.execute(
        "SELECT symbol_id, base_name FROM bases JOIN symbols ON symbols.id = symbol_id"
        " WHERE site_id = ? ORDER BY bases.id",
        [site_id],
    ):
        bases[symbol_id] = (*bases.get(symbol_id, ()), name)
    rows = db.execute(
        """
        SELECT symbols.id, symbols.qualified_name, symbols.name, symbols.kind,
            scope.qualified_name, scope.kind, file.qualified_name,
            signature, type, access, is_static, is_virtual, path, coalesce(href, path)
        FROM symbols
        JOIN refs ON refs.symbol_id = symbols.id
        LEFT JOIN scopes AS scope ON scope.id = symbols.scope_id
        LEFT JOIN scopes AS file ON file.id = refs.file_id
        WHERE symbols.site_id = ? AND NOT refs.external AND link_type = 'relative'
        ORDER BY symbols.qualified_name, symbols.kind, refs.id
        """,
        [site_id],
    )
    return [Link._make((*row, bases.get(row[0], ()))) for row in rows]
