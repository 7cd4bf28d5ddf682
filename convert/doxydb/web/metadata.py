"""What Datasette's own pages say about a database: the schema's comments, and the recipes."""

import re
import sqlite3
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from markupsafe import Markup

from doxydb.core.errors import DoxydbError
from doxydb.query.examples import parameter_examples
from doxydb.query.recipes import Recipe, recipes
from doxydb.store import formats
from doxydb.store.database import check_format
from doxydb.store.schema import packaged_text, stored_columns
from doxydb.web import access
from doxydb.web.instance import CannedQuery, Metadata, TableNotes
from doxydb.web.links import Links

_DEFINITION = re.compile(r"^CREATE (?:TABLE|VIEW) (\w+) .*\n +-- (.+)\n((?:.+\n)+)", re.MULTILINE)
_COLUMN = re.compile(r"^ +(?:\S+ AS )?(\w+)\b.*? -- (.+)$", re.MULTILINE)
# Facets are on indexed columns only; any other would time out on a large site.
_SETTINGS: dict[str, dict[str, Any]] = {
    "symbols": {"facets": ["kind", "site_id"], "label_column": "name"},
    "scopes": {"facets": ["kind", "site_id"], "label_column": "name"},
    "problems": {"facets": ["severity", "code", "site_id"]},
    "refs": {"label_column": "path"},
    "listings": {"label_column": "file", "size": 20},  # each row has a whole header
    "api": {"facets": ["kind", "site"], "fts_table": "symbols_fts", "fts_pk": "symbol_id"},
}


def describe(db: Connection, links: Links) -> Metadata | None:
    """Return a database's notes and canned queries; None if it is not doxydb's."""
    try:
        check_format(db, "the database")
    except (DoxydbError, sqlite3.Error):
        return None
    try:
        with access.snapshot(db) as current:
            examples = parameter_examples(current)
    except sqlite3.Error:  # a damaged file must not keep Datasette from serving the others
        examples = {}
    queries = {recipe.slug: _query(db, recipe, examples, links) for recipe in recipes()}
    return Metadata(_tables(db), queries)


def comments() -> dict[str, tuple[str, dict[str, str]]]:
    """Return the comment of each table and of each of its columns."""
    return {
        name: (description, dict(_COLUMN.findall(body)))
        for name, description, body in _DEFINITION.findall(packaged_text("schema.sql"))
    }


def _tables(db: Connection) -> dict[str, TableNotes]:
    tables = {"sqlite_stat1": TableNotes("SQLite's own statistics.", {}, {"hidden": True})}
    for name, (description, notes) in comments().items():
        present = stored_columns(db, name) if formats.is_in_file(db, name) else []
        if columns := {column: notes[column] for column in present if column in notes}:
            is_inner = "Not for outside use" in description
            settings = {"hidden": True} if is_inner else _SETTINGS.get(name, {})
            tables[name] = TableNotes(description, columns, settings)
    return tables


def _query(db: Connection, recipe: Recipe, examples: dict[str, str], links: Links) -> CannedQuery:
    sql, parameters = formats.portable(db, recipe.sql), recipe.parameters
    with access.noting_tables(db) as tables, suppress(sqlite3.Error):
        db.execute(f"EXPLAIN {sql}", dict.fromkeys(parameters)).fetchall()

    text = " ".join(recipe.description.partition("Example:")[0].split())
    if "site" in parameters:
        text += " To narrow it, enter a project, a release or both as `site`."
    if "Needs prose" in text and not formats.has_prose(db):
        text += " This file has no prose; convert its sites again to add it."
    html = Markup().join(
        Markup("<code>{}</code>" if place % 2 else "{}").format(piece)
        for place, piece in enumerate(text.split("`"))
    )
    text = text.replace("`", "")
    example = {name: examples.get(name) for name in parameters if name != "site"}
    if example and all(example.values()):
        shown = ", ".join(f"{name} = {value}" for name, value in example.items())
        text += f" Example: {shown}"
        link = Markup(' Example: <a href="{}">{}</a>')
        html += link.format(links.recipe(recipe.slug, **example), shown)
    fields = {
        "title": recipe.title,
        "description": text,
        "description_html": str(html),
        "sql": sql,
        "hide_sql": True,  # or it would push the form and the rows out of sight
    }
    return CannedQuery(fields, parameters, access.SYMBOL_TABLES | tables)
