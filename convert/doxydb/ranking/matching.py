"""How well a name matches a query. Pure: the database only supplies candidates."""

import re
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import accumulate
from string import ascii_lowercase, digits

from doxydb.core import names, words

_SEPARATORS = (*names.ANY_SEPARATOR, " ")
_OPERATOR = re.compile(r"(?i)(?<![^:.\\ ])operator\b(?!::\w).")
_SHORTEST_TYPO = 3
_SHORTEST_TYPO_IN_PREFIX = 6
_LONGEST_TYPO = 100


class Tier(IntEnum):
    EXACT = 0
    PREFIX = 1
    WORD = 2
    INSIDE = 3
    INITIALS = 4
    TYPO = 5


class Reading:
    """One way to understand a query: a name, and before it parts of its scope."""

    def __init__(self, name: str, scopes: tuple[str, ...] = ()) -> None:
        self.typed = name
        self.name = words.fold(name)
        self.scopes = tuple(map(words.fold, scopes))

    @cached_property
    def corrections(self) -> frozenset[str]:
        return one_edit_from(self.name)

    @property
    def corrects_prefixes(self) -> bool:
        return len(self.name) >= _SHORTEST_TYPO_IN_PREFIX

    def name_tier(self, name: str) -> Tier | None:
        folded = words.fold(name)
        if folded.startswith(self.name):
            return Tier.EXACT if folded == self.name else Tier.PREFIX
        if self.name in folded:
            return Tier.INSIDE if _word_start(self.name, name) is None else Tier.WORD
        if len(self.name) > 1 and words.marked_and_initials(name)[1].startswith(self.name):
            return Tier.INITIALS
        return None

    def typo_tier(self, name: str) -> Tier | None:
        folded, size = words.fold(name), len(self.name)
        ends = (size - 1, size, size + 1) if self.corrects_prefixes else (len(folded),)
        return Tier.TYPO if any(folded[:end] in self.corrections for end in ends) else None

    def scope_fit(self, scope: str, forgive_typo: bool = False) -> int | None:
        """0 if the scope is just as typed, then worse fits up to 4; None if it does not fit."""
        if not self.scopes:
            return 0
        parts = _folded_parts(scope)
        if parts[-len(self.scopes) :] == self.scopes:
            return 0 if len(parts) == len(self.scopes) else 1
        if _in_order(self.scopes, parts, whole=True):
            return 2
        if _in_order(self.scopes, parts, whole=False):
            return 3 if self.scopes[-1] in parts[-1] else 4
        if forgive_typo:
            for index, term in enumerate(self.scopes):
                for part in one_edit_from(term).intersection(parts):
                    mended = (*self.scopes[:index], part, *self.scopes[index + 1 :])
                    if _in_order(mended, parts, whole=False):
                        return 4
        return None


def readings(query: str) -> list[Reading]:
    """`pond.h` may be a file's whole name, or `h` in the scope `pond`."""
    text = query.strip().removeprefix("::")
    if text.endswith("()") and len(text) > 2 and not words.fold(text).endswith("operator()"):
        text = text[:-2]
    operator = _OPERATOR.search(text)  # its name may hold any separator or bracket
    cut = operator.start() if operator else len(text)
    *scopes, name = names.split(text[:cut], _SEPARATORS)
    found = [Reading(text)]
    if scopes := [scope for scope in scopes if scope.strip()]:
        found.append(Reading(name + text[cut:], tuple(scopes)))
    return [reading for reading in found if reading.name or reading.scopes]


def matched_positions(query: str, name: str) -> set[int]:
    """Which characters of a name to highlight."""
    # Folding drops spaces and can lengthen a letter, so map its positions back to the name's.
    origins = [index for index, character in enumerate(name) for _ in words.fold(character)]
    folded = words.fold(name)
    for reading in readings(query) if len(origins) == len(folded) else ():
        tier = reading.name_tier(name)
        if tier == Tier.INITIALS:
            starts = [start for start in _word_starts(name) if folded[start].isalnum()]
            return {origins[start] for start in starts[: len(reading.name)]}
        if tier is not None:
            start = _word_start(reading.name, name) or folded.find(reading.name)
            return set(origins[start : start + len(reading.name)])
    return set()


@lru_cache(64)
def one_edit_from(term: str) -> frozenset[str]:
    """What a term could be with one character dropped, added, changed or swapped."""
    if not _SHORTEST_TYPO <= len(term) <= _LONGEST_TYPO:
        return frozenset()
    alphabet = {*ascii_lowercase, *digits, "_", *term}
    edits = set()
    for index in range(len(term) + 1):
        head, tail = term[:index], term[index:]
        edits |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        edits |= {head + letter + rest for letter in alphabet for rest in (tail, tail[1:])}
    return frozenset(edits - {term})


def _word_starts(name: str) -> list[int]:
    return list(accumulate(map(len, words.split(name)), initial=0))[:-1]


def _word_start(term: str, name: str) -> int | None:
    folded = words.fold(name)
    return next((start for start in _word_starts(name) if folded.startswith(term, start)), None)


@lru_cache(4096)
def _folded_parts(scope: str) -> tuple[str, ...]:
    return tuple(map(words.fold, names.split(scope)))


def _in_order(terms: tuple[str, ...], parts: tuple[str, ...], whole: bool) -> bool:
    remaining = iter(parts)
    return all(any(term == part if whole else term in part for part in remaining) for term in terms)
