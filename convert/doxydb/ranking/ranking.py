"""The search: gather candidates tier by tier, stop early, and put them in order."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlite_utils import Database

from doxydb.core import words
from doxydb.core.errors import DoxydbError
from doxydb.core.model import KINDS, TITLE_KINDS
from doxydb.core.names import split
from doxydb.query import symbols
from doxydb.query.sites import matching_sites
from doxydb.query.symbols import Symbol
from doxydb.ranking import vocabulary
from doxydb.ranking.matching import Reading, Tier, readings

DEFAULT_LIMIT = 20
LONGEST_QUERY = 2000
# Up to here it is quicker to go through the members of the scopes than through the names.
_FEW_SCOPES = 300
_CANDIDATE = """
    SELECT symbols.id, symbols.site_id, symbols.name, symbols.qualified_name, symbols.kind,
        symbols.external, coalesce(scopes.qualified_name, '')
    FROM symbols LEFT JOIN scopes ON scopes.id = symbols.scope_id
"""
_BY_STEMS = """
    SELECT symbols.id FROM refs_fts(:value)
    CROSS JOIN refs ON refs.id = refs_fts.rowid CROSS JOIN symbols ON symbols.id = symbol_id
    WHERE {} ORDER BY rank, symbols.id
"""
_BY_SUBSTRINGS = """
    SELECT symbols.id FROM refs CROSS JOIN symbols ON symbols.id = symbol_id
    WHERE brief IS NOT NULL AND {}
        AND NOT EXISTS (SELECT 1 FROM json_each(:value) WHERE NOT instr(lower(brief), lower(value)))
    ORDER BY length(brief), symbols.id
"""
_FIRST_CJK = "\u2e80"
_ARGUMENTS = re.compile(r"(?<=\w)(?:<[^<>]*>|\(.*)")
_SUGGESTIONS = 8


class _Candidate(NamedTuple):
    symbol_id: int
    site_id: int
    name: str
    qualified_name: str
    kind: str
    external: int
    scope: str


class _Rank(NamedTuple):
    """Lower is better."""

    tier: Tier
    scope_fit: int
    external: bool
    is_title: bool
    closeness: int
    differs_in_case: bool
    qualified_length: int  # which also puts a class before its constructor
    qualified_name: str
    site_order: int
    kind_order: int


def search(
    db: Database,
    query: str,
    site: str | None = None,
    kind: str | None = None,
    text: bool = False,
    limit: int = DEFAULT_LIMIT,
) -> list[Symbol]:
    if kind and kind not in KINDS:
        raise DoxydbError(f"there is no kind {kind}; use one of {', '.join(KINDS)}")
    if len(query) > LONGEST_QUERY:
        raise DoxydbError(f"the query has over {LONGEST_QUERY:,} characters; shorten it")
    if limit < 1:
        raise DoxydbError("the limit is below 1; raise it")
    query = query.replace("\0", " ").encode(errors="replace").decode()
    finder = _Finder(db, matching_sites(db, site), kind, min(limit, 2**31))
    if text:
        return symbols.load(db, finder.in_briefs(query))
    bare = _ARGUMENTS.sub("", query)  # of a pasted `send(int n)` or `Repo<T>`
    return symbols.load(db, finder.by_name(query) or finder.by_name(bare if bare != query else ""))


def suggestions(db: Database, name: str, site: str | None = None) -> list[Symbol]:
    """One symbol for each of the qualified names that are nearest to a name that has none."""
    last = split(symbols.respelt(name))[-1]
    near = search(db, name, site, limit=100) or search(db, last, site, limit=100)
    by_name: dict[str, Symbol] = {}
    for symbol in near:
        by_name.setdefault(symbol.qualified_name, symbol)
    return list(by_name.values())[:_SUGGESTIONS]


class _Finder:
    def __init__(self, db: Database, site_ids: list[int], kind: str | None, limit: int) -> None:
        self._db = db
        self._limit = limit
        self._site_order = {site_id: place for place, site_id in enumerate(site_ids)}
        self._sites = ", ".join(map(str, site_ids))
        # The + keeps the planner from choosing these columns' indexes over the selective ones.
        self._filter = (
            f"+symbols.site_id IN ({self._sites}) AND (:kind IS NULL OR +symbols.kind = :kind)"
        )
        self._kind = kind or None
        self._ranks: dict[int, _Rank] = {}

    def by_name(self, query: str) -> list[int]:
        ways = readings(query)
        where = f"symbols.site_id IN ({self._sites}) AND symbols.qualified_name = :value"
        for candidate in self._candidates(where, query.strip()):
            self._offer(candidate, Reading(candidate.name), Tier.EXACT, scope_fit=0)
        for reading in ways:
            self._gather(reading, typo=False)
        if all(rank.tier >= Tier.INITIALS for rank in self._ranks.values()):
            for reading in ways:
                self._gather(reading, typo=True)
        if not self._ranks and ways and ways[-1].scopes:
            self._gather_despite_scope_typo(ways[-1])
        return sorted(self._ranks, key=self._ranks.__getitem__)[: self._limit]

    def in_briefs(self, query: str) -> list[int]:
        terms = query.split()
        # The stemmer sees a run of Chinese as one word, and punctuation as none.
        if all(re.search(r"[^\W_]", term) and max(term) < _FIRST_CJK for term in terms):
            sql, value = _BY_STEMS, " ".join(map(vocabulary.phrase, terms))
        else:
            sql, value = _BY_SUBSTRINGS, json.dumps(terms)
        parameters = {"value": value, "kind": self._kind}
        ids: dict[int, None] = {}
        for (symbol_id,) in self._db.execute(sql.format(self._filter), parameters) if terms else ():
            ids[symbol_id] = None
            if len(ids) == self._limit:
                break
        return list(ids)

    def _gather(self, reading: Reading, typo: bool) -> None:
        scope_ids = self._few_scopes(reading) if reading.scopes else None
        if scope_ids is not None:
            self._gather_members(reading, scope_ids, typo)
        elif typo:
            self._gather_names(reading, vocabulary.names_with_typo(self._db, reading))
        else:
            self._gather_names(reading, vocabulary.names_matching(self._db, reading.name))

    def _few_scopes(self, reading: Reading) -> list[int] | None:
        rows = self._db.execute(
            f"SELECT id FROM scopes WHERE site_id IN ({self._sites})"
            " AND qualified_name LIKE ? LIMIT ?",
            [_like(reading.scopes), _FEW_SCOPES + 1],
        ).fetchall()
        return [scope_id for (scope_id,) in rows] if len(rows) <= _FEW_SCOPES else None

    def _gather_members(self, reading: Reading, scope_ids: list[int], typo: bool) -> None:
        where = "symbols.scope_id IN (SELECT value FROM json_each(:value))"
        tier_of = reading.typo_tier if typo else reading.name_tier
        if not typo:  # every tier but the last has the term's letters in order
            letters = list(reading.name.replace("ss", "%"))
            where += f" AND symbols.name LIKE '{_like(letters)}'"
        for candidate in self._candidates(where, json.dumps(scope_ids)):
            tier = tier_of(candidate.name)
            if tier is not None:
                self._offer(candidate, reading, tier, reading.scope_fit(candidate.scope))

    def _gather_names(self, reading: Reading, names: Iterable[tuple[Tier, str]]) -> None:
        """Take the symbols of each name in turn, until nothing later could rank higher."""
        where = "symbols.name = :value"
        if reading.scopes:
            where += f" AND scopes.qualified_name LIKE '{_like(reading.scopes)}'"
        unbeatable = 0
        previous = None
        for tier, name in names:
            standing = tier, _closeness(reading, tier, name)
            if unbeatable >= self._limit and standing != previous:
                return
            previous = standing
            of_this_name = 0
            for candidate in self._candidates(
                where, name, "ORDER BY length(symbols.qualified_name)"
            ):
                rank = self._offer(candidate, reading, tier, reading.scope_fit(candidate.scope))
                if rank and not (rank.external or rank.is_title):
                    unbeatable += 1
                    # Of an exact name, a longer one in just the scope that was typed may follow.
                    if rank.scope_fit <= 1 or tier != Tier.EXACT:
                        of_this_name += 1
                    if of_this_name == self._limit:
                        break

    def _gather_despite_scope_typo(self, reading: Reading) -> None:
        where = "symbols.name IN (SELECT name FROM search_names WHERE folded = :value)"
        for candidate in self._candidates(where, reading.name):
            fit = reading.scope_fit(candidate.scope, forgive_typo=True)
            self._offer(candidate, reading, Tier.TYPO, fit)

    def _candidates(self, where: str, value: str, order: str = "") -> Iterator[_Candidate]:
        sql = f"{_CANDIDATE} WHERE {where} AND {self._filter} {order}"
        return map(_Candidate._make, self._db.execute(sql, {"value": value, "kind": self._kind}))

    def _offer(
        self, candidate: _Candidate, reading: Reading, tier: Tier, scope_fit: int | None
    ) -> _Rank | None:
        if scope_fit is None:
            return None
        symbol_id, site_id, name, qualified_name, kind, external, _ = candidate
        rank = _Rank(
            tier,
            scope_fit,
            bool(external),
            kind in TITLE_KINDS,
            _closeness(reading, tier, name),
            tier == Tier.EXACT and name != reading.typed,
            len(qualified_name),
            qualified_name,
            self._site_order[site_id],
            symbols.kind_order(kind),
        )
        self._ranks[symbol_id] = min(rank, self._ranks.get(symbol_id, rank))
        return rank


def _closeness(reading: Reading, tier: Tier, name: str) -> int:
    """Shorter names first. Fewer words come before that, and so does the length that was typed."""
    if tier == Tier.INITIALS:
        return 10_000 * len(words.marked_and_initials(name)[1]) + len(name)
    if tier == Tier.TYPO:
        return abs(len(words.fold(name)) - len(reading.name))
    return 0 if tier == Tier.EXACT else len(name)


def _like(terms: Iterable[str]) -> str:
    """A pattern that lets through at least whatever has these terms in order.

    It has only a-z, digits and `%`, which need no quoting. LIKE folds no other case, nor ß to ss.
    """
    return re.sub(r"(?:[^a-z0-9]|ss)+", "%", f"%{'%'.join(terms)}%")
