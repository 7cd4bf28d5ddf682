"""Add a site's rows, or take them out."""

import json
import math
from collections.abc import Iterable
from itertools import chain, islice

from sqlite_utils import Database

from doxydb.core import words
from doxydb.core.model import Site
from doxydb.store.rows import SiteRows, Table

_SYMBOLS_OF_SITE = "SELECT id FROM symbols WHERE site_id = :site"
_ROWS_IN_A_STATEMENT = 100
# sqlite3 binds None and bool several times slower than numbers, and SQLite stores NaN as NULL.
_AS_NUMBER = {None: math.nan, False: 0, True: 1}


def add_site(db: Database, site: Site) -> int:
    """Insert a site and return its id."""
    site_id, first_scope, first_symbol, first_ref = (
        _next_id(db, table) for table in ("sites", "scopes", "symbols", "refs")
    )
    for table in SiteRows(site, site_id, first_scope, first_symbol).tables():
        _insert(db, table)
    _index_text(db, "symbols", "name", first_symbol)
    _index_text(db, "refs", "brief", first_ref)
    _add_search_names(db, {ref.name for ref in site.refs})
    return site_id


def remove_site(db: Database, site_id: int) -> list[str]:
    """Delete a site. Returns its symbols' names, for `drop_unused_names`."""
    site = {"site": site_id}
    rows = db.execute("SELECT DISTINCT name FROM symbols WHERE site_id = :site", site)
    names = [name for (name,) in rows]
    for statement in (
        "INSERT INTO refs_fts (refs_fts, rowid, brief) SELECT 'delete', id, brief FROM refs"
        f" WHERE symbol_id IN ({_SYMBOLS_OF_SITE}) ORDER BY id",
        "INSERT INTO symbols_fts (symbols_fts, rowid, name) SELECT 'delete', id, name FROM symbols"
        " WHERE site_id = :site ORDER BY id",
        f"DELETE FROM refs WHERE symbol_id IN ({_SYMBOLS_OF_SITE})",
        f"DELETE FROM bases WHERE symbol_id IN ({_SYMBOLS_OF_SITE})",
        "DELETE FROM symbols WHERE site_id = :site",
        "DELETE FROM scopes WHERE site_id = :site",
        "DELETE FROM problems WHERE site_id = :site",
        "DELETE FROM sites WHERE id = :site",
    ):
        db.execute(statement, site)
    return names


def drop_unused_names(db: Database, names: Iterable[str]) -> None:
    """Take those of `names` out of the search's vocabulary that no symbol has any more."""
    gone = db.execute(
        "SELECT value FROM json_each(?)"
        " WHERE NOT EXISTS (SELECT 1 FROM symbols WHERE name = value)",
        [json.dumps(list(names))],
    )
    keys = [(words.fold(name), name) for (name,) in gone]
    where = "FROM search_names WHERE folded = ? AND name = ?"
    rows = [row for key in keys for row in db.execute(f"SELECT id, folded {where}", key)]
    db.conn.executemany(
        "INSERT INTO search_names_fts (search_names_fts, rowid, folded) VALUES ('delete', ?, ?)",
        sorted(rows),
    )
    db.conn.executemany(f"DELETE {where}", keys)


def _add_search_names(db: Database, names: set[str]) -> None:
    first_id = _next_id(db, "search_names")
    keys = sorted((words.fold(name), name) for name in names)
    rows = ((name, folded, *words.marked_and_initials(name)) for folded, name in keys)
    _insert(db, Table("search_names", "name folded marked initials", rows), on_conflict="IGNORE")
    _index_text(db, "search_names", "folded", first_id)


def _index_text(db: Database, table: str, column: str, first_id: int) -> None:
    db.execute(
        f"INSERT INTO {table}_fts (rowid, {column}) SELECT id, {column} FROM {table} WHERE id >= ?",
        [first_id],
    )


def _next_id(db: Database, table: str) -> int:
    return int(db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM {table}").fetchone()[0])


def _insert(db: Database, table: Table, on_conflict: str = "FAIL") -> None:
    """Many rows to a statement beat `executemany`. FAIL spares SQLite a journal for each one."""
    columns = table.columns.split()
    head = f"INSERT OR {on_conflict} INTO {table.name} ({', '.join(columns)}) VALUES "
    marks, rows = f"({', '.join('?' * len(columns))})", iter(table.rows)
    while batch := list(islice(rows, _ROWS_IN_A_STATEMENT)):
        values = list(chain.from_iterable(batch))
        db.execute(head + ", ".join([marks] * len(batch)), [*map(_AS_NUMBER.get, values, values)])


def analyze(db: Database) -> None:
    """Give the query planner its figures, sampled so that the time does not grow with the file."""
    db.execute("PRAGMA analysis_limit = 2000")
    for table in ("sites", "scopes", "symbols", "refs", "bases", "search_names"):
        db.execute(f"ANALYZE {table}")
