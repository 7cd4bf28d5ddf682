"""Keep the tables that searches use in step with the sites."""

import json
from collections.abc import Iterable
from sqlite3 import Connection

from doxydb.core import words
from doxydb.core.model import Site
from doxydb.store import search_words
from doxydb.store.inserting import Table, insert, next_id
from doxydb.store.numbering import FirstIds


def add_site(db: Connection, site: Site, first: FirstIds) -> None:
    """Index a site whose rows have just been inserted."""
    _index_text(db, "symbols", "name", first.symbols)
    _index_text(db, "refs", "brief", first.refs)
    _index_text(db, "prose", "text", first.refs)
    _add_names(db, {ref.name for ref in site.refs})
    _add_weights(db, first.symbols)
    search_words.add_site(db, first.sites)


def remove_site(db: Connection, site_id: int) -> list[str]:
    """Unindex a site whose rows are still there. Returns its names, for `drop_unused_names`."""
    search_words.remove_site(db, site_id)
    db.execute(
        "INSERT INTO refs_fts (refs_fts, rowid, brief) SELECT 'delete', id, brief FROM refs"
        " WHERE symbol_id IN (SELECT id FROM symbols WHERE site_id = ?) ORDER BY id",
        [site_id],
    )
    db.execute(
        "INSERT INTO prose_fts (prose_fts, rowid, text) SELECT 'delete', rowid, text FROM prose"
        " WHERE site = (SELECT name FROM sites WHERE id = ?) ORDER BY rowid",
        [site_id],
    )
    db.execute(
        "INSERT INTO symbols_fts (symbols_fts, rowid, name) SELECT 'delete', id, name FROM symbols"
        " WHERE site_id = ? ORDER BY id",
        [site_id],
    )
    db.execute(
        "DELETE FROM search_weights"
        " WHERE (name, symbol_id) IN (SELECT name, id FROM symbols WHERE site_id = ?)",
        [site_id],
    )
    rows = db.execute("SELECT DISTINCT name FROM symbols WHERE site_id = ?", [site_id])
    return [name for (name,) in rows]


def drop_unused_names(db: Connection, names: Iterable[str]) -> None:
    """Take those of `names` out of the search's vocabulary that no symbol has any more."""
    gone = db.execute(
        "SELECT value FROM json_each(?)"
        " WHERE NOT EXISTS (SELECT 1 FROM symbols WHERE name = value)",
        [json.dumps(list(names))],
    )
    keys = [(words.fold(name), name) for (name,) in gone]
    where = "FROM search_names WHERE folded = ? AND name = ?"
    rows = [row for key in keys for row in db.execute(f"SELECT id, folded {where}", key)]
    db.executemany(
        "INSERT INTO search_names_fts (search_names_fts, rowid, folded) VALUES ('delete', ?, ?)",
        sorted(rows),
    )
    db.executemany(f"DELETE {where}", keys)


def _add_names(db: Connection, names: set[str]) -> None:
    first_id = next_id(db, "search_names")
    keys = sorted((words.fold(name), name) for name in names)
    rows = ((name, folded, *words.marked_and_initials(name)) for folded, name in keys)
    insert(
        db,
        Table("search_names", ("name", "folded", "marked", "initials"), rows),
        on_conflict="IGNORE",
    )
    _index_text(db, "search_names", "folded", first_id)


def _add_weights(db: Connection, first_symbol_id: int) -> None:
    counts = db.execute(
        "SELECT name, symbols.id, count(DISTINCT refs.symbol_id) FROM links"
        " CROSS JOIN refs ON refs.id = ref_id CROSS JOIN symbols ON symbols.id = links.symbol_id"
        " WHERE links.symbol_id >= ? AND refs.symbol_id != symbols.id AND role != 'overrider'"
        " GROUP BY links.symbol_id",
        [first_symbol_id],
    )
    rows = sorted((name, symbol_id, count.bit_length()) for name, symbol_id, count in counts)
    insert(db, Table("search_weights", ("name", "symbol_id", "weight"), rows))


def _index_text(db: Connection, table: str, column: str, first_id: int) -> None:
    db.execute(
        f"INSERT INTO {table}_fts (rowid, {column})"
        f" SELECT rowid, {column} FROM {table} WHERE rowid >= ? ORDER BY rowid",
        [first_id],
    )
