"""Databases of an earlier format: read them as they are, and migrate them when they are written."""

import re
import sqlite3

from sqlite_utils import Database
from sqlite_utils.db import quote_identifier

from doxydb.core.errors import DoxydbError
from doxydb.store import schema, search_words

CURRENT = 2

# An earlier SQLite lacks the words, and always does so.
_INLINE = "NOT MATERIALIZED " if sqlite3.sqlite_version_info >= (3, 35) else ""
_OF_FORMAT_1 = re.compile(r"(sites|scopes|symbols|refs|bases|problems|api|search_names)(_\w+)?")
_SQL_TOKEN = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]|.""", re.DOTALL)

# What format 2 adds to the tables of format 1, whose columns all stay.
_ADDED_COLUMNS = {
    "sites": "0 AS has_docs, NULL AS extract_all",
    "scopes": "NULL AS ref_id",
    "refs": "NULL AS documented, NULL AS first_sentence, NULL AS header, NULL AS specifiers,"
    " NULL AS position, NULL AS source_file, NULL AS source_line, NULL AS bit_width,"
    " NULL AS underlying_type",
    "bases": "NULL AS access, NULL AS is_virtual",
}
_ADDED_TABLES = ("docs", "params", "links", "includes", "search_weights")


def version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def present_as_current(db: Database) -> None:
    """Let queries for the current format read an earlier one, until the transaction ends.

    Temporary objects hide the file's own of the same name, so the file is not touched.
    """
    if version(db) == CURRENT:
        return
    for table, added in _ADDED_COLUMNS.items():
        db.execute(f"CREATE TEMP VIEW {table} AS SELECT {added}, * FROM main.{table}")
    for name in (*_ADDED_TABLES, "api"):
        db.execute(schema.definitions()[name].replace("CREATE", "CREATE TEMP", 1))


def has_prose(db: Database) -> bool:
    """Return whether the file has the tables of prose, and the index of their words."""
    return version(db) >= 2


def portable(db: Database, sql: str) -> str:
    """Return a query that runs on this file as it is. What its format lacks is empty or NULL."""
    named = [name for name in ("api", *_ADDED_TABLES) if re.search(rf"(FROM|JOIN) {name}\b", sql)]
    if version(db) == CURRENT or not named:
        return sql
    tables = ",\n".join(f"{name} AS {_INLINE}({_as_current(db, name)})" for name in named)
    own = re.sub(r"^(WITH (RECURSIVE )?)?", lambda head: ",\n" if head[1] else "\n", sql)
    return f"WITH RECURSIVE {tables}{own}"


def _as_current(db: Database, name: str) -> str:
    columns = schema.columns(name)
    if name != "api":  # the file may have a table of the user's own by this name
        return f"SELECT {', '.join(f'NULL AS {column}' for column in columns)} WHERE 0"
    present = db[name].columns_dict
    added = (f"{'brief' if c == 'summary' else 'NULL'} AS {c}" for c in columns if c not in present)
    return f"SELECT {', '.join(['*', *added])} FROM main.api"


def migrate(db: Database) -> None:
    """Bring a database to the current format, inside the caller's transaction."""
    if version(db) == CURRENT:
        return
    if taken := _names_taken(db):
        raise DoxydbError(
            f"the database has a table, index or column of your own named {min(taken)}, a name "
            f"that format {CURRENT} needs; rename it, or convert into a new file"
        )
    # Or else a rename would carry along the views and foreign keys that name the table.
    db.execute("PRAGMA legacy_alter_table = ON")
    attached = _attached_to(db, ["api", *_ADDED_COLUMNS])
    db.execute("DROP VIEW IF EXISTS api")
    for table in _ADDED_COLUMNS:
        _rebuild(db, table)
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    for name, statement in schema.definitions().items():
        if name not in present:
            db.execute(statement)
    for statement in attached:
        db.execute(statement)
    for (site_id,) in db.execute("SELECT id FROM sites").fetchall():
        search_words.add_site(db, site_id)
    db.execute(f"PRAGMA user_version = {CURRENT}")


def _names_taken(db: Database) -> set[str]:
    """Return what the user has added under a name that the current format brings."""
    added = {name for name in schema.definitions() if not _OF_FORMAT_1.fullmatch(name)}
    taken = added & {name for (name,) in db.execute("SELECT lower(name) FROM sqlite_master")}
    for table, columns in _ADDED_COLUMNS.items():
        present = {name.lower() for name in db[table].columns_dict}
        taken |= {f"{table}.{name}" for name in re.findall(r"AS (\w+)", columns) if name in present}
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
    db.execute(f"ALTER TABLE {table} RENAME TO format_1_{table}")
    db.execute(schema.definitions()[table])
    ours = db[table].columns_dict
    for name, definition in definitions.items():
        if name not in ours:  # the user's own
            db.execute(f"ALTER TABLE {table} ADD COLUMN {definition}")
    db.execute(f"INSERT INTO {table} ({stored}) SELECT {stored} FROM format_1_{table}")
    db.execute(f"DROP TABLE format_1_{table}")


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
