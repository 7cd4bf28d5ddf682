"""Refs in the making, to which each witness adds what it knows."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from doxydb.core import prose
from doxydb.core.model import Details, Page, Prose, Ref
from doxydb.doxygen.scopes import Scopes
from doxydb.doxygen.testimony import Facts

_NO_DETAILS = Details()
_SENTENCE_END = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\b[A-Z])[.!?](?= [^a-z])|[。！？]")  # noqa: RUF001
_LINK_INSIDE_A_WORD = re.compile(r"\]\([^\s)]+\)[^\W_]")
_LONGEST_SENTENCE = 300


@dataclass(slots=True, eq=False)
class Draft:
    ref: Ref
    facts: Facts | None = None

    @property
    def details(self) -> Details:
        return self.facts.details if self.facts else _NO_DETAILS

    def amend(self, **details: Any) -> None:
        if self.facts:
            self.facts = Facts(self.facts.details._replace(**details), *self.facts[1:])

    def finished(self) -> Ref:
        ref, facts = self.ref, self.facts
        if facts is None:
            return ref
        details, text = facts.details, facts.prose
        if details.access and (ref.scope is None or ref.scope.kind in (None, "namespace")):
            details = details._replace(access=None)  # a free function, listed under a class
        if text and facts.opening:
            if not details.brief:
                details = details._replace(first_sentence=_first_sentence(facts.opening))
            elif facts.opening == details.brief:
                text = _without_opening(text)
        signature = ref.signature or facts.signature
        text = text if text and any(text) else None
        told = signature, details, text, facts.params, facts.links, facts.includes
        return Ref(*ref[:9], *told, ref.borrows_link)  # `_replace` would take twice as long


class Drafts:
    """All the drafts of a site. A key is what two witnesses can agree on: as a rule, the link."""

    def __init__(self, indexed: list[Ref], scopes: Scopes) -> None:
        self.scopes = scopes
        self._all = [Draft(ref) for ref in indexed]
        self._by_key: dict[Hashable, list[Draft]] = {}
        self._settled_pages: set[str] | None = None
        for draft in self._all:
            if not draft.ref.page.external:
                self._by_key.setdefault(draft.ref.target, []).append(draft)
            if draft.ref.kind == "variable" and draft.ref.scope:
                self._by_key[draft.ref.scope, draft.ref.name] = [draft]

    def __iter__(self) -> Iterator[Draft]:
        return iter(self._all)

    def turn_to_tagfile(self, read_pages: set[str]) -> None:
        """From here on the tag file speaks. It adds no ref to a page that has spoken for itself."""
        self._settled_pages = read_pages

    def at(self, key: Hashable) -> list[Draft]:
        """As a rule one; but the index may put one link into several scopes."""
        return self._by_key.get(key, [])

    def is_open(self, page: Page) -> bool:
        return not (page.external or page.stem in (self._settled_pages or ()))

    def add(self, key: Hashable, ref: Ref) -> Draft:
        draft = Draft(ref)
        self._all.append(draft)
        self._by_key.setdefault(key, []).append(draft)
        return draft

    def tell(self, draft: Draft, facts: Facts | None) -> None:
        known = draft.facts
        if facts and self._settled_pages is not None:
            params = known.params if known and known.params else facts.params
            draft.facts = facts.over(known)._replace(params=params)
            draft.ref = draft.ref._replace(signature=facts.signature or draft.ref.signature)
        elif facts:
            draft.facts = known.over(facts) if known else facts


def _first_sentence(paragraph: str) -> str:
    end = _SENTENCE_END.search(paragraph)
    sentence = paragraph[: end.end()] if end else paragraph
    if len(sentence) <= _LONGEST_SENTENCE:
        return sentence
    start = sentence[:_LONGEST_SENTENCE]
    return f"{start.rpartition(' ')[0] or start}…"


def _without_opening(told: Prose) -> Prose:
    """Doxygen repeats the brief at the top of the description, and it has a column of its own.

    It stays where plain text runs a linked name into its ending, as in "a list of [Geometry]s".
    """
    opening, _, rest = (told.text or "").partition("\n\n")
    is_redundant = prose.begins_with_text(opening) and not _LINK_INSIDE_A_WORD.search(opening)
    return told._replace(text=rest or None) if is_redundant else told
