"""The search page, and its results as JSON."""

from datasette import Response

from doxydb.query import browse, sites
from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.web.visit import Rendering, Visit

_RESULTS = 50
_MOST_RESULTS = 1000


def search_page(visit: Visit) -> Rendering:
    limit = visit.number("limit", _RESULTS, _MOST_RESULTS)
    context = {
        "q": visit.text("q") or "",
        "site": visit.text("site"),
        "kind": visit.text("kind"),
        "text": visit.flag("text"),
        "found": _search(visit, limit),
        "limit": limit,
        "more": min(limit * 4, _MOST_RESULTS),
        "sites": list(sites.site_names(visit.db).values()),
    }
    if visit.text("fragment"):
        return Rendering("results.html", context)
    return Rendering("search.html", context | {"kinds": browse.kinds_in_use(visit.db)})


def search_json(visit: Visit) -> Response:
    found = _search(visit, visit.number("limit", ranking.DEFAULT_LIMIT, _MOST_RESULTS))
    return Response.json([symbol.as_json() for symbol in found])


def _search(visit: Visit, limit: int) -> list[Symbol]:
    query, site, kind = visit.text("q") or "", visit.text("site"), visit.text("kind")
    return ranking.search(visit.db, query, site, kind, visit.flag("text"), limit)
