"""Read the page of a class, namespace, file or group."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from doxydb.core.model import CLASS_KINDS, Details
from doxydb.doxygen.declarations import squeeze
from doxydb.doxygen.facts import Facts, Target
from doxydb.doxygen.pages import inheritance
from doxydb.doxygen.pages.member_docs import read_member_docs
from doxydb.doxygen.pages.member_rows import Wanted, brief_in, read_rows

_ENDS = (b"</body>", b"<!-- contents -->")
_TEMPLATE_CLASS = "compoundTemplParams"
_TITLE_KIND = re.compile(rf" ({'|'.join(CLASS_KINDS)}|enum) (?:template )?reference", re.IGNORECASE)


class PageFacts(NamedTuple):
    members: dict[str, Facts]  # by anchor; "" is the page's own subject
    listed: dict[Target, Facts]  # classes and namespaces that are documented elsewhere
    title: str
    ancestry: inheritance.Ancestry | None


def read_page(data: bytes, wanted: dict[str, Wanted]) -> PageFacts | None:
    """What a page says of the `wanted` anchors. None if it is not a whole Doxygen page."""
    # A minified page may lack its end tags, but then it has no comments either.
    is_cut_off = b"<!--header-->" in data and not any(data.rfind(end) >= 0 for end in _ENDS)
    page = LexborHTMLParser(data)
    contents = page.css_first("div.contents")
    if contents is None or is_cut_off:
        return None
    members, listed = read_rows(contents, wanted)
    for anchor, facts in read_member_docs(contents, wanted).items():
        members[anchor] = members[anchor].over(facts) if anchor in members else facts
    heading = page.css_first("div.headertitle .title, div.headertitle h1")
    title = squeeze(heading.text(deep=False)) if heading else ""
    ancestry = None
    if subject := wanted.get(""):
        members[""] = _subject(contents, title)
        if subject.kind in CLASS_KINDS:
            ancestry = inheritance.read_ancestry(contents)
    return PageFacts(members, listed, title, ancestry)


def _subject(contents: LexborNode, title: str) -> Facts:
    brief = template = None
    deprecated = False
    for index, block in enumerate(contents.iter()):
        if block.tag == "p" and index == 0 and block.css_first('a[href$="#details"]'):
            brief = brief_in(block, "details")
        elif block.tag == "dl":
            deprecated |= "deprecated" in (block.attrs.get("class") or "")
        elif block.tag == "div" and block.attrs.get("class") == "textblock":
            deprecated |= block.css_first("dl.deprecated") is not None
            template = template or _template_header(block)
    kind = _TITLE_KIND.search(title)
    details = Details(brief=brief, template=template, deprecated=deprecated)
    return Facts(details, kind=kind[1].lower() if kind else None)


def _template_header(description: LexborNode) -> str | None:
    """The description of a class template starts with its header, then a line with its name."""
    first = next(description.iter(), None)
    if first is None or not (first.tag == "h3" or first.attrs.get("class") == _TEMPLATE_CLASS):
        return None
    headers, _, name = first.text().strip().rpartition("\n")
    if not name.endswith(">"):
        return None  # an ordinary class inside a template: the header is the outer class's
    _, keyword, parameters = f"\n{headers}".rpartition("\ntemplate<")
    return squeeze(keyword + parameters) if keyword else None
