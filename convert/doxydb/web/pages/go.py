"""Links that lead on to the docs: a lasting one by name, and one from a row of `refs`."""

from datasette import Response

from doxydb.query import symbols
from doxydb.web.pages.missing import missing, not_found
from doxydb.web.pages.scope import named_scope
from doxydb.web.visit import Rendering, Visit


def go(visit: Visit) -> Rendering | Response:
    name, site, kind = visit.path["name"], visit.text("site"), visit.text("kind")
    found = symbols.named(visit.db, name, site, kind)
    if meant := symbols.unambiguous(visit.db, found):
        return Response.redirect(visit.links.best(meant))
    if found or named_scope(visit):
        return Response.redirect(visit.links.page("symbol", name, site=site, kind=kind))
    return not_found(visit)


def ref(visit: Visit) -> Rendering | Response:
    found = symbols.by_ref(visit.db, int(visit.path["name"]))
    # Ids are used again once a site is replaced, so the link also says where it led.
    if found is None or visit.text("to") not in (found[1].path, found[1].url):
        return missing("That row is gone. Reload the table.")
    return Response.redirect(visit.links.best(*found))
