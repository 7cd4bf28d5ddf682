"""Advice on Datasette's own pages: at the top, or in place of the error of a malformed search."""

from __future__ import annotations

import sqlite3
from typing import TYPE_CHECKING

from datasette import Request
from datasette.database import Database, QueryInterrupted
from datasette.views.base import DatasetteError
from markupsafe import Markup

from doxydb.web.instance import instance_of
from doxydb.web.links import Links

if TYPE_CHECKING:
    from datasette.app import Datasette

_SEARCHED_TABLES = ("api", "symbols", "refs", "prose")
_MALFORMED = (
    "That search cannot be read. Enter one or more words, and put any that has punctuation"
    " between double quotes."
)
_SHORTEST_WORD = 3  # that a trigram index can find


def on_database_page(links: Links) -> Markup:
    return Markup(
        'Start with the <a href="{}">api</a> view, which joins the tables into a row for each'
        ' declaration, or with the <a href="{}">search page</a>.'
    ).format(links.table("api"), links.page("search"))


def on_table_search(links: Links, table: str | None, typed: str) -> Markup | None:
    """Return what a table's search box cannot do, as it finds nothing and does not say why."""
    if table == "refs":
        reason = "This box matches whole words in briefs only."
    elif table == "prose":
        reason = "This box matches whole words between spaces or punctuation, in no order."
    elif table not in _SEARCHED_TABLES:
        return None
    elif "::" in typed:
        reason = "This box matches a name without its scope, so leave out all up to the last ::."
    elif any(len(word) < _SHORTEST_WORD for word in typed.split()):
        reason = "This box cannot match a word of under three characters."
    else:
        reason = "This box matches any part of a name, exactly as typed."
    return _with_search_page(links, reason, typed)


async def refuse_malformed_search(
    datasette: Datasette, database: str, table: str, request: Request
) -> None:
    """Raise an error that says what to do, if FTS5 cannot read what is in a table's search box."""
    db, typed = datasette.get_database(database), request.args.get("_search")
    if typed is None or table not in _SEARCHED_TABLES:
        return
    index = "symbols_fts" if table == "api" else f"{table}_fts"
    query = ":typed" if request.args.get("_searchmode") == "raw" else "escape_fts(:typed)"
    if await _is_malformed(db, f"SELECT 1 FROM {index}({query}) LIMIT 1", {"typed": typed}):
        is_page = not request.url_vars.get("format")
        html = _with_search_page(Links(datasette, database), _MALFORMED, typed)
        message = str(html) if is_page else _MALFORMED
        raise DatasetteError(message, "Malformed search", status=400, message_is_html=is_page)


async def on_malformed_recipe(
    datasette: Datasette, database: str, request: Request
) -> Markup | None:
    """Return what to do, if this is the page of a recipe whose words FTS5 cannot read."""
    query = instance_of(datasette).databases[database].queries.get(request.path.rpartition("/")[2])
    if query is None or "_fts(" not in query.fields["sql"]:
        return None
    values = {name: request.args.get(name, "") for name in query.parameters}
    if not await _is_malformed(datasette.get_database(database), query.fields["sql"], values):
        return None
    return _with_search_page(Links(datasette, database), _MALFORMED, values["words"])


async def _is_malformed(db: Database, sql: str, values: dict[str, str]) -> bool:
    try:
        await db.execute(sql, values, log_sql_errors=False)
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_ERROR and "no such table" not in str(error)
    except QueryInterrupted:
        pass  # which Datasette explains well
    return False


def _with_search_page(links: Links, reason: str, typed: str) -> Markup:
    return Markup('{} The <a href="{}">search page</a> takes any query, and ranks it.').format(
        reason, links.page("search", q=typed)
    )
