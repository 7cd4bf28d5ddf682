"""Read what a page says of its own subject: a class, namespace, file, group, guide or example."""

import re
from itertools import pairwise
from posixpath import basename

from turbohtml import Document, Element

from doxydb.core.model import Facts
from doxydb.doxygen.index.escapes import plain_title
from doxydb.doxygen.links import page_names
from doxydb.doxygen.pages import ancestry, comments
from doxydb.doxygen.pages.markdown import code_in
from doxydb.doxygen.pages.markup import Place, elements, lines, plain
from doxydb.doxygen.pages.summaries import brief_in
from doxydb.doxygen.records import FileMention, Member
from doxydb.syntax import names
from doxydb.syntax.declarations import specifiers, squeeze

_DETAILS = ":scope > a:is([name=details], [id=details]):not(.anchor)"
_ENDS_DESCRIPTION = "h2.groupheader, h2.memtitle, table.memberdecls, div.memitem, hr:has(+ h2)"
_MADE_UP_SUFFIX = re.compile(r"(?:-\d+)?-[gp]$")  # of a C# generic, an Objective-C protocol
_ALPHANUMERIC = re.compile("[a-z0-9]")
_WORD_END = re.compile(r"[\w.]$", re.ASCII)
_CONCEPT = re.compile(r"(template ?<.*>) ?concept [^=]+=(.*)")


def take_title(page: Document) -> tuple[str, frozenset[str], str | None]:
    """Return a page's heading, its labels, and the whole title, which has a file's path."""
    heading = page.select_one("div.headertitle .title, div.headertitle h1, div.contents > h1")
    labels = frozenset(map(plain, heading.select("span.mlabel"))) if heading else frozenset()
    if heading:
        heading.remove("span.mlabels, div.ingroups")
    return plain(heading), labels, plain(page.select_one("head > title")) or None


def is_titled(title: str, qualified_name: str) -> bool:
    """Return whether a heading, in any language, names this class, namespace or file."""
    name = _MADE_UP_SUFFIX.sub("", names.split_any(qualified_name)[-1].partition("<")[0])
    name, title = name.rpartition("/")[2].strip().lower(), title.lower()
    name = name.strip("_") or name  # the body of the VHDL package `p` is `_p`
    # As a whole word, though a script with no spaces may run on from it.
    pieces = title.split(name) if name else ["", ""]
    return any(
        not (_ALPHANUMERIC.match(before[-1:]) or _ALPHANUMERIC.match(after))
        or not name[:1].isalnum()
        for before, after in pairwise(pieces)
    )


def kind_and_name(stem: str, title: str) -> tuple[str | None, str | None]:
    """Return what a page's name says of its subject, as far as its heading agrees."""
    compound = page_names.compound(stem)
    decoded = page_names.decode(stem)
    before, found, _ = title.lower().partition(basename(decoded).lower() or "\0")
    is_file = "." in decoded and found and not _WORD_END.search(before)
    if compound and not is_file and is_titled(title, compound.qualified_name or ""):
        return compound.kind, compound.qualified_name
    if stem.endswith("-example"):
        return "example", title
    if is_file:
        return "file", decoded
    if stem.startswith(("group__", "module__")):
        kind = stem.partition("__")[0]
        return kind, plain_title(title) if kind == "group" else decoded.removeprefix("module_")
    return None, None


def own_path(whole_title: str | None, name: str) -> FileMention | None:
    before, found, _ = (whole_title or "").rpartition(basename(name) or "\0")
    return FileMention(re.split(r"[\s:]", before)[-1] + found) if found else None


def is_guide(contents: Element) -> bool:
    """Return whether a page is all prose, with none of the parts of a reference page."""
    if contents.select_one(f"{_DETAILS}, table.memberdecls, div.memitem"):
        return False
    block = contents.select_one(":scope > div.textblock")
    return not plain(block).startswith("#include") and defining_file(contents, None) is None


def is_article(contents: Element, named_as: str) -> bool:
    """Return whether a page is a guide, though it is named as that of code or of a file."""
    block = contents.select_one(":scope > div.textblock")
    if block and named_as == "file" and not block.select_one(":scope > :not(code, span, br, div)"):
        return False  # all that it shows is what it imports
    return block is not None and is_guide(contents)


def bare_file_name(contents: Element, title: str, place: Place) -> str | None:
    """Return the name of a page's file, if it is one of those that have no extension."""
    stem = place.page.stem
    name = page_names.decode(stem)
    if not is_titled(title, name) or defining_file(contents, None):
        return None
    links = contents.select(":scope > p > a[href]:not([class])")
    is_listed = any(place.target(link)[0] == f"{stem}_source" for link in links)
    return name if is_listed or not is_guide(contents) else None


def read_guide(contents: Element, place: Place) -> tuple[Facts, list[Member]]:
    contents.strip_tags("div.textblock")
    return comments.read_article(contents, place, is_guide=True)


def defining_file(contents: Element, place: Place | None) -> FileMention | None:
    """Return the first of the files that the last lines of a class's page name."""
    item = contents.select_one(":scope > hr + ul:last-child > li")
    if item is None:
        return None
    link = item.select_one("a[href]")
    stem = place.follow(link)[0].stem.removesuffix("_source") if link and place else None
    return FileMention(basename(plain(item)).strip(), stem)


def read_subject(
    contents: Element, kind: str | None, labels: frozenset[str], place: Place
) -> tuple[Facts, list[Member]]:
    """Return the facts of a reference page's subject, and the sections of its description."""
    opening = [block for block in list(elements(contents.children))[:3] if block.tag == "p"]
    header = next(filter(None, map(comments.included_file, opening)), None)
    first = next(elements(contents.children), None)
    first = first if first and _is_brief(first) else None
    links = place.links(first.select("a.el[href]"), "text") if first else ()
    brief = brief_in(first, "details") if first else None
    words = specifiers(labels - {"inline"})
    if kind == "namespace" and "inline" in labels:
        words = "inline"
    template, value = _concept(contents) if kind == "concept" else (None, None)
    facts, sections = read_description(_description(contents), place)
    opening_facts = Facts(
        brief=brief,
        template=template,
        value=value,
        documented=bool(brief),
        header=header,
        specifiers=words,
        links=links,
        includes=_includes(contents) if kind == "file" else (),
    )
    return facts.over(opening_facts), sections


def read_description(description: Element, place: Place) -> tuple[Facts, list[Member]]:
    template = _take_template_header(description)
    source = comments.take_source(description, place)
    facts, sections = comments.read_article(description, place, is_guide=False)
    facts.template, facts.source_file, facts.source_line = template, source.file, source.line
    return facts, sections


def _includes(contents: Element) -> tuple[str, ...]:
    shown = contents.select(":scope > code, :scope > div.textblock > :is(code, span.tt)")
    found = (comments.INCLUDE.fullmatch(plain(line)) for line in shown)
    return tuple({include[1].strip(): None for include in found if include})


def _is_brief(block: Element) -> bool:
    """Return whether a block is the brief, which with REPEAT_BRIEF=NO may have no "More..."."""
    if block.tag != "p":
        return False
    if block.select_one('a[href$="#details"]'):
        return True
    link = block.select_one("a[href]:not(.el)")
    return not (
        comments.included_file(block)
        or (link and plain(link) == plain(block))  # "Go to the source code of this file."
        or ancestry.is_sentence(block)
        or plain(block).startswith("Inherited by ")
    )


def _description(contents: Element) -> Element:
    """Return the description: one block in some versions, and all up to a heading in others."""
    anchor = contents.select_one(_DETAILS)
    following = list(anchor.next_siblings) if anchor else []
    blocks = list(elements(following))[1:]  # after the heading
    if blocks and blocks[0].has_class("textblock"):
        return blocks[0]
    end = next((block for block in blocks if block.matches(_ENDS_DESCRIPTION)), None)
    start = following.index(blocks[0]) if blocks else len(following)
    return Element("div", None, following[start : following.index(end) if end else None])


def _take_template_header(description: Element) -> str | None:
    """Take out the header and the name with which a class template's description starts."""
    first = next(elements(description.children), None)
    if first is None or not first.matches("h3, div.compoundTemplParams"):
        return None
    *headers, name = lines(first) or [""]
    starts = [n for n, header in enumerate(headers) if header.startswith("template")]
    if not starts:
        return None
    first.decompose()
    # The header over an ordinary class inside a template is the outer class's.
    return " ".join(headers[starts[-1] :]) if name.endswith(">") else None


def _concept(contents: Element) -> tuple[str | None, str | None]:
    definition = contents.select_one(":scope > h2 + div.fragment")
    found = _CONCEPT.search(squeeze(code_in(definition))) if definition else None
    return (found[1], found[2].strip()) if found else (None, None)
