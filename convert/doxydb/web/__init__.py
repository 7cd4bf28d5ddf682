"""The Datasette plugin. It acts on doxydb's databases only, and needs no metadata file."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from markupsafe import Markup
from pluggy import HookimplMarker

from doxydb.web import access, cells, metadata, routes
from doxydb.web.instance import instance_of, recognise_databases
from doxydb.web.links import Links

if TYPE_CHECKING:  # Datasette loads its plugins while that module is still being imported
    from datasette.app import Datasette

hookimpl = HookimplMarker("datasette")  # the same as datasette.hookimpl, but typed
_Later = Callable[[], Awaitable[Any]]


@hookimpl
def startup(datasette: Datasette) -> _Later:
    return lambda: recognise_databases(datasette)


@hookimpl
def register_routes(datasette: Datasette) -> list[tuple[str, Any]]:
    return routes.routes(instance_of(datasette).front_door)


@hookimpl
def get_metadata(datasette: Datasette) -> dict[str, Any]:
    names = instance_of(datasette).databases
    return {"databases": {name: metadata.of_database() for name in names}} if names else {}


@hookimpl
def canned_queries(datasette: Datasette, database: str, actor: access.Actor) -> _Later:
    async def queries() -> dict[str, Any]:
        # A canned query would show a private table to anyone who may see the database.
        is_ours = database in instance_of(datasette).databases
        allowed = is_ours and await access.may_view(datasette, actor, database, access.ALL_TABLES)
        return metadata.canned_queries() if allowed else {}

    return queries


@hookimpl
def render_cell(
    row: Any, value: Any, column: str, table: str | None, database: str, datasette: Datasette
) -> Markup | None:
    if database not in instance_of(datasette).databases:
        return None
    return cells.linked(Links(datasette, database), table, row, column, value)


@hookimpl
def extra_css_urls(datasette: Datasette, database: str | None) -> list[str]:
    if database not in instance_of(datasette).databases:
        return []
    return [Links(datasette, database).static("tables.css")]


@hookimpl
def menu_links(datasette: Datasette, actor: access.Actor) -> _Later:
    async def links() -> list[dict[str, str]]:
        return [
            {"href": Links(datasette, name).page("search"), "label": f"Search {name}"}
            for name in instance_of(datasette).databases
            if await access.may_view(datasette, actor, name, access.SYMBOL_TABLES)
        ]

    return links


@hookimpl
def database_actions(datasette: Datasette, database: str) -> list[dict[str, str]]:
    if database not in instance_of(datasette).databases:
        return []
    return [{"href": Links(datasette, database).page("search"), "label": "Search symbols"}]
