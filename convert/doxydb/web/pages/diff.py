"""The comparison of two sites."""

from typing import Any

from doxydb.compare import outline
from doxydb.compare.changes import compare
from doxydb.compare.surface import read_surface
from doxydb.query import sites
from doxydb.web.visit import Rendering, Visit

_LINES_OF_A_DIFF_SECTION = 1000


def diff_page(visit: Visit) -> Rendering:
    db = visit.db
    known = list(sites.site_names(db).values())
    old, new, exclude = visit.text("old"), visit.text("new"), visit.text("exclude") or ""
    context: dict[str, Any] = {"sites": known, "exclude": exclude}
    if old and new:
        sides = (read_surface(db, sites.one_site(db, name)) for name in (old, new))
        diff = compare(next(sides), next(sides), exclude.split())
        context |= {
            "diff": diff,
            "summary": outline.summary(diff),
            "basis": outline.basis(diff),
            "sections": outline.outline(diff),
            "most_lines": _LINES_OF_A_DIFF_SECTION,
        }
    previous = sites.previous_releases(db)
    new = new or next(iter(previous), None)
    return Rendering("diff.html", context | {"new": new, "old": old or previous.get(new or "")})
