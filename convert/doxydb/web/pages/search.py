"""The search page, and its results as JSON."""

from sqlite3 import Connection

from datasette import Response

from doxydb.core.errors import UnknownSiteError
from doxydb.query import browse, sites
from doxydb.query.examples import hints
from doxydb.ranking import ranking
from doxydb.ranking.queries import signature
from doxydb.web.requests import PageRequest, TemplateResponse

_RESULTS = 50
_MOST_RESULTS = 1000
_FILTERS = ("site", "kind", "takes", "returns")


def search_page(request: PageRequest) -> TemplateResponse:
    """Search the names and the prose, unless `text` says which."""
    limit = request.number("limit", _RESULTS, _MOST_RESULTS)
    q, filters = request.text("q") or "", _filters(request)
    text, projects = _text(request), _sites_by_project(request.db)
    stale_site = None
    try:
        sites.matching_sites(request.db, filters["site"])
    except UnknownSiteError:  # a bookmark outlives a release
        stale_site = filters["site"] or ""
        project = stale_site.rpartition("@")[0]
        filters["site"] = project if project in projects else None
    # The last one only tells whether there are more.
    found = ranking.Search(request.db, **filters).across_releases(q, text, limit + 1)
    is_blank = not (q.strip() or filters["takes"] or filters["returns"])
    context = filters | {
        "asked": filters | {"q": request.text("q"), "text": request.text("text")},
        "stale_site": stale_site,
        "q": q,
        "text": text,
        "is_blank": is_blank,
        "found": found[:limit],
        "shows_types": bool(filters["returns"] or signature(q.strip())),
        "is_cut": len(found) > limit,
        "limit": limit,
        "more": min(limit * 4, _MOST_RESULTS),
        "projects": projects,
        "without_pages": browse.sites_without_pages(request.db, filters["site"]),
        "hints": hints(request.db, prose=True) if is_blank else [],
    }
    if request.text("fragment"):
        return TemplateResponse("results.html", context)
    return TemplateResponse("search.html", context | {"kinds": browse.kinds_in_use(request.db)})


def search_json(request: PageRequest) -> Response:
    limit = request.number("limit", ranking.DEFAULT_LIMIT, _MOST_RESULTS)
    q, text = request.text("q") or "", _text(request)
    found = ranking.Search(request.db, **_filters(request)).hits(q, text, limit)
    return Response.json([hit.as_json() for hit in found])


def _text(request: PageRequest) -> bool | None:
    return request.flag("text") if request.text("text") else None


def _filters(request: PageRequest) -> dict[str, str | None]:
    return {field: request.text(field) for field in _FILTERS}


def _sites_by_project(db: Connection) -> dict[str, list[str]]:
    projects: dict[str, list[str]] = {}
    for site in sites.all_sites(db):
        projects.setdefault(site.project, []).append(site.name)
    return projects
