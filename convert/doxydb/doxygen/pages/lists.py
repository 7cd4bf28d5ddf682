"""Read the pages that only list things: the site's own lists, and all members of one class."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Document, Element

from doxydb.core.model import Facts, Page
from doxydb.doxygen.pages.markup import Place, plain
from doxydb.doxygen.pages.member_docs import labels_in, with_labels
from doxydb.doxygen.records import Compound, Listed, Member
from doxydb.syntax import names

# The name of each list, which no setting changes, and the kind of what it lists.
SITE_LISTS = {
    "annotated": "class",
    "namespaces": "namespace",
    "files": "file",
    "concepts": "concept",
    "interfaces": "interface",
    "annotatedinterfaces": "interface",
    "annotatedstructs": "struct",
    "annotatedexceptions": "exception",
    "topics": "group",
    "modules": "group",
    "pages": "page",
    "examples": "example",
    "hierarchy": None,
}
# Doxygen's menu, its tree, and from 1.10 its list of all pages for crawlers.
NAVIGATION_FILES = ("menudata.js", "navtreedata.js", "navtree.js", "doxygen_crawl.html")
_QUOTED_PAGE = re.compile(r'"((?:\w+/\w+/)?([^"/.]+)\.(?:x?html?|php))"')
# Doxygen writes a list whenever it writes this other page, though no menu may lead to either.
COMPANIONS = {"annotated": "classes", "files": "globals", "namespaces": "namespacemembers"}
_TREE_ROWS = 'table.directory tr[id^="row_"]'


class TreeRow(NamedTuple):
    name: str
    page: Page | None
    anchor: str
    parent: int | None  # the index of the row that it lies under
    is_bare_concept: bool = False  # one with no comment, which 1.9.4 links to a page that it lacks
    listing: Page | None = None


def is_list(contents: Element, place: Place) -> bool:
    """Return whether this is one of the site's lists, and not a guide with the name of one."""
    return place.page.stem in SITE_LISTS and bool(
        contents.select_one(f'{_TREE_ROWS}, a[href^="inherits."]')
        or not contents.select_one("div.textblock > p, table.memberdecls, hr + ul")
    )


def in_tabs(page: Document, place: Place) -> tuple[str, ...]:
    """Return the lists that a page's tabs lead to."""
    tabs = page.select("ul.tablist > li > a[href]")
    pages = (place.follow(tab)[0] for tab in tabs)
    return tuple(page.stem for page in pages if page.stem in SITE_LISTS and not page.external)


def in_navigation(data: bytes) -> dict[str, str]:
    """Return the paths of the pages that one of the `NAVIGATION_FILES` leads to, by their stems."""
    return {stem: path for path, stem in _QUOTED_PAGE.findall(data.decode(errors="replace"))}


def read_tree(contents: Element, place: Place) -> list[TreeRow]:
    """Read a list's rows, whose ids extend their parents'. Before 1.8.1 they are nested `ul`s."""
    if not contents.select_one(_TREE_ROWS):
        return _read_nested_lists(contents, place)
    rows: list[TreeRow] = []
    indexes: dict[str, int] = {}
    for row in contents.select(_TREE_ROWS):
        if entry := row.select_one("td.entry > a[class], td.entry > b"):
            row_id = row.attr("id") or ""
            parent = indexes.get(row_id[: row_id.rfind("_", 0, -1) + 1])
            indexes[row_id] = len(rows)
            is_concept = plain(row.select_one("span.icon")) == "R"
            is_bare = is_concept and not plain(row.select_one("td.desc"))
            code = row.select_one('td.entry > a[href*="source."]:not([class])')
            listing = place.follow(code)[0] if code else None
            own = _tree_row(entry, parent, place)
            rows.append(own._replace(is_bare_concept=is_bare, listing=listing))
    return rows


def listed_in(rows: list[TreeRow], kind: str) -> Iterator[Listed]:
    """Yield what a list names. In the lists of code, a row's parents are its scopes."""
    is_code = kind not in ("file", "group", "page", "example")
    whole: list[str] = []
    for name, page, anchor, parent, *_ in rows:
        whole.append(names.join(whole[parent], name) if is_code and parent is not None else name)
        if page and (is_code or not anchor):
            above = None if parent is None else rows[parent].page
            yield Listed(whole[-1], kind, page, anchor, parent=above.stem if above else None)


def listings_in(rows: list[TreeRow]) -> Iterator[tuple[str, Page]]:
    """Yield the path of each file in the list of files that has a listing, and that listing."""
    paths: list[str] = []
    for row in rows:
        paths.append(row.name if row.parent is None else f"{paths[row.parent]}/{row.name}")
        if row.listing and row.listing.link_type == "relative" and not row.listing.external:
            yield paths[-1], row.listing


def read_member_list(contents: Element, place: Place) -> Compound | None:
    """Return the labels of all members of a class, some of which its own page leaves out."""
    own = contents.select_one("p a[href], :scope > a[href]")
    if own is None:
        return None
    members = []
    for row in contents.select("table tr"):
        cells = row.select("td")
        name = cells[0].select_one("a[href], b") if len(cells) == 3 else None
        definer = cells[1].select_one("a[href]") if name else None
        if name and definer and place.key(definer) == place.key(own):
            members.append(_labelled(name, labels_in(cells[2]), own, place))
    return Compound(*place.follow(own), None, None, members=tuple(members))


def _labelled(name: Element, labels: frozenset[str], own: Element, place: Place) -> Member:
    page, facts = place.page, with_labels(Facts(), labels)
    if name.tag == "a":
        return Member(plain(name), "member", *place.follow(name), facts)
    # After the arguments comes "(defined in ...)", in the site's language.
    signature = facts.signature = plain(name.next_sibling).rpartition("(")[0].strip() or None
    is_special = names.is_constructor_or_destructor(names.split_any(plain(own))[-1], plain(name))
    if not is_special or not (signature or "").startswith(("()", "(void)")):
        return Member(plain(name), "member", page, "", facts)
    # A class's own page leaves out a default constructor or a destructor with no comment.
    known = Facts(is_static=False, is_virtual=False, deprecated=False, documented=False)
    return Member(plain(name), "function", page, "", facts.over(known), is_linked=False)


def _read_nested_lists(contents: Element, place: Place) -> list[TreeRow]:
    rows: list[TreeRow] = []
    indexes: dict[Element | None, int] = {}
    for item in contents.select("li, td.indexkey"):
        if entry := item.select_one(":scope > a.el[href], :scope > b"):
            above = item.parent.closest("li") if item.parent else None
            indexes[item] = len(rows)
            code = item.select_one(':scope > a[href*="source."]:not([class])')
            own = _tree_row(entry, indexes.get(above), place)
            rows.append(own._replace(listing=place.follow(code)[0] if code else None))
    return rows


def _tree_row(entry: Element, parent: int | None, place: Place) -> TreeRow:
    page, anchor = place.follow(entry) if entry.attr("href") else (None, "")
    return TreeRow(plain(entry), page, anchor, parent)
