"""Datasette checks no permissions on a plugin's routes, so these check what its table pages do."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from datasette import Forbidden

from doxydb.store import schema

if TYPE_CHECKING:
    from datasette.app import Datasette

Actor = dict[str, Any] | None

SYMBOL_TABLES = frozenset({"sites", "scopes", "symbols", "refs", "api"})  # every page needs these
ALL_TABLES = (*SYMBOL_TABLES, "bases", "problems")


async def may_view(
    datasette: Datasette, actor: Actor, database: str, tables: Iterable[str]
) -> bool:
    try:
        for table in tables:
            await datasette.ensure_permissions(
                actor,
                [("view-table", (database, table)), ("view-database", database), "view-instance"],
            )
    except Forbidden:
        return False
    return True


async def require(datasette: Datasette, actor: Actor, database: str, tables: Iterable[str]) -> None:
    if not await may_view(datasette, actor, database, tables):
        raise Forbidden("view-table")


@contextmanager
def noting_tables(connection: sqlite3.Connection) -> Iterator[set[str]]:
    """Gather the tables and views that are read, as SQLite itself reports them."""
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
