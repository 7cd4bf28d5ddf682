"""Lay a site out as the rows of its tables, numbered and sorted."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from doxydb.model import Ref, Scope, Site

Row = tuple[Any, ...]

_symbol_key = attrgetter("qualified_name", "kind")


class SiteRows:
    """Sorted, so that the order of the input leaves no trace in the file.

    In the long tables 0 and "" stand for NULL, and flags are ints: sqlite3 binds None and bool
    several times slower.
    """

    def __init__(self, site: Site, site_id: int, first_scope: int, first_symbol: int) -> None:
        self._site = site
        self._site_id = site_id
        self.has_details = site.has_pages or site.has_tagfile
        self._refs = sorted(site.refs, key=_ref_order)
        starts = (key != following for key, following in pairwise(map(_symbol_key, self._refs)))
        self._symbol_ids = list(accumulate(starts, initial=first_symbol))
        self._scope_ids = _number_scopes(self._refs, first_scope)
        self._openers = [(id_, ref) for id_, ref in self._numbered() if ref.opens]

    def symbols(self) -> Iterator[Row]:
        site_id, scope_ids, previous = self._site_id, self._scope_ids, None
        for id_, ref in self._numbered():
            if id_ != previous:
                previous = id_
                scope_id, external = scope_ids[ref.scope], int(ref.page.external)
                yield id_, site_id, scope_id, ref.name, ref.qualified_name, ref.kind, external

    def refs(self) -> Iterator[Row]:
        scope_ids, has_details = self._scope_ids, self.has_details
        for id_, (_, _, _, page, anchor, _, _, file, topic, signature, details) in self._numbered():
            path, href = page.path, page.href
            if anchor:
                is_plain = anchor.isalnum() and anchor.isascii()
                path, href = f"{path}#{anchor}", f"{href}#{anchor if is_plain else quote(anchor)}"
            row = (
                id_,
                scope_ids[file],
                scope_ids[topic],
                path,
                int(page.external),
                page.link_type,
                "" if href == path else href,
                signature or "",
            )
            yield row + details if has_details else row

    def scopes(self) -> Iterator[Row]:
        own: dict[Scope | None, tuple[str | None, int]] = {}
        for symbol_id, ref in self._openers:
            # A class and an enum of one name share a scope, which keeps the kind it was made with.
            if ref.opens not in own or (ref.opens and ref.opens.kind == ref.kind):
                own[ref.opens] = ref.kind, symbol_id
        for scope, id_ in self._scope_ids.items():
            if scope:
                place = id_, self._site_id, self._scope_ids[scope.parent]
                yield *place, scope.name, scope.qualified_name, *own.get(scope, (scope.kind, 0))

    def bases(self) -> list[Row]:
        ids = {_symbol_key(ref): id_ for id_, ref in self._openers}
        rows = [
            (ids[_symbol_key(derived)], name, target and ids.get(_symbol_key(target)))
            for derived, name, target in self._site.bases
            if derived.opens
        ]
        return sorted(rows, key=lambda row: row[0])

    def _numbered(self) -> Iterator[tuple[int, Ref]]:
        return zip(self._symbol_ids, self._refs, strict=False)


def _ref_order(ref: Ref) -> tuple[str | bool, ...]:
    """Links go to a symbol's first ref: its own site's, described, with the shortest arguments."""
    qualified_name, kind, _, page, anchor, _, _, _, _, signature, details = ref
    arguments = signature.replace(")", "\0") if signature else ""
    return qualified_name, kind, page.external, details.brief is None, arguments, page.path, anchor


def _number_scopes(refs: list[Ref], first_id: int) -> dict[Scope | None, int]:
    scopes: set[Scope] = set()
    for field in ("scope", "opens", "file", "topic"):
        for scope in set(map(attrgetter(field), refs)):
            while scope and scope not in scopes:
                scopes.add(scope)
                scope = scope.parent
    ordered = sorted(scopes, key=lambda scope: (scope.qualified_name, scope.kind or ""))
    return {None: 0, **{scope: id_ for id_, scope in enumerate(ordered, first_id)}}
