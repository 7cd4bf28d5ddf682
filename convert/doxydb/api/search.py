"""`doxydb.search`: find symbols."""

from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.store.database import DatabasePath, reading


def search(
    db: DatabasePath,
    query: str,
    *,
    site: str | None = None,
    kind: str | None = None,
    text: bool = False,
    limit: int = ranking.DEFAULT_LIMIT,
) -> list[Symbol]:
    """The symbols whose names match `query`, best first. With `text`, their descriptions do."""
    with reading(db) as handle:
        return ranking.search(handle, query, site, kind, text, limit)
