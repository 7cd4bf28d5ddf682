"""The comparison of two sites."""

from sqlite3 import Connection
from typing import Any

from doxydb.compare.declared.snapshot import read_snapshot
from doxydb.compare.diffs import DiffOptions, compare
from doxydb.compare.reports import outline
from doxydb.query import sites
from doxydb.web.code import marked_difference
from doxydb.web.requests import PageRequest, TemplateResponse

_LINES_OF_A_DIFF_SECTION = 1000


def diff_page(request: PageRequest) -> TemplateResponse:
    db = request.db
    old, new, exclude = request.text("old"), request.text("new"), request.text("exclude") or ""
    context: dict[str, Any] = {"sites": list(sites.site_names(db).values()), "exclude": exclude}
    if old and new:
        sides = (read_snapshot(db, sites.one_site(db, name)) for name in (old, new))
        diff = compare(next(sides), next(sides), DiffOptions(exclude.split()))
        old, new = diff.old.name, diff.new.name
        context |= {
            "diff": diff,
            "summary": outline.summary(diff),
            "verdict": outline.verdict(diff),
            "hot_spots": outline.hot_spots(diff),
            "advice": outline.advice(diff),
            "sections": outline.outline(diff),
            "has_possible_changes": any(one.status == "possibly changed" for one in diff.changed),
            "marked_difference": marked_difference,
            "most_lines": _LINES_OF_A_DIFF_SECTION,
        }
    else:
        old, new = _preset(db, old, new)
    return TemplateResponse("diff.html", context | {"old": old, "new": new})


def _preset(db: Connection, old: str | None, new: str | None) -> tuple[str | None, str | None]:
    """Return two releases of one project, older first, with the site asked for if any."""
    previous = sites.previous_releases(db)
    following = {older: newer for newer, older in previous.items()}
    site = old or new or next(iter(previous), "")
    if site in following and (old or site not in previous):
        return site, following[site]
    return previous.get(site, old), new or (site if site in previous else None)
