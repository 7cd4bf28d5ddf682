"""The overview of a site, and the lists that it leads to."""

from collections import Counter
from functools import partial

from doxydb.query import browse, sites
from doxydb.web.pages.listing import listing
from doxydb.web.requests import PageRequest, TemplateResponse

_LARGEST_SCOPES = 12
_PROBLEMS = 20


def site_page(request: PageRequest) -> TemplateResponse:
    db = request.db
    site_id = sites.one_site(db, request.path["name"])
    site = sites.site_info(db, site_id)
    projects = sites.site_projects(db)
    context = {
        "site": site,
        "site_id": site_id,
        "kinds": browse.site_kinds(db, site_id),
        "namespaces": browse.top_namespaces(db, site_id),
        "globals": Counter(one.kind for one in browse.site_globals(db, site_id)),
        "groups": browse.top_groups(db, site_id),
        "guides": browse.site_symbols(db, site_id, "page"),
        "files": browse.site_symbols(db, site_id, "file"),
        "largest": browse.largest_scopes(db, site_id, _LARGEST_SCOPES),
        "problems": sites.site_problems(db, site_id, _PROBLEMS),
        "releases": [n for n in sites.site_names(db).values() if projects[n] == site.project],
        "can_compare": len(projects) > 1,
        "serves_docs": site.name in request.docs,
    }
    return TemplateResponse("site.html", context)


def list_page(request: PageRequest) -> TemplateResponse:
    """List a site's symbols of one `kind`, or else its global ones."""
    db, kind = request.db, request.text("kind")
    site_id = sites.one_site(db, request.path["name"])
    site = sites.site_names(db)[site_id]
    listed = browse.site_symbols(db, site_id, kind) if kind else browse.site_globals(db, site_id)
    context = {
        "site": site,
        "kind": kind,
        "reach": browse.reach(db, site),
        "listing": listing(request, listed, partial(request.links.page, "list", site, kind=kind)),
    }
    return TemplateResponse("list.html", context)
