"""The plugin's routes: find the database, check the visitor's permissions, run the view."""

from __future__ import annotations

import sqlite3
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from datasette import NotFound, Request, Response
from datasette.utils import tilde_decode

from doxydb.core.errors import DoxydbError
from doxydb.web import access
from doxydb.web.instance import instance_of
from doxydb.web.links import Links
from doxydb.web.markup import breakable, highlighted
from doxydb.web.pages import diff, docs, go, header, missing, search, site, symbol
from doxydb.web.requests import PageRequest, TemplateResponse, View

if TYPE_CHECKING:
    from datasette.app import Datasette

_NAME = "/(?P<name>.+)"
_VIEWS: dict[str, View] = {
    "search": search.search_page,
    r"search\.json": search.search_json,
    f"go{_NAME}": go.go,
    r"ref/(?P<name>\d{1,18})": go.ref,
    r"link/(?P<name>\d{1,18})": go.link,
    f"row{_NAME}": go.row,
    f"(?:symbol|scope){_NAME}": symbol.symbol_page,
    f"site{_NAME}": site.site_page,
    f"list{_NAME}": site.list_page,
    f"header{_NAME}": header.header_page,
    "diff": diff.diff_page,
    "docs/(?P<name>[^/]+)/(?P<file>.*)": docs.docs_file,
}


def routes(front_door: str | None) -> list[tuple[str, Any]]:
    prefix = "^/-/doxydb/(?P<database>[^/]+)"
    table = [(f"{prefix}/{path}$", _handler(view)) for path, view in _VIEWS.items()]
    table.append((f"{prefix}/?$", _handler(search.search_page)))
    if front_door:
        table.append(("^/$", _handler(search.search_page, front_door)))
    return table


def _handler(
    view: View, database: str | None = None
) -> Callable[[Datasette, Request], Awaitable[Response]]:
    async def handle(datasette: Datasette, request: Request) -> Response:
        name = database or _database_at(datasette, tilde_decode(request.url_vars["database"]))
        await access.require(datasette, request.actor, name, access.SYMBOL_TABLES)
        links = Links(datasette, name)
        path = {key: unquote(value) for key, value in request.url_vars.items()}
        trees = {at: tree for (db, at), tree in instance_of(datasette).docs.items() if db == name}

        def run(connection: sqlite3.Connection) -> tuple[TemplateResponse | Response, set[str]]:
            with access.snapshot(connection) as db, access.noting_tables(connection) as tables:
                return _answer(view, PageRequest(db, links, path, request.args, trees)), tables

        result, tables = await datasette.get_database(name).execute_fn(run)
        await access.require(datasette, request.actor, name, tables - access.SYMBOL_TABLES)
        if not isinstance(result, TemplateResponse):
            return result
        helpers = {
            "links": links,
            "db_name": name,
            "highlighted": highlighted,
            "breakable": breakable,
        }
        html = await datasette.render_template(
            f"doxydb/{result.template}", helpers | result.context, request
        )
        return Response.html(html, status=result.status)

    return handle


def _answer(view: View, request: PageRequest) -> TemplateResponse | Response:
    try:
        return view(request)
    except DoxydbError as error:
        return missing.refusal(
            error, as_json=view is search.search_json or request.flag("fragment")
        )


def _database_at(datasette: Datasette, route: str) -> str:
    for name in instance_of(datasette).databases:
        if name in datasette.databases and datasette.databases[name].route == route:
            return name
    raise NotFound("There is no doxydb database of that name")
