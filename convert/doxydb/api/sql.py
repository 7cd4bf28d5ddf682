"""`doxydb.sql`: run a query or a recipe."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlite_utils.utils import dedupe_keys

from doxydb.query import free_sql, recipes, sites
from doxydb.store.database import DatabasePath, open_readonly

_NAME = re.compile(r"(?!(?:select|pragma|explain|vacuum|analyze|reindex|begin)\b)[\w-]+", re.I)
_STEPS_BETWEEN_SIGNALS = 100_000


@dataclass(frozen=True, slots=True)
class QueryResult:
    """The rows of a query. A second column of the same name gets a number: `id`, `id_2`."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]

    def as_json(self) -> list[dict[str, Any]]:
        """Return an object for each row, with blobs in hexadecimal."""
        rows = ([v.hex() if isinstance(v, bytes) else v for v in row] for row in self.rows)
        return [dict(zip(self.columns, row, strict=True)) for row in rows]


def sql(db: DatabasePath, query: str, *, param: Mapping[str, object] | None = None) -> QueryResult:
    """Run one statement that only reads, or the recipe of that name.

    `param` has the value of each `:name`. A recipe's `site` may be left out.
    """
    values = dict(param or {})
    if recipe := recipes.find(query, must_exist=bool(_NAME.fullmatch(query.strip()))):
        query, values = recipe.sql, recipe.arguments(values)
    with open_readonly(db) as handle:
        if recipe:  # or a mistyped site would pass for one that has nothing
            sites.called(sites.all_sites(handle), str(values.get("site", "")).strip(), loosely=True)
        # Python sees Ctrl-C only while it runs, and SQLite then calls the query interrupted.
        handle.set_progress_handler(lambda: False, _STEPS_BETWEEN_SIGNALS)
        selected = free_sql.select(handle, query, values, if_interrupted=KeyboardInterrupt())
        with selected as (columns, rows):
            return QueryResult(tuple(dedupe_keys(columns)), tuple(rows))
