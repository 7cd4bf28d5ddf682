"""The jobs that read a database: `sites`, `search` and `show`."""

from doxydb.query import ranking, symbols
from doxydb.query.sites import SiteInfo, site_info, site_names
from doxydb.query.symbols import Symbol
from doxydb.store.database import DatabasePath, reading


def sites(db: DatabasePath) -> list[SiteInfo]:
    """The sites of a database: by project, newest release first."""
    with reading(db) as handle:
        return [site_info(handle, site_id) for site_id in site_names(handle)]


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


def show(db: DatabasePath, name: str, *, site: str | None = None) -> list[Symbol]:
    """The symbols of this qualified name; failing that, of the one name that ends in it."""
    with reading(db) as handle:
        if found := symbols.named(handle, name, site):
            return found
        near = ranking.search(handle, name, site, limit=100)
        ending = f"::{symbols.respelt(name)}"
        longer = {
            symbol.qualified_name for symbol in near if symbol.qualified_name.endswith(ending)
        }
        # A class and its constructor are no real choice.
        longer = {other for other in longer if other.removesuffix(ending) not in longer}
        return symbols.named(handle, longer.pop(), site) if len(longer) == 1 else []


def suggest(db: DatabasePath, name: str, *, site: str | None = None) -> list[Symbol]:
    with reading(db) as handle:
        return ranking.suggestions(handle, name, site)


def member_names(db: DatabasePath, symbol: Symbol) -> list[str]:
    with reading(db) as handle:
        return symbols.member_names(handle, symbol.id)
