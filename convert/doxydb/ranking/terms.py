"""Turn plain words into the terms of a search of prose."""

import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import NamedTuple

from doxydb.core import words

MOST_TERMS = 24
_SHORTEST_PREFIX = 3
_MOST_COMPLETIONS = 100  # beyond which it is quicker to leave them to the index
# They say what is asked, and not what it is about.
_FILLERS = frozenset(
    """a about am an and any are as at be by can could do does for from how i if in inside into is
    it its me my of on onto or out should so some that the their them there these this those to up
    want was way we what when where whether which who why will with would you your""".split()  # noqa: SIM905
)


WordsFrom = Callable[[str], dict[str, int]]  # as `word_index.words_from`


class Term(NamedTuple):
    """A word of the query. In a form, a `*` at the end stands for any letters."""

    forms: tuple[str, ...]  # the words of the same stem
    completions: tuple[str, ...] = ()  # the other words that it may be the beginning of
    frequency: int = 0  # how many symbols have its commonest form, if that was looked up


def terms(query: str, words_from: WordsFrom) -> list[Term]:
    typed = _words(query)
    wanted = list(dict.fromkeys([word for word in typed if word not in _FILLERS] or typed))
    return [_term(word, word == typed[-1], words_from) for word in wanted[:MOST_TERMS]]


def _term(word: str, is_last: bool, words_from: WordsFrom) -> Term:
    if words.UNSPACED.match(word):
        return Term((word if len(word) > 1 else f"{word}*",))
    if len(word) < _SHORTEST_PREFIX:
        return Term((word,))
    (stem,) = stems([word])
    # A stem may end in a letter that the word lacks: `copy` has the stem `copi`.
    near = words_from(stem[: max(len(stem) - 1, 2)])
    forms = {word, *(other for other, its in zip(near, stems([*near]), strict=True) if its == stem)}
    longer = [other for other in near if is_last and other.startswith(word) and other not in forms]
    is_open = is_last and (not near or len(longer) > _MOST_COMPLETIONS)
    return Term(
        (word, *sorted(forms - {word})),
        (f"{word}*",) if is_open else tuple(longer),
        max(near.get(form, 0) for form in forms),
    )


def indexed(text: str) -> list[str]:
    """Return the words of a text as the index has them, without case or accents."""
    return [word for _, word in _tokens([text], "unicode61") if word]


def stems(indexed_words: list[str]) -> list[str]:
    """Return the stems of words, by Porter's rules for English, which SQLite has."""
    found = dict(_tokens(indexed_words, "porter ascii"))
    return [found.get(place, word) for place, word in enumerate(indexed_words)]


def _words(query: str) -> list[str]:
    """Return a query's words. A name such as `cvtColor` counts whole, and by its parts."""

    def with_parts(name: re.Match[str]) -> str:
        return f"{words.spaced(name[0])} {name[0]}" if name[0].isascii() else name[0]

    text = words.UNSPACED.sub(lambda run: f" {' '.join(words.pairs(run[0])) or run[0]} ", query)
    return indexed(re.sub(r"[^\W_]+", with_parts, text))


def _tokens(texts: Iterable[str], tokenizer: str) -> list[tuple[int, str]]:
    """Return the words that SQLite makes of each text, with the place of the text."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(f"CREATE VIRTUAL TABLE texts USING fts5 (text, tokenize='{tokenizer}')")
        scratch.execute("CREATE VIRTUAL TABLE tokens USING fts5vocab (texts, instance)")
        scratch.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))
        return scratch.execute("SELECT doc, term FROM tokens ORDER BY doc, offset").fetchall()
