"""The Datasette plugin. It acts on doxydb's databases only, and needs no metadata file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup
from pluggy import HookimplMarker

from doxydb.web import (
    access,
    cells,
    downloads,
    files,
    hints,
    metadata,
    redirects,
    routes,
    spreadsheets,
    versions,
)
from doxydb.web.asgi import App
from doxydb.web.instance import instance_of
from doxydb.web.links import Links
from doxydb.web.versions import canned_queries as canned_queries
from doxydb.web.versions import get_metadata as get_metadata
from doxydb.web.versions import permission_resources_sql as permission_resources_sql

if TYPE_CHECKING:  # Datasette loads its plugins while that module is still being imported
    from datasette import Request
    from datasette.app import Datasette

hookimpl = HookimplMarker("datasette")  # the same as datasette.hookimpl, but typed


@hookimpl
async def startup(datasette: Datasette) -> None:
    for name, db in datasette.databases.items():
        if found := await db.execute_fn(partial(metadata.describe, links=Links(datasette, name))):
            await versions.install(datasette, name, found)
            downloads.intercept(db)


@hookimpl
def register_routes(datasette: Datasette) -> list[tuple[str, Any]]:
    return routes.routes(instance_of(datasette).front_door)


@hookimpl
def render_cell(
    row: Any, value: Any, column: str, table: str | None, database: str, datasette: Datasette
) -> Markup | None:
    if database not in instance_of(datasette).databases:
        return None
    return cells.render(Links(datasette, database), table, row, column, value)


@hookimpl
def extra_css_urls(datasette: Datasette, database: str | None) -> list[str]:
    is_ours = database in instance_of(datasette).databases
    return ["/-/static-plugins/doxydb/tables.css"] if is_ours else []  # Datasette adds base_url


@hookimpl
async def extra_template_vars(
    datasette: Datasette, template: str, database: str | None, table: str | None, request: Request
) -> dict[str, Any]:
    """Put a hint on a page. No other hook runs just before one is rendered."""
    if request and database and database in instance_of(datasette).databases:
        links, typed = Links(datasette, database), request.args.get("_search", "").strip()
        if template.startswith("database"):
            datasette.add_message(request, hints.on_database_page(links))
        elif template.startswith("query"):
            error = await hints.on_malformed_recipe(datasette, database, request)
            return {"error": error} if error else {}
        elif typed and (hint := hints.on_table_search(links, table, typed)):
            datasette.add_message(request, hint)
    return {}


@hookimpl
async def filters_from_request(
    datasette: Datasette, request: Request, database: str, table: str
) -> None:
    if database in instance_of(datasette).databases:
        await hints.refuse_malformed_search(datasette, database, table, request)


@hookimpl
async def menu_links(datasette: Datasette, actor: versions.Actor) -> list[dict[str, str]]:
    return [
        {"href": Links(datasette, name).page("search"), "label": f"Search {name}"}
        for name in instance_of(datasette).databases
        if await versions.may_view(datasette, actor, name, access.SYMBOL_TABLES)
    ]


@hookimpl
def database_actions(datasette: Datasette, database: str) -> list[dict[str, str]]:
    if database not in instance_of(datasette).databases:
        return []
    return [{"href": Links(datasette, database).page("search"), "label": "Search symbols"}]


@hookimpl
def asgi_wrapper(datasette: Datasette) -> Callable[[App], App]:
    def wrap(app: App) -> App:
        app = spreadsheets.with_inert_csv(datasette, downloads.with_whole_downloads(datasette, app))
        return files.recovering(datasette, redirects.under_base_url(datasette, app))

    return wrap
