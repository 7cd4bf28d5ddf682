"""What any page says about its site: the project, Doxygen's version and the sort of search."""

import re
from typing import Literal, NamedTuple

import turbohtml

from doxydb.syntax.declarations import squeeze

HOME_PAGES = ("index.html", "index.xhtml", "index.htm", "index.php")

_VERSION = r"(\d+(?:\.\d+)+)"
# The comment comes first: a custom header can carry the meta tag of the Doxygen that made it.
_VERSION_MARKS = (
    re.compile(rf"<!-- [^<>]{{0,40}}Doxygen {_VERSION}"),
    re.compile(rf'content="Doxygen {_VERSION}'),
    re.compile(rf'alt="doxygen"[^<>]*>\s*</a>\s*{_VERSION}'),
)
_SEARCH_SCRIPT = re.compile(r"(.*?)search/search(data)?\.js(?:\?.*)?")
_SERVER_SEARCH = re.compile(r"search_opensearch\.php|initMenu\('[^']*',true,true|id=\"FSearchBox")


class Home(NamedTuple):
    project: str | None = None
    release: str | None = None
    doxygen_version: str | None = None
    search: Literal["client", "server", "none"] = "none"
    loads_searchdata: bool = False
    root: str | None = None  # the link from this page to the site's root
    forwards_to: str | None = None  # the target of a page that only redirects


def read_home(data: bytes) -> Home:
    page = turbohtml.parse(data, positions=False)
    text = page.html
    release = _take_text(page, "#projectnumber, h3.version")  # first: it is nested in the name
    project = _take_text(page, "#projectname")
    version = next((found[1] for mark in _VERSION_MARKS if (found := mark.search(text))), None)
    if project is None and version:
        before, colon, _ = (_take_text(page, "title") or "").partition(": ")
        project = before if colon else None
    scripts = [
        found
        for script in page.select("script[src]")
        if (found := _SEARCH_SCRIPT.fullmatch(script.attr("src") or ""))
    ]
    refresh = page.select_one('meta[http-equiv="refresh" i]')
    target = refresh and re.search(r"(?i)url=['\"]?([^'\"]+)", refresh.attr("content") or "")
    return Home(
        project,
        release,
        version,
        search="server" if _SERVER_SEARCH.search(text) else "client" if scripts else "none",
        loads_searchdata=any(script[2] for script in scripts),
        root=scripts[0][1] if scripts else None,
        forwards_to=target[1] if target else None,
    )


def looks_like_html(text: str) -> bool:
    return text[:200].lstrip().startswith("<")


def _take_text(page: turbohtml.Document, selector: str) -> str | None:
    node = page.select_one(selector)
    if node is None:
        return None
    text = squeeze(node.text)
    node.decompose()
    return text or None
