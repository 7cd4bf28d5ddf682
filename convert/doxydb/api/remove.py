"""`doxydb.remove`: delete a site from a database."""

from pathlib import Path

from doxydb.core.errors import DoxydbError
from doxydb.query.sites import SiteInfo, one_site, site_info
from doxydb.store import database, search_tables, write
from doxydb.store.database import DatabasePath


def remove(db: DatabasePath, site: str) -> SiteInfo:
    """Delete a site from a database, and return what it was."""
    with database.open_readonly(db):
        pass  # only `convert` may create a database
    with database.writing(Path(db)) as handle:
        if not site:
            raise DoxydbError("the site's name is empty; `doxydb sites` lists the names")
        site_id = one_site(handle, site)
        removed = site_info(handle, site_id)
        search_tables.drop_unused_names(handle, write.remove_site(handle, site_id))
        return removed
