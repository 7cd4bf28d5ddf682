"""Rank symbols by how well their names and prose answer some plain words.

The index scores every symbol that has any of the words. The best of them are then looked at more
closely, a batch at a time, so a limit never changes the order.
"""

import heapq
import json
import math
from collections.abc import Iterator, Mapping

from sqlite_utils import Database

from doxydb.core import words
from doxydb.core.model import TITLE_KINDS
from doxydb.ranking import candidates, rules
from doxydb.ranking.rules import Candidate
from doxydb.ranking.selection import Selection
from doxydb.ranking.terms import Term
from doxydb.store import word_index
from doxydb.store.word_index import Column

# How much a word counts where it stands. Only its best place counts, and only once.
_PLACES: dict[Column, float] = {
    "name": 1.0,
    "summary": 0.9,
    "opening": 0.6,
    "scope": 0.5,
    "rest": 0.35,
}
_AS_PREFIX = 0.6
# Beside a rarer word, one that so many of a site's symbols have adds little and costs much.
_COMMON = 5000
_PLACES_OF_COMMON_WORDS: tuple[Column, ...] = ("name", "summary")
# The rest are factors, or what is added to a factor of 1.
_PER_WEIGHT = 0.06
_WHOLE_NAME_MATCHED = 0.3
_PER_SCOPE = 0.02
_KINDS = {"variable": 0.85, "enumvalue": 0.85, "file": 0.7} | dict.fromkeys(TITLE_KINDS, 0.7)
_CONSTRUCTOR = 0.85
_EXTERNAL = 0.7
_EACH_FURTHER_TITLE = 0.9  # guides have every word somewhere, and would crowd out the code
_CITED = 0.35
_CITING = 20  # the best matches, whose links count


def relevance(db: Database, terms: list[Term]) -> dict[int, float]:
    """Return the sum of its terms for each symbol that has any.

    The rarer one is, the more it adds.
    """
    (count,) = db.execute("SELECT coalesce(max(id), 0) FROM symbols").fetchone()
    totals: dict[int, float] = {}
    rarest = min((term.frequency for term in terms), default=0)
    common = max(_COMMON * _site_count(db), rarest)
    for term in terms:
        columns = _PLACES_OF_COMMON_WORDS if term.frequency > common else _PLACES
        places = [(_PLACES[column], column, term.forms) for column in columns]
        places += [(worth * _AS_PREFIX, column, term.completions) for worth, column, _ in places]
        best: dict[int, float] = {}
        for worth, column, forms in sorted(places):
            best |= dict.fromkeys(word_index.symbols_with(db, column, forms), worth)
        rarity = math.log(1 + count / (1 + max(len(best), term.frequency)))
        totals |= {id_: totals.get(id_, 0) + rarity * worth for id_, worth in best.items()}
    return totals


def ranked(
    db: Database, selection: Selection, terms: list[Term], totals: Mapping[int, float]
) -> Iterator[tuple[int, Candidate]]:
    """Yield the symbols of `totals`, which is their `relevance`, best first."""
    rough, weights = dict(totals), candidates.high_weights(db)
    for symbol_id in weights.keys() & rough.keys():
        rough[symbol_id] *= 1 + _PER_WEIGHT * weights[symbol_id]
    forms = {form for term in terms for form in term.forms}
    best_first = sorted(rough, key=rough.__getitem__, reverse=True)
    sites = _site_count(db)
    citing = heapq.nlargest(
        _CITING * sites, best_first[: 10 * _CITING * sites], key=totals.__getitem__
    )
    cited = _cited(db, {symbol_id: totals[symbol_id] for symbol_id in citing})
    for batch in candidates.in_batches(db, selection, best_first):
        scores = {
            symbol_id: totals[symbol_id]
            * _score(candidate, forms)
            * (1 + _CITED * cited.get(symbol_id, 0))
            for symbol_id, candidate in batch.items()
        }
        titles: dict[str, int] = {}
        for symbol_id in sorted(scores, key=scores.__getitem__, reverse=True):
            if batch[symbol_id].kind in TITLE_KINDS:
                place = titles.setdefault(batch[symbol_id].qualified_name, len(titles))
                scores[symbol_id] *= _EACH_FURTHER_TITLE**place
        yield from sorted(batch.items(), key=lambda row: (-scores[row[0]], row[1].uncommented))


def _score(candidate: Candidate, forms: set[str]) -> float:
    """Return what speaks for a symbol, beyond having the words."""
    parts = [part for part in words.spaced(candidate.name).lower().split() if part.isalnum()]
    matched = sum(len(part) for part in parts if part in forms) / (sum(map(len, parts)) or 1)
    return (
        (1 + _PER_WEIGHT * candidate.weight)
        * (1 + _WHOLE_NAME_MATCHED * matched)
        / (1 + _PER_SCOPE * candidate.qualified_name.count("::"))
        * _KINDS.get(candidate.kind, 1)
        * (_CONSTRUCTOR if rules.is_constructor(candidate.scope, candidate.name) else 1)
        * (_EXTERNAL if candidate.external else 1)
    )


def _cited(db: Database, totals: dict[int, float]) -> dict[int, float]:
    """Return, from 0 to 1, how well a symbol's prose matches and how few others it links to.

    A guide that has the user's words often names the function that lacks them.
    """
    rows = db.execute(
        "SELECT refs.symbol_id, json_group_array(DISTINCT links.symbol_id) FROM refs"
        " CROSS JOIN links ON ref_id = refs.id AND +role = 'text'"
        " WHERE refs.symbol_id IN (SELECT value FROM json_each(?)) GROUP BY 1",
        [json.dumps(list(totals))],
    )
    shares: dict[int, float] = {}
    for citing, listed in rows:
        linked = json.loads(listed)
        share = totals[citing] / max(totals.values()) / math.sqrt(len(linked))
        shares |= {symbol_id: max(share, shares.get(symbol_id, 0)) for symbol_id in linked}
    return shares


def _site_count(db: Database) -> int:
    """Return the number of sites, since each release has the same words again."""
    return int(db.execute("SELECT count(*) FROM sites").fetchone()[0])
