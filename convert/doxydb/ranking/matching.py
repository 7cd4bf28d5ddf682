"""How well a name matches a term, and a scope the scope that was typed. Pure."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from string import ascii_lowercase, digits
from typing import NamedTuple

from doxydb.core import words
from doxydb.ranking import weights
from doxydb.ranking.queries import ParsedQuery, fold_scope, parses, spellings
from doxydb.syntax import names

# How a scope fits. A base that is n steps away has the fit `ENDS_SO + n`.
AS_TYPED, ENDS_SO, LOOSE = 0, 1, 100
_LAST_PART_HOLDS_IT, _ANY_PART_HOLDS_IT = LOOSE + 1, LOOSE + 2


class Tier(IntEnum):
    EXACT = 0
    NEAR = 1  # a prefix, whole words, or all the initials
    WORD = 2  # from the start of a later word
    INSIDE = 3  # of a word; or a near miss of the whole name
    ABBREVIATED = 4
    TYPO = 5


class Match(NamedTuple):
    """The cost orders a tier. It counts the characters that were not typed, and a little more."""

    tier: Tier
    cost: int


def match(term: str, name: str) -> Match | None:
    folded = words.fold(name)
    if folded == term:
        return Match(Tier.EXACT, 0)
    untyped, parts = len(folded) - len(term), words.split(name)
    edges = list(accumulate(map(len, parts), initial=0))
    starts = [edge for edge in edges if folded.startswith(term, edge)]
    whole = [start for start in starts if start + len(term) in edges]
    if len(term) < weights.SHORTEST_WHOLE_WORD:
        whole = []
    near = []
    if 0 in starts:
        near.append(untyped if 0 in whole else untyped + 2)
    elif whole:
        near.append(untyped + 3)
    if len(term) > 1 and term == "".join([part[0] for part in parts if part[0].isalnum()]):
        near.append(len(folded) // 4)
    if near:
        return Match(Tier.NEAR, min(near))
    if term in folded:
        return Match(Tier.WORD if starts else Tier.INSIDE, untyped)
    if lengths := _abbreviation(term, parts):
        left_out = sum(part.isalnum() for part in parts[len(lengths) :])
        return Match(Tier.ABBREVIATED, untyped + 10 * left_out)
    return None


def pieces(typed: str) -> list[str]:
    """Return the folded parts of `repo open`, or none if they are too short to tell names apart."""
    parts = [words.fold(part) for part in typed.split()]
    is_telling = len(parts) > 1 and max(map(len, parts)) >= weights.SHORTEST_WHOLE_WORD
    return parts if is_telling and all(part.isalnum() for part in parts) else []


def pieces_match(typed: str, name: str) -> Match | None:
    """Match words that follow each other in a name, each typed in part: `git_repository_open`."""
    if not (starts := pieces(typed)):
        return None
    parts = [part for part in words.split(name) if part.isalnum()]
    for first in range(len(parts) - len(starts) + 1):
        if all(map(str.startswith, parts[first:], starts)):
            return Match(Tier.NEAR, len(words.fold(name)) - len("".join(starts)) + 3)
    return None


def typo_match(term: str, name: str) -> Match | None:
    folded, size = words.fold(name), len(term)
    if weights.SHORTEST_NEAR_MISS <= size <= len(folded) and folded in one_edit_from(term):
        return Match(Tier.INSIDE, weights.NEAR_MISS)
    ends = (size - 1, size, size + 1) if size >= weights.SHORTEST_TYPO_IN_PREFIX else (len(folded),)
    if any(folded[:end] in one_edit_from(term) for end in ends):
        return Match(Tier.TYPO, 10 * abs(len(folded) - size))
    return None


@lru_cache(64)
def one_edit_from(term: str) -> frozenset[str]:
    """Return what a term could be with one character dropped, added, changed or swapped."""
    if not weights.SHORTEST_TYPO <= len(term) <= weights.LONGEST_TYPO:
        return frozenset()
    alphabet = {*ascii_lowercase, *digits, "_", *term}
    edits = set()
    for index in range(len(term) + 1):
        head, tail = term[:index], term[index:]
        edits |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        edits |= {head + letter + rest for letter in alphabet for rest in (tail, tail[1:])}
    return frozenset(edits - {term})


def scope_fit(parsed: ParsedQuery, scope: str) -> int | None:
    """Return how well a scope fits, where lower is better; None if it does not."""
    terms = parsed.scopes
    if not terms:
        return AS_TYPED
    parts = scope_parts(scope)
    if parts[-len(terms) :] == terms:
        return AS_TYPED if len(parts) == len(terms) else ENDS_SO
    if scope in parsed.inherited:
        return min(ENDS_SO + parsed.inherited[scope], LOOSE - 1)
    if _in_order(terms, parts, whole=True):
        return LOOSE
    if _in_order(terms, parts, whole=False):
        return _LAST_PART_HOLDS_IT if terms[-1] in parts[-1] else _ANY_PART_HOLDS_IT
    return None


def fits_but_for_a_typo(terms: tuple[str, ...], scope: str) -> bool:
    parts = scope_parts(scope)
    return any(
        _in_order((*terms[:index], part, *terms[index + 1 :]), parts, whole=False)
        for index, term in enumerate(terms)
        for part in one_edit_from(term).intersection(parts)
    )


def inherited(terms: tuple[str, ...], parents: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Return the steps to each ancestor of the classes and aliases whose names end in `terms`."""
    steps: dict[str, int] = {}
    generation = [derived for derived in parents if scope_parts(derived)[-len(terms) :] == terms]
    step = 0
    while generation := [
        parent
        for derived in generation
        for parent in parents.get(derived, ())
        if parent not in steps
    ]:
        step += 1
        steps |= dict.fromkeys(generation, step)
    return steps


@lru_cache(4096)
def scope_parts(scope: str) -> tuple[str, ...]:
    return tuple(map(fold_scope, names.split(scope)))


def matched_positions(query: str, name: str) -> set[int]:
    """Return which characters of a name to highlight."""
    # Folding drops spaces and can lengthen a letter, so map its positions back to the name's.
    origins = [index for index, character in enumerate(name) for _ in words.fold(character)]
    folded, parts = words.fold(name), words.split(name)
    edges = list(accumulate(map(len, parts), initial=0))
    terms = [parsed.name for text in spellings(query) for parsed in parses(text)]
    for term in terms if len(origins) == len(folded) else ():
        if term in folded:
            start = next((e for e in edges if folded.startswith(term, e)), folded.find(term))
            return set(origins[start : start + len(term)])
        if lengths := _abbreviation(term, parts):
            spans = zip(edges, lengths, strict=False)
            return {origin for edge, length in spans for origin in origins[edge : edge + length]}
    if len(origins) == len(folded) and pieces_match(query, name):
        found = ((folded.find(piece), len(piece)) for piece in pieces(query))
        return {origin for start, length in found for origin in origins[start : start + length]}
    return set()


def _abbreviation(term: str, parts: Sequence[str]) -> tuple[int, ...] | None:
    """Return how much of each word `term` takes, if it is made of their beginnings.

    `gaubl` takes 3 of Gaussian and 2 of Blur. A word may not be left out. A punctuation mark
    may, unless the term has it elsewhere. Of several ways, this is one that reaches the most words.
    """
    best = None
    ways: dict[int, tuple[int, ...]] = {0: ()}  # by how much of the term they have used
    for part in parts:
        fewest = 0 if _is_punctuation(part[0]) and part not in term else 1
        earlier, ways = ways, {}
        for used, lengths in earlier.items():
            for length in range(fewest, len(part) + 1):
                if not term.startswith(part[:length], used):
                    break
                ways[used + length] = (*lengths, length)
        best = ways.pop(len(term), best)
        if not ways:
            break
    return best


def _is_punctuation(character: str) -> bool:
    return character.isascii() and not character.isalnum()


def _in_order(terms: tuple[str, ...], parts: tuple[str, ...], whole: bool) -> bool:
    remaining = iter(parts)
    return all(any(term == part if whole else term in part for part in remaining) for term in terms)
