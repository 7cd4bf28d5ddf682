"""The search page, and its results as JSON."""

from datasette import Response
from sqlite_utils import Database

from doxydb.query import browse, sites
from doxydb.query.examples import hints
from doxydb.ranking import ranking
from doxydb.web.visit import Rendering, Visit

_RESULTS = 50
_MOST_RESULTS = 1000
_FILTERS = ("site", "kind", "takes", "returns")
_FIELDS = ("q", "text", *_FILTERS)  # of the form, which the page's own links pass on


def search_page(visit: Visit) -> Rendering:
    """Unless `text` says which, it searches the names, and the prose if the query names nothing."""
    limit = visit.number("limit", _RESULTS, _MOST_RESULTS)
    q, filters = visit.text("q") or "", _filters(visit)
    text = visit.flag("text") if visit.text("text") else None
    # The last one only tells whether there are more.
    found = ranking.across_releases(visit.db, q, text=text, limit=limit + 1, **filters)
    is_blank = not (q.strip() or filters["takes"] or filters["returns"])
    context = filters | {
        "asked": {field: visit.text(field) for field in _FIELDS},
        "q": q,
        "text": text,
        "is_blank": is_blank,
        "found": found[:limit],
        "is_prose": any(result.symbol.passage for result in found),
        "is_cut": len(found) > limit,
        "limit": limit,
        "more": min(limit * 4, _MOST_RESULTS),
        "projects": _sites_by_project(visit.db),
        "without_pages": browse.sites_without_pages(visit.db, filters["site"]),
        "hints": hints(visit.db, prose=True) if is_blank else [],
    }
    if visit.text("fragment"):
        return Rendering("results.html", context)
    return Rendering("search.html", context | {"kinds": browse.kinds_in_use(visit.db)})


def search_json(visit: Visit) -> Response:
    limit = visit.number("limit", ranking.DEFAULT_LIMIT, _MOST_RESULTS)
    q, text = visit.text("q") or "", visit.flag("text")
    found = ranking.search(visit.db, q, text=text, limit=limit, **_filters(visit))
    return Response.json([hit.as_json() for hit in found])


def _filters(visit: Visit) -> dict[str, str | None]:
    return {field: visit.text(field) for field in _FILTERS}


def _sites_by_project(db: Database) -> dict[str, list[str]]:
    project_of = sites.site_projects(db)
    projects: dict[str, list[str]] = {}
    for name in sites.site_names(db).values():
        projects.setdefault(project_of[name], []).append(name)
    return projects
