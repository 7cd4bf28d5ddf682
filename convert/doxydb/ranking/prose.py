"""Rank symbols by how well their names and prose answer some plain words.

The index scores every symbol that has any of the words. The best of them are then looked at more
closely, a batch at a time, so a limit never changes the order.
"""

import json
import math
import re
from collections.abc import Iterator
from operator import attrgetter
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.core import words
from doxydb.core.kinds import TITLE_KINDS
from doxydb.ranking import candidates, rules
from doxydb.ranking.selection import BATCH, Selection
from doxydb.ranking.terms import Term
from doxydb.store import word_index
from doxydb.store.word_index import Column

# The chance that a symbol is about a word which stands in its name or summary, close to them, or
# deep in its text. A part of a word counts as the whole word does one step further down.
_HEAD, _CLOSE, _DEEP = 0.8, 0.55, 0.25
# The rest are factors, or what is added to a factor of 1.
_PER_DOUBLING = 0.1  # of the links to it
_AS_ASKED = 0.3  # for a name or a summary with no words but the query's; for the verb as a name
_MAIN_SCOPE = 0.6
_CITED = 0.5
_MINOR = 0.55

_PLACES: dict[Column, float] = {
    "rest": _DEEP,
    "opening": _CLOSE,
    "scope": _CLOSE,
    "summary": _HEAD,
    "name": _HEAD,
}
_MINOR_KINDS = frozenset({*TITLE_KINDS, "file", "variable", "enumvalue", "macro"})
# These only bound the work, for each site.
_COMMON = 5000  # symbols with a word, beyond which its places in the text add little
_CITING = 20  # the best matches, whose links count

_WORD = re.compile(r"[^\W_]+")
_LINK = re.compile(r"\[[^]]*]\(([^\s()]*)\)")
_DETAILS = """
    SELECT symbols.id, symbols.name, symbols.qualified_name, symbols.kind, symbols.site_id,
        scope_id, coalesce(scopes.name, ''), coalesce(max(brief), max(first_sentence), ''),
        (SELECT count(*) FROM links WHERE symbol_id = symbols.id AND role IN ('text', 'example')),
        symbols.external OR min(deprecated IS 1 OR coalesce(access, 'public') != 'public')
    FROM symbols CROSS JOIN refs ON refs.symbol_id = symbols.id
    LEFT JOIN scopes ON scopes.id = scope_id
"""

_Scope = tuple[int, int | None]  # the ids of a site and of one of its scopes


class Answer(NamedTuple):
    """Lower is better, also between databases."""

    cost: float
    qualified_name: str
    kind: str
    symbol_id: int


class _Details(NamedTuple):
    id: int
    name: str
    qualified_name: str
    kind: str
    site_id: int
    scope_id: int | None
    scope_name: str
    summary: str
    mentions: int  # links from prose, guides and examples
    is_out_of_reach: bool  # external, or else deprecated or not public in each overload


class ProseSearch:
    """`relevance` has, from 0 to 1, how well each symbol has the terms. Rare ones count most."""

    def __init__(self, db: Connection, terms: list[Term], *, needs_all: bool = False) -> None:
        self._db = db
        self._terms = terms
        self._forms = {form for term in terms for form in term.forms}
        symbols, self._sites = db.execute(
            "SELECT coalesce(max(id), 0), (SELECT count(*) FROM sites) FROM symbols"
        ).fetchone()
        common = max(_COMMON * self._sites, min((term.frequency for term in terms), default=0))
        self.relevance: dict[int, float] = {}
        found: dict[Term, dict[int, float]] = {}
        with_all: set[int] | None = None
        for term in sorted(terms, key=attrgetter("frequency")):  # the rarest may spare the rest
            found[term] = chances = self._chances(term, term.frequency > common)
            if needs_all:
                with_all = set(chances) if with_all is None else chances.keys() & with_all
                if not with_all:
                    return
        rarities = [
            math.log(2 + symbols / (1 + max(len(found[term]), term.frequency))) for term in terms
        ]
        self._shares = [rarity / sum(rarities) for rarity in rarities]
        for share, term in zip(self._shares, terms, strict=True):
            known, chances = self.relevance.get, found[term]
            ids = filter(with_all.__contains__, chances) if with_all else chances
            self.relevance |= {id_: known(id_, 0) + share * chances[id_] for id_ in ids}

    def ranked(self, selection: Selection) -> Iterator[Answer]:
        """Yield the symbols that have any relevance, best first."""
        if not self.relevance:
            return
        rough, weights = dict(self.relevance), candidates.high_weights(self._db)
        for symbol_id in weights.keys() & rough.keys():
            rough[symbol_id] *= 1 + _PER_DOUBLING * weights[symbol_id]
        best_first = sorted(rough, key=rough.__getitem__, reverse=True)
        standing = _standing_of_scopes(self._db, weights)
        cited = self._cited(best_first[: BATCH * self._sites])

        def answer(symbol: _Details) -> Answer:
            score = self.relevance[symbol.id] * self._merit(symbol)
            score *= 1 + _MAIN_SCOPE * standing.get((symbol.site_id, symbol.scope_id), 0)
            score *= 1 + _CITED * cited.get(symbol.id, 0)
            return Answer(-score, symbol.qualified_name, symbol.kind, symbol.id)

        for batch in selection.batches(self._db, _DETAILS, best_first):
            yield from sorted(answer(_Details._make(row)) for row in batch)

    def _chances(self, term: Term, is_common: bool) -> dict[int, float]:
        """Return the chance that each symbol is about a term. Each place that has it adds to it."""
        places = {column: p for column, p in _PLACES.items() if p == _HEAD or not is_common}
        lower = {_HEAD: _CLOSE, _CLOSE: _DEEP, _DEEP: _DEEP * _DEEP}
        chances: dict[int, float] = {}
        for column, p in places.items():
            parts = term.completions + term.abbreviations * (column == "name")
            here = dict.fromkeys(word_index.symbols_with(self._db, column, parts), lower[p])
            here |= dict.fromkeys(word_index.symbols_with(self._db, column, term.forms), p)
            again = here.keys() & chances.keys()
            here |= {id_: 1 - (1 - here[id_]) * (1 - chances[id_]) for id_ in again}
            chances |= here
        return chances

    def _merit(self, symbol: _Details) -> float:
        """Return what speaks for a symbol, beyond having the words."""
        is_minor = symbol.is_out_of_reach or symbol.kind in _MINOR_KINDS
        is_minor = is_minor or rules.is_constructor(symbol.scope_name, symbol.name)
        return (
            (1 + _PER_DOUBLING * symbol.mentions.bit_length())
            * (1 + _AS_ASKED * (symbol.name.lower() == self._terms[0].forms[0]))
            * (1 + _AS_ASKED * self._share_asked_for(words.spaced(symbol.name)))
            * (1 + _AS_ASKED * self._share_asked_for(symbol.summary))
            * (_MINOR if is_minor else 1)
        )

    def _share_asked_for(self, text: str) -> float:
        own = _WORD.findall(text.lower())
        asked = filter(self._forms.__contains__, own)
        return sum(map(len, asked)) / (sum(map(len, own)) or 1)

    def _cited(self, symbol_ids: list[int]) -> dict[int, float]:
        """Return, from 0 to 1, how well the best paragraph that links to a symbol has the terms.

        A guide that has the user's words often names the function that lacks them.
        """
        best_first = sorted(symbol_ids, key=self.relevance.__getitem__, reverse=True)
        texts = self._db.execute(
            "SELECT ref_id, text FROM json_each(?) AS ids CROSS JOIN refs ON symbol_id = ids.value"
            " CROSS JOIN docs ON ref_id = refs.id WHERE instr(text, '](') LIMIT ?",
            [json.dumps(best_first), _CITING * self._sites],
        )
        cited: dict[int, float] = {}
        for ref_id, text in texts.fetchall():
            if shares := self._shares_by_path(text):
                for symbol_id, path in self._db.execute(
                    "SELECT symbol_id, path FROM links CROSS JOIN refs USING (symbol_id)"
                    " WHERE ref_id = ? AND +role = 'text'",
                    [ref_id],
                ):
                    cited[symbol_id] = max(shares.get(path, 0), cited.get(symbol_id, 0))
        return cited

    def _shares_by_path(self, markdown: str) -> dict[str, float]:
        """Return the worth of each link: the terms around it, shared with the links beside it."""
        shares: dict[str, float] = {}
        heading = ""
        for paragraph in markdown.split("\n\n"):
            heading = paragraph if paragraph.startswith("#") else heading
            if paths := set(_LINK.findall(paragraph)):
                around = words.with_pairs(_LINK.sub(" ", f"{heading} {paragraph}").lower())
                own = self._forms.intersection(_WORD.findall(around))
                pairs = zip(self._terms, self._shares, strict=True)
                if found := sum(share for term, share in pairs if not own.isdisjoint(term.forms)):
                    worth = found * found / math.sqrt(len(paths))
                    shares |= {path: max(worth, shares.get(path, 0)) for path in paths}
        return shares


def _standing_of_scopes(db: Connection, weights: dict[int, int]) -> dict[_Scope, float]:
    """Return how much each site links into its scopes, where 1 is for its main one."""
    rows = db.execute(
        "SELECT site_id, scope_id, sum(value) FROM json_each(?)"
        " CROSS JOIN symbols ON symbols.id = key GROUP BY 1, 2 ORDER BY 3",
        [json.dumps(weights, sort_keys=True)],
    ).fetchall()
    most = {site_id: math.log1p(sum_) for site_id, _, sum_ in rows}
    return {(site, scope): math.log1p(sum_) / most[site] for site, scope, sum_ in rows}
