"""What the pages of a site and of a scope show."""

from typing import NamedTuple

from sqlite_utils import Database

from doxydb.core.model import KINDS
from doxydb.query import symbols
from doxydb.query.symbols import Symbol

# A file or a group holds what its refs point to; any other scope holds its own members.
_MEMBERS = """
    SELECT id FROM symbols WHERE scope_id = :scope
    UNION SELECT symbol_id FROM refs WHERE file_id = :scope
    UNION SELECT symbol_id FROM refs WHERE topic_id = :scope
"""


class ScopeInfo(NamedTuple):
    id: int
    site: str
    name: str
    qualified_name: str
    kind: str | None
    symbol_id: int | None
    parent_id: int | None
    size: int


class Relative(NamedTuple):
    """A base class or a subclass."""

    name: str
    scope: ScopeInfo | None


def scope_named(db: Database, site_id: int, name: str, kind: str | None) -> ScopeInfo | None:
    found = _scopes(db, "site_id = ? AND qualified_name = ?", [site_id, name])
    return next((scope for scope in found if kind in (None, scope.kind)), None)


def scope_of_symbol(db: Database, symbol_id: int) -> ScopeInfo | None:
    return next(iter(_scopes(db, "symbol_id = ?", [symbol_id])), None)


def lineage(db: Database, scope_id: int | None) -> list[ScopeInfo]:
    """A scope and those around it, outermost first."""
    scopes: dict[int, ScopeInfo] = {}
    while (
        scope_id and scope_id not in scopes and (found := _scopes(db, "scopes.id = ?", [scope_id]))
    ):
        scopes[scope_id] = found[0]
        scope_id = found[0].parent_id
    return list(reversed(scopes.values()))


def enclosing_scopes(db: Database, symbol_id: int) -> list[ScopeInfo]:
    (scope_id,) = db.execute("SELECT scope_id FROM symbols WHERE id = ?", [symbol_id]).fetchone()
    return lineage(db, scope_id)


def undocumented_children(db: Database, scope_id: int, limit: int) -> list[ScopeInfo]:
    """The inner scopes that have no symbol, and so are not among the members."""
    where = "parent_id = ? AND +symbol_id IS NULL ORDER BY scopes.name LIMIT ?"
    return _scopes(db, where, [scope_id, limit])


def top_scopes(db: Database, site_id: int, limit: int) -> list[ScopeInfo]:
    where = """
        +site_id = ? AND parent_id IS NULL AND coalesce(kind, 'namespace') = 'namespace'
        ORDER BY scopes.name LIMIT ?
    """
    return _scopes(db, where, [site_id, limit])


def largest_scopes(db: Database, site_id: int, limit: int) -> list[ScopeInfo]:
    return _scopes(db, "site_id = ? ORDER BY size DESC, qualified_name LIMIT ?", [site_id, limit])


def site_kinds(db: Database, site_id: int) -> dict[str, int]:
    """The number of symbols of each kind, largest first."""
    rows = db.execute(
        "SELECT kind, count(*) FROM symbols WHERE +site_id = ? GROUP BY kind ORDER BY 2 DESC, 1",
        [site_id],
    )
    return dict(rows)


def kinds_in_use(db: Database) -> list[str]:
    exists = "SELECT 1 FROM symbols WHERE kind = ? LIMIT 1"
    return [kind for kind in KINDS if db.execute(exists, [kind]).fetchone()]


def members(db: Database, scope_id: int) -> dict[str, list[int]]:
    """The ids of a scope's members by kind, in the order of a listing."""
    rows = db.execute(
        f"SELECT kind, id FROM symbols WHERE id IN ({_MEMBERS}) ORDER BY name COLLATE NOCASE, id",
        {"scope": scope_id},
    )
    by_kind: dict[str, list[int]] = {}
    for kind, symbol_id in rows:
        by_kind.setdefault(kind, []).append(symbol_id)
    return {kind: by_kind[kind] for kind in sorted(by_kind, key=symbols.kind_order)}


def bases(db: Database, symbol: Symbol) -> list[Relative]:
    rows = db.execute(
        "SELECT base_name, base_id FROM bases WHERE symbol_id = ? ORDER BY id", [symbol.id]
    )
    return [Relative(name, base_id and scope_of_symbol(db, base_id)) for name, base_id in rows]


def subclasses(db: Database, symbol: Symbol) -> list[Relative]:
    where = "symbol_id IN (SELECT symbol_id FROM bases WHERE base_id = ?) ORDER BY qualified_name"
    return [Relative(scope.qualified_name, scope) for scope in _scopes(db, where, [symbol.id])]


def _scopes(db: Database, where: str, parameters: list[int | str]) -> list[ScopeInfo]:
    rows = db.execute(
        f"""
        SELECT scopes.id, sites.name, scopes.name, qualified_name, kind, symbol_id, parent_id,
            (SELECT count(*) FROM symbols WHERE scope_id = scopes.id) AS size
        FROM scopes CROSS JOIN sites ON sites.id = site_id WHERE {where}
        """,
        parameters,
    )
    return [ScopeInfo(*row) for row in rows]
