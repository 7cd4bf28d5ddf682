"""The passage of a symbol's prose that matches a search best."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate, pairwise

from sqlite_utils import Database

from doxydb.core import prose, words
from doxydb.ranking.terms import Term
from doxydb.store.word_index import any_of

_WORDS_SHOWN = 24
_LONGEST_PROSE = 200_000  # characters
# These control characters are taken out of the prose, so that they can mark places in it.
_MARK, _GAP = "\x01", "\x02"
_PROSE = """
    SELECT symbol_id, coalesce(brief, ''), text,
        (SELECT group_concat(coalesce(name || ': ', '') || description, char(10)) FROM params
            WHERE ref_id = refs.id),
        'Returns: ' || returns, 'Deprecated: ' || deprecation, 'Since: ' || since
    FROM refs LEFT JOIN docs ON ref_id = refs.id
    WHERE symbol_id IN (SELECT value FROM json_each(?)) ORDER BY refs.id
"""


@dataclass(frozen=True, slots=True)
class Passage:
    """Plain text, and the start and end of each word in it that matched."""

    text: str
    marks: tuple[tuple[int, int], ...] = ()

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, with whether each piece matched."""
        edges = [0, *(edge for mark in self.marks for edge in mark), len(self.text)]
        cuts = enumerate(pairwise(edges))
        return [(self.text[start:end], at % 2 == 1) for at, (start, end) in cuts if start < end]


def passages(db: Database, symbol_ids: Sequence[int], terms: list[Term]) -> dict[int, Passage]:
    """Return a passage for each of the symbols whose prose has any of the terms."""
    parts: dict[int, dict[str, None]] = {}
    for symbol_id, brief, *markdown in db.execute(_PROSE, [json.dumps(list(symbol_ids))]):
        texts = [brief, *(prose.plain(text[:_LONGEST_PROSE]) for text in markdown if text)]
        parts.setdefault(symbol_id, {}).update(dict.fromkeys(texts))
    forms = [_apart(form) for term in terms for form in (*term.forms, *term.completions)]
    if not forms:
        return {}
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute("CREATE VIRTUAL TABLE texts USING fts5 (text)")
        scratch.executemany(
            "INSERT INTO texts (rowid, text) VALUES (?, ?)",
            ((symbol_id, _apart(_one_line(texts))) for symbol_id, texts in parts.items()),
        )
        rows = scratch.execute(
            f"SELECT rowid, snippet(texts, 0, ?1, ?1, '…', {_WORDS_SHOWN}) FROM texts(?2)",
            [_MARK, any_of(forms)],
        )
        return {symbol_id: _passage(marked) for symbol_id, marked in rows}


def _one_line(texts: Iterable[str]) -> str:
    return " ".join(" ".join(texts).replace(_MARK, " ").replace(_GAP, " ").split())


def _apart(text: str) -> str:
    """Make each character of an unspaced script a word."""
    return words.UNSPACED.sub(lambda run: _GAP.join(["", *run[0], ""]), text)


def _passage(marked: str) -> Passage:
    pieces = marked.replace(_GAP, "").replace(_MARK * 2, "").split(_MARK)
    edges = list(accumulate(map(len, pieces)))
    return Passage("".join(pieces), tuple(zip(edges[::2], edges[1::2], strict=False)))
