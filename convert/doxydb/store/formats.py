"""Databases of an earlier format: read them as they are, and migrate them when they are written."""

import re
import sqlite3
from typing import NamedTuple

from sqlite_utils import Database
from sqlite_utils.db import quote_identifier

from doxydb.core.errors import DoxydbError
from doxydb.store import schema, search_words
from doxydb.store.release_order import number_releases, release_order

CURRENT = 3

# An earlier SQLite lacks the words, and always does so.
_INLINE = "NOT MATERIALIZED " if sqlite3.sqlite_version_info >= (3, 35) else ""
_WITH_NEW_COMMENTS = ("links",)  # and no new column; a migrated file gets the comments too
_SQL_TOKEN = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]|.""", re.DOTALL)


class _Additions(NamedTuple):
    """What a format adds to the one before, all of whose tables and columns stay."""

    columns: dict[str, dict[str, str]]  # by table, each with its value in an earlier file
    tables: tuple[str, ...]
    views: tuple[str, ...] = ()
    indexes_of_words: tuple[str, ...] = ()


_ADDED_IN = {
    2: _Additions(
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
    3: _Additions(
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


def version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def present_as_current(db: Database) -> None:
    """Let queries for the current format read an earlier one, until the transaction ends.

    Temporary objects hide the file's own of the same name, so the file is not touched.
    """
    if version(db) == CURRENT:
        return
    lacking = _lacking(db)
    for table in lacking.columns:
        db.execute(f"CREATE TEMP VIEW {table} AS {_as_current(db, table)}")
    for name in (*lacking.tables, "api", *lacking.views):
        db.execute(schema.definitions()[name].replace("CREATE", "CREATE TEMP", 1))


def has_prose(db: Database) -> bool:
    """Return whether the file has the tables of prose, and the index of their words."""
    return version(db) >= 2


def is_in_file(db: Database, name: str) -> bool:
    """Return whether a table or a view is in the file's format, so that it is not the user's."""
    lacking = _lacking(db)
    return name not in (*lacking.tables, *lacking.views)


def portable(db: Database, sql: str) -> str:
    """Return a query that runs on this file as it is. What its format lacks is empty or NULL."""
    if version(db) == CURRENT:
        return sql
    lacking = _lacking(db)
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


def _lacking(db: Database) -> _Additions:
    """Return all that the later formats add to that of a file."""
    later = [added for number, added in _ADDED_IN.items() if number > version(db)]
    columns: dict[str, dict[str, str]] = {}
    for table, own in (item for added in later for item in added.columns.items()):
        columns[table] = columns.get(table, {}) | own
    tables = tuple(name for added in later for name in added.tables)
    return _Additions(
        {table: own for table, own in columns.items() if table not in tables},
        tables,
        tuple(name for added in later for name in added.views),
        tuple(name for added in later for name in added.indexes_of_words),
    )


def _as_current(db: Database, name: str) -> str:
    """Return a query for what a table or a view would hold in the current format."""
    lacking, columns = _lacking(db), schema.columns(name)
    if name in lacking.views:  # less its comments, in which Datasette would see SQL
        return re.sub(r" *--.*", "", schema.definitions()[name].partition(" AS\n")[2]).strip()
    if name in lacking.tables:  # the file may have a table of the user's own by this name
        return f"SELECT {', '.join(f'NULL AS {column}' for column in columns)} WHERE 0"
    if name == "api":
        values = lacking.columns["refs"] | {"summary": "brief"}
        added = [f"{values[c]} AS {c}" for c in columns if c not in db[name].columns_dict]
        return f"SELECT {', '.join(['*', *added])} FROM main.api"
    values = lacking.columns[name]
    if name == "sites" and (places := release_order(db)):
        cases = " ".join(f"WHEN {id_} THEN {place}" for id_, place in places.items())
        values = values | {"release_order": f"CASE id {cases} END"}
    return f"SELECT {', '.join(f'{v} AS {c}' for c, v in values.items())}, * FROM main.{name}"


def migrate(db: Database) -> None:
    """Bring a database to the current format, inside the caller's transaction."""
    if version(db) == CURRENT:
        return
    lacking = _lacking(db)
    if taken := _names_taken(db, lacking):
        raise DoxydbError(
            f"the database has a table, index or column of your own named {min(taken)}, a name "
            f"that format {CURRENT} needs; rename it, or convert into a new file"
        )
    # Or else a rename would carry along the views and foreign keys that name the table.
    db.execute("PRAGMA legacy_alter_table = ON")
    changed = [*lacking.columns, *(name for name in _WITH_NEW_COMMENTS if is_in_file(db, name))]
    attached = _attached_to(db, ["api", *changed])
    db.execute("DROP VIEW IF EXISTS api")
    for table in changed:
        _rebuild(db, table)
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    for name, statement in schema.definitions().items():
        if name not in present:
            db.execute(statement)
    for statement in attached:
        db.execute(statement)
    for (site_id,) in () if has_prose(db) else db.execute("SELECT id FROM sites").fetchall():
        search_words.add_site(db, site_id)
    db.execute("INSERT INTO prose_fts (prose_fts) VALUES ('rebuild')")
    number_releases(db)
    db.execute(f"PRAGMA user_version = {CURRENT}")


def _names_taken(db: Database, lacking: _Additions) -> set[str]:
    """Return what the user has added under a name that the current format brings."""
    new = (*lacking.tables, *lacking.views, *lacking.indexes_of_words)
    added = {name for name in schema.definitions() if name.partition("_by_")[0] in new}
    taken = added & {name for (name,) in db.execute("SELECT lower(name) FROM sqlite_master")}
    for table, columns in lacking.columns.items():
        present = {name.lower() for name in db[table].columns_dict}
        taken |= {f"{table}.{name}" for name in columns if name in present}
    return taken


def _attached_to(db: Database, tables: list[str]) -> list[str]:
    """Return the statements of the user's indexes and triggers on some tables or views."""
    rows = db.execute(
        "SELECT lower(tbl_name), type, name, sql FROM sqlite_master"
        " WHERE type IN ('index', 'trigger') AND sql NOT NULL"
    )
    return [
        sql
        for table, type_, name, sql in rows
        if table in tables and (type_ == "trigger" or name not in schema.definitions())
    ]


def _rebuild(db: Database, table: str) -> None:
    """Rebuild a table. Unlike `ADD COLUMN`, this leaves the definition that a new database has."""
    stored = ", ".join(
        map(quote_identifier, db[table].columns_dict)
    )  # which leaves out computed columns
    definitions = _column_definitions(db, table)
    db.execute(f"ALTER TABLE {table} RENAME TO earlier_{table}_of_doxydb")
    db.execute(schema.definitions()[table])
    ours = db[table].columns_dict
    for name, definition in definitions.items():
        if name not in ours:  # the user's own
            db.execute(f"ALTER TABLE {table} ADD COLUMN {definition}")
    db.execute(f"INSERT INTO {table} ({stored}) SELECT {stored} FROM earlier_{table}_of_doxydb")
    db.execute(f"DROP TABLE earlier_{table}_of_doxydb")


def _column_definitions(db: Database, table: str) -> dict[str, str]:
    """Return each column as it was declared. No pragma tells its checks, or how it is computed."""
    definitions, depth = [""], 0
    for token in _SQL_TOKEN.findall(db[table].schema):
        depth -= token == ")"
        if depth == 1 and token == ",":
            definitions.append("")
        elif depth and not token.startswith("--"):
            definitions[-1] += token
        depth += token == "("
    names = [name for (name,) in db.execute("SELECT name FROM pragma_table_xinfo(?)", [table])]
    return dict(zip(names, definitions, strict=False))  # the table's own constraints come last
