"""Turn the HTML that Doxygen makes of a comment into Markdown."""

import re

from turbohtml import Document, Element, Markdown, Node, Text

from doxydb.doxygen.pages import tables
from doxydb.doxygen.pages.markup import Place, elements, plain
from doxydb.syntax.declarations import squeeze

_FORMULA = "doxydb-formula"
_INLINE_FORMULA = re.compile(r"\\\((.+?)\\\)", re.DOTALL)
_FORMULA_IN_A_FORMULA = re.compile(r"(\\.)|\$(?:((?:\\.|[^$\\])++)\$)?")
_DELIMITED = re.compile(r"\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\)", re.DOTALL)
_DOLLAR = "\ue000"  # stands for a `$` of the prose while the converter runs
_JOINER = "\u200d"  # which Doxygen puts into what it must not read as a command
_CUT = "\ue001"
# What the converter writes that is better left out, each with a quick sign of it.
_BLEMISHES = (
    ("\\_", re.compile(r"\\_(?<=[^\W_]\\_)(?=[^\W_])"), "_"),
    ("\\.", re.compile(r"\\\.(?=\S)"), "."),
    ("</strong>", re.compile("</?strong>"), ""),  # emphasis that Markdown has no way to write
    ("</em>", re.compile("</?em>"), ""),
)
_SAFE_LINK = re.compile(r"(?i)(?:https?|ftp|mailto):|[^:/?#]*(?:[/?#]|$)")
_VERBATIM = f"pre, code, {_FORMULA}"
_CALLOUTS = "dl.note, dl.warning, dl.attention, dl.important, dl.remark"
_MORE_THAN_A_PARAGRAPH = ":not(p:only-child)"
_NO_MARKUP = re.compile(r"(?:[A-Za-z][A-Za-z0-9 ,.;:'()/-]*)?")
_NEEDS_REWRITING = "a, img, object, dl, div.fragment, span.tt, tt, code + code, table"

_OPTIONS = Markdown(
    inline=Markdown.Inline(sup="^"),
    tables=Markdown.Tables(cell_blocks="text"),
    document=Markdown.Document(line_break="backslash"),
    converters={_FORMULA: lambda formula, _: formula.text},
)


def mark_formulas(page: Document) -> None:
    """Respell every formula as TeX in `$`, be it a picture or left to MathJax."""
    page.remove("img.dark-mode-visible")
    for picture in page.select("img.formulaInl, img.formulaDsp"):
        picture.replace_with(_formula(picture.attr("alt") or "", picture.has_class("formulaDsp")))
    for paragraph in page.select("p.formulaDsp"):
        if not paragraph.select_one(_FORMULA):
            formula = _formula(paragraph.text, displayed=True)
            paragraph.clear()
            paragraph.append(formula)
    for text in _prose_with(page, "\\("):
        # After the last end of a formula, each start would be searched from in vain.
        closed, end, rest = text.data.rpartition("\\)")
        parts = _INLINE_FORMULA.split(closed + end)
        parts[-1] += rest
        text.replace_with(
            *(_formula(part, False) if n % 2 else Text(part) for n, part in enumerate(parts))
        )


def to_markdown(prose: Element, place: Place) -> str | None:
    """Convert an element's content, which is rewritten on the way."""
    if not prose.select_one(_MORE_THAN_A_PARAGRAPH) and _NO_MARKUP.fullmatch(text := plain(prose)):
        return text or None  # most descriptions, for which the converter is slow to start
    if prose.select_one(_NEEDS_REWRITING):
        _rewrite_code(prose)
        _rewrite_links(prose, place)
        _rewrite_sections(prose)
        for table in reversed(prose.select("table")):
            tables.make_rectangular(table)
    source = prose.text
    if "$" in source:
        for node in _prose_with(prose, "$"):
            node.data = node.data.replace("$", _DOLLAR)
    prose.tag = "div"
    markdown = prose.to_markdown(_OPTIONS).replace(_DOLLAR, "\\$").replace("\xa0", " ")
    if _JOINER in markdown:
        markdown = re.sub(f"(?<![^ -~\n]){_JOINER}", "", markdown)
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


def _formula(tex: str, displayed: bool) -> Element:
    tex = tex.replace(_JOINER, "").strip()
    if delimited := _DELIMITED.fullmatch(tex):
        tex = delimited[delimited.lastindex or 0]
    # On one line it can stand in a list or a table, but a TeX comment must keep its line's end.
    tex = "\n".join(filter(None, map(str.strip, tex.splitlines()))) if "%" in tex else squeeze(tex)
    # Markdown would end the formula at the `$` of `\text{for $x$}`, so that gets TeX's other marks.
    tex = _FORMULA_IN_A_FORMULA.sub(
        lambda found: found[1] or (f"\\({found[2]}\\)" if found[2] else "\\$"), tex
    )
    fence = "$$" if displayed else "$"
    return Element(_FORMULA, None, [Text(f"{fence}{tex}{fence}" if tex else "")])


def _prose_with(root: Node, mark: str) -> list[Text]:
    """Return the texts outside code and formulas that have `mark`."""
    if mark not in root.text:
        return []
    return [
        node
        for node in root.descendants
        if isinstance(node, Text)
        and mark in node.data
        and not (node.parent and node.parent.closest(f"{_VERBATIM}, .fragment, .memItemRight"))
    ]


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
    for title in prose.select("dl[class] > dt"):
        title.replace_with(Element("p", None, [Element("b", None, [Text(plain(title))])]))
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
