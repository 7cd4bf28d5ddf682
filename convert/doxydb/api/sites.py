"""`doxydb.sites`: list the sites of a database."""

from doxydb.query.sites import SiteInfo, site_info, site_names
from doxydb.store.database import DatabasePath, open_readonly


def sites(db: DatabasePath) -> list[SiteInfo]:
    """Return the sites of a database: by project, newest release first."""
    with open_readonly(db) as handle:
        return [site_info(handle, site_id) for site_id in site_names(handle)]
