"""Links that lead on: a lasting one by name, and those in the cells of Datasette's tables."""

from datasette import Response

from doxydb.query import browse, symbols
from doxydb.query.site_lookup import look_up
from doxydb.query.symbols import Symbol
from doxydb.syntax import names
from doxydb.web.pages.missing import missing, not_found
from doxydb.web.pages.scope import named_scope
from doxydb.web.visit import Rendering, Visit


def go(visit: Visit) -> Rendering | Response:
    site, kind = visit.text("site"), visit.text("kind")
    for name in browse.spellings_in_prose(visit.path["name"]):
        found = _wholly_named(visit, name)
        if meant := symbols.unambiguous(visit.db, found):
            return Response.redirect(visit.links.best(meant))
        if found or named_scope(visit._replace(path={"name": name})):
            name = found[0].qualified_name if found else name
            return Response.redirect(visit.links.page("symbol", name, site=site, kind=kind))
    return not_found(visit)


def ref(visit: Visit) -> Rendering | Response:
    found = symbols.by_ref(visit.db, int(visit.path["name"]))
    # Ids are used again once a site is replaced, so the link also says where it led.
    if found is None or visit.text("to") not in (found[1].path, found[1].url):
        return missing("That row is gone. Reload the table.")
    return Response.redirect(visit.links.best(*found))


def row(visit: Visit) -> Rendering | Response:
    """A name from a row with no `site` column. If its other cells do not tell the site, ask."""
    name, kind = visit.path["name"], visit.text("kind")
    clues = {key: clue for key in browse.SITE_CLUES if (clue := visit.text(key))}
    sites = browse.sites_with(visit.db, name, clues) or browse.sites_with(visit.db, name, {})
    if len(sites) == 1:
        return Response.redirect(visit.links.page("symbol", name, site=sites[0], kind=kind))
    if not sites:
        return not_found(visit)
    return Rendering("which_site.html", {"name": name, "kind": kind, "sites": sites})


def _wholly_named(visit: Visit, name: str) -> list[Symbol]:
    """The end of a name would not last: it means another symbol once its own is removed."""
    matches = look_up(visit.db, name, visit.text("site"), visit.text("kind"))
    whole = [
        match.symbol.id
        for match in matches
        if (match.via and not match.via[0].source)  # through an inline namespace at the top
        or _outermost(match.via[0].source if match.via else match.symbol.qualified_name)
        == _outermost(name)
    ]
    return symbols.load(visit.db, whole)


def _outermost(name: str) -> str:
    return names.split(symbols.respelt(name))[0].partition("<")[0].replace(" ", "")
