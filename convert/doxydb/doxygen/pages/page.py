"""Read any page of a site into a record, knowing nothing of the other pages or of the index."""

import re
from typing import NamedTuple

import turbohtml
from turbohtml import Document, Element

from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import CLASS_LIKE_KINDS, CODE_KINDS
from doxydb.core.model import Facts, Page
from doxydb.doxygen import layout
from doxydb.doxygen.links import anchors, page_names
from doxydb.doxygen.pages import comments, lists, member_docs, older, shared_comments, subject
from doxydb.doxygen.pages.ancestry import read_ancestry
from doxydb.doxygen.pages.formulas import mark_formulas
from doxydb.doxygen.pages.markdown import flatten_scripts
from doxydb.doxygen.pages.markup import Place, plain
from doxydb.doxygen.pages.member_rows import read_rows
from doxydb.doxygen.pages.members import DocsByAnchor, bare_entries, with_entries, with_lone_entries
from doxydb.doxygen.pages.summaries import PageContext, read_summary
from doxydb.doxygen.records import Ancestry, Compound, FileMention, Listed, Member
from doxydb.syntax import languages

_WITHOUT_BASES = ("file", "namespace", "group", "example")
_ENDS = (b"</body>", b"<!-- contents -->")
# A fifth of a large site, and quicker to cut than to parse: separators, and each inherited row but
# the first under its heading. This finds them as Doxygen writes them, and else they are skipped.
_UNREAD = re.compile(
    rb'\n<tr class="separator:[^>]*><td [^>]*>&#160;</td></tr>'
    rb'(?:\n<tr class="\w+:\w* inherit [^"]*">.*</tr>$)*',
    re.MULTILINE,
)
_MEMBER_ANCHOR = re.compile(rb"""<a (?:class="anchor" )?id=["']?g?a[0-9a-f]{32}\b""")
_LINKS_TO_PAGES = ":is(.textblock, .contents > p, .memItemLeft) a.el[href]:not([href*='#'])"


class NotAPageError(DoxydbError):
    """The bytes are not a whole page of Doxygen's."""

    def __init__(self, cause: str, *, is_damaged: bool = False) -> None:
        super().__init__(cause)
        self.is_damaged = is_damaged  # or else it is no page of Doxygen's at all


class PageRecord(NamedTuple):
    compounds: tuple[Compound, ...] = ()  # the page's subject, then any classes inlined in it
    tree: tuple[lists.TreeRow, ...] = ()  # if it is one of the site's lists
    labelled: Compound | None = None  # if it is the list of all members of a class
    member_list: str | None = None  # the path of that list, if this is the page of the class
    mentions: tuple[Page, ...] = ()  # the pages that its prose and its types link to
    is_garbled: bool = False
    title: str = ""
    menu: tuple[str, ...] = ()  # the site's lists that its tabs lead to
    links_to_member_list: bool = False  # or else `member_list` is only where it would be


def read_page(data: bytes, path: str) -> PageRecord:
    """Read a page into a record. `path` is from the site's root, for its relative links."""
    place = Place(path)
    page, contents = parse_page(data)
    older.modernise(page, contents, data)
    mark_formulas(page, data)
    flatten_scripts(page)
    title, labels, whole_title = subject.take_title(page)
    if lists.is_list(contents, place):
        tree = tuple(lists.read_tree(contents, place))
        return PageRecord(tree=tree, title=title, menu=lists.in_tabs(page, place))
    if layout.may_be_by_product(place.page.stem) and _is_by_product(contents, title, place):
        return PageRecord(title=title)
    kind, name = subject.kind_and_name(place.page.stem, title)
    is_garbled = not data.isascii() and "\ufffd" in contents.text
    ancestry = Ancestry() if kind in _WITHOUT_BASES else read_ancestry(contents, place)
    page.remove(comments.ADDITIONS)
    links = {link.attr("href"): link for link in contents.select(_LINKS_TO_PAGES)}
    mentions = tuple(place.follow(link)[0] for link in links.values())
    compound = Compound(place.page, "", kind, name, title, parent=_parent(page, place))
    if kind in (*CODE_KINDS, "file") and subject.is_article(contents, kind):
        kind, compound = None, compound._replace(name=None)  # such as `\page structure`
    elif kind is None and (name := subject.bare_file_name(contents, title, place)):
        kind, compound = "file", compound._replace(kind="file", name=name)
    if kind in (None, "example") and subject.is_guide(contents):
        facts, sections = subject.read_guide(contents, place)
        guide = compound._replace(kind=kind or "page", facts=facts, members=_numbered(sections))
        menu = lists.in_tabs(page, place)
        return PageRecord(
            (guide,), mentions=mentions, is_garbled=is_garbled, title=title, menu=menu
        )

    file = subject.defining_file(contents, place)
    if kind == "file" and name:
        file = subject.own_path(whole_title, name)
    is_class = kind in CLASS_LIKE_KINDS or (kind is None and file is not None)
    context = PageContext(
        place, is_class, _has_untyped_parameters(file, kind, title), b"vhdl" in data
    )
    body = page.select_one("body") or contents  # a stray `</div>` in a comment ends `contents`
    entries, inlined = _take_entries(body, context)
    members, listed, shared = _summaries(body, entries, context)
    if place.page.path != place.page.main_path:  # it has one member's entry, and no more
        compound = compound._replace(members=tuple(bare_entries(entries, place)))
        return PageRecord((compound,), is_garbled=is_garbled, title=title)
    member_list, links_to_member_list = _member_list(page, place) if is_class else (None, False)
    members = with_lone_entries(members, entries, place)
    is_understood = members or inlined or body.select_one("table.memberdecls")
    if not is_understood and _MEMBER_ANCHOR.search(data):
        raise NotAPageError("its members are in the markup of an unknown theme", is_damaged=True)
    facts, sections = subject.read_subject(contents, kind, labels, place)
    shared_comments.add_groups(facts, shared)
    shared_comments.keep_unnamed_enums(members)
    compound = compound._replace(
        facts=facts,
        members=_numbered([*members, *sections]),
        listed=listed,
        ancestry=ancestry,
        file=file,
    )
    return PageRecord(
        (compound, *inlined),
        member_list=member_list,
        links_to_member_list=links_to_member_list,
        mentions=mentions,
        is_garbled=is_garbled,
        title=title,
    )


def read_member_list(data: bytes, path: str) -> PageRecord:
    page, contents = parse_page(data)
    labelled = lists.read_member_list(contents, Place(path))
    return PageRecord(labelled=labelled, title=subject.take_title(page)[0])


def parse_page(data: bytes) -> tuple[Document, Element]:
    """Return a page and its contents. Raises NotAPageError if it is not whole, or not Doxygen's."""
    page = turbohtml.parse(_UNREAD.sub(b"", data), positions=False)
    # A theme may give the same class to blocks of its own.
    blocks = page.select("div.header ~ div.contents") or page.select("div[class=contents]")
    blocks = blocks or page.select("div.contents")
    if not data.strip():
        raise NotAPageError("it is empty", is_damaged=True)
    # A minified page may lack its end tags, but then it has no comments either.
    start = b"<!--header-->" if blocks else b"<!-- Generated by Doxygen"
    if start in data and not any(data.rfind(end) >= 0 for end in _ENDS):
        raise NotAPageError("it is cut off", is_damaged=True)
    if not blocks:
        is_redirect = page.meta_refresh() is not None
        raise NotAPageError("it only redirects" if is_redirect else "it is not a Doxygen page")
    return page, blocks[0] if len(blocks) == 1 else max(blocks, key=lambda block: len(block.text))


def _is_by_product(contents: Element, title: str, place: Place) -> bool:
    """Return whether a page that is named like a listing or an index documents nothing."""
    if place.page.stem.endswith("source"):
        has_code = contents.select_one(":scope > .fragment") is not None
        return has_code and not contents.select_one(":scope > :is(h2, .textblock)")
    is_graph = contents.select_one('.textblock > p > a[href^="hierarchy."]') is not None
    return is_graph or not (title and contents.select_one(":scope > .textblock"))


def _parent(page: Document, place: Place) -> str | None:
    stems = (place.target(link)[0] for link in page.select("li.navelem > a[href]"))
    return next((stem for stem in reversed(list(stems)) if stem != place.page.stem), None)


def _has_untyped_parameters(file: FileMention | None, kind: str | None, title: str) -> bool:
    """Return whether a lone word in an argument list is a name, as in Python, and not a type."""
    if file:
        return languages.has_untyped_parameters(file.name)
    return kind == "namespace" and "." in title


def _take_entries(body: Element, context: PageContext) -> tuple[DocsByAnchor, list[Compound]]:
    """Take out the entries, last first: one may lie inside another, if only by an unclosed tag."""
    entries: DocsByAnchor = {}
    inlined: list[Compound] = []
    blocks = body.select("div.memitem")
    named = [(block, member_docs.anchor_before(block)) for block in blocks]
    body.remove("h2.memtitle, .memdoc .groupheader")
    for block, anchor in reversed(named):
        if anchors.is_member(anchor):
            entry = member_docs.read_entry(block, anchor, context.place)
            if entry and "inherited" not in entry.labels:
                entries.setdefault(anchor, []).insert(0, entry)
        elif anchor and (docs := block.select_one("div.memdoc")):
            inlined.insert(0, _inlined_class(block, docs, anchor, entries, context))
        block.decompose()
    return entries, inlined


def _inlined_class(
    block: Element, docs: Element, anchor: str, entries: DocsByAnchor, outer: PageContext
) -> Compound:
    context = outer._replace(is_class=True)
    keyword, _, shown = plain(block.select_one("td.memname")).partition(" ")
    hint = page_names.compound(anchor)
    kind = hint.kind if hint else keyword if keyword in CLASS_LIKE_KINDS else "class"
    ancestry = read_ancestry(docs, context.place)
    members, listed, shared = _summaries(docs, entries, context)
    members += member_docs.take_fields(docs, context.place)
    description = docs.select_one("div.textblock") or Element("div")
    facts, _ = subject.read_description(description, context.place)
    shared_comments.add_groups(facts, shared)
    name = (hint and hint.qualified_name) or shown
    page = context.place.page
    return Compound(page, anchor, kind, name, shown, facts, _numbered(members), listed, ancestry)


def _summaries(
    root: Element, entries: DocsByAnchor, context: PageContext
) -> tuple[list[Member], tuple[Listed, ...], list[Facts]]:
    """Return the members, the compounds that are only listed, and the comments of member groups."""
    calls = {anchor: own[0].qualifiers is not None for anchor, own in entries.items() if own}
    found = [(row, read_summary(row, context, calls.get(row.anchor))) for row in read_rows(root)]
    rows = [(row, item) for row, item in found if isinstance(item, Member)]
    listed = tuple(item for _, item in found if isinstance(item, Listed))
    members = list(with_entries([member for _, member in rows], entries))
    return members, listed, list(shared_comments.of_groups(rows, context.place))


def _numbered(members: list[Member]) -> tuple[Member, ...]:
    for number, member in enumerate(members, 1):
        if member.facts:
            member.facts.page_order = number
    return tuple(members)


def _member_list(page: Document, place: Place) -> tuple[str, bool]:
    """Return the path of a class's list of all members, and whether the page links to it."""
    if link := page.select_one("div.summary > a[href]:not([href^='#'])"):
        return place.follow(link)[0].path, True
    stem, dot, extension = place.page.path.rpartition(".")
    return f"{stem}-members{dot}{extension}", False
