"""`doxydb.show`: look a symbol up by its name."""

from doxydb.query import entry_loader
from doxydb.query.entries import Entry
from doxydb.query.site_lookup import look_up
from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.store.database import DatabasePath, open_readonly


def show(
    db: DatabasePath, name: str, *, site: str | None = None, kind: str | None = None
) -> list[Entry]:
    """Return the entries of this qualified name; failing that, of the one name that ends in it.

    A member is also found through a subclass or an alias, which the entry's `via` then tells.
    """
    with open_readonly(db) as handle:
        return [entry_loader.load(handle, match) for match in look_up(handle, name, site, kind)]


def suggest(db: DatabasePath, name: str, *, site: str | None = None) -> list[Symbol]:
    with open_readonly(db) as handle:
        return ranking.suggestions(handle, name, site)
