"""The page of a header, as its site lists it."""

from doxydb.query import headers, sites
from doxydb.web.code import highlighted_lines
from doxydb.web.pages.missing import missing
from doxydb.web.requests import PageRequest, TemplateResponse


def header_page(request: PageRequest) -> TemplateResponse:
    name, links = request.path["name"], request.links
    site_ids = sites.matching_sites(request.db, request.text("site"))
    found = headers.find_header(request.db, site_ids, name)
    if found is None:
        return missing(f"No site here lists a header called {name}.")
    types = {one.qualified_name: links.name(found.site, one) for one in found.types}
    declared = {
        line: {one.qualified_name: links.name(found.site, one) for one in own}
        for line, own in found.declared.items()
    }
    lines = highlighted_lines(found.text, types, declared)
    return TemplateResponse("header.html", {"header": found, "lines": lines})
