"""Links and Markdown in the cells of Datasette's own tables and query results."""

import sqlite3
from typing import Any

from markupsafe import Markup

from doxydb.core import prose
from doxydb.core.printable import counted
from doxydb.doxygen.links.urls import has_scheme, is_web
from doxydb.query.browse import SITE_CLUES
from doxydb.web.links import Links
from doxydb.web.prose import as_html

_LINK = Markup('<a href="{}">{}</a>')
_FOLDED = Markup('<details class="dx-cell"><summary>{}</summary><pre>{}</pre></details>')
_MARKDOWN = ("text", "returns", "since", "deprecation", "description", "advice")
_TABLES_OF_PROSE = ("docs", "params", "parameters", "prose")
_REF_ID = {"refs": "id", "prose": "rowid"}
_LONGEST_RENDERED = 20_000  # characters; a page of whole guides would take seconds


def render(links: Links, table: str | None, row: Any, column: str, value: Any) -> Markup | None:
    """Return a cell's HTML, or None to leave it to Datasette."""
    if not isinstance(value, str) or not value:
        return None
    if table == "listings" and column in ("text", "unparsed"):
        return _folded(value)
    if column not in ("qualified_name", "path", "url", *_MARKDOWN):
        return None
    cells = _cells(row)
    ref_id = cells.get(_REF_ID.get(table or "", "ref_id"))
    if column in _MARKDOWN:
        # A query does not tell which table a column is from, and `listings.text` is no Markdown.
        is_of_a_ref = column != "text" or not cells.keys().isdisjoint(("ref_id", "qualified_name"))
        is_prose = table in _TABLES_OF_PROSE if table else is_of_a_ref
        return _markdown(links, ref_id, value) if is_prose else None
    if column == "qualified_name":
        name = _LINK.format(_symbol(links, value, cells), value)
        if table == "api" and ref_id and (path := cells.get("path")):  # whose url is far right
            name += Markup(' <a class="dx-to-docs" href="{}">docs</a>').format(
                links.page("ref", str(ref_id), to=path)
            )
        return name
    if not isinstance(ref_id, int):
        return None
    if column == "url" and value.startswith(("http://", "https://")):
        return None  # Datasette links these itself
    return _LINK.format(links.page("ref", str(ref_id), to=value), value)


def _markdown(links: Links, ref_id: Any, text: str) -> Markup:
    """Render prose. A link within the site needs the row's ref, which tells the site."""

    def url_of(href: str) -> str | None:
        if has_scheme(href):
            return href if is_web(href) else None
        return links.page("link", str(ref_id), to=href) if isinstance(ref_id, int) else None

    if len(text) > _LONGEST_RENDERED:
        return _folded(text)
    html = as_html(prose.rewritten(text, url_of, top_heading=4))
    return Markup('<div class="dx-cell">{}</div>').format(html)


def _folded(text: str) -> Markup:
    return _FOLDED.format(counted(len(text.splitlines()), "line"), text)


def _cells(row: Any) -> dict[str, Any]:
    """Return a row's cells. A foreign key may come with its label."""
    cells = dict(row) if isinstance(row, sqlite3.Row | dict) else {}
    return {key: cell["value"] if isinstance(cell, dict) else cell for key, cell in cells.items()}


def _symbol(links: Links, name: str, cells: dict[str, Any]) -> str:
    if isinstance(site := cells.get("site"), str):
        return links.page("symbol", name, site=site, kind=cells.get("kind"))
    return links.page("row", name, **{key: cells.get(key) for key in ("kind", *SITE_CLUES)})
