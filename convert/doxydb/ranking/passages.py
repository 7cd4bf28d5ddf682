"""The sentence of a symbol's prose that answers a search best."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate, pairwise
from os.path import commonprefix
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.core import words
from doxydb.ranking.terms import Term
from doxydb.store.word_index import any_of

_MOST_WORDS = 40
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
_CODE_OR_LINE = re.compile(r"(?m)^[ >]*(?P<fence>`{3,})(?s:.*?)(?:(?P=fence)$|\Z)|^.+")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b\w\.)(?<!\b[A-Z][a-z]\.) +(?=[A-Z\[])|(?<=。)")
_LINK_TARGET = re.compile(r"\]\([^\s()]*\)")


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


class _Sentence(NamedTuple):
    symbol_id: int
    text: str
    is_markdown: bool = False
    is_prose: bool = True  # and no heading or block of code


def passages(db: Connection, symbol_ids: Sequence[int], terms: list[Term]) -> dict[int, Passage]:
    """Return, for each symbol whose prose has any terms, the first sentence with most of them."""
    starts = [commonprefix(t.forms + t.completions).rstrip("*") for t in terms]  # noqa: RUF071
    sentences = list(dict.fromkeys(_sentences(db, symbol_ids, starts)))
    queries = [any_of(map(_apart, term.forms + term.completions)) for term in terms]
    if not (sentences and queries):
        return {}
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute("CREATE VIRTUAL TABLE sentences USING fts5 (text, content='')")
        scratch.executemany(
            "INSERT INTO sentences (rowid, text) VALUES (?, ?)",
            enumerate(_apart(_LINK_TARGET.sub(" ", each.text)) for each in sentences),
        )
        sql = "SELECT rowid FROM sentences(?)"
        counts = Counter(i for query in queries for (i,) in scratch.execute(sql, [query]))
        best_last = sorted(counts, key=lambda i: (sentences[i].is_prose, counts[i], -i))
        best = {sentences[i].symbol_id: sentences[i] for i in best_last}
        scratch.execute("CREATE VIRTUAL TABLE chosen USING fts5 (text)")
        scratch.executemany(
            "INSERT INTO chosen (rowid, text) VALUES (?, ?)",
            ((symbol_id, _apart(_plain(sentence))) for symbol_id, sentence in best.items()),
        )
        rows = scratch.execute(
            f"SELECT rowid, snippet(chosen, 0, ?1, ?1, '…', {_MOST_WORDS}) FROM chosen(?2)",
            [_MARK, " OR ".join(queries)],
        )
        return {symbol_id: _passage(marked) for symbol_id, marked in rows}


def _sentences(db: Connection, symbol_ids: Sequence[int], starts: list[str]) -> Iterator[_Sentence]:
    """Yield at least the sentences that have a word which starts so.

    The Markdown is cut as it is, so that only the sentences that are shown need be parsed.
    """
    for symbol_id, brief, *parts in db.execute(_PROSE, [json.dumps(list(symbol_ids))]):
        yield from (_Sentence(symbol_id, text) for text in _SENTENCE_END.split(brief))
        for block in _CODE_OR_LINE.finditer("\n".join(filter(None, parts))[:_LONGEST_PROSE]):
            if block[0].isascii() and not any(map(block[0].lower().__contains__, starts)):
                continue
            is_prose = not (block["fence"] or block[0].startswith("#"))
            for text in _SENTENCE_END.split(block[0]) if is_prose else [block[0]]:
                yield _Sentence(symbol_id, text.strip(" |"), True, is_prose)


def _plain(sentence: _Sentence) -> str:
    from doxydb.core import prose  # only now, as a search by name imports this module too

    text = prose.plain(sentence.text) if sentence.is_markdown else sentence.text
    return " ".join(text.replace(_MARK, " ").replace(_GAP, " ").split())


def _apart(text: str) -> str:
    """Make each character of an unspaced script a word."""
    if text.isascii():
        return text
    return words.UNSPACED.sub(lambda run: _GAP.join(["", *run[0], ""]), text)


def _passage(marked: str) -> Passage:
    pieces = marked.replace(_GAP, "").replace(_MARK * 2, "").split(_MARK)
    edges = list(accumulate(map(len, pieces)))
    return Passage("".join(pieces), tuple(zip(edges[::2], edges[1::2], strict=False)))
