"""How a page reads the database, and who may see the result.

Datasette checks no permissions on a plugin's routes. So SQLite reports the tables that a page has
read, and the page is sent only to a visitor who may view them all.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import TYPE_CHECKING

from datasette import Forbidden

from doxydb.store import formats, schema
from doxydb.web.versions import Actor, may_view

if TYPE_CHECKING:
    from datasette.app import Datasette

SYMBOL_TABLES = frozenset({"sites", "scopes", "symbols", "refs", "api"})  # every page needs these


async def require(datasette: Datasette, actor: Actor, database: str, tables: Iterable[str]) -> None:
    if not await may_view(datasette, actor, database, tables):
        raise Forbidden("view-table")


@contextmanager
def snapshot(db: Connection) -> Iterator[Connection]:
    """Give one state of the file, even while a site is replaced, and in the current format."""
    db.execute("BEGIN")
    try:
        formats.present_as_current(db)
        yield db
    finally:
        db.rollback()


@contextmanager
def noting_tables(connection: Connection) -> Iterator[set[str]]:
    """Gather those of doxydb's tables and views that are read."""
    ours, tables = schema.definitions(), set[str]()

    def note(action: int, table: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ and table and table in ours:
            tables.add(table)
        return sqlite3.SQLITE_OK

    connection.set_authorizer(note)  # which also has cached statements prepared anew
    try:
        yield tables
    finally:
        connection.set_authorizer(None)
