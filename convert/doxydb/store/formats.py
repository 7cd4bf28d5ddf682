"""Databases of an earlier format: what each lacks, and how to read one as it is."""

import re
import sqlite3
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.store import schema
from doxydb.store.release_order import release_order

CURRENT = 3

# An earlier SQLite lacks the words, and always does so.
_INLINE = "NOT MATERIALIZED " if sqlite3.sqlite_version_info >= (3, 35) else ""


class Additions(NamedTuple):
    """What a format adds to the one before, all of whose tables and columns stay."""

    columns: dict[str, dict[str, str]]  # by table, each with its value in an earlier file
    tables: tuple[str, ...]
    views: tuple[str, ...] = ()
    indexes_of_words: tuple[str, ...] = ()


_ADDED_IN = {
    2: Additions(
        columns={
            "sites": {"has_docs": "0", "extract_all": "NULL"},
            "scopes": {"ref_id": "NULL"},
            "refs": dict.fromkeys(
                (
                    *("documented", "first_sentence", "header", "specifiers", "position"),
                    *("source_file", "source_line", "bit_width", "underlying_type"),
                ),
                "NULL",
            ),
            "bases": {"access": "NULL", "is_virtual": "NULL"},
        },
        tables=("docs", "params", "links", "includes", "search_weights"),
        indexes_of_words=("search_words", "search_words_terms"),
    ),
    3: Additions(
        columns={
            "sites": {"has_listings": "0", "release_order": "NULL"},
            "refs": {"from_listing": "0", "page_order": "NULL"},
            "docs": {"member_groups": "NULL"},
        },
        tables=("listings", "listing_declarations"),
        views=("parameters", "prose", "absences", "lifetimes"),
        indexes_of_words=("prose_fts",),
    ),
}


def version(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def present_as_current(db: Connection) -> None:
    """Let queries for the current format read an earlier one, until the transaction ends.

    Temporary objects hide the file's own of the same name, so the file is not touched.
    """
    if version(db) == CURRENT:
        return
    lacking = lacked_by(db)
    for table in lacking.columns:
        db.execute(f"CREATE TEMP VIEW {table} AS {_as_current(db, table)}")
    for name in (*lacking.tables, "api", *lacking.views):
        db.execute(schema.definitions()[name].replace("CREATE", "CREATE TEMP", 1))


def has_prose(db: Connection) -> bool:
    """Return whether the file has the tables of prose, and the index of their words."""
    return version(db) >= 2


def is_in_file(db: Connection, name: str) -> bool:
    """Return whether a table or a view is in the file's format, so that it is not the user's."""
    lacking = lacked_by(db)
    return name not in (*lacking.tables, *lacking.views)


def portable(db: Connection, sql: str) -> str:
    """Return a query that runs on this file as it is. What its format lacks is empty or NULL."""
    if version(db) == CURRENT:
        return sql
    lacking = lacked_by(db)
    named: dict[str, str] = {}
    # A view reads only what comes before it, so going backwards finds all that is needed.
    for name in reversed((*lacking.columns, *lacking.tables, "api", *lacking.views)):
        if re.search(rf"(FROM|JOIN|,) {name}\b", " ".join([sql, *named.values()])):
            named[name] = _as_current(db, name)
    if not named:
        return sql
    tables = ",\n".join(f"{name} AS {_INLINE}({named[name]})" for name in reversed(named))
    own = re.sub(r"^(WITH (RECURSIVE )?)?", lambda head: ",\n" if head[1] else "\n", sql)
    return f"WITH RECURSIVE {tables}{own}"


def lacked_by(db: Connection) -> Additions:
    """Return all that the later formats add to that of a file."""
    later = [added for number, added in _ADDED_IN.items() if number > version(db)]
    columns: dict[str, dict[str, str]] = {}
    for table, own in (item for added in later for item in added.columns.items()):
        columns[table] = columns.get(table, {}) | own
    tables = tuple(name for added in later for name in added.tables)
    return Additions(
        {table: own for table, own in columns.items() if table not in tables},
        tables,
        tuple(name for added in later for name in added.views),
        tuple(name for added in later for name in added.indexes_of_words),
    )


def _as_current(db: Connection, name: str) -> str:
    """Return a query for what a table or a view would hold in the current format."""
    lacking, columns = lacked_by(db), schema.columns(name)
    if name in lacking.views:  # less its comments, in which Datasette would see SQL
        return re.sub(r" *--.*", "", schema.definitions()[name].partition(" AS\n")[2]).strip()
    if name in lacking.tables:  # the file may have a table of the user's own by this name
        return f"SELECT {', '.join(f'NULL AS {column}' for column in columns)} WHERE 0"
    if name == "api":
        values = lacking.columns["refs"] | {"summary": "brief"}
        stored = schema.stored_columns(db, name)
        added = [f"{values[c]} AS {c}" for c in columns if c not in stored]
        return f"SELECT {', '.join(['*', *added])} FROM main.api"
    values = lacking.columns[name]
    if name == "sites" and (places := release_order(db)):
        cases = " ".join(f"WHEN {id_} THEN {place}" for id_, place in places.items())
        values = values | {"release_order": f"CASE id {cases} END"}
    return f"SELECT {', '.join(f'{v} AS {c}' for c, v in values.items())}, * FROM main.{name}"
