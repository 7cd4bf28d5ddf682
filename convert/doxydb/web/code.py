"""Code as highlighted HTML."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from markupsafe import Markup, escape
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, _TokenType
from pygments.util import ClassNotFound

_LONGEST_HIGHLIGHTED = 20_000
_LONGEST_HEADER = 300_000
_CLASSES = {
    Token.Comment.Preproc: "k",
    Token.Comment.PreprocFile: "s",
    Token.Comment: "c",
    Token.Keyword: "k",
    Token.Operator.Word: "k",
    Token.String: "s",
    Token.Number: "n",
}
_NAME = re.compile(r"(\w+(?:::\w+)*)")
_WORD = re.compile(r"\w+|\W")


def highlighted_code(code: str, language: str, urls: Mapping[str, str] | None = None) -> Markup:
    """Highlight code, and link its names to `urls`, which are the pages of qualified names."""
    return Markup().join(
        _styled(style, text if style else _linked(text, urls or {}))
        for style, text in _runs(code, language)
    )


def highlighted_lines(
    code: str, urls: Mapping[str, str], by_line: Mapping[int, Mapping[str, str]]
) -> list[Markup]:
    """Highlight a header. Its names link to `urls`, or on some lines to those of `by_line`."""
    by_name: dict[str, dict[str, str]] = defaultdict(dict)
    for name, url in urls.items():
        by_name[name.rpartition("::")[2]][name] = url
    lines = [Markup()]
    for style, run in _runs.__wrapped__(code, "cpp", _LONGEST_HEADER):
        for at, text in enumerate(run.split("\n")):
            lines += [Markup()] * bool(at)
            own = by_line.get(len(lines), {})
            words = set(re.findall(r"\w+", text)) - {name.rpartition("::")[2] for name in own}
            known = {name: url for word in words for name, url in by_name.get(word, {}).items()}
            html = text if style in ("c", "s") else _linked(text, known | dict(own))
            lines[-1] += _styled(style, html)
    return lines


def marked_difference(code: str, other: str | None) -> Markup:
    """Return `code`, with the words marked that `other` does not have in their place."""
    words = _WORD.findall(code)
    if other is None or len(code) + len(other) > _LONGEST_HIGHLIGHTED // 10:
        return escape(code)
    steps = SequenceMatcher(None, words, _WORD.findall(other), autojunk=False).get_opcodes()
    return Markup().join(
        Markup("{}" if step == "equal" else "<mark>{}</mark>").format("".join(words[start:end]))
        for step, start, end, _, _ in steps
        if end > start
    )


@lru_cache(maxsize=1024)
def _runs(code: str, language: str, longest: int = _LONGEST_HIGHLIGHTED) -> list[tuple[str, str]]:
    """Return the code in pieces of one style each, where "" is plain."""
    lexer = _lexer(language.lower()) if len(code) <= longest else None
    if lexer is None:
        return [("", code)]
    tokens = ((_style(token), text) for token, text in lexer.get_tokens(code))
    runs = [
        (style, "".join(text for _, text in run)) for style, run in groupby(tokens, itemgetter(0))
    ]
    return [*runs[:-1], (runs[-1][0], runs[-1][1].removesuffix("\n"))]


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False, startinline=True)
    except ClassNotFound:
        return None


def _style(token: _TokenType) -> str:
    return next((_CLASSES[family] for family in reversed(token.split()) if family in _CLASSES), "")


def _styled(style: str, text: str) -> Markup:
    return Markup('<span class="dx-{}">{}</span>').format(style, text) if style else escape(text)


def _linked(text: str, urls: Mapping[str, str]) -> Markup:
    def pieces() -> Iterator[str]:
        for at, piece in enumerate(_NAME.split(text)):
            meant = [name for name in urls if f"::{name}".endswith(f"::{piece}")] if at % 2 else []
            if len(meant) == 1:
                yield Markup('<a href="{}" title="{}">{}</a>').format(
                    urls[meant[0]], meant[0], piece
                )
            else:
                yield piece

    return Markup().join(pieces() if urls else [text])
