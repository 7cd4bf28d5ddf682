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


def as_text(db):
    """All rows that were read of a site, a line each, with names in place of ids."""
    ref = "JOIN api USING (ref_id)"
    queries = [
        "SELECT qualified_name, kind, scope, file, topic, path, has_details, template, type,"
        " signature, value, bit_width, underlying_type, access, is_static, is_virtual, specifiers,"
        " deprecated, documented, header, position, source_file, source_line, brief, summary"
        " FROM api",
        f"SELECT qualified_name, text, returns, since, deprecation FROM docs {ref}",
        "SELECT qualified_name, params.name, params.type, default_value, direction, description"
        f" FROM params {ref}",
        "SELECT api.qualified_name, role, symbols.qualified_name"
        f" FROM links {ref} JOIN symbols ON symbols.id = links.symbol_id",
        "SELECT own.qualified_name, base_name, base.qualified_name, access, is_virtual FROM bases"
        " JOIN symbols AS own ON own.id = symbol_id LEFT JOIN symbols AS base ON base.id = base_id",
    ]

    def line(row):
        return (
            "|".join("" if cell is None else str(cell).replace("\n", "\\n") for cell in row) + "\n"
        )

    return "\n".join("".join(sorted(map(line, rows(db, query)))) for query in queries)
