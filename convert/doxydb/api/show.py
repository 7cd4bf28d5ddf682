"""`doxydb.show`: look a symbol up by its name."""

from doxydb.query import symbols
from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.store.database import DatabasePath, reading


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
