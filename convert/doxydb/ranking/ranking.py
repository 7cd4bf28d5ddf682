"""The one search behind the command, the library and the pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, NamedTuple

from sqlite_utils import Database

from doxydb.core.errors import DoxydbError
from doxydb.core.model import KINDS
from doxydb.query import symbols
from doxydb.query.sites import matching_sites
from doxydb.query.symbols import Symbol
from doxydb.ranking import candidates, prose, top_k
from doxydb.ranking.by_type import TypeFilter
from doxydb.ranking.matching import LOOSE, Tier
from doxydb.ranking.passages import Passage, passages
from doxydb.ranking.queries import spellings
from doxydb.ranking.rules import Candidate, Rank
from doxydb.ranking.selection import Selection
from doxydb.ranking.terms import Term, terms
from doxydb.store import word_index
from doxydb.syntax import tokens
from doxydb.syntax.names import split

DEFAULT_LIMIT = 20
LONGEST_QUERY = 2000
_SUGGESTIONS = 8

_Key = tuple[str, str]  # a qualified name and a kind


@dataclass(frozen=True, slots=True)
class Hit(Symbol):
    """A symbol that a search found. After a search by type, it has only the overloads that fit."""

    # Set by a search of the prose, and only by that. If only the name matched, it is the summary.
    passage: Passage | None = field(default=None, kw_only=True)

    def as_json(self) -> dict[str, Any]:
        return Symbol.as_json(self) | {"passage": self.passage and self.passage.text}


class Result(NamedTuple):
    """A symbol of a project, as the first of `sites` has it."""

    symbol: Hit
    sites: tuple[str, ...]  # the releases in which it was found, newest first


class _Place(NamedTuple):
    symbol_id: int
    site: str
    project: str


def search(
    db: Database,
    query: str,
    site: str | None = None,
    kind: str | None = None,
    text: bool | None = False,
    limit: int = DEFAULT_LIMIT,
    takes: str | None = None,
    returns: str | None = None,
) -> list[Hit]:
    """Return the best symbols, each once for every site that has it, newest first.

    With `text=None`, the prose is searched if the query names nothing. `takes` may list several
    types, with commas between them. With a type, the query may be empty.
    """
    finder = _Finder(db, site, kind, takes, returns)
    groups = finder.find(query, text, limit)
    return finder.load([place.symbol_id for group in groups for place in group][:limit])


def across_releases(
    db: Database,
    query: str,
    site: str | None = None,
    kind: str | None = None,
    text: bool | None = False,
    limit: int = DEFAULT_LIMIT,
    takes: str | None = None,
    returns: str | None = None,
) -> list[Result]:
    """Search as `search` does, with one result for all the releases of a project."""
    finder = _Finder(db, site, kind, takes, returns)
    firsts = {
        places[0].symbol_id: tuple(place.site for place in places)
        for places in list(_by_project(finder.find(query, text, limit)))[:limit]
    }
    return [Result(hit, firsts[hit.id]) for hit in finder.load(list(firsts))]


def suggestions(db: Database, name: str, site: str | None = None) -> list[Symbol]:
    """Return a symbol for each of the qualified names nearest to a name that has none."""
    last = split(symbols.respelt(name))[-1]
    near = across_releases(db, name, site) or across_releases(db, last, site)
    by_name: dict[str, Symbol] = {}
    for symbol, _ in near:
        by_name.setdefault(symbol.qualified_name, symbol)
    return list(by_name.values())[:_SUGGESTIONS]


class _Finder:
    """One search: `find` chooses the symbols, and `load` shows what matched in them."""

    def __init__(
        self,
        db: Database,
        site: str | None,
        kind: str | None,
        takes: str | None,
        returns: str | None,
    ) -> None:
        if kind and kind not in KINDS:
            raise DoxydbError(f"there is no kind {kind}; use one of {', '.join(KINDS)}")
        self._db = db
        self._selection = Selection(matching_sites(db, site), kind)
        self._terms: list[Term] | None = None
        self._types = None
        taken = list(filter(str.strip, tokens.split_text(_checked(takes or ""))))
        returned = _checked(returns or "").strip()
        if taken or returned:
            self._types = types = TypeFilter(db, self._selection.sites, taken, returned)
            self._selection = replace(
                self._selection, symbol_ids=types.possible_ids(), confirm=types.overloads
            )

    def find(self, query: str, text: bool | None, limit: int) -> list[list[_Place]]:
        """Return the symbols of each of the best qualified names and kinds."""
        if limit < 1:
            raise DoxydbError("the limit is below 1; raise it")
        query = _checked(query)
        if not query.strip():
            return self._placed(self._first_keys(self._by_type(), limit))
        ranks = [] if text else top_k.by_name(self._db, self._selection, query, limit)
        in_prose = text or (text is None and not _is_named(query, ranks))
        return (in_prose and self._by_prose(query, limit)) or self._placed(r.key for r in ranks)

    def load(self, symbol_ids: list[int]) -> list[Hit]:
        found = passages(self._db, symbol_ids, self._terms) if self._terms else {}
        hits = []
        for symbol in symbols.load(self._db, symbol_ids):
            hit = Hit(*(getattr(symbol, each.name) for each in fields(Symbol)))
            if self._types:
                places = self._types.overloads(hit.id)
                hit = replace(hit, declarations=tuple(hit.declarations[at] for at in places))
            if self._terms:
                hit = replace(hit, passage=found.get(hit.id, Passage(hit.summary or "")))
            hits.append(hit)
        return hits

    def _by_prose(self, query: str, limit: int) -> list[list[_Place]]:
        wanted = terms(query, partial(word_index.words_from, self._db))
        totals = prose.relevance(self._db, wanted)
        keys = self._first_keys(prose.ranked(self._db, self._selection, wanted, totals), limit)
        self._terms = wanted if keys else None
        # Another release may have the symbol without the words.
        return [[at for at in group if at.symbol_id in totals] for group in self._placed(keys)]

    def _by_type(self) -> Iterator[tuple[int, Candidate]]:
        """Yield what is linked to most comes first, and what has no comment last."""
        ids = sorted(self._selection.symbol_ids or ())
        weights = candidates.high_weights(self._db) if ids else {}
        ids.sort(key=lambda symbol_id: weights.get(symbol_id, 0), reverse=True)
        for batch in candidates.in_batches(self._db, self._selection, ids):
            yield from sorted(batch.items(), key=lambda row: _prominence(row[1]))

    def _first_keys(self, ranked: Iterable[tuple[int, Candidate]], limit: int) -> list[_Key]:
        keys: dict[_Key, None] = {}
        for symbol_id, candidate in ranked:
            if self._selection.admits(symbol_id):
                keys[candidate.qualified_name, candidate.kind] = None
            if len(keys) == limit:
                break
        return list(keys)

    def _placed(self, keys: Iterable[_Key]) -> list[list[_Place]]:
        """Return the symbols of each key: a site's own first, and then as the sites are ordered."""
        selection = self._selection
        site_order = {site_id: place for place, site_id in enumerate(selection.site_ids)}
        sql = (
            "SELECT symbols.id, sites.name, project, external, site_id FROM symbols"
            " JOIN sites ON sites.id = site_id"
            f" WHERE site_id IN {selection.sites} AND qualified_name = ? AND kind = ?"
        )
        groups = []
        for key in keys:
            rows = sorted(self._db.execute(sql, key), key=lambda row: (row[3], site_order[row[4]]))
            groups.append([_Place(*row[:3]) for row in rows if selection.admits(row[0])])
        return groups


def _checked(typed: str) -> str:
    if len(typed) > LONGEST_QUERY:
        raise DoxydbError(f"the query has over {LONGEST_QUERY:,} characters; shorten it")
    return typed.replace("\0", " ").encode(errors="replace").decode()


def _is_named(query: str, ranks: list[Rank]) -> bool:
    """Return whether a query is a name. A sentence names no scope with its letters, nor a guide."""
    plain = query.replace("-", " ").removesuffix("?").split()
    if not ranks or len(plain) < 3 or not all(word.isalnum() for word in plain):
        return bool(ranks)
    best, is_code = ranks[0], len(spellings(query)) > 1  # as `union of polygons` seems to be
    return not (is_code or best.is_title or best.fit >= LOOSE or best.tier == Tier.TYPO)


def _prominence(candidate: Candidate) -> tuple[int, ...]:
    depth = len(candidate.qualified_name) - len(candidate.name)
    return candidate.external, -candidate.weight, candidate.uncommented, depth


def _by_project(groups: list[list[_Place]]) -> Iterator[list[_Place]]:
    for group in groups:
        projects: dict[str, list[_Place]] = {}
        for place in group:
            projects.setdefault(place.project, []).append(place)
        yield from projects.values()
