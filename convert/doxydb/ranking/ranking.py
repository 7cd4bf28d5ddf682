"""The one search behind the command, the library and the pages."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from itertools import takewhile
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, NamedTuple

from doxydb.core import words
from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import KINDS
from doxydb.core.releases import is_final
from doxydb.query import symbols
from doxydb.query.sites import SiteName, all_sites, called
from doxydb.query.symbols import Symbol
from doxydb.ranking import candidates, top_k
from doxydb.ranking.matching import LOOSE, Tier
from doxydb.ranking.passages import Passage, passages
from doxydb.ranking.queries import is_written_as_code, signature, spellings
from doxydb.ranking.rules import Candidate, Rank
from doxydb.ranking.selection import BATCH, Selection
from doxydb.ranking.terms import FILLERS, Term, terms
from doxydb.store import word_index
from doxydb.syntax import tokens
from doxydb.syntax.names import split

if TYPE_CHECKING:
    from doxydb.ranking.by_type import TypeFilter

DEFAULT_LIMIT = 20
LONGEST_QUERY = 2000
_SUGGESTIONS = 8

_Key = tuple[str, str]  # a qualified name and a kind


@dataclass(frozen=True, slots=True)
class Hit(Symbol):
    """A symbol that a search found. After a search by type, it has only the overloads that fit."""

    # Set if the search of the prose found it. If only the words of its name matched,
    # it is the summary.
    passage: Passage | None = field(default=None, kw_only=True)

    def as_json(self) -> dict[str, Any]:
        return Symbol.as_json(self) | {"passage": self.passage and self.passage.text}


class Result(NamedTuple):
    """A symbol of a project, as the first of `sites` has it."""

    symbol: Hit
    sites: tuple[str, ...]  # where it was found: final releases first, and the newest first


class _Step(IntEnum):
    FITTING_NAME = 0
    PROSE = 1
    OTHER_NAME = 2
    TYPE = 3


Order = tuple[_Step, tuple[Any, ...]]  # lower is better, also between databases
_Found = tuple[_Key, Order, Container[int] | None]  # the last has the key's symbols, if not all


class _Place(NamedTuple):
    symbol_id: int
    site: SiteName
    order: Order


def suggestions(db: Connection, name: str, site: str | None = None) -> list[Symbol]:
    """Return a symbol for each of the qualified names nearest to a name that has none."""
    last = split(symbols.respelt(name))[-1]
    searches = (Search(db, site).across_releases(one, text=False) for one in (name, last))
    near = next(filter(None, searches), [])
    by_name: dict[str, Symbol] = {}
    for symbol, _ in near:
        by_name.setdefault(symbol.qualified_name, symbol)
    return list(by_name.values())[:_SUGGESTIONS]


class Search:
    """One search of some sites. `takes` may list several types, with commas between them."""

    def __init__(
        self,
        db: Connection,
        site: str | None = None,
        kind: str | None = None,
        takes: str | None = None,
        returns: str | None = None,
    ) -> None:
        if kind and kind not in KINDS:
            raise DoxydbError(f"there is no kind {kind}; use one of {', '.join(KINDS)}")
        self._db = db
        self._sites = {one.id: one for one in called(all_sites(db), site)}
        self._selection = Selection(list(self._sites), kind)
        self._terms: list[Term] = []
        self._types: TypeFilter | None = None
        self._narrow(takes or "", returns or "")

    def hits(self, query: str, text: bool | None = None, limit: int = DEFAULT_LIMIT) -> list[Hit]:
        """Return the best symbols, each once for every site that has it, newest first.

        `text` chooses the prose alone, or the names alone. Without it both are searched, and a
        query may also be `A, B -> C`. With a type, the query may be empty.
        """
        return [hit for _, hit in self.in_order(query, text, limit)]

    def in_order(self, query: str, text: bool | None, limit: int) -> list[tuple[Order, Hit]]:
        """Return the hits, each with a key by which to merge several searches."""
        places = [place for group in self._find(query, text, limit) for place in group][:limit]
        return list(zip((place.order for place in places), self._load(places), strict=True))

    def across_releases(
        self, query: str, text: bool | None = None, limit: int = DEFAULT_LIMIT
    ) -> list[Result]:
        """Return the hits, with one result for all the releases of a project."""
        groups = list(_by_project(self._find(query, text, limit)))[:limit]
        hits = self._load([places[0] for places in groups])
        sites = (tuple(place.site.name for place in places) for places in groups)
        return list(map(Result, hits, sites))

    def _find(self, query: str, text: bool | None, limit: int) -> list[list[_Place]]:
        """Return the symbols of each of the best qualified names and kinds."""
        if limit < 1:
            raise DoxydbError("the limit is below 1; raise it")
        query = _checked(query).strip()
        if text is None and not self._types and (types := signature(query)):
            whole = self._selection
            self._narrow(*types)
            if found := self._find("", text, limit):
                return found
            self._selection, self._types = whole, None  # `image -> rows` is code
            text = False
        groups: dict[_Key, list[_Place]] = {}
        for key, order, among in self._ranked(query, text, limit):
            if key not in groups:
                groups[key] = self._placed(key, order, among)
            if len(groups) == limit:
                break
        return list(groups.values())

    def _load(self, places: list[_Place]) -> list[Hit]:
        ids, types = [place.symbol_id for place in places], self._types
        fitting = [ref_id for id_ in ids for ref_id in types.overloads(id_)] if types else None
        in_prose = [place.symbol_id for place in places if place.order[0] == _Step.PROSE]
        found = passages(self._db, in_prose, self._terms) if in_prose else {}
        hits = []
        for symbol in symbols.load(self._db, ids, fitting):
            summary = Passage(symbol.summary or "") if symbol.id in in_prose else None
            hits.append(Hit(**symbols.cells(symbol), passage=found.get(symbol.id, summary)))
        return hits

    def _narrow(self, takes: str, returns: str) -> None:
        taken = list(filter(str.strip, tokens.split_text(_checked(takes))))
        returned = _checked(returns).strip()
        if taken or returned:
            from doxydb.ranking.by_type import TypeFilter  # only now: most searches are by name

            self._types = types = TypeFilter(self._db, self._selection.sites, taken, returned)
            self._selection = replace(
                self._selection, symbol_ids=types.possible_ids(), confirm=types.overloads
            )

    def _ranked(self, query: str, text: bool | None, limit: int) -> Iterator[_Found]:
        """Yield the names that fit well, what the prose finds, and then the other names."""
        if not query:
            yield from self._by_type()
            return
        ranks = [] if text else top_k.by_name(self._db, self._selection, query, limit)
        is_code = not text and is_written_as_code(query)
        if text is False or (is_code and ranks and ranks[0].tier < Tier.ABBREVIATED):
            yield from ((rank.key, (_Step.FITTING_NAME, rank), None) for rank in ranks)
            return
        words_from = partial(word_index.words_from, self._db)
        self._terms = terms(query, words_from, is_code=is_code)
        fitting = ranks if is_code else [*takewhile(partial(_fits, query, self._terms), ranks)]
        yield from ((rank.key, (_Step.FITTING_NAME, rank), None) for rank in fitting)
        # What was meant as a name must not find all that has one of its words.
        is_name = is_code or (bool(fitting) and any(term.is_cut_short for term in self._terms))
        from doxydb.ranking.prose import ProseSearch  # only now: most searches are by name

        prose = ProseSearch(self._db, self._terms, needs_all=is_name)
        for answer in prose.ranked(self._selection):
            if self._selection.admits(answer.symbol_id):
                # Another release may have the symbol without the words.
                yield (answer.qualified_name, answer.kind), (_Step.PROSE, answer), prose.relevance
        yield from ((rank.key, (_Step.OTHER_NAME, rank), None) for rank in ranks)

    def _by_type(self) -> Iterator[_Found]:
        """Yield first what is linked to most, and last what has no comment."""
        ids = sorted(self._selection.symbol_ids or ())
        weights = candidates.high_weights(self._db) if len(ids) > BATCH else {}
        ids.sort(key=lambda symbol_id: weights.get(symbol_id, 0), reverse=True)
        for batch in candidates.in_batches(self._db, self._selection, ids):
            for symbol_id, one in sorted(batch.items(), key=lambda row: _prominence(row[1])):
                if self._selection.admits(symbol_id):
                    yield (one.qualified_name, one.kind), (_Step.TYPE, _prominence(one)), None

    def _placed(self, key: _Key, order: Order, among: Container[int] | None) -> list[_Place]:
        """Return the symbols of a key: a site's own first, and then as the sites are ordered."""
        selection = self._selection
        rows = self._db.execute(
            "SELECT id, site_id, external FROM symbols"
            f" WHERE site_id IN {selection.sites} AND qualified_name = ? AND kind = ?",
            key,
        )
        return [
            _Place(id_, self._sites[site_id], order)
            for id_, site_id, _ in sorted(
                rows, key=lambda r: (r[2], selection.site_ids.index(r[1]))
            )
            if (among is None or id_ in among) and selection.admits(id_)
        ]


def _checked(typed: str) -> str:
    if len(typed) > LONGEST_QUERY:
        raise DoxydbError(f"the query has over {LONGEST_QUERY:,} characters; shorten it")
    return typed.replace("\0", " ").encode(errors="replace").decode()


def _fits(query: str, asked: list[Term], rank: Rank) -> bool:
    """Return whether a name comes before all that the prose finds for some plain words.

    A name that merely has the words is left to compete there, so that `edge detection` puts no
    obscure `EdgeDetectionParams` before the function that the guides use for it.
    """
    if " " not in query:
        is_unknown = not any(term.frequency for term in asked)
        is_held = words.fold(query) in words.fold(rank.qualified_name)
        return is_unknown or is_held or rank.tier <= Tier.NEAR
    if len(spellings(query)) > 1 and not FILLERS.isdisjoint(query.split()):
        return False  # `union of polygons` declares nothing
    own = set(words.split(rank.qualified_name))
    if any(term.is_cut_short and own.isdisjoint(term.forms) for term in asked):
        return rank.tier < Tier.TYPO and not rank.is_title
    return rank.tier == Tier.EXACT and rank.fit < LOOSE


def _prominence(candidate: Candidate) -> tuple[int, ...]:
    depth = len(candidate.qualified_name) - len(candidate.name)
    return candidate.external, -candidate.weight, candidate.uncommented, depth


def _by_project(groups: list[list[_Place]]) -> Iterator[list[_Place]]:
    for group in groups:
        projects: dict[str, list[_Place]] = {}
        for place in group:
            projects.setdefault(place.site.project, []).append(place)
        for places in projects.values():
            yield sorted(places, key=lambda place: not is_final(place.site.release))
