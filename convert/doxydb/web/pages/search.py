"""The search page, and its results as JSON."""

from typing import Any

from datasette import Response
from sqlite_utils import Database

from doxydb.query import browse, sites
from doxydb.query.examples import hints
from doxydb.ranking import ranking
from doxydb.web.visit import Rendering, Visit

_RESULTS = 50
_MOST_RESULTS = 1000
_FIELDS = ("q", "site", "kind", "text")  # of the form, which the page's own links pass on


def search_page(visit: Visit) -> Rendering:
    limit = visit.number("limit", _RESULTS, _MOST_RESULTS)
    q = visit.text("q") or ""
    # The last one only tells whether there are more.
    found = ranking.across_releases(visit.db, limit=limit + 1, **_request(visit))
    context = {
        "asked": {field: visit.text(field) for field in _FIELDS},
        "q": q,
        "site": visit.text("site"),
        "kind": visit.text("kind"),
        "text": visit.flag("text"),
        "found": found[:limit],
        "is_cut": len(found) > limit,
        "limit": limit,
        "more": min(limit * 4, _MOST_RESULTS),
        "projects": _sites_by_project(visit.db),
        "without_pages": browse.sites_without_pages(visit.db, visit.text("site")),
        "hints": [] if found or q.strip() else hints(visit.db),
    }
    if visit.text("fragment"):
        return Rendering("results.html", context)
    return Rendering("search.html", context | {"kinds": browse.kinds_in_use(visit.db)})


def search_json(visit: Visit) -> Response:
    limit = visit.number("limit", ranking.DEFAULT_LIMIT, _MOST_RESULTS)
    found = ranking.search(visit.db, limit=limit, **_request(visit))
    return Response.json([symbol.as_json() for symbol in found])


def _request(visit: Visit) -> dict[str, Any]:
    filters = {field: visit.text(field) for field in ("site", "kind")}
    return {"query": visit.text("q") or "", "text": visit.flag("text"), **filters}


def _sites_by_project(db: Database) -> dict[str, list[str]]:
    project_of = sites.site_projects(db)
    projects: dict[str, list[str]] = {}
    for name in sites.site_names(db).values():
        projects.setdefault(project_of[name], []).append(name)
    return projects
