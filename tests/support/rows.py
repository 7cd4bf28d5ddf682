"""Look into a database with nothing but sqlite3."""

import sqlite3
from contextlib import closing


def rows(db, sql, *parameters):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql, *parameters).fetchall()


def column(db, sql, *parameters):
    return [value for (value,) in rows(db, sql, *parameters)]


def facts(db, qualified_name, columns):
    """These columns of `api` for each ref of a name."""
    return set(rows(db, f"SELECT {columns} FROM api WHERE qualified_name = ?", [qualified_name]))


def problems(db):
    return rows(db, "SELECT file, line, code, severity FROM problems")


def content(db):
    """All that was read of a site, less its name and its base URL."""
    tables = ("scopes", "symbols", "refs", "docs", "params", "links", "bases", "problems")
    return {table: rows(db, f"SELECT * FROM {table}") for table in tables}
