"""The Markdown that the database holds: reading it, writing text into it, and moving its links."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING
from urllib.parse import quote

from doxydb.core import tex
from doxydb.core.printable import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Tabs are stored in plain Markdown. A bold line starts each, and a rule ends the set.
TAB, END_OF_TABS = "Tab: ", "___"

_FORMULA = r"\$\$(?:[^$\n]|\n(?!\n))+\$\$|\$(?!\s)(?:\\.|[^$\\\n])+(?<!\s)\$"
_MARKUP_IN_TEXT = re.compile(
    r"(?![A-Za-z ])(?:"  # which rules most places out at once
    # Plain text has no escapes, so only what follows tells `$HOME/$USER` from a formula.
    rf"(?P<formula>(?:{_FORMULA})(?![\w{{(]))"
    r"|[\\`*\[\]|$]|<(?=\S)|&(?=#?\w+;)|~(?=~)|(?<![^\W_])_|_(?![^\W_])"
    r"|^[#>]|^[-+](?![^ -])|(?<=\d)[.)](?!\S))"
)
_MARKUP_IN_A_FORMULA = re.compile(r"<(?=[A-Za-z/!?])|\](?=\()")
_IN_A_LABEL = re.compile(rf"\\.|(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|(?P<formula>{_FORMULA})")
# Code and formulas come first, so that what looks like a link or a heading in them is passed over.
_PIECE = re.compile(
    rf"""
    (?:^|(?=[\\`$<!\[]))  # which rules most places out at once
    (?:^[ >]*(?:(?:[-*+]|\d+[.)])\ +)*(?P<fence>`{{3,}}|~{{3,}})[^`\n]*\n
        (?s:.*?)(?:^[ >]*(?P=fence)[`~]*\ *$|\Z)
    | \\.
    | (?P<ticks>`++)(?:[^\n]|\n(?!\n))+?(?<!`)(?P=ticks)(?!`)
    | (?P<formula>{_FORMULA})
    | (?P<tag><(?=[A-Za-z/!?])(?!https?://[^\s<>]*>))
    | ^(?P<heading>\#{{1,6}})(?=\ )
    | (?P<image>!?)\[(?P<label>(?:\\.|`[^`\n]*`|[^\[\]\\]|\[[^\[\]]*\]){{0,1000}}+)\]
        \((?:<(?P<bracketed>(?:\\.|[^<>\\\n])*)>|(?P<bare>(?:\\.|[^\s()\\]|\([^\s()]*\))*))
        (?:\ "(?:\\.|[^"\\])*")?\))
    """,
    re.MULTILINE | re.VERBOSE,
)


@cache
def parser() -> "MarkdownIt":
    """Return a parser for which HTML is text."""
    from markdown_it import MarkdownIt  # on first use, as most commands have none
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_blank_lines=False,
        double_inline=True,
    )


def from_text(text: str) -> str:
    """Return one line of plain text as Markdown. Its `$...$` formulas stay formulas."""

    def escaped(match: re.Match[str]) -> str:
        if match["formula"]:
            return _inert(match[0])
        is_sentence_end = match[0] in ".)" and match.start() > digits
        return match[0] if is_sentence_end else f"\\{match[0]}"

    text = printable(text).strip()
    digits = len(text) - len(text.lstrip("0123456789"))
    return _MARKUP_IN_TEXT.sub(escaped, text)


def without_tex(text: str) -> str:
    """Return plain text with its `$...$` formulas as text too, but for those that need drawing."""
    return _MARKUP_IN_TEXT.sub(
        lambda match: (match["formula"] and tex.plain(match[0].strip("$"))) or match[0], text
    )


def plain(markdown: str) -> str:
    """Return the words of Markdown on one line. Code and formulas stay, and links' targets go."""

    def words(token: "Token") -> str:
        if token.children is not None:
            return "".join(map(words, token.children))
        if token.type.startswith("math"):
            return f"{token.markup}{token.content}{token.markup}"
        return " " if token.type.endswith("break") else token.content

    return " ".join(" ".join(map(words, parser().parse(markdown))).split())


def begins_with_text(markdown: str) -> bool:
    """Return whether the first block is a paragraph, so that other words can be put before it."""
    return not re.match(r"(?:[-*+]|#+|\d+[.)]) |```|~~~|\$\$|[>|]", markdown)


def after_brief(markdown: str | None, brief: str | None) -> str | None:
    """Return a text less its first paragraph, if that only says the brief again."""
    opening, _, rest = (markdown or "").partition("\n\n")
    words = plain(opening) if brief and "](" in opening else opening  # only a link adds letters
    return rest or None if brief and letters(words) == letters(brief) else markdown


def letters(text: str) -> str:
    """Return a text less its case, its spaces and its punctuation."""
    return re.sub(r"[\W_]", "", text).casefold()


def code_span(text: str) -> str:
    ticks, padding = (_ticks(text, 1), " ") if "`" in text else ("`", "")
    return f"{ticks}{padding}{printable(text)}{padding}{ticks}"


def code_block(code: str, language: str) -> str:
    ticks = _ticks(code, 3)
    return f"{ticks}{language}\n{code}\n{ticks}"


def link(label: str, url: str | None) -> str:
    """Return `label`, which is Markdown, as a link if there is somewhere to go."""
    if not url:
        return label
    if "$" in label:
        label = _IN_A_LABEL.sub(lambda m: _balanced(m[0]) if m["formula"] else m[0], label)
    return f"[{label}]({quote(url, safe='%/:?#@!&+,;=~')})"


def rewritten(markdown: str, url_of: Callable[[str], str | None], top_heading: int = 1) -> str:
    """Return prose with its links led elsewhere, and its headings starting at a given level.

    A link for which `url_of` gives None leaves only its text.
    """
    pieces = _PIECE.finditer(markdown) if "# " in markdown else ()
    levels = [len(match["heading"]) for match in pieces if match["heading"]]
    shift = top_heading - min(levels, default=top_heading)

    def replaced(match: re.Match[str]) -> str:
        if match["formula"]:
            return _inert(match[0])
        if match["tag"]:
            return "\\<"
        if match["heading"]:
            return "#" * min(len(match["heading"]) + shift, 6)
        if match["label"] is None:
            return match[0]
        url = url_of(re.sub(r"\\(\W|_)", r"\1", match["bracketed"] or match["bare"] or ""))
        label = _PIECE.sub(replaced, match["label"])  # which may hold an image
        return match["image"] + link(label, url) if url else label

    return _PIECE.sub(replaced, markdown)


def _inert(formula: str) -> str:
    """Return a formula in which a reader that knows no TeX sees no tag or link."""
    spaced = _MARKUP_IN_A_FORMULA.sub(r"\g<0> ", formula)
    # A backtick would pair with the next one, and so bring code out of its span. TeX draws this.
    return re.sub(r"(\\.)|`", lambda match: match[1] or "\u2018", spaced)


def _balanced(formula: str) -> str:
    """Return a formula in which no lone bracket, as of an interval, ends the link around it."""
    depths = list(accumulate(1 if mark == "[" else -1 for mark in re.findall(r"[][]", formula)))
    if not depths or min(depths) == depths[-1] == 0:
        return formula
    return formula.replace("[", "\\lbrack{}").replace("]", "\\rbrack{}")


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
