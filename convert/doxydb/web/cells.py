"""Links in the cells of Datasette's own tables and query results."""

import sqlite3
from typing import Any

from markupsafe import Markup

from doxydb.web.links import Links


def linked(links: Links, table: str | None, row: Any, column: str, value: Any) -> Markup | None:
    if not isinstance(value, str) or not value or column not in ("qualified_name", "path", "url"):
        return None
    cells = dict(row) if isinstance(row, sqlite3.Row | dict) else {}
    if column == "qualified_name":
        site = cells.get("site_id")
        site = site.get("label") if isinstance(site, dict) else cells.get("site")
        target = links.page("symbol", value, site=site, kind=cells.get("kind"))
    elif isinstance(ref_id := cells.get("id" if table == "refs" else "ref_id"), int):
        if column == "url" and value.startswith(("http://", "https://")):
            return None  # Datasette links these itself
        target = links.page("ref", str(ref_id), to=value)
    else:
        return None
    return Markup('<a href="{}">{}</a>').format(target, value)
