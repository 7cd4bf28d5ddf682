"""Refs in the making, to which each source adds what it knows."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from doxydb.core import prose
from doxydb.core.model import Facts, Page, Ref
from doxydb.doxygen.scopes import Scopes

Source = Literal["index", "pages", "tag file"]
# Where the sources differ, the tag file wins over the pages, and among those the first to speak.
# These fields go their own way, best source first. Names and kinds are the index's.
_WINNERS: dict[str, tuple[Source, ...]] = {
    "signature": ("tag file", "index", "pages"),
    "params": ("pages", "tag file"),
}
_NO_FACTS = Facts()
_SENTENCE_END = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\b[A-Z])[.!?](?= [^a-z])|[。！？]")  # noqa: RUF001
_LONGEST_SENTENCE = 300


@dataclass(slots=True, eq=False)
class RefBuilder:
    """A ref, and what its sources have said of it so far."""

    ref: Ref
    facts: Facts | None = None  # of all sources
    by_source: dict[Source, Facts] = field(default_factory=dict)

    @property
    def said(self) -> Facts:
        return self.facts or _NO_FACTS

    def merge(self, source: Source, facts: Facts) -> None:
        earlier = self.by_source.get(source)
        self.by_source[source] = earlier.over(facts) if earlier else facts
        wins = source == "tag file"
        self.facts = self.facts.over(facts) if self.facts and not wins else facts.over(self.facts)

    def update(self, **fields: object) -> None:
        if self.facts:
            for name, value in fields.items():
                setattr(self.facts, name, value)

    def finished(self) -> Ref:
        ref, facts = self.ref, self.facts
        if facts is None:
            return ref
        sources = self.by_source | {"index": ref}
        for name, order in _WINNERS.items():
            stated = (getattr(sources[one], name) for one in order if one in sources)
            setattr(facts, name, next(filter(None, stated), getattr(facts, name)))
        if ref.scope is None or ref.scope.kind in (None, "namespace"):
            facts.access = None  # a free function, listed under a class
        lead = summary = facts.brief or facts.opening or ""
        if "$" in lead and "\\$" not in (facts.text or "").partition("\n\n")[0]:
            summary = prose.without_tex(lead)
        if summary and summary != facts.brief:
            facts.first_sentence = summary if facts.brief else _first_sentence(summary)
        if facts.opening and facts.opening == facts.brief:
            facts.text = _without_opening(facts.text)
        return ref._replace(signature=facts.signature, facts=facts)


class RefBuilders:
    """All the builders of a site. A key is what two sources can agree on: as a rule, the link."""

    def __init__(self, indexed: Sequence[Ref], scopes: Scopes) -> None:
        self.scopes = scopes
        self._all = [RefBuilder(ref) for ref in indexed]
        self._by_key: dict[Hashable, list[RefBuilder]] = {}
        self._settled_pages: set[str] | None = None
        for builder in self._all:
            if not builder.ref.page.external:
                self._by_key.setdefault(builder.ref.target, []).append(builder)
            if builder.ref.kind == "variable" and builder.ref.scope:
                self._by_key[builder.ref.scope, builder.ref.name] = [builder]

    def __iter__(self) -> Iterator[RefBuilder]:
        return iter(self._all)

    def turn_to_tagfile(self, read_pages: set[str]) -> None:
        """Let the tag file speak from here on. It adds no ref to a page that was read."""
        self._settled_pages = read_pages

    def at(self, key: Hashable) -> list[RefBuilder]:
        """Return a key's builders: one, unless the index puts a link in several scopes."""
        return self._by_key.get(key, [])

    def is_open(self, page: Page) -> bool:
        return not (page.external or page.stem in (self._settled_pages or ()))

    def add(self, key: Hashable, ref: Ref) -> RefBuilder:
        builder = RefBuilder(ref)
        self._all.append(builder)
        self._by_key.setdefault(key, []).append(builder)
        return builder

    def merge(self, builder: RefBuilder, facts: Facts | None) -> None:
        if facts:
            builder.merge("pages" if self._settled_pages is None else "tag file", facts)


def _first_sentence(paragraph: str) -> str:
    end = _SENTENCE_END.search(paragraph)
    sentence = paragraph[: end.end()] if end else paragraph
    if len(sentence) <= _LONGEST_SENTENCE:
        return sentence
    start = sentence[:_LONGEST_SENTENCE]
    return f"{start.rpartition(' ')[0] or start}…"


def _without_opening(text: str | None) -> str | None:
    """Return a description less the brief, which Doxygen repeats at its top."""
    opening, _, rest = (text or "").partition("\n\n")
    return rest or None if prose.begins_with_text(opening) else text
