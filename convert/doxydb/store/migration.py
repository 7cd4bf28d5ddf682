"""Bring a database of an earlier format to the current one, with all that its user has added."""

import re
from sqlite3 import Connection

from sqlite_utils.db import quote_identifier

from doxydb.core.errors import DoxydbError
from doxydb.store import schema, search_words
from doxydb.store.formats import CURRENT, Additions, has_prose, is_in_file, lacked_by
from doxydb.store.release_order import number_releases

_WITH_NEW_COMMENTS = ("links",)  # and no new column; a migrated file gets the comments too
_SQL_TOKEN = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]|.""", re.DOTALL)


def migrate(db: Connection) -> None:
    """Bring a database to the current format, inside the caller's transaction."""
    lacking = lacked_by(db)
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


def _names_taken(db: Connection, lacking: Additions) -> set[str]:
    """Return what the user has added under a name that the current format brings."""
    new = (*lacking.tables, *lacking.views, *lacking.indexes_of_words)
    added = {name for name in schema.definitions() if name.partition("_by_")[0] in new}
    taken = added & {name for (name,) in db.execute("SELECT lower(name) FROM sqlite_master")}
    for table, columns in lacking.columns.items():
        present = {name.lower() for name in schema.stored_columns(db, table)}
        taken |= {f"{table}.{name}" for name in columns if name in present}
    return taken


def _attached_to(db: Connection, tables: list[str]) -> list[str]:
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


def _rebuild(db: Connection, table: str) -> None:
    """Rebuild a table. Unlike `ADD COLUMN`, this leaves the definition that a new database has."""
    stored = ", ".join(map(quote_identifier, schema.stored_columns(db, table)))
    definitions = _column_definitions(db, table)
    db.execute(f"ALTER TABLE {table} RENAME TO earlier_{table}_of_doxydb")
    db.execute(schema.definitions()[table])
    ours = schema.stored_columns(db, table)
    for name, definition in definitions.items():
        if name not in ours:  # the user's own
            db.execute(f"ALTER TABLE {table} ADD COLUMN {definition}")
    db.execute(f"INSERT INTO {table} ({stored}) SELECT {stored} FROM earlier_{table}_of_doxydb")
    db.execute(f"DROP TABLE earlier_{table}_of_doxydb")


def _column_definitions(db: Connection, table: str) -> dict[str, str]:
    """Return each column as it was declared. No pragma tells its checks, or how it is computed."""
    definitions, depth = [""], 0
    (sql,) = db.execute("SELECT sql FROM sqlite_master WHERE name = ?", [table]).fetchone()
    for token in _SQL_TOKEN.findall(sql):
        depth -= token == ")"
        if depth == 1 and token == ",":
            definitions.append("")
        elif depth and not token.startswith("--"):
            definitions[-1] += token
        depth += token == "("
    names = [name for (name,) in db.execute("SELECT name FROM pragma_table_xinfo(?)", [table])]
    return dict(zip(names, definitions, strict=False))  # the table's own constraints come last
