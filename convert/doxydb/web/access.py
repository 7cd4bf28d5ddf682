"""Datasette checks no permissions on a plugin's routes, so these check what its table pages do."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from datasette import Forbidden

if TYPE_CHECKING:
    from datasette.app import Datasette

Actor = dict[str, Any] | None

SYMBOL_TABLES = ("sites", "scopes", "symbols", "refs", "api")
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
