"""Respell a page of Doxygen 1.6 or 1.7 as later ones do, so that one reader serves for all."""

from itertools import takewhile

from turbohtml import Document, Element, Node

from doxydb.doxygen.pages.markup import elements, plain

# In 1.6 the headings of a summary have no anchors, so only their English words can tell.
_SECTIONS = {
    "Signals": "signals",
    "Public Slots": "pub-slots",
    "Protected Slots": "pro-slots",
    "Private Slots": "pri-slots",
    "Properties": "properties",
    "Events": "events",
    "Friends": "friends",
    "Files": "files",
    "Modules": "groups",
}
_NEWER = (b"<!--header-->", b"groupheader", b"memitem:")
_ENDS_DESCRIPTION = "hr:has(+ h2, + ul:last-child)"
_SUMMARY_CELLS = "td:is(.memItemLeft, .memTemplItemLeft)"
_LISTED_NAMES = "dl:not([class]) > dd > table td[valign] + td[valign]:has(> em)"


def modernise(page: Document, contents: Element, data: bytes) -> None:
    if any(mark in data for mark in _NEWER):
        return
    _set_title_apart(page, contents)
    _mark_description(contents)
    _mark_summaries(contents)
    _mark_parameters(contents)
    for diagram in contents.select("div.dynsection"):
        diagram.attrs["class"] = "dyncontent"


def _set_title_apart(page: Document, contents: Element) -> None:
    title = contents.select_one(":scope > h1:first-child")
    if title and not page.select_one("div.headertitle"):
        contents.insert_before(Element("div", {"class": "headertitle"}, [title.extract()]))
    page.remove("div.headertitle small, div.contents > h3.version")  # its groups; the release


def _mark_description(contents: Element) -> None:
    for link in contents.select('a[href$="#_details"]'):
        link.attrs["href"] = (link.attr("href") or "").replace("#_details", "#details")
    for anchor in contents.select(":scope > a[name=_details]"):
        anchor.attrs["name"] = "details"
    if heading := contents.select_one(":scope > a[name=details] + h2:not(:has(+ .textblock))"):
        description = list(takewhile(_is_description, heading.next_siblings))
        heading.insert_after(Element("div", {"class": "textblock"}, description))


def _is_description(node: Node) -> bool:
    return not (isinstance(node, Element) and node.matches(_ENDS_DESCRIPTION))


def _mark_summaries(contents: Element) -> None:
    for table in contents.select(f":scope > table:not([class]):has({_SUMMARY_CELLS})"):
        table.attrs["class"] = "memberdecls"
        for heading in table.select("td > h2"):
            if section := _SECTIONS.get(plain(heading)):
                heading.insert(0, Element("a", {"name": section}))


def _mark_parameters(contents: Element) -> None:
    """Mark the lists of parameters. Those of exceptions and return values name none, and stay."""
    for name in contents.select(_LISTED_NAMES):
        name.attrs["class"] = "paramname"
        next(elements(name.previous_siblings)).attrs["class"] = "paramdir"
        if table := name.closest("table"):
            table.attrs["class"] = "params"
    for prototype in contents.select("table.memname"):
        if plain(prototype).startswith("#define"):  # its parameters stand in the place of types
            for cell in prototype.select("td.paramtype"):
                cell.attrs["class"] = "paramname"
