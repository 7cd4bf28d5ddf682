"""`doxydb.coverage`: measure how much of a site's public API has a comment."""

from collections.abc import Iterable

from doxydb.query.coverage import Coverage, read_coverage
from doxydb.query.sites import one_site
from doxydb.store.database import DatabasePath, open_readonly


def coverage(
    db: DatabasePath,
    *,
    site: str | None = None,
    exclude: Iterable[str] = (),
    allow_unread: bool = False,
) -> Coverage:
    """Return the share of a site's public declarations with a comment, and those without.

    `exclude` has globs of qualified names, and `allow_unread` lets `Coverage.fails` judge a site
    that was read in part, both as for `diff`.
    """
    with open_readonly(db) as handle:
        return read_coverage(handle, one_site(handle, site), exclude, allow_unread)
