"""`doxydb.search`: find symbols."""

from collections.abc import Sequence

from doxydb.ranking import ranking
from doxydb.ranking.ranking import Hit
from doxydb.store.database import DatabasePath, open_readonly


def search(
    db: DatabasePath,
    query: str = "",
    *,
    site: str | None = None,
    kind: str | None = None,
    text: bool | None = None,
    takes: str | Sequence[str] | None = None,
    returns: str | None = None,
    limit: int = ranking.DEFAULT_LIMIT,
) -> list[Hit]:
    """Return the symbols that answer `query`, best first: a name, plain words or `A, B -> C`.

    `text=True` searches only the prose and the words of names, and `text=False` only the names.

    `takes` and `returns` keep the functions that have these types, and need no query.
    """
    taken = takes if isinstance(takes, str) else ", ".join(takes or ())
    with open_readonly(db) as handle:
        return ranking.Search(handle, site, kind, taken, returns).hits(query, text, limit)
