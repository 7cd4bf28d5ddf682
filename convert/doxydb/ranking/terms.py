"""Turn plain words into the terms of a search of prose."""

import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import NamedTuple

from doxydb.core import words

MOST_TERMS = 24
_SHORTEST_PREFIX = 3
_ABBREVIATED_LENGTHS = range(_SHORTEST_PREFIX, 7)
_MOST_COMPLETIONS = 100  # beyond which it is quicker to leave them to the index
# They say what is asked, and not what it is about.
FILLERS = frozenset(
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
    abbreviations: tuple[str, ...] = ()  # its own beginnings, as `pos` is in `getCursorPos`
    is_cut_short: bool = False  # the docs lack it, or have a longer word more often: `repo`


def terms(query: str, words_from: WordsFrom, *, is_code: bool = False) -> list[Term]:
    """Return a query's terms. A name such as `cvtColor` counts whole, and by its parts.

    In code it counts only whole if the prose has it so, and else only by its parts.
    """

    def spelt(found: re.Match[str]) -> str:
        name, whole = found[0], found[0].lower()
        if not name.isascii() or (is_code and whole in words_from(whole)):
            return name
        return words.spaced(name) if is_code else f"{words.spaced(name)} {name}"

    text = words.UNSPACED.sub(lambda run: f" {' '.join(words.pairs(run[0])) or run[0]} ", query)
    typed = indexed(re.sub(r"[^\W_]+", spelt, text))
    wanted = list(dict.fromkeys([word for word in typed if word not in FILLERS] or typed))
    stem_of = _stems(wanted := wanted[:MOST_TERMS])
    near = {
        # A stem may end in a letter that the word lacks: `copy` has the stem `copi`.
        word: words_from(stem[: max(len(stem) - 1, 2)])
        for word, stem in stem_of.items()
        if len(word) >= _SHORTEST_PREFIX
    }
    stem_of |= _stems([other for others in near.values() for other in others])
    return [_term(word, word == typed[-1], near.get(word, {}), stem_of) for word in wanted]


def _term(word: str, is_last: bool, near: dict[str, int], stem_of: dict[str, str]) -> Term:
    """Return a word's term. `near` counts the symbols for each word that begins as it does."""
    if words.UNSPACED.match(word):
        return Term((word if len(word) > 1 else f"{word}*",))
    if len(word) < _SHORTEST_PREFIX:
        return Term((word,))
    forms = {word, *(other for other in near if stem_of[other] == stem_of[word])}
    longer = [other for other in near if other.startswith(word) and other not in forms]
    is_open = not near or len(longer) > _MOST_COMPLETIONS
    frequency = max(near.get(form, 0) for form in forms)
    return Term(
        (word, *sorted(forms - {word})),
        ((f"{word}*",) if is_open else tuple(longer)) if is_last else (),
        frequency,
        tuple(word[:end] for end in _ABBREVIATED_LENGTHS if end < len(word)),
        frequency <= max(map(near.__getitem__, longer), default=0),
    )


def indexed(text: str) -> list[str]:
    """Return the words of a text as the index has them, without case or accents."""
    if text.isascii():
        return re.findall("[a-z0-9]+", text.lower())
    return [word for _, word in _tokens([text], "unicode61") if word]


def _stems(indexed_words: list[str]) -> dict[str, str]:
    """Return the stems of words, by Porter's rules for English, which SQLite has."""
    found = dict(_tokens(indexed_words, "porter ascii"))
    return {word: found.get(i, word) for i, word in enumerate(indexed_words)}


def _tokens(texts: Iterable[str], tokenizer: str) -> list[tuple[int, str]]:
    """Return the words that SQLite makes of each text, with the place of the text."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(f"CREATE VIRTUAL TABLE texts USING fts5 (text, tokenize='{tokenizer}')")
        scratch.execute("CREATE VIRTUAL TABLE tokens USING fts5vocab (texts, instance)")
        scratch.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))
        return scratch.execute("SELECT doc, term FROM tokens ORDER BY doc, offset").fetchall()
