"""`doxydb.coverage`: measure how much of a site's public API has a comment."""

from collections.abc import Iterable

from doxydb.compare.coverage import Coverage, read_coverage
from doxydb.query.sites import one_site
from doxydb.store.database import DatabasePath, reading


def coverage(db: DatabasePath, *, site: str | None = None, exclude: Iterable[str] = ()) -> Coverage:
    """The share of a site's public declarations that have a comment, and those that have none.

    `exclude` has globs of qualified names, as for `diff`.
    """
    with reading(db) as handle:
        return read_coverage(handle, one_site(handle, site), exclude)
