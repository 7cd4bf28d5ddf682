"""What all parts of a page are made of: text, links and anchors."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TypeGuard, cast
from urllib.parse import unquote

from turbohtml import Element, Node

from doxydb.core.model import Link, LinkRole, Page, Target
from doxydb.doxygen.links import urls
from doxydb.syntax.declarations import squeeze

# As `isinstance`, but with no Python frame for each of a site's million nodes.
_is_element = cast("Callable[[Node], TypeGuard[Element]]", Element.__instancecheck__)


class Place:
    """The page that is being read, from which its links start."""

    def __init__(self, path: str) -> None:
        self.page = _page(path)
        self._directory = posixpath.dirname(path)

    def from_root(self, href: str) -> str:
        """Return a link as it would be written at the site's root."""
        if href.startswith("#"):
            return self.page.path + href
        return _from_root(self._directory, href)

    def follow(self, link: Element) -> tuple[Page, str]:
        """Return the page and the anchor that a link leads to."""
        page, anchor = _followed(self._directory, link.attr("href") or "")
        page = page or self.page
        return (page._replace(external=True) if link.has_class("elRef") else page), anchor

    def target(self, link: Element) -> Target:
        page, anchor = _followed(self._directory, link.attr("href") or "")
        return (page or self.page).stem, anchor

    def key(self, link: Element) -> str:
        """Return the key of the class that a link leads to."""
        page, anchor = self.follow(link)
        return anchor or page.stem

    def links(self, elements: Iterable[Element], role: LinkRole) -> tuple[Link, ...]:
        return tuple({(self.target(link), role): None for link in elements})


def plain(node: Node | None) -> str:
    return " ".join(node.text.split()) if node else ""


def lines(element: Element) -> list[str]:
    """Return the text between the line breaks."""
    found = [""]
    for child in element.children:
        if isinstance(child, Element) and child.tag == "br":
            found.append("")
        else:
            found[-1] += child.text
    return [line for line in map(squeeze, found) if line]


def elements(nodes: Iterable[Node]) -> Iterator[Element]:
    return filter(_is_element, nodes)


def anchor_name(mark: Element | None) -> str:
    """Return the name that an `<a>` gives its place, in new Doxygens' way or old ones'."""
    return (mark.attr("id") or mark.attr("name") or "") if mark else ""


def anchor_in(element: Element) -> str:
    return anchor_name(element.select_one("a[id]:not([href]), a[name]:not([href])"))


@lru_cache(maxsize=1 << 14)
def _followed(directory: str, href: str) -> tuple[Page | None, str]:
    file, anchor = urls.split_anchor(href)
    return _page(_from_root(directory, file)) if file else None, anchor


@lru_cache(maxsize=1 << 14)
def _from_root(directory: str, href: str) -> str:
    if urls.is_absolute(href):
        return href
    if href.startswith("../../") and directory.count("/") == 1 and "./" not in href[6:]:
        return href[6:]  # every link of a site built with CREATE_SUBDIRS
    file, mark, anchor = href.partition("#")
    return posixpath.normpath(posixpath.join(directory, file)) + mark + anchor


@lru_cache(maxsize=1 << 14)
def _page(path: str) -> Page:
    # Doxygen never writes a `%` in a page's name, but tools that copy sites do.
    return urls.page_at(path if urls.is_absolute(path) else f"../{unquote(path)}")
