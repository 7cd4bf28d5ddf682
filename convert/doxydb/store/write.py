"""Add a site's rows, or take them out."""

from sqlite3 import Connection

from doxydb.core.model import Site
from doxydb.store import schema, search_tables
from doxydb.store.inserting import insert, next_id
from doxydb.store.numbering import FirstIds, SiteTables
from doxydb.store.release_order import number_releases

_SYMBOLS = "SELECT id FROM symbols WHERE site_id = :site"
_REFS = f"SELECT id FROM refs WHERE symbol_id IN ({_SYMBOLS})"
# Each table precedes those that its condition reads.
_ROWS_OF_A_SITE = {
    "listing_declarations": "listing_id IN (SELECT id FROM listings WHERE site_id = :site)",
    "listings": "site_id = :site",
    "docs": f"ref_id IN ({_REFS})",
    "params": f"ref_id IN ({_REFS})",
    "links": f"ref_id IN ({_REFS})",
    "includes": f"ref_id IN ({_REFS})",
    "refs": f"symbol_id IN ({_SYMBOLS})",
    "bases": f"symbol_id IN ({_SYMBOLS})",
    "symbols": "site_id = :site",
    "scopes": "site_id = :site",
    "problems": "site_id = :site",
    "sites": "id = :site",
}


def add_site(db: Connection, site: Site, *, searchable: bool = True) -> int:
    """Insert a site and return its id."""
    first = FirstIds(*(next_id(db, table) for table in FirstIds._fields))
    # In an empty file, it is quicker to sort an index once than to keep it in order all along.
    late = schema.indexes() if first.sites == 1 else {}
    for name in late:
        db.execute(f"DROP INDEX IF EXISTS {name}")
    for table in SiteTables(site, first):
        insert(db, table)
    for statement in late.values():
        db.execute(statement)
    number_releases(db)
    if searchable:
        search_tables.add_site(db, site, first)
    return first.sites


def remove_site(db: Connection, site_id: int) -> list[str]:
    """Delete a site. Returns its symbols' names, for `search_tables.drop_unused_names`."""
    names = search_tables.remove_site(db, site_id)
    for table, condition in _ROWS_OF_A_SITE.items():
        db.execute(f"DELETE FROM {table} WHERE {condition}", {"site": site_id})
    number_releases(db)
    return names


def analyze(db: Connection) -> None:
    """Give the query planner its figures, sampled so that the time does not grow with the file."""
    db.execute("PRAGMA analysis_limit = 2000")
    for table in ("sites", "scopes", "symbols", "refs", "params", "links", "bases", "search_names"):
        db.execute(f"ANALYZE {table}")
