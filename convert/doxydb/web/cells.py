"""Links in the cells of Datasette's own tables and query results."""

import sqlite3
from typing import Any

from markupsafe import Markup

from doxydb.query.browse import SITE_CLUES
from doxydb.web.links import Links

_LINK = Markup('<a href="{}">{}</a>')


def linked(links: Links, table: str | None, row: Any, column: str, value: Any) -> Markup | None:
    if not isinstance(value, str) or not value or column not in ("qualified_name", "path", "url"):
        return None
    cells = _cells(row)
    ref_id = cells.get("id" if table == "refs" else "ref_id")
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


def _cells(row: Any) -> dict[str, Any]:
    """Return a row's cells. A foreign key may come with its label."""
    cells = dict(row) if isinstance(row, sqlite3.Row | dict) else {}
    return {key: cell["value"] if isinstance(cell, dict) else cell for key, cell in cells.items()}


def _symbol(links: Links, name: str, cells: dict[str, Any]) -> str:
    if isinstance(site := cells.get("site"), str):
        return links.page("symbol", name, site=site, kind=cells.get("kind"))
    return links.page("row", name, **{key: cells.get(key) for key in ("kind", *SITE_CLUES)})
