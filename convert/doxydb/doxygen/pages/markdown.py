"""Turn the HTML that Doxygen makes of a comment into Markdown."""

import re
from itertools import islice

from turbohtml import Document, Element, Markdown, Text

from doxydb.core import tex
from doxydb.core.prose import END_OF_TABS, TAB
from doxydb.doxygen.pages import tables
from doxydb.doxygen.pages.formulas import FORMULA, JOINER, prose_with
from doxydb.doxygen.pages.markup import Place, elements, plain
from doxydb.syntax.declarations import squeeze

_DOLLAR = "\ue000"  # stands for a `$` of the prose while the converter runs
_CUT = "\ue001"
# What the converter writes that is better left out, each with a quick sign of it.
_BLEMISHES = (
    ("\\_", re.compile(r"\\_(?<=[^\W_]\\_)(?=[^\W_])"), "_"),
    ("\\.", re.compile(r"\\\.(?=\S)"), "."),
    ("</strong>", re.compile("</?strong>"), ""),  # emphasis that Markdown has no way to write
    ("</em>", re.compile("</?em>"), ""),
)
_SAFE_LINK = re.compile(r"(?i)(?:https?|ftp|mailto):|[^:/?#]*(?:[/?#]|$)")
_CALLOUTS = "dl.note, dl.warning, dl.attention, dl.important, dl.remark"
_MORE_THAN_A_PARAGRAPH = ":not(p:only-child)"
_NO_MARKUP = re.compile(r"(?:[A-Za-z][A-Za-z0-9 ,.;:'()/-]*)?")
_EMBEDDED = "iframe, video, audio, embed"
_NEEDS_REWRITING = (
    f"a, img, object, dl, div, span.tt, tt, code + code, table, ul.check, {_EMBEDDED}"
)
_ORDINALS = ("st", "nd", "rd", "th")
_AS_IT_IS = "doxydb-markdown"

_OPTIONS = Markdown(
    tables=Markdown.Tables(cell_blocks="text"),
    document=Markdown.Document(line_break="backslash"),
    converters=dict.fromkeys((FORMULA, _AS_IT_IS), lambda element, _: element.text),
)


def flatten_scripts(page: Document) -> None:
    """Respell superscripts and subscripts as text, in which they would join what they follow."""
    for element in page.select("sup, sub"):
        text, mark = plain(element), "^" if element.tag == "sup" else "_"
        if element.select_one(f"a, {FORMULA}"):  # such as a footnote
            element.insert(0, Text(mark))
        elif any(map(str.isalnum, text)) and text not in _ORDINALS:
            element.replace_with(Text(tex.script(mark, text)))


def to_markdown(prose: Element, place: Place) -> str | None:
    """Convert an element's content, which is rewritten on the way."""
    if not prose.select_one(_MORE_THAN_A_PARAGRAPH) and _NO_MARKUP.fullmatch(text := plain(prose)):
        return text or None  # most descriptions, for which the converter is slow to start
    if prose.select_one(_NEEDS_REWRITING):
        _rewrite_tabs(prose)
        _rewrite_code(prose)
        _rewrite_links(prose, place)
        _rewrite_sections(prose)
        for table in reversed(prose.select("table")):
            tables.make_rectangular(table)
    source = prose.text
    if "$" in source:
        for node in prose_with(prose, "$"):
            node.data = node.data.replace("$", _DOLLAR)
    prose.tag = "div"
    markdown = prose.to_markdown(_OPTIONS).replace(_DOLLAR, "\\$").replace("\xa0", " ")
    if JOINER in markdown:
        markdown = re.sub(f"(?<![^ -~\n]){JOINER}", "", markdown)
    for sign, needless, plainer in _BLEMISHES:
        if sign in markdown and sign not in source:
            markdown = needless.sub(plainer, markdown)
    return markdown.strip() or None


def to_markdown_parts(
    prose: Element, headings: list[Element], place: Place
) -> tuple[str | None, list[str | None]]:
    """Return the whole text, and the part of it that follows each heading."""
    prose_has_cuts = _CUT in prose.text
    for heading in headings if not prose_has_cuts else ():
        heading.insert(0, Text(_CUT))
    whole = to_markdown(prose, place) or ""
    parts = [part.partition("\n")[2].rpartition("\n")[0] for part in f"{whole}\n".split(_CUT)[1:]]
    if prose_has_cuts or len(parts) != len(headings):
        return whole or None, [None] * len(headings)
    return re.sub(f"{_CUT} ?", "", whole) or None, [part.strip() or None for part in parts]


def code_in(fragment: Element) -> str:
    """Return the lines of a code block, without their numbers."""
    fragment.remove("span.lineno")
    texts = (line.text.rstrip() for line in fragment.select("div.line"))
    code_lines = [squeeze(text) if "\n" in text else text for text in texts]  # a formatter's breaks
    return ("\n".join(code_lines) if code_lines else fragment.text).replace("\xa0", " ").strip("\n")


def _rewrite_tabs(prose: Element) -> None:
    """Give each tab a label, and each set an end: those of OpenCV's theme and Doxygen Awesome."""
    for label in prose.select("div.newInnerHTML:has(+ div), div.tabbed > ul > li b.tab-title"):
        title = Element("p", None, [Element("b", None, [Text(TAB + plain(label))])])
        if item := label.closest("li") if label.tag == "b" else None:
            label.decompose()
            item.insert(0, title)
            item.tag, last = "div", item
            is_last = next(elements(item.next_siblings), None) is None
        else:
            last, *rest = islice(elements(label.next_siblings), 2)
            is_last = not (rest and rest[0].has_class("newInnerHTML"))
            label.replace_with(title)
        if is_last:
            last.insert_after(Element("p", None, [Element(_AS_IT_IS, None, [Text(END_OF_TABS)])]))
    for tabs in prose.select("div.tabbed > ul:not(:has(> li))"):
        tabs.tag = "div"


def _rewrite_code(prose: Element) -> None:
    for fragment in prose.select("div.fragment"):
        fragment.replace_with(Element("pre", None, [Text(code_in(fragment))]))
    for code in prose.select("span.tt, tt"):
        code.tag = "code"
    for code in prose.select("code + code"):  # Markdown cannot keep these apart
        if isinstance(before := code.previous_sibling, Element):
            before.extend(list(code.extract().children))
    for link in prose.select("code > a[href]:only-child"):  # Markdown has no link inside code
        code_span = link.closest("code")
        if code_span and plain(code_span) == plain(link):
            code_span.wrap(Element("a", {"href": link.attr("href") or ""}))
            link.unwrap()


def _rewrite_links(prose: Element, place: Place) -> None:
    for drawing in prose.select("object[data]"):
        drawing.replace_with(
            Element("img", {"src": drawing.attr("data") or "", "alt": drawing.text})
        )
    for frame in prose.select(_EMBEDDED):
        if address := (frame.select_one("source[src]") or frame).attr("src"):
            address = f"https:{address}" if address.startswith("//") else address
            label = Text(frame.attr("title") or address)
            frame.replace_with(Element("p", None, [Element("a", {"href": address}, [label])]))
    for element in prose.select("a, img"):
        attribute = "href" if element.tag == "a" else "src"
        address = element.attr(attribute)
        if address and _SAFE_LINK.match(address):
            element.attrs[attribute] = place.from_root(address)
            element.attrs.pop("title", None)  # a tooltip
        elif attribute == "href":
            element.unwrap()
        else:
            element.replace_with(Text(element.attr("alt") or ""))


def _rewrite_sections(prose: Element) -> None:
    """Turn a note, a list of exceptions or the like into a bold title and what it says."""
    for table in prose.select("table.params, table.tparams, table.retval, table.exception"):
        table.replace_with(Element("ul", None, [_item(row) for row in tables.rows(table)]))
    for title in prose.select("dl[class]:not(.reflist) > dt"):
        words = plain(title) if plain(title).strip(": ") else ""
        title.replace_with(Element("p", None, [Element("b", None, [Text(words)])]))
    for task in prose.select("ul.check > li:is(.checked, .unchecked)"):
        box = Element(_AS_IT_IS, None, [Text("[x]" if task.has_class("checked") else "[ ]")])
        item = next(elements(task.children), None) if task.select_one(":scope > p") else None
        (item if item and item.tag == "p" else task).insert(0, box)
        box.insert_after(Text(" "))
    for callout in prose.select(_CALLOUTS):
        callout.tag = "blockquote"


def _item(row: Element) -> Element:
    *labels, description = list(elements(row.children)) or [Element("td")]
    item = Element("li")
    for label in filter(plain, labels):
        link = label.select_one("a[href]")
        code = Element("code", None, [Text(plain(label))])
        item.append(Element("a", {"href": link.attr("href") or ""}, [code]) if link else code)
        item.append(Text(": " if label == labels[-1] and plain(description) else " "))
    item.extend(list(description.children))
    return item
