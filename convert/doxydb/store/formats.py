"""Databases of an earlier format: read them as they are, and migrate them when they are written."""

from sqlite_utils import Database

from doxydb.core.errors import DoxydbError
from doxydb.store import schema

CURRENT = 2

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


def migrate(db: Database) -> None:
    """Bring a database to the current format, inside the caller's transaction."""
    if version(db) == CURRENT:
        return
    taken = {name.lower() for name in db.table_names() + db.view_names()} & set(_ADDED_TABLES)
    if taken:
        raise DoxydbError(
            f"the database has a table of your own named {min(taken)}, a name that format "
            f"{CURRENT} needs; rename it, or convert into a new file"
        )
    # Or else a rename would carry along the views and foreign keys that name the table.
    db.execute("PRAGMA legacy_alter_table = ON")
    db.execute("DROP VIEW IF EXISTS api")
    for table in _ADDED_COLUMNS:
        _rebuild(db, table)
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    for name, statement in schema.definitions().items():
        if name not in present:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {CURRENT}")


def _rebuild(db: Database, table: str) -> None:
    """Unlike `ADD COLUMN`, this leaves the same definition as a new database has."""
    attached = db.execute(
        "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND type != 'table' AND sql NOT NULL",
        [table],
    ).fetchall()
    columns = db[table].columns
    db.execute(f"ALTER TABLE {table} RENAME TO format_1_{table}")
    db.execute(schema.definitions()[table])
    ours = db[table].columns_dict
    for column in columns:
        if column.name not in ours:  # the user's own
            db.execute(f"ALTER TABLE {table} ADD COLUMN {_quoted(column.name)} {column.type}")
    names = ", ".join(_quoted(column.name) for column in columns)
    db.execute(f"INSERT INTO {table} ({names}) SELECT {names} FROM format_1_{table}")
    db.execute(f"DROP TABLE format_1_{table}")
    for (statement,) in attached:
        db.execute(statement)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
