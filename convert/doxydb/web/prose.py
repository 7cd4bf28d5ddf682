"""An entry's Markdown and code as HTML. A site's own markup stays text, and only web links work."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from doxydb.core import prose
from doxydb.doxygen.links.urls import split_anchor
from doxydb.query import spelling
from doxydb.query.entries import Entry, Overload
from doxydb.query.members import MemberSummary
from doxydb.query.symbols import Name
from doxydb.web.code import highlighted_code
from doxydb.web.formulas import formula
from doxydb.web.links import Links
from doxydb.web.tabs import with_tabs

_WIDEST_DECLARATION = 72
# Doxygen does not say what a block holds, and it may be a shell session or a program's output.
_LOOKS_LIKE_CODE = re.compile(r"[;{}] *(?://.*)?$|^ *#include\b", re.MULTILINE)


class Heading(NamedTuple):
    id: str
    text: str


class EntryHtml:
    """Renders the parts of one entry, and notes the headings that it meets."""

    def __init__(self, entry: Entry, links: Links) -> None:
        self._entry = entry
        self._links = links
        self.outline: list[Heading] = []
        self._unplaced = list(entry.sections)
        self._tab_sets = count(1)

    def url(self, target: Name | MemberSummary) -> str:
        return self._links.name(self._entry.site, target)

    def declaration(self, ref: Overload) -> Markup:
        code = "\n".join(spelling.lines(ref, ref.code or "", _WIDEST_DECLARATION))
        urls = {name.qualified_name: self.url(name) for name in ref.types}
        urls.pop(self._entry.qualified_name, None)
        return highlighted_code(code, spelling.language(ref), urls)

    def type(self, ref: Overload, code: str) -> Markup:
        urls = {name.qualified_name: self.url(name) for name in ref.types}
        return highlighted_code(code, "", urls)

    def prose(self, markdown: str | None, top_heading: int = 3) -> Markup:
        tokens = _parser().parse(markdown or "")
        levels = [int(token.tag[1]) for token in tokens if token.type == "heading_open"]
        shift = top_heading - min(levels, default=0)
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            if token.type.startswith("heading"):
                token.tag = f"h{min(int(token.tag[1]) + shift, 6)}"
            if token.type == "heading_open" and following:
                self._name_heading(token, prose.plain(f"# {following.content}"))
            if token.type == "fence" and not token.info and _LOOKS_LIKE_CODE.search(token.content):
                token.info = spelling.language(self._entry.declarations[0])
            self._place_links(token.children or [])
        return _rendered(list(with_tabs(tokens, self._tab_sets)))

    def code(self, text: str) -> Markup:
        return highlighted_code(text, spelling.language(self._entry.declarations[0]))

    def _name_heading(self, heading: Token, words: str) -> None:
        """Give a heading the anchor of its section, so that links to that lead here."""
        ending = prose.letters(words)
        titles = (
            (one, one.qualified_name.removeprefix(f"{self._entry.qualified_name}::"))
            for one in self._unplaced
        )
        section = next((one for one, title in titles if prose.letters(title) == ending), None)
        anchor = split_anchor(section.path)[1] if section else f"part-{len(self.outline) + 1}"
        if section:
            self._unplaced.remove(section)
        if section or heading.tag == "h2":
            heading.attrSet("id", anchor)
        if heading.tag == "h2":
            self.outline.append(Heading(anchor, words))

    def _place_links(self, tokens: list[Token]) -> None:
        """Lead each link to our page for it, else to the site's docs, else nowhere."""
        opened = []
        for token in tokens:
            if token.type == "link_open":
                url = self._url_of(str(token.attrs["href"]))
                token.attrs, token.hidden = {"href": url or ""}, not url
                opened.append(token)
            elif token.type == "link_close":
                token.hidden = opened.pop().hidden
            elif token.type == "image":
                source = str(token.attrs["src"])
                served = self._links.served(self._entry.site, unquote(source))
                elsewhere = None if opened else self._entry.destination(source).url
                token.meta = {"served": served, "elsewhere": elsewhere}

    def _url_of(self, href: str) -> str | None:
        _, url, symbol = self._entry.destination(href)
        if symbol and symbol in self._entry.sections and self._entry.kind != "section":
            return f"#{quote(split_anchor(symbol.path)[1])}"
        if symbol and symbol.kind == "function":  # at the overload that is meant
            return f"{self.url(symbol)}#{quote(split_anchor(symbol.path)[1])}"
        if symbol:
            return self.url(symbol)
        return self._links.served(self._entry.site, unquote(href)) or url


def with_formulas(text: str | None) -> Markup:
    """Return plain text, such as a brief, with its `$...$` formulas drawn."""
    if not text or "$" not in text:
        return escape(text or "")
    return _rendered(_parser().parseInline(prose.from_text(text)))


def as_html(markdown: str) -> Markup:
    """Render Markdown whose links already lead where they should."""
    return _rendered(_parser().parse(markdown))


def _rendered(tokens: Sequence[Token]) -> Markup:
    parser = _parser()
    return Markup(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> MarkdownIt:
    parser = prose.parser.__wrapped__()  # one of its own, to give rules to
    rules: dict[str, Callable[[Token], str]] = {
        "fence": _code_block,
        "image": _image,
        "math_inline": lambda token: formula(token.content, is_block=False),
        "math_inline_double": lambda token: formula(token.content, is_block=True),
        "math_block": lambda token: formula(token.content, is_block=True),
        "table_open": lambda _: '<div class="dx-table"><table>',
        "table_close": lambda _: "</table></div>",
    }
    for name, rule in rules.items():
        # As `str`, since adding `Markup` to the renderer's text would escape that text.
        parser.add_render_rule(name, lambda _, tokens, at, *__, rule=rule: str(rule(tokens[at])))
    return parser


def _code_block(token: Token) -> Markup:
    language = token.info.strip().partition(" ")[0]
    code = highlighted_code(token.content.removesuffix("\n"), language)
    return Markup("<pre><code>{}</code></pre>").format(code)


def _image(token: Token) -> Markup:
    """Render an image. Only one of docs served here is loaded, so no other host is asked."""
    words = "".join(child.content for child in token.children or ())
    if token.meta.get("served"):
        return Markup('<img src="{}" alt="{}" loading="lazy">').format(token.meta["served"], words)
    label = f"Image: {words or unquote(str(token.attrs['src'])).rpartition('/')[2]}"
    if token.meta.get("elsewhere"):
        return Markup('<a class="dx-image" href="{}">{}</a>').format(token.meta["elsewhere"], label)
    return Markup('<span class="dx-image">{}</span>').format(label)
