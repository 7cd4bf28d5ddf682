"""All that differs between Datasette 0.65 and 1.0: permissions, metadata and canned queries.

Each has hooks that the other lacks, so those here are optional.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from datasette import Forbidden, __version_info__
from pluggy import HookimplMarker

from doxydb.web.instance import Metadata, instance_of

if TYPE_CHECKING:
    from datasette.app import Datasette

Actor = dict[str, Any] | None

_IS_1 = __version_info__[0] != "0"
_SOURCE = "doxydb"  # marks our stored queries in 1.0
_optional_hook = HookimplMarker("datasette")(optionalhook=True)

if _IS_1:
    from datasette.permissions import PermissionSQL
    from datasette.resources import TableResource


async def may_view(
    datasette: Datasette, actor: Actor, database: str, tables: Iterable[str]
) -> bool:
    for table in tables:
        if _IS_1:
            resource = TableResource(database, table)
            if not await datasette.allowed(action="view-table", resource=resource, actor=actor):
                return False
            continue
        levels = [("view-table", (database, table)), ("view-database", database), "view-instance"]
        try:
            await datasette.ensure_permissions(actor, levels)
        except Forbidden:
            return False
    return True


async def install(datasette: Datasette, database: str, metadata: Metadata) -> None:
    """Give Datasette our metadata, except where the user has their own."""
    instance_of(datasette).databases[database] = metadata
    if not _IS_1:  # which asks for it through the hooks below
        for name in datasette.metadata("queries", database=database, fallback=False) or ():
            metadata.queries.pop(name, None)
        return
    datasette.config = datasette.config or {}
    config = datasette.config.setdefault("databases", {}).setdefault(database, {})
    for name, table in metadata.tables.items():
        settings = config.setdefault("tables", {})
        settings[name] = table.settings | settings.get(name, {})
        if "description" not in await datasette.get_resource_metadata(database, name):
            await datasette.set_resource_metadata(database, name, "description", table.description)
        for column, note in table.columns.items():
            if "description" not in await datasette.get_column_metadata(database, name, column):
                await datasette.set_column_metadata(database, name, column, "description", note)
    for name, query in list(metadata.queries.items()):
        stored = await datasette.get_query(database, name)
        if stored and stored.source != _SOURCE:
            del metadata.queries[name]
            continue
        await datasette.add_query(  # trusted, so that it runs where visitors may write no SQL
            database,
            name,
            **query.fields,
            parameters=query.parameters,
            source=_SOURCE,
            is_trusted=True,
        )


@_optional_hook
def get_metadata(datasette: Datasette) -> dict[str, Any]:
    """Give 0.65 our metadata: a new copy each time, since it merges the user's into it."""
    databases = {
        database: {
            "tables": {
                name: {"description": description, "columns": dict(columns), **settings}
                for name, (description, columns, settings) in metadata.tables.items()
            }
        }
        for database, metadata in instance_of(datasette).databases.items()
    }
    return {"databases": databases} if databases else {}


@_optional_hook
async def canned_queries(datasette: Datasette, database: str, actor: Actor) -> dict[str, Any]:
    """Give 0.65 the recipes."""
    if not (metadata := instance_of(datasette).databases.get(database)):
        return {}
    allow = dict.fromkeys(await _denied_queries(datasette, actor, database), False)
    return {
        name: {**query.fields, "params": query.parameters, "allow": allow.get(name)}
        for name, query in metadata.queries.items()
    }


@_optional_hook
async def permission_resources_sql(datasette: Datasette, actor: Actor, action: str) -> Any:
    """Tell 1.0 which recipes a visitor may not run."""
    if action != "view-query":
        return None
    denied = [
        (database, name)
        for database in instance_of(datasette).databases
        for name in await _denied_queries(datasette, actor, database)
    ]
    sql = """
        SELECT json_extract(value, '$[0]') AS parent, json_extract(value, '$[1]') AS child,
            0 AS allow, 'it reads a table that is denied' AS reason
        FROM json_each(:doxydb_denied)
    """
    return PermissionSQL(sql, {"doxydb_denied": json.dumps(denied)}) if denied else None


async def _denied_queries(datasette: Datasette, actor: Actor, database: str) -> list[str]:
    """Return the recipes that read a private table, which Datasette would let anyone run."""
    queries = instance_of(datasette).databases[database].queries
    tables = {table for query in queries.values() for table in query.tables}
    denied = {table for table in tables if not await may_view(datasette, actor, database, [table])}
    return [name for name, query in queries.items() if query.tables & denied]
