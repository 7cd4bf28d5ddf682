"""The order of a search by name: `rank` for one candidate, and `best` for a whole search. Pure."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from doxydb.core import words
from doxydb.core.kinds import KINDS, TITLE_KINDS
from doxydb.ranking import matching, weights
from doxydb.ranking.matching import AS_TYPED, ENDS_SO, LOOSE, Match, Tier
from doxydb.ranking.queries import ParsedQuery, fold_scope, parses, spellings
from doxydb.syntax import names


class Candidate(NamedTuple):
    name: str
    qualified_name: str
    kind: str
    scope: str  # its qualified name, or ""
    external: bool
    uncommented: bool  # False where that is not known
    weight: int  # the number of bits in the count of links to it


class Query(NamedTuple):
    """One pass of a search."""

    text: str
    parses: tuple[ParsedQuery, ...]
    worst_fit: int = LOOSE
    typos: bool = False  # find what is one typo away, and nothing else


class Rank(NamedTuple):
    """Lower is better. The last two fields say what is ranked, so the order is total."""

    tier: Tier
    fit: int
    external: bool
    is_title: bool
    cost: int
    length: int
    qualified_name: str
    kind_order: int

    @property
    def key(self) -> tuple[str, str]:
        """A qualified name and a kind, which stand for one symbol in each site that has it."""
        return self.qualified_name, KINDS[self.kind_order]


Parents = Mapping[str, Sequence[str]]  # a class's bases and an alias's class, by qualified names


def rank(query: Query, candidate: Candidate) -> Rank | None:
    """Return where a candidate stands in the results of a query; None if it is not among them."""
    _, qualified_name, kind, _, external, _, _ = candidate
    scores = [
        score
        for parsed in query.parses
        if (score := _score(query, parsed, candidate)) and score[1] <= query.worst_fit
    ]
    if qualified_name == query.text:
        scores.append((Tier.EXACT, AS_TYPED, weights.WHOLE_NAME))
    if not scores:
        return None
    tier, fit, cost = min(scores)
    tail = len(qualified_name), qualified_name, KINDS.index(kind)
    return Rank(tier, fit, bool(external), kind in TITLE_KINDS, cost, *tail)


def best(
    typed: str,
    find: Callable[[Query], list[Rank]],
    parents: Callable[[str], Parents],
) -> list[Rank]:
    """Return the results of the first pass that finds the very text, or else one with typos.

    Typos are also tried if the text is only found inside words, as `rsize` is in `bufferSize`.
    Pasted code has whole names, so for a name that is taken from it an exact match is preferred.

    `find` gives a pass's best ranks, in order. `parents` gives at least the ancestry of whatever
    has a given name, in any case.
    """

    def with_typos(query: Query, found: list[Rank]) -> list[Rank]:
        if found and found[0].tier < Tier.INSIDE:
            return found
        return distinct(found + find(query._replace(typos=True)))

    tried = []
    for attempt, text in enumerate(spellings(typed)):
        ways = tuple(
            replace(way, inherited=matching.inherited(way.scopes, parents(way.scopes[-1])))
            if way.scopes
            else way
            for way in parses(text)
        )
        # `Mat::` lists the members of what it names best, and not those of `MatExpr` too.
        for fit in (AS_TYPED, ENDS_SO, LOOSE) if text.endswith("::") else (LOOSE,):
            query = Query(text, ways, fit)
            found = find(query)
            if found and found[0].tier < (Tier.NEAR if attempt else Tier.ABBREVIATED):
                return with_typos(query, found)
            tried.append((query, found))
    for query, found in tried:
        if found and found[0].tier < Tier.ABBREVIATED:
            return with_typos(query, found)
    for query, found in tried:
        if found := with_typos(query, found):
            return found
    return []


def distinct(ranks: Iterable[Rank]) -> list[Rank]:
    """Return ranks in order, and each key at the best of its ranks."""
    firsts: dict[tuple[str, str], Rank] = {}
    for each in sorted(ranks):
        firsts.setdefault(each.key, each)
    return list(firsts.values())


@lru_cache(4096)
def name_match(typed: str, name: str, typos: bool) -> Match | None:
    """Return the part of a rank that the name alone decides."""
    term = words.fold(typed)
    if typos:
        return matching.typo_match(term, name)
    matches = matching.match(term, name), matching.pieces_match(typed, name)
    found = min(filter(None, matches), default=None)
    if found and found.tier == Tier.EXACT and name != typed:
        return Match(
            Tier.EXACT, weights.OTHER_CASE if typed.islower() else weights.OTHER_CASE_THAN_CHOSEN
        )
    return found


def is_constructor(scope: str, name: str) -> bool:
    """Return whether this is a constructor or the destructor, by the names as they are folded."""
    return names.is_constructor_or_destructor(matching.scope_parts(scope)[-1], fold_scope(name))


def _score(query: Query, parsed: ParsedQuery, candidate: Candidate) -> tuple[Tier, int, int] | None:
    name, qualified_name, kind, scope, _, uncommented, weight = candidate
    if kind == "file":
        scope = "::".join(qualified_name.split("/")[:-1])
    if query.typos and words.fold(name) == parsed.name:
        is_near = matching.fits_but_for_a_typo(parsed.scopes, scope)
        found, fit = Match(Tier.TYPO, 0), LOOSE if is_near else None
    elif matched := name_match(parsed.typed, name, query.typos):
        found, fit = matched, matching.scope_fit(parsed, scope)
    else:
        return None
    if fit is None:
        return None
    constructs = is_constructor(scope, name)
    if (constructs or kind == "file") and ENDS_SO < fit < LOOSE:
        return None  # it is not inherited
    cost = found.cost - weights.PER_WEIGHT * weight + weights.UNCOMMENTED * uncommented
    cost += weights.CONSTRUCTOR * constructs + weights.PER_LOOSENESS * max(fit - LOOSE, 0)
    if found.tier == Tier.EXACT and parsed.scopes and name != parsed.typed:
        cost += weights.OTHER_CASE_THAN_CHOSEN  # so `Image::size` is never beaten by `Image::Size`
    return found.tier, min(fit, LOOSE), cost
