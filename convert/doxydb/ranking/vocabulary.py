"""Find the distinct names that may match a term, the most promising first."""

import heapq
import json
import re
from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.core import words
from doxydb.ranking import matching, weights
from doxydb.ranking.matching import Tier
from doxydb.store.word_index import LAST, phrase

_TRIGRAM = 3
_FIRST_PAGE = 100
_UNTYPED = "length(folded) - length(:term)"
_STARTS_WITH_PUNCTUATION = (
    "folded BETWEEN '' AND '0' OR folded BETWEEN ':' AND 'a' OR folded BETWEEN '{' AND char(128)"
)
_HOLDS_TRIGRAMS = "id IN (SELECT rowid FROM search_names_fts(:phrase))"


class NameBound(NamedTuple):
    """In this tier, no symbol of this name or of a later bound costs less than `least_cost`."""

    least_cost: int
    name: str


def bounds(db: Connection, typed: str, tier: Tier, typos: bool) -> Iterator[NameBound]:
    """Yield at least the names that match in this tier."""
    term = words.fold(typed)
    values = {"term": term, "end": term + LAST, "phrase": phrase(term)}

    def where(condition: str, cost: str = _UNTYPED, **more: str) -> Iterator[NameBound]:
        return _bounds(db, condition, cost, values | more)

    inside = "instr(folded, :term) > 1"
    if len(term) >= _TRIGRAM:
        inside = f"{_HOLDS_TRIGRAMS} AND {inside}"
    match tier:
        case Tier.EXACT:
            return where("folded = :term")
        case Tier.NEAR:
            has_words = len(term) >= weights.SHORTEST_WHOLE_WORD
            in_mid_word = "substr(marked, length(:term) + 1, 1) BETWEEN 'a' AND 'z'"
            prefix_cost = f"{_UNTYPED} + 2 * ({in_mid_word if has_words else 1})"
            sorts = [where("folded > :term AND folded < :end", prefix_cost)]
            if len(term) > 1:
                sorts.append(where("initials = :term", "length(folded) / 4"))
            if has_words:
                at_word = f"{inside} AND marked GLOB :word"
                sorts.append(where(at_word, f"{_UNTYPED} + 3", word=_at_word_start(term)))
            if pieces := matching.pieces(typed):
                long = [phrase(piece) for piece in pieces if len(piece) >= _TRIGRAM]
                in_order = f"{_HOLDS_TRIGRAMS} AND folded LIKE :letters"
                cost = f"{_UNTYPED} + 3"
                sorts.append(where(in_order, cost, phrase=" ".join(long), letters=like(pieces)))
            return heapq.merge(*sorts)
        case Tier.WORD:
            return where(f"{inside} AND marked GLOB :word", word=_at_word_start(term))
        case Tier.INSIDE if typos:
            return where(
                "folded IN (SELECT value FROM json_each(:corrections))",
                str(weights.NEAR_MISS),
                corrections=json.dumps([*matching.one_edit_from(term)]),
            )
        case Tier.INSIDE:
            return where(inside)
        case Tier.ABBREVIATED:
            # The second letter goes on with the first word, or begins the second.
            start = term[:2] if term[:2].isalnum() else term[:1]
            return where(
                "(folded BETWEEN :start AND :stop OR initials BETWEEN :start AND :stop"
                f" OR {_STARTS_WITH_PUNCTUATION}) AND folded LIKE :letters",
                start=start,
                stop=start + LAST,
                letters=like(term),
            )
        case Tier.TYPO:
            return where(
                "id IN (SELECT search_names.id FROM json_each(:corrections) CROSS JOIN search_names"
                " ON folded BETWEEN value AND value || :rest)",
                f"10 * abs({_UNTYPED})",
                corrections=json.dumps([term, *matching.one_edit_from(term)]),
                rest=LAST if len(term) >= weights.SHORTEST_TYPO_IN_PREFIX else "",
            )


def like(terms: Iterable[str]) -> str:
    """Return a pattern that lets through at least whatever has these folded terms in order.

    It has only a-z, digits and `%`. LIKE folds no other case, nor ß to ss.
    """
    return re.sub(r"(?:[^a-z0-9]|ss+|(?<=%)s|s(?=%))+", "%", f"%{'%'.join(terms)}%")


def _bounds(
    db: Connection, condition: str, cost: str, values: dict[str, str]
) -> Iterator[NameBound]:
    sql = f"""
        SELECT {cost} - {weights.PER_WEIGHT} * coalesce((
            SELECT max(weight) FROM search_weights WHERE name = search_names.name
        ), 0), name
        FROM search_names WHERE {condition} ORDER BY 1, 2
    """
    # Most searches end within a few names, and SQLite finds the first few without sorting all.
    first = db.execute(f"{sql} LIMIT {_FIRST_PAGE}", values).fetchall()
    yield from map(NameBound._make, first)
    if len(first) == _FIRST_PAGE:
        yield from map(NameBound._make, db.execute(f"{sql} LIMIT -1 OFFSET {_FIRST_PAGE}", values))


def _at_word_start(term: str) -> str:
    """Return a GLOB for `marked`, where a capital starts each word: `*A[nN][dD]*`."""
    letters = [
        f"[{letter}{words.capitalised(letter)}]" if letter.isalpha() or letter in "*?[" else letter
        for letter in term
    ]
    if term[:1].isalpha():
        letters[0] = words.capitalised(term[0])
    return f"*{''.join(letters)}*"
