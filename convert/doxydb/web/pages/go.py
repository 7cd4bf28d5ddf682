"""Links that lead on: a lasting one by name, and those in the cells of Datasette's tables."""

from urllib.parse import unquote

from datasette import Response

from doxydb.core.errors import UnknownSiteError
from doxydb.doxygen.links.urls import has_scheme
from doxydb.query import browse, entry_loader, symbols
from doxydb.query.site_lookup import look_up
from doxydb.query.symbols import Symbol
from doxydb.syntax import names
from doxydb.web.pages.missing import missing, not_found
from doxydb.web.pages.scope import named_scope
from doxydb.web.requests import PageRequest, TemplateResponse


def go(request: PageRequest) -> TemplateResponse | Response:
    site, kind = request.text("site"), request.text("kind")
    for name in browse.spellings_in_prose(request.path["name"]):
        try:
            found = _wholly_named(request, name)
        except UnknownSiteError:  # the search page says so, and looks in the other sites
            return Response.redirect(request.links.page("search", q=name, site=site, kind=kind))
        if meant := symbols.unambiguous(request.db, found):
            return Response.redirect(request.links.best(meant))
        if found or named_scope(request._replace(path={"name": name})):
            name = found[0].qualified_name if found else name
            return Response.redirect(request.links.page("symbol", name, site=site, kind=kind))
    return not_found(request)


def ref(request: PageRequest) -> TemplateResponse | Response:
    found = symbols.by_ref(request.db, int(request.path["name"]))
    # Ids are used again once a site is replaced, so the link also says where it led.
    if found is None or request.text("to") not in (found[1].path, found[1].url):
        return missing("That row is gone. Reload the table.")
    return Response.redirect(request.links.best(*found))


def link(request: PageRequest) -> TemplateResponse | Response:
    """Follow a link in the prose of a ref, to our page for its target, or else into the docs."""
    found, href = symbols.by_ref(request.db, int(request.path["name"])), request.text("to") or ""
    if found is None or has_scheme(href):
        return missing("That row is gone. Reload the table.")
    entry, links = entry_loader.load(request.db, found[0].id), request.links
    _, url, symbol = entry.destination(href)
    url = (
        links.name(entry.site, symbol) if symbol else links.served(entry.site, unquote(href)) or url
    )
    if url:
        return Response.redirect(url)
    return missing("That link leads into docs that are not served here, and have no base URL.")


def row(request: PageRequest) -> TemplateResponse | Response:
    """Lead to a name from a row with no `site` column. If its other cells tell none, ask."""
    name, kind = request.path["name"], request.text("kind")
    clues = {key: clue for key in browse.SITE_CLUES if (clue := request.text(key))}
    sites = browse.sites_with(request.db, name, clues) or browse.sites_with(request.db, name, {})
    if len(sites) == 1:
        return Response.redirect(request.links.page("symbol", name, site=sites[0], kind=kind))
    if not sites:
        return not_found(request)
    return TemplateResponse("which_site.html", {"name": name, "kind": kind, "sites": sites})


def _wholly_named(request: PageRequest, name: str) -> list[Symbol]:
    """Return what a whole name means. Its end would mean another symbol once its own is removed."""
    matches = look_up(request.db, name, request.text("site"), request.text("kind"))
    whole = [
        match.symbol.id
        for match in matches
        if (match.via and not match.via[0].source)  # through an inline namespace at the top
        or _outermost(match.via[0].source if match.via else match.symbol.qualified_name)
        == _outermost(name)
    ]
    return symbols.load(request.db, whole)


def _outermost(name: str) -> str:
    return names.split(symbols.respelt(name))[0].partition("<")[0].replace(" ", "")
