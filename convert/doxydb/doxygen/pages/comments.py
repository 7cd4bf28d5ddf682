"""Part the docs of a symbol into its comment's pieces and what Doxygen adds to them."""

import re
from itertools import takewhile
from typing import NamedTuple

from turbohtml import Element, Text

from doxydb.core import prose
from doxydb.core.model import Facts, Link
from doxydb.core.params import Param
from doxydb.doxygen.links import anchors, page_names
from doxydb.doxygen.pages.markdown import to_markdown, to_markdown_parts
from doxydb.doxygen.pages.markup import Place, anchor_in, elements, plain
from doxydb.doxygen.records import Member
from doxydb.syntax import names
from doxydb.syntax.declarations import squeeze

# What Doxygen adds anywhere in a page: tooltips, diagrams and lists of uses.
ADDITIONS = (
    "script, style, div.ttc, div.dynheader, div.dyncontent, div.toc, div.typeconstraint,"
    " p.reference, dl.examples, span.obfuscator, a[href^=doxygen_crawl]"
)
_LINKS = "a.el[href], a.elRef[href], a.code[href], a.codeRef[href]"
_USES_IN_CODE = ".fragment a.code[href], .fragment a.codeRef[href]"
_BLOCKS = "p, div, dl, pre, ul, ol, table"
_WRAPPER = ":is(div, section, center):not(.fragment, .image, .caption, .newInnerHTML)"
_HEADINGS = ":is(h1, h2, h3, h4, h5, h6):has(> a.anchor)"
_SOURCE_LINE = re.compile(r"_source\.\w+#l([0-9]{1,9})$")
INCLUDE = re.compile(r"""(?:#include|#import|import) ?[<"](.+)[>"];?""")
_RELATION = re.compile(r"(?:Reimplemented|Implemented) (?:from|in)|Implements|Provided by category")
_ENGLISH = re.compile(r"(?i)\b(?:the|this|of|to|by|see|returns?)\b")
_USES = ("References", "Referenced by")  # before 1.8.14 nothing else marks these
_DIRECTIONS = {"[in]": "in", "[out]": "out", "[in,out]": "inout"}


class Source(NamedTuple):
    file: str | None = None
    line: int | None = None
    relatives: tuple[Link, ...] = ()  # what it overrides, and what overrides it


def included_file(paragraph: Element | None) -> str | None:
    """Return the header, if this paragraph is an `#include` line."""
    if paragraph is None or not paragraph.select_one("code, span.tt"):
        return None
    found = INCLUDE.fullmatch(plain(paragraph))
    return found[1].strip() if found else None


def take_source(docs: Element, place: Place, name: str = "", *, is_virtual: bool = False) -> Source:
    """Remove the lines that Doxygen writes under a comment, and say where the definition is."""
    source = Source()
    relatives: tuple[Link, ...] = ()
    for last in reversed(list(elements(docs.children))):
        if last.tag == "p":
            links = last.select("a[href]")
            if _is_definition(last, links):
                source = _source(links) or source
            elif links and _is_relation(last, links, place, is_virtual):
                relatives += (
                    () if plain(last).startswith(_USES) else place.links(links, "overrider")
                )
            else:
                break
        elif not (_is_inlined_source(last, name) or _is_example_list(last)):
            break
        last.decompose()
    return source._replace(relatives=relatives) if relatives else source


def read_comment(docs: Element, place: Place, params: tuple[Param, ...] = ()) -> Facts:
    """Return the facts of a comment, whose element is used up. `params` get their descriptions."""
    if not (docs.text.strip() or docs.select_one("img")):
        return Facts(deprecated=False, documented=False, params=params)
    links = place.links(docs.select(_LINKS), "text")
    facts = Facts(deprecated=False, documented=True, params=params, links=links)
    result = None
    if sections := docs.select("dl"):
        if returned := next((one for one in sections if one.has_class("return")), None):
            result = " ".join(map(plain, elements(returned.children)))
        kinds = {name for section in sections for name in (section.attr("class") or "").split()}
        facts.deprecated = "deprecated" in kinds
        facts.params = _described(params, docs, place)
        facts.returns, facts.since, facts.deprecation = (
            _take_section(docs, f"dl.{kind}", place) if kind in kinds else None
            for kind in ("return", "since", "deprecated")
        )
    facts.opening = _opening(docs) or result
    facts.text = to_markdown(docs, place)
    return facts


def read_article(docs: Element, place: Place, *, is_guide: bool) -> tuple[Facts, list[Member]]:
    """Return the facts of a text that may have headings, and its sections."""
    headings = [heading for heading in docs.select(_HEADINGS) if plain(heading)]
    titled = [(plain(heading), anchor_in(heading), _after(heading)) for heading in headings]
    links = place.links(docs.select(_LINKS), "text")
    links += place.links(docs.select(_USES_IN_CODE), "example") if is_guide else ()
    deprecated = not is_guide and docs.select_one("dl.deprecated") is not None
    since = None if is_guide else _take_section(docs, "dl.since", place)
    deprecation = None if is_guide else _take_section(docs, "dl.deprecated", place)
    opening, levels = _opening(docs, is_guide=is_guide), [heading.tag for heading in headings]
    text, parts = to_markdown_parts(docs, headings, place)
    sections = [
        Member(title, "section", place.page, anchor, _section_facts(part, first))
        for (title, anchor, first), part in zip(titled, parts, strict=True)
    ]
    for n, section in enumerate(sections):
        if section.facts and not section.facts.text:
            section.facts.text = _contents(levels[n:], sections[n:])
    facts = Facts(text=text, since=since, deprecation=deprecation, opening=opening, links=links)
    facts.deprecated, facts.documented = deprecated, bool(text or since or deprecated)
    return facts, sections


def _section_facts(text: str | None, opening: str | None) -> Facts:
    return Facts(documented=text is not None, text=text, opening=opening)


def _contents(levels: list[str], sections: list[Member]) -> str | None:
    """Return a list of the sections that lie under the first, which has no text of its own."""
    below = takewhile(lambda pair: pair[0] > levels[0], zip(levels[1:], sections[1:], strict=True))
    links = (
        prose.link(prose.from_text(one.name), f"{one.page.path}#{one.anchor}") for _, one in below
    )
    return "\n".join(f"- {link}" for link in links) or None


def _after(heading: Element) -> str | None:
    following = next(elements(heading.next_siblings), None)
    return plain(following) if following and following.tag == "p" else None


def _opening(docs: Element, *, is_guide: bool = False) -> str | None:
    for block in docs.children:
        if isinstance(block, Text) and block.data.strip():  # a cell may have no paragraph
            return plain(docs) if not docs.select_one(_BLOCKS) else None
        if isinstance(block, Element) and (text := plain(block)):
            if is_guide and _is_signpost(block, text):
                continue
            if block.tag == "p" and not block.has_class("formulaDsp"):
                return text
            if block.matches(_WRAPPER) and (inner := _opening(block, is_guide=is_guide)):
                return inner
            if block.tag == "pre" and not is_guide:  # a Python docstring
                return squeeze(block.text.strip().partition("\n\n")[0])
    return None


def _is_signpost(block: Element, text: str) -> bool:
    """Return whether this is a line such as "Next: Filters", which is about another guide."""
    label, colon, rest = text.partition(": ")
    return bool(colon) and len(label) < 20 and rest == plain(block.select_one("a[href]"))


def _take_section(docs: Element, selector: str, place: Place) -> str | None:
    sections = docs.select(selector)
    if not sections:
        return None
    said = Element("div")
    for section in sections:
        said.extend([part for part in elements(section.extract().children) if part.tag == "dd"])
    return to_markdown(said, place)


def _described(params: tuple[Param, ...], docs: Element, place: Place) -> tuple[Param, ...]:
    """Move each description to its parameter. One that names none stays in the text."""
    places = {param.name or param.type: n for n, param in enumerate(params)}
    described = list(params)
    for table in docs.select("table.params") if params else ():
        for cell in table.select("td.paramname"):
            row = cell.closest("tr")
            named = [name.strip() for name in cell.text.split(",")]
            if row is None or not all(name in places for name in named):
                continue
            direction = _DIRECTIONS.get(plain(row.select_one("td.paramdir")).replace(" ", ""))
            words = next(elements(cell.next_siblings), None)
            text = to_markdown(words, place) if words else None
            for name in named:
                param = described[places[name]]
                whole = "\n\n".join(filter(None, (param.description, text))) or None
                ways = {direction, param.direction} - {None}
                way = "inout" if len(ways) > 1 else direction or param.direction
                described[places[name]] = Param(*param[:3], way, whole)
            row.decompose()
        if not table.select_one("tr"):
            (table.closest("dl") or table).decompose()
    return tuple(described)


def _is_definition(paragraph: Element, links: list[Element]) -> bool:
    if paragraph.has_class("definition"):
        return True
    if len(links) == 1:
        return plain(paragraph).startswith("Definition in file ")
    return len(links) == 2 and _source(links) is not None


def _source(links: list[Element]) -> Source | None:
    """Read the links to a line and to its file, whose order depends on the language."""
    for link, other in zip(links, reversed(links), strict=True):
        if (found := _SOURCE_LINE.search(link.attr("href") or "")) and plain(link).isdigit():
            return Source(plain(other) if other != link else None, int(found[1]))
    return None


def _is_relation(paragraph: Element, links: list[Element], place: Place, is_virtual: bool) -> bool:
    """Return whether this is "Reimplemented from Base." or the like, in any language.

    Such a link shows the name of a class, but leads to a member, unless that one has no comment.
    """
    targets = [place.target(link) for link in links]
    to_members = all(anchors.is_member(anchor) for _, anchor in targets)
    if not (to_members or is_virtual):
        return False
    lead = plain(paragraph).partition(plain(links[0]) or "\0")[0].strip()
    shown = [names.split_any(plain(link))[-1] for link in links]
    if _RELATION.fullmatch(lead):
        between = "".join(node.text for node in links[0].next_siblings if isinstance(node, Text))
        is_on_a_file = "." in page_names.decode(targets[0][0]) and not _class_name(targets[0][0])
        has_more = between.replace("and", "").strip(",. \r\n")
        return not (shown[0].endswith("()") or has_more or (is_on_a_file and not is_virtual))
    ends_as_an_authors = paragraph.text[-1:].isspace()
    if lead in _USES:
        return not ends_as_an_authors
    if len(lead) >= 40 or _ENGLISH.search(lead) or (ends_as_an_authors and not to_members):
        return False
    return all(
        stem != place.page.stem and _class_name(stem) == name.partition("<")[0]
        for (stem, _), name in zip(targets, shown, strict=True)
    )


def _class_name(stem: str) -> str | None:
    compound = page_names.compound(stem)
    return (
        names.without_arguments(names.split(compound.qualified_name or "")[-1])
        if compound
        else None
    )


def _is_inlined_source(block: Element, name: str) -> bool:
    """Return whether numbered code is the body that INLINE_SOURCES adds, and not a snippet."""
    number = block.select_one("span.lineno") if block.has_class("fragment") else None
    if number is None:
        return False
    before = next(elements(block.previous_siblings), None)
    if before and before.tag == "p" and _is_definition(before, before.select("a[href]")):
        return True
    line = "".join(node.text for node in number.next_siblings).strip().partition("\n")[0]
    defines_it = name and re.match(rf"[^=(]*[\w*&>:][ *&:~]+{re.escape(name)}\b(?!.*\);$)", line)
    return bool(defines_it) or line.startswith(("{", "(", ":")) or line.endswith(") const {")


def _is_example_list(block: Element) -> bool:
    """Return whether this is the list of examples, which before 1.8.15 has no class."""
    links = block.select("a[href]") if block.tag == "dl" and not block.attr("class") else []
    return bool(links) and all("-example." in (link.attr("href") or "") for link in links)
