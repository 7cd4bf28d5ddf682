"""Replace a site, and carry over what users wrote in columns of their own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, NamedTuple

import sqlite_utils
from sqlite_utils.db import quote_identifier

from doxydb.core.errors import DoxydbError
from doxydb.core.model import Site
from doxydb.store import schema, search_tables, write


class _Rows(NamedTuple):
    """How to tell the rows of a table apart in any build of a site. The table is called `own`."""

    joins: str  # which lead to a `site_id`
    key: str
    tie_breaker: str = "''"  # for rows that share the key
    primary_key: tuple[str, ...] = ("id",)


_OF_A_REF = "JOIN refs ON refs.id = own.ref_id JOIN symbols ON symbols.id = refs.symbol_id"
_SYMBOL = "symbols.qualified_name, symbols.kind"
_REF = f"{_SYMBOL}, refs.path"
_OVERLOAD = "json_array(refs.signature, refs.template)"
_TABLES = {
    "sites": _Rows("JOIN (SELECT id AS site_id FROM sites) ON site_id = own.id", "own.name"),
    "scopes": _Rows(
        "", "own.qualified_name, own.kind", "(SELECT path FROM refs WHERE id = own.ref_id)"
    ),
    "symbols": _Rows("", "own.qualified_name, own.kind"),
    "refs": _Rows(
        "JOIN refs ON refs.id = own.id JOIN symbols ON symbols.id = refs.symbol_id", _REF, _OVERLOAD
    ),
    "docs": _Rows(_OF_A_REF, _REF, _OVERLOAD, ("ref_id",)),
    "params": _Rows(_OF_A_REF, f"{_REF}, own.position", _OVERLOAD, ("ref_id", "position")),
    "links": _Rows(
        f"{_OF_A_REF} JOIN (SELECT id, qualified_name, kind FROM symbols) AS target"
        " ON target.id = own.symbol_id",
        f"{_REF}, target.qualified_name, target.kind, own.role",
        _OVERLOAD,
        ("ref_id", "symbol_id", "role"),
    ),
    "includes": _Rows(_OF_A_REF, f"{_REF}, own.name", _OVERLOAD, ("ref_id", "name")),
    "bases": _Rows("JOIN symbols ON symbols.id = own.symbol_id", f"{_SYMBOL}, own.base_name"),
    "listings": _Rows("", "own.file"),
    "problems": _Rows("", "own.file, own.code, own.message", "own.line"),
}
_Key = tuple[Any, ...]


def replace_site(db: Connection, site_id: int, site: Site) -> int:
    """Put a site in the place of another, and return its id.

    It keeps the other's base URL if it has none, and what is in the user's own columns.
    """
    (base_url,) = db.execute("SELECT base_url FROM sites WHERE id = ?", [site_id]).fetchone()
    user_values = _UserValues(db, site_id)
    old_names = write.remove_site(db, site_id)
    new_id = write.add_site(db, replace(site, base_url=site.base_url or base_url))
    user_values.restore(new_id)
    search_tables.drop_unused_names(db, old_names)
    return new_id


class _UserValues:
    """The values, other than their defaults, that a site has in the user's own columns."""

    def __init__(self, db: Connection, site_id: int) -> None:
        self._db = db
        self._values: dict[tuple[str, str], dict[_Key, Any]] = {}
        for table, column, default in _own_columns(db):
            value = f"own.{quote_identifier(column)}"
            rows = self._rows(table, site_id, f"{value}, {value} IS NOT ({default or 'NULL'})")
            self._values[table, column] = {key: value for key, (value, is_set) in rows if is_set}

    def restore(self, site_id: int) -> None:
        """Write the values into a new site. Raises DoxydbError if it lacks the row for one."""
        for (table, column), values in self._values.items():
            primary_key = _TABLES[table].primary_key
            ids = dict(self._rows(table, site_id, ", ".join(f"own.{n}" for n in primary_key)))
            if lost := [key for key in values if key not in ids]:
                raise DoxydbError(
                    f"your column {table}.{column} has a value for {lost[0][0]}, whose row the new "
                    "docs lack; move or clear that value, or name this site with --release"
                )
            where = " AND ".join(f"{name} = ?" for name in primary_key)
            self._db.executemany(
                f"UPDATE {table} SET {quote_identifier(column)} = ? WHERE {where}",
                ((value, *ids[key]) for key, value in values.items()),
            )

    def _rows(self, table: str, site_id: int, columns: str) -> Iterator[tuple[_Key, _Key]]:
        """Yield the lasting key of each of a site's rows, with some of its columns."""
        joins, key, tie_breaker, _ = _TABLES[table]
        site = "symbols.site_id" if "JOIN symbols" in joins else "site_id"
        rows = self._db.execute(
            f"SELECT {key}, {tie_breaker}, {columns} FROM {table} AS own {joins} WHERE {site} = ?",
            [site_id],
        ).fetchall()
        width = key.count(",") + 1
        sharing, seen = Counter(row[:width] for row in rows), Counter[_Key]()
        for row in rows:
            lasting = row[: width + (sharing[row[:width]] > 1)]
            seen[lasting] += 1
            yield (*lasting, seen[lasting]), row[width + 1 :]


def _own_columns(db: Connection) -> list[tuple[str, str, str | None]]:
    """Return the table, name and default of each column that is not doxydb's, nor computed."""
    tables = sqlite_utils.Database(db, recursive_triggers=False, execute_plugins=False)
    return [
        (table, column.name, column.default_value)
        for table in _TABLES
        for column in tables[table].columns
        if column.name not in schema.columns(table)
    ]
