"""The overview of a site."""

from doxydb.query import browse, sites
from doxydb.web.visit import Rendering, Visit


def site_page(visit: Visit) -> Rendering:
    db = visit.db
    site_id = sites.one_site(db, visit.path["name"])
    site = sites.site_info(db, site_id)
    context = {
        "site": site,
        "site_id": site_id,
        "kinds": browse.site_kinds(db, site_id),
        "largest": browse.largest_scopes(db, site_id, 12),
        "top": browse.top_scopes(db, site_id, 100),
        "problems": sites.site_problems(db, site_id, 20),
        "others": [name for name in sites.site_names(db).values() if name != site.name],
        "has_docs": site.name in visit.docs,
    }
    return Rendering("site.html", context)
