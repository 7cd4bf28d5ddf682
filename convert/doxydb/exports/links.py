"""The links that an export can carry: those into the site's own pages."""

from typing import NamedTuple

from sqlite_utils import Database


class Base(NamedTuple):
    name: str
    access: str | None
    is_virtual: bool | None


class Link(NamedTuple):
    symbol_id: int
    qualified_name: str
    name: str
    kind: str
    scope: str | None
    scope_kind: str | None
    file: str | None
    header: str | None
    signature: str | None
    type: str | None
    access: str | None
    is_static: bool | None
    is_virtual: bool | None
    specifiers: str | None
    path: str
    href: str  # `path`, percent-encoded
    bases: tuple[Base, ...]

    @property
    def page(self) -> str:
        return self.path.removesuffix(f"#{self.anchor}")

    @property
    def anchor(self) -> str:
        return self.path.rpartition("#")[2] if "#" in self.href else ""

    @property
    def holder(self) -> str:
        """What qualifies the name. For the value of a plain enum, that is not its scope."""
        return self.qualified_name.removesuffix(self.name).removesuffix("::")


def read_links(db: Database, site_id: int) -> list[Link]:
    """In the order of qualified names, with a symbol's best link first.

    That is one with a comment, and then one on the page of its class or namespace.
    """
    bases: dict[int, tuple[Base, ...]] = {}
    for symbol_id, *base in db.execute(
        "SELECT symbol_id, base_name, access, is_virtual FROM bases"
        " JOIN symbols ON symbols.id = symbol_id WHERE site_id = ? ORDER BY bases.id",
        [site_id],
    ):
        bases[symbol_id] = (*bases.get(symbol_id, ()), Base(*base))
    rows = db.execute(
        """
        SELECT symbols.id, symbols.qualified_name, symbols.name, symbols.kind,
            scope.qualified_name, scope.kind, file.qualified_name, header,
            signature, type, access, is_static, is_virtual, specifiers, path, coalesce(href, path)
        FROM symbols
        JOIN refs ON refs.symbol_id = symbols.id
        LEFT JOIN scopes AS scope ON scope.id = symbols.scope_id
        LEFT JOIN scopes AS file ON file.id = refs.file_id
        WHERE symbols.site_id = ? AND NOT refs.external AND link_type = 'relative'
        ORDER BY symbols.qualified_name, symbols.kind, documented IS 0,
            instr(path, (SELECT home.path FROM refs AS home WHERE home.id = scope.ref_id)) IS NOT 1,
            refs.id
        """,
        [site_id],
    )
    return [Link._make((*row, bases.get(row[0], ()))) for row in rows]
