"""The search page, and its results as JSON."""

from datasette import Response
from sqlite_utils import Database

from doxydb.query import browse, sites
from doxydb.query.examples import hints
from doxydb.ranking import ranking
from doxydb.web.requests import PageRequest, TemplateResponse

_RESULTS = 50
_MOST_RESULTS = 1000
_FILTERS = ("site", "kind", "takes", "returns")
_FIELDS = ("q", "text", *_FILTERS)  # of the form, which the page's own links pass on


def search_page(request: PageRequest) -> TemplateResponse:
    """Search the names, and the prose if the query names nothing, unless `text` says which."""
    limit = request.number("limit", _RESULTS, _MOST_RESULTS)
    q, filters = request.text("q") or "", _filters(request)
    text = request.flag("text") if request.text("text") else None
    # The last one only tells whether there are more.
    found = ranking.across_releases(request.db, q, text=text, limit=limit + 1, **filters)
    is_blank = not (q.strip() or filters["takes"] or filters["returns"])
    context = filters | {
        "asked": {field: request.text(field) for field in _FIELDS},
        "q": q,
        "text": text,
        "is_blank": is_blank,
        "found": found[:limit],
        "is_prose": any(result.symbol.passage for result in found),
        "is_cut": len(found) > limit,
        "limit": limit,
        "more": min(limit * 4, _MOST_RESULTS),
        "projects": _sites_by_project(request.db),
        "without_pages": browse.sites_without_pages(request.db, filters["site"]),
        "hints": hints(request.db, prose=True) if is_blank else [],
    }
    if request.text("fragment"):
        return TemplateResponse("results.html", context)
    return TemplateResponse("search.html", context | {"kinds": browse.kinds_in_use(request.db)})


def search_json(request: PageRequest) -> Response:
    limit = request.number("limit", ranking.DEFAULT_LIMIT, _MOST_RESULTS)
    q, text = request.text("q") or "", request.flag("text")
    found = ranking.search(request.db, q, text=text, limit=limit, **_filters(request))
    return Response.json([hit.as_json() for hit in found])


def _filters(request: PageRequest) -> dict[str, str | None]:
    return {field: request.text(field) for field in _FILTERS}


def _sites_by_project(db: Database) -> dict[str, list[str]]:
    project_of = sites.site_projects(db)
    projects: dict[str, list[str]] = {}
    for name in sites.site_names(db).values():
        projects.setdefault(project_of[name], []).append(name)
    return projects
