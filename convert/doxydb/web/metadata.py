"""What Datasette's own pages say about the tables, taken from the schema's comments."""

import re
from functools import cache
from typing import Any

from doxydb.query.recipes import recipes
from doxydb.store.schema import packaged_text

_DEFINITION = re.compile(r"^CREATE (?:TABLE|VIEW) (\w+) .*\n +-- (.+)\n((?:.+\n)+)", re.MULTILINE)
_COLUMN = re.compile(r"^ +(?:\S+ AS )?(\w+)\b.*? -- (.+)$", re.MULTILINE)
# Facets are on indexed columns only; any other would time out on a large site.
_SETTINGS: dict[str, dict[str, Any]] = {
    "symbols": {"facets": ["kind", "site_id"]},
    "scopes": {"facets": ["kind", "site_id"]},
    "problems": {"facets": ["severity", "code", "site_id"]},
    "refs": {"label_column": "path"},
    "api": {"fts_table": "symbols_fts", "fts_pk": "symbol_id"},
    "search_names": {"hidden": True},
    "search_weights": {"hidden": True},
    "sqlite_stat1": {"hidden": True},
}


def of_database() -> dict[str, Any]:
    """A new copy each time, since Datasette merges the user's metadata into it."""
    tables = {name: dict(settings) for name, settings in _SETTINGS.items()}
    for name, (description, columns) in comments().items():
        tables.setdefault(name, {}).update(description=description, columns=dict(columns))
    return {"tables": tables}


def canned_queries() -> dict[str, dict[str, str]]:
    return {
        recipe.slug: {
            "title": recipe.title,
            "description": _plain(recipe.description),
            "sql": recipe.sql,
        }
        for recipe in recipes()
    }


@cache
def comments() -> dict[str, tuple[str, dict[str, str]]]:
    """The comment of each table and of each of its columns."""
    return {
        name: (description, dict(_COLUMN.findall(body)))
        for name, description, body in _DEFINITION.findall(packaged_text("schema.sql"))
    }


def _plain(markdown: str) -> str:
    text = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", markdown.partition("Example:")[0])
    return " ".join(text.replace("`", "").split())
