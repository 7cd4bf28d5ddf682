"""What the pages of a site and of a scope show."""

from sqlite3 import Connection
from typing import Any, NamedTuple

from doxydb.core.kinds import CLASS_LIKE_KINDS, KINDS, TITLE_KINDS
from doxydb.query import sites, symbols
from doxydb.query.members import HELD_REFS

# The columns of a row that tell its site, each with the query for the sites that it allows.
SITE_CLUES = {
    "site_id": "SELECT id FROM sites WHERE id = :site_id",
    "project": "SELECT id FROM sites WHERE project = :project",
    "release": "SELECT id FROM sites WHERE release = :release",
    "scope_id": "SELECT site_id FROM scopes WHERE id = :scope_id",
    "symbol_id": "SELECT site_id FROM symbols WHERE id = :symbol_id",
    "ref_id": "SELECT site_id FROM refs JOIN symbols s ON s.id = symbol_id AND refs.id = :ref_id",
}
_SENTENCE_MARKS = ".,;:!?)]}>'\"`*…。\N{RIGHT SINGLE QUOTATION MARK}”"


class ScopeInfo(NamedTuple):
    id: int
    site: str
    name: str
    qualified_name: str
    kind: str | None
    symbol_id: int | None
    parent_id: int | None  # for a group, that of the group which holds it
    size: int
    page: str | None  # of a group or a guide, which tells it from others of its title


class ListItem(NamedTuple):
    """A symbol in a list, before its declarations are loaded."""

    id: int
    kind: str
    name: str
    path: str | None = None  # which of the groups, guides or sections of this title it is


class Reach(NamedTuple):
    """How much of a site was read, which tells "none" from "not known"."""

    has_pages: bool
    has_tagfile: bool
    has_docs: bool


def scope_named(db: Connection, site_id: int, name: str, kind: str | None) -> ScopeInfo | None:
    found = _scopes(db, "site_id = ? AND qualified_name = ?", [site_id, name])
    return next((scope for scope in found if kind in (None, scope.kind)), None)


def scope_of_symbol(db: Connection, symbol_id: int, page: str | None = None) -> ScopeInfo | None:
    found = _scopes(db, "symbol_id = ?", [symbol_id])
    return min(found, key=lambda scope: scope.page != page, default=None)


def lineage(db: Connection, scope_id: int | None) -> list[ScopeInfo]:
    """Return a scope and those around it, outermost first."""
    scopes: dict[int, ScopeInfo] = {}
    while (
        scope_id and scope_id not in scopes and (found := _scopes(db, "scopes.id = ?", [scope_id]))
    ):
        scopes[scope_id] = found[0]
        scope_id = found[0].parent_id
    return list(reversed(scopes.values()))


def enclosing_scopes(db: Connection, symbol_id: int) -> list[ScopeInfo]:
    (scope_id,) = db.execute("SELECT scope_id FROM symbols WHERE id = ?", [symbol_id]).fetchone()
    return lineage(db, scope_id)


def undocumented_children(db: Connection, scope_id: int) -> list[ScopeInfo]:
    """Return the inner scopes that have no symbol, and so are not among the members."""
    return _scopes(db, "parent_id = ? AND +symbol_id IS NULL ORDER BY scopes.name", [scope_id])


def top_namespaces(db: Connection, site_id: int) -> list[ScopeInfo]:
    where = """
        +site_id = ? AND parent_id IS NULL AND coalesce(kind, 'namespace') = 'namespace'
        ORDER BY scopes.name
    """
    return _scopes(db, where, [site_id])


def largest_scopes(db: Connection, site_id: int, limit: int) -> list[ScopeInfo]:
    return _scopes(db, "site_id = ? ORDER BY size DESC, qualified_name LIMIT ?", [site_id, limit])


def site_kinds(db: Connection, site_id: int) -> dict[str, int]:
    """Return the number of symbols of each kind, largest first."""
    rows = db.execute(
        "SELECT kind, count(*) FROM symbols WHERE +site_id = ? GROUP BY kind ORDER BY 2 DESC, 1",
        [site_id],
    )
    return dict(rows)


def kinds_in_use(db: Connection) -> list[str]:
    exists = "SELECT 1 FROM symbols WHERE kind = ? LIMIT 1"
    return [kind for kind in KINDS if db.execute(exists, [kind]).fetchone()]


def sites_with(db: Connection, name: str, clues: dict[str, str]) -> list[str]:
    """Return the sites that have a symbol or scope of this name, and fit the `SITE_CLUES` given."""
    has_name = "EXISTS (SELECT 1 FROM {} WHERE site_id = sites.id AND qualified_name = :name)"
    conditions = [f"({has_name.format('symbols')} OR {has_name.format('scopes')})"]
    conditions += (f"id IN ({SITE_CLUES[column]})" for column in clues)
    sql = f"SELECT id FROM sites WHERE {' AND '.join(conditions)}"
    found = {site_id for (site_id,) in db.execute(sql, {"name": name, **clues})}
    return [site for site_id, site in sites.site_names(db).items() if site_id in found]


def spellings_in_prose(name: str) -> list[str]:
    """Return a name, and that name less the punctuation that a sentence puts after it."""
    marks = min(len(name) - len(name.rstrip(_SENTENCE_MARKS)), 3, len(name) - 1)
    return [name[: len(name) - cut] for cut in range(marks + 1)]


def reach(db: Connection, site: str) -> Reach:
    sql = "SELECT has_pages, has_tagfile, has_docs FROM sites WHERE name = ?"
    return Reach(*map(bool, db.execute(sql, [site]).fetchone()))


def sites_without_pages(db: Connection, site: str | None) -> list[str]:
    chosen = sites.called(sites.all_sites(db), site)
    return [one.name for one in chosen if not reach(db, one.name).has_pages]


def members(db: Connection, scope: ScopeInfo) -> list[ListItem]:
    """Return a scope's members by name, but fields, enum values and sections in their order."""
    position = (
        "iif(kind = 'function', NULL, position)" if scope.kind in CLASS_LIKE_KINDS else "NULL"
    )
    rows = db.execute(
        f"""
        SELECT symbols.id, kind, name, iif(kind IN {TITLE_KINDS}, path, NULL) AS own_path
        FROM refs CROSS JOIN symbols ON symbols.id = symbol_id WHERE refs.id IN ({HELD_REFS})
        GROUP BY symbols.id, own_path
        ORDER BY min(iif(kind = 'section', page_order, {position})) NULLS LAST,
            name COLLATE NOCASE, symbols.id
        """,
        {"scope": scope.id, "owner": scope.symbol_id, "page": scope.page},
    )
    return sorted(map(ListItem._make, rows), key=lambda one: symbols.kind_order(one.kind))


def site_symbols(db: Connection, site_id: int, kind: str) -> list[ListItem]:
    where = "kind = :kind AND site_id = :site"
    return _listed(db, "qualified_name", where, {"kind": kind, "site": site_id})


def site_globals(db: Connection, site_id: int) -> list[ListItem]:
    """Return the code that lies in no namespace or class."""
    not_code = ("namespace", "file", *TITLE_KINDS)
    where = f"scope_id IS NULL AND +site_id = :site AND kind NOT IN {not_code}"
    return _listed(db, "name", where, {"site": site_id})


def top_groups(db: Connection, site_id: int) -> list[ListItem]:
    where = """
        kind = 'group' AND site_id = :site
        AND EXISTS (SELECT 1 FROM refs WHERE symbol_id = symbols.id AND topic_id IS NULL)
    """
    return _listed(db, "qualified_name", where, {"site": site_id})


def _listed(db: Connection, name: str, where: str, parameters: dict[str, Any]) -> list[ListItem]:
    rows = db.execute(
        f"SELECT id, kind, {name} FROM symbols WHERE {where} ORDER BY {name} COLLATE NOCASE, id",
        parameters,
    )
    return sorted((ListItem(*row) for row in rows), key=lambda one: symbols.kind_order(one.kind))


def _scopes(db: Connection, where: str, parameters: list[int | str]) -> list[ScopeInfo]:
    rows = db.execute(
        f"""
        SELECT scopes.id, sites.name, scopes.name, qualified_name, kind, symbol_id,
            iif(kind = 'group', (SELECT topic_id FROM refs WHERE id = ref_id), parent_id),
            (SELECT count(*) FROM symbols WHERE scope_id = scopes.id) AS size,
            (SELECT path FROM refs WHERE id = ref_id AND kind IN {TITLE_KINDS})
        FROM scopes CROSS JOIN sites ON sites.id = site_id WHERE {where}
        """,
        parameters,
    )
    return [ScopeInfo(*row) for row in rows]
