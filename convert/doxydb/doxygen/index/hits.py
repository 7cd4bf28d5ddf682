"""Gather what all the shards say about each URL.

A URL appears in `all` and again in its category, often with different labels: whether an entry has
one link or several is decided shard by shard, and changes what a label means.
"""

from collections.abc import Iterator
from typing import NamedTuple

from doxydb.core.errors import Problem
from doxydb.core.kinds import CATEGORY_KINDS
from doxydb.doxygen.index import labels
from doxydb.doxygen.index.escapes import has_bare_backslash, undo_js, undo_xml
from doxydb.doxygen.index.shards import Shard, ShardEntry

# The longest titles make one hit a word. More than this can add nothing but time.
_MOST_HITS_OF_A_URL = 100


class IndexTerm(NamedTuple):
    """What the links of one entry have in common."""

    name: str
    kind: str | None  # as the shard's category states it
    labels_target: bool  # several links: a label describes its target, not the target's container
    key: str = ""
    file: str | None = None
    line: int | None = None
    fingerprint: int = 0  # of the whole entry but its key


class IndexHit(NamedTuple):
    term: IndexTerm
    label: str
    beside_overload: bool = False  # a neighbour shows its arguments, so Doxygen shows these too
    flagged_external: bool = False


class Hits:
    """The hits of a site by URL. Add category shards before `all`, whose repeats are dropped."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._by_url: dict[str, tuple[IndexHit, ...]] = {}
        self._may_be_js_escaped = True
        self._has_backslashes = False

    def __bool__(self) -> bool:
        return bool(self._by_url)

    def add(self, url: str, hit: IndexHit) -> None:
        known = self._by_url.get(url, ())
        for other in known:
            if (
                other.label == hit.label
                and other.term.name == hit.term.name
                and other.term.labels_target == hit.term.labels_target
                and hit.term.kind in (None, other.term.kind)
                and other.beside_overload >= hit.beside_overload
            ):
                return
        if len(known) < _MOST_HITS_OF_A_URL:
            self._by_url[url] = (*known, hit)

    def add_shard(self, shard: Shard, text: str, file: str, category: str | None) -> None:
        self.problems += shard.problems
        if "\\" in text:
            self._has_backslashes = True
            for entry in shard.entries:
                strings = "\n".join([entry.name or "", *entry.urls, *entry.labels])
                self._may_be_js_escaped &= not has_bare_backslash(strings)
        if _predates_1_9_2(shard):
            self._may_be_js_escaped = False
        kind = CATEGORY_KINDS.get(category or "all")
        for entry in shard.entries:
            self._add_entry(entry, file, kind)

    def drain(self) -> Iterator[tuple[str, tuple[IndexHit, ...]]]:
        """Hand over each URL with its hits, and free them."""
        escaped = self._has_backslashes and self._may_be_js_escaped
        for url in list(self._by_url):
            hits = self._by_url.pop(url)
            yield (undo_js(url), tuple(map(_unescaped, hits))) if escaped else (url, hits)

    def _add_entry(self, entry: ShardEntry, file: str, kind: str | None) -> None:
        line, key, name, urls, texts, flagged = entry
        fingerprint = hash((name, *urls, *texts))
        known = self._by_url.get(urls[0])
        if kind is None and known and known[0].term.fingerprint == fingerprint:
            return  # most entries of `all` are those of a category over again
        texts = [undo_xml(text) if "&" in text else text for text in texts]
        several = len(urls) > 1 or not name
        name = undo_xml(name) if name else labels.name_by_key(texts[0], key)
        if not name:
            message = f"skipped the entry {key}, which has no name"
            self.problems.append(Problem(file, line, "bad-entry", "error", message))
            return
        term = IndexTerm(name, kind, several, key, file, line, fingerprint)
        for index, url in enumerate(urls):
            text = texts[index]
            beside_overload = several and "()" in text and _is_beside_overload(texts, index)
            self.add(url, IndexHit(term, text, beside_overload, url in flagged))


def _predates_1_9_2(shard: Shard) -> bool:
    """Return whether a shard's keys do not count from 0, as they do since 1.9.2."""
    return not shard.problems and any(not entry.key.endswith("_0") for entry in shard.entries[:1])


def _is_beside_overload(texts: list[str], index: int) -> bool:
    """Return whether a label that ends in `()` has a namesake with arguments beside it."""
    bare = labels.split_file(texts[index])[0]
    if bare.endswith("()"):
        opening = bare[:-1]
        for text in texts[max(index - 1, 0) : index + 2]:
            if text.startswith(opening) and text != bare and labels.split_file(text)[0] != bare:
                return True
    return False


def _unescaped(hit: IndexHit) -> IndexHit:
    term = hit.term._replace(name=undo_js(hit.term.name))
    return hit._replace(term=term, label=undo_js(hit.label))
