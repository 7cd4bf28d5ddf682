"""Find the best ranks of a search by name, without ranking every symbol.

Names come in the order of the best rank that a symbol of theirs could have. Gathering stops
once that is worse than the last of the results so far, so a limit never changes the order.
"""

import json
from bisect import insort
from functools import partial
from sqlite3 import Connection

from doxydb.ranking import rules, vocabulary
from doxydb.ranking.candidates import candidates, parents_from
from doxydb.ranking.matching import AS_TYPED, LOOSE, Tier, scope_fit
from doxydb.ranking.queries import ParsedQuery
from doxydb.ranking.rules import Candidate, Query, Rank
from doxydb.ranking.selection import Selection
from doxydb.ranking.vocabulary import like

# Up to here it is quicker to go through the members of the scopes than through the names.
_FEW_SCOPES = 300
_FEW_SYMBOLS = 500
_ANY_OF = "(SELECT value FROM json_each(?))"


def by_name(db: Connection, selection: Selection, typed: str, limit: int) -> list[Rank]:
    """Return the first results that ranking every symbol would give."""

    def find(query: Query) -> list[Rank]:
        return _TopK(db, selection, query, limit).run()

    return rules.best(typed, find, partial(parents_from, db, selection))[:limit]


class _Leaders:
    """The best ranks so far, one for each key."""

    def __init__(self, limit: int) -> None:
        self.ranks: list[Rank] = []
        self._by_key: dict[tuple[str, str], Rank] = {}
        self._limit = limit

    def offer(self, rank: Rank) -> None:
        if self.beat(*rank):
            return
        if known := self._by_key.get(rank.key):
            if known <= rank:
                return
            self.ranks.remove(known)
        self._by_key[rank.key] = rank
        insort(self.ranks, rank)
        if len(self.ranks) > self._limit:
            del self._by_key[self.ranks.pop().key]

    def beat(self, *start: object) -> bool:
        """Return whether a rank that starts with these fields comes too late."""
        return len(self.ranks) == self._limit and self.ranks[-1] < start


class _TopK:
    def __init__(self, db: Connection, selection: Selection, query: Query, limit: int) -> None:
        self._db = db
        self._selection = selection
        self._query = query
        self._leaders = _Leaders(limit)
        self._candidates = partial(candidates, db, selection)

    def run(self) -> list[Rank]:
        query, chosen = self._query, self._selection.symbol_ids
        if chosen is not None and len(chosen) <= _FEW_SYMBOLS:
            self._offer_all(f"symbols.id IN {_ANY_OF}", json.dumps(list(chosen)))
            return self._leaders.ranks
        exactly = f"symbols.site_id IN {self._selection.sites} AND symbols.qualified_name = ?"
        self._offer_all(exactly, query.text)
        open_ended = [way for way in query.parses if not (way.scopes and self._by_scope(way))]
        for tier in (Tier.INSIDE, Tier.TYPO) if query.typos else list(Tier)[:-1]:
            for parsed in open_ended:
                self._by_name(parsed, tier)
        return self._leaders.ranks

    def _by_scope(self, parsed: ParsedQuery) -> bool:
        """Offer the members of the scopes that fit, or at least of those that fit closely.

        Returns whether that leaves nothing to be found through names.
        """
        pattern, typos = like(parsed.scopes), self._query.typos
        if typos and not parsed.name:
            return True
        letters = "%" if typos else like(parsed.name)  # only a typo lacks the letters in order
        files = f"symbols.kind = 'file' AND symbols.site_id IN {self._selection.sites}"
        in_folder = "symbols.qualified_name LIKE ? AND symbols.name LIKE ?"
        self._offer_all(f"{files} AND {in_folder}", pattern, letters)
        scopes = self._scopes("qualified_name LIKE ?", pattern, _FEW_SCOPES + 1)
        are_few = len(scopes) <= _FEW_SCOPES
        if not are_few:
            ending = like(parsed.scopes[-1:])
            ending = ending[:-1] if ending.endswith(f"{parsed.scopes[-1][-1]}%") else ending
            scopes = self._scopes("qualified_name LIKE ?", ending)
        scopes += self._scopes(f"qualified_name IN {_ANY_OF}", json.dumps(list(parsed.inherited)))
        worst_fit = self._query.worst_fit if are_few else min(self._query.worst_fit, LOOSE - 1)
        fits = ((scope_id, scope_fit(parsed, name)) for scope_id, name in scopes)
        ids = [id_ for id_, fit in fits if fit is not None and min(fit, LOOSE) <= worst_fit]
        members = f"symbols.scope_id IN {_ANY_OF} AND symbols.name LIKE ?"
        self._offer_all(members, json.dumps(ids), letters)
        if typos:  # in the scope
            named = "symbols.name IN (SELECT name FROM search_names WHERE folded = ?)"
            self._offer_all(named, parsed.name)
        return are_few or self._query.worst_fit < LOOSE

    def _scopes(self, where: str, value: str, limit: int = -1) -> list[tuple[int, str]]:
        return self._db.execute(
            "SELECT id, qualified_name FROM scopes"
            f" WHERE site_id IN {self._selection.sites} AND {where} LIMIT ?",
            [value, limit],
        ).fetchall()

    def _by_name(self, parsed: ParsedQuery, tier: Tier) -> None:
        start = tier, LOOSE if parsed.scopes else AS_TYPED, False, False
        if self._leaders.beat(*start):
            return
        for bound in vocabulary.bounds(self._db, parsed.typed, tier, self._query.typos):
            if self._leaders.beat(*start, bound.least_cost):
                return
            found = rules.name_match(parsed.typed, bound.name, self._query.typos)
            if found and found.tier == tier:
                self._of_one_name(parsed, bound.name, start, found.cost)

    def _of_one_name(
        self, parsed: ParsedQuery, name: str, start: tuple[int, ...], cost: int
    ) -> None:
        """Offer the symbols of a name that are linked to, and then the others, shortest first."""
        self._offer_all("symbols.id IN (SELECT symbol_id FROM search_weights WHERE name = ?)", name)
        if self._leaders.beat(*start, cost):
            return
        for _, candidate in self._candidates(
            "coalesce(scopes.qualified_name, '') LIKE ? AND symbols.name = ?",
            like(parsed.scopes),
            name,
            order="length(symbols.qualified_name)",
        ):
            if self._leaders.beat(*start, cost, len(candidate.qualified_name)):
                return
            self._offer(candidate)

    def _offer_all(self, where: str, *values: str) -> None:
        for _, candidate in self._candidates(where, *values):
            self._offer(candidate)

    def _offer(self, candidate: Candidate) -> None:
        if rank := rules.rank(self._query, candidate):
            self._leaders.offer(rank)
