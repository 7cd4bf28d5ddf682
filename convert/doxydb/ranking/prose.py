"""Rank symbols by how well their names and prose answer some plain words.

The index scores every symbol that has any of the words. The best of them are then looked at more
closely, a batch at a time, so a limit never changes the order.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

from sqlite_utils import Database

from doxydb.ranking import candidates, word_index
from doxydb.ranking.rules import Candidate
from doxydb.ranking.selection import Selection
from doxydb.ranking.terms import Term
from doxydb.ranking.word_index import Column

_STRENGTHS: dict[Column, float] = {
    "name": 1,
    "summary": 1,
    "opening": 0.6,
    "scope": 0.5,
    "rest": 0.35,
}
_AS_PREFIX = 0.6
_PER_WEIGHT = 0.05


def scores(db: Database, terms: list[Term]) -> dict[int, float]:
    (count,) = db.execute("SELECT coalesce(max(id), 0) FROM symbols").fetchone()
    totals: dict[int, float] = defaultdict(float)
    for term in terms:
        strengths: dict[int, float] = {}
        places = [(strength, column, term.forms) for column, strength in _STRENGTHS.items()]
        if term.prefix:
            places += [(w * _AS_PREFIX, c, (term.prefix,)) for w, c, _ in places]
        for strength, column, forms in sorted(places):
            strengths |= dict.fromkeys(word_index.holders(db, column, forms), strength)
        rarity = math.log(1 + count / (1 + len(strengths)))
        for symbol_id, strength in strengths.items():
            totals[symbol_id] += rarity * strength
    return totals


def ranked(
    db: Database, selection: Selection, terms: list[Term], totals: dict[int, float]
) -> Iterator[tuple[int, Candidate]]:
    weights = candidates.weights(db)
    rough = {i: s * (1 + _PER_WEIGHT * weights.get(i, 0)) for i, s in totals.items()}
    for batch in candidates.in_batches(
        db, selection, sorted(rough, key=rough.__getitem__, reverse=True)
    ):
        yield from sorted(batch, key=lambda row: -rough[row[0]])
