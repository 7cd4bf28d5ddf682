"""Lay a site out as the rows of its tables, numbered and sorted."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from itertools import accumulate, count, pairwise
from operator import attrgetter, concat, itemgetter
from typing import Any, NamedTuple
from urllib.parse import quote

from doxydb.core.model import Declared, Facts, Ref, Scope, Site
from doxydb.store import schema
from doxydb.store.inserting import Table

_symbol_key = attrgetter("qualified_name", "kind")
_NO_FACTS = Facts()
_Row = tuple[Any, ...]  # a table's columns, in the order of `schema.sql`
_OF_THE_INDEX = (
    *("id", "symbol_id", "file_id", "topic_id", "path", "external", "link_type", "href"),
    *("has_details", "signature"),
)


class FirstIds(NamedTuple):
    """The first free id in each table that others refer to."""

    sites: int
    scopes: int
    symbols: int
    refs: int
    listings: int
    listing_declarations: int


class SiteTables:
    """Sorted, so that the order of the input leaves no trace in the file."""

    def __init__(self, site: Site, first: FirstIds) -> None:
        self._site = site
        self._first = first
        self._refs = sorted(site.refs, key=_ref_order)
        starts = (key != following for key, following in pairwise(map(_symbol_key, self._refs)))
        self._symbol_ids = list(accumulate(starts, initial=first.symbols))
        self._scope_ids = _number_scopes(self._refs, first.scopes)
        self._openers = [numbered for numbered in self._numbered() if numbered[2].opens]

    def __iter__(self) -> Iterator[Table]:
        site, site_id = self._site, self._first.sites
        own = [name for name in schema.columns("sites")[1:] if name != "release_order"]
        yield Table("sites", ("id", *own), [(site_id, *attrgetter(*own)(site))])
        yield _table("scopes", self._scopes())
        yield _table("symbols", self._symbols())
        # Each other column of `refs`, and each of `docs`, is the field of `Facts` of its name.
        stated = [name for name in schema.columns("refs") if name not in _OF_THE_INDEX]
        if site.has_details:
            facts = map(attrgetter(*stated), (ref.facts or _NO_FACTS for ref in self._refs))
            yield Table("refs", (*_OF_THE_INDEX, *stated), map(concat, self._ref_rows(), facts))
            yield _table("docs", self._docs())
            yield _table("params", self._params())
            yield _table("links", self._links())
            yield _table("includes", self._includes())
            yield _table("listings", self._listings())
            yield _table("listing_declarations", self._declared())
        else:
            yield Table("refs", _OF_THE_INDEX, self._ref_rows())
        yield _table("bases", self._bases())
        yield _table("problems", ((None, site_id, *astuple(one)) for one in site.problems))

    def _symbols(self) -> Iterator[_Row]:
        site_id, scope_ids, previous = self._first.sites, self._scope_ids, None
        for _, id_, ref in self._numbered():
            if id_ != previous:
                previous = id_
                scope_id, external = scope_ids[ref.scope], ref.page.external
                yield (id_, site_id, scope_id, ref.name, ref.qualified_name, ref.kind, external)

    def _ref_rows(self) -> Iterator[_Row]:
        scope_ids = self._scope_ids
        for ref_id, symbol_id, ref in self._numbered():
            page, anchor = ref.page, ref.anchor
            path, href = page.path, page.href
            if anchor:
                is_plain = anchor.isalnum() and anchor.isascii()
                path, href = f"{path}#{anchor}", f"{href}#{anchor if is_plain else quote(anchor)}"
            yield (
                ref_id,
                symbol_id,
                scope_ids[ref.file],
                scope_ids[ref.topic],
                path,
                page.external,
                page.link_type,
                None if href == path else href,
                ref.facts is not None,
                ref.signature,
            )

    def _docs(self) -> Iterator[_Row]:
        prose_of = attrgetter(*schema.columns("docs")[1:])
        rows = ((ref_id, prose_of(facts)) for ref_id, _, facts in self._described())
        return ((ref_id, *prose) for ref_id, prose in rows if any(prose))

    def _params(self) -> Iterator[_Row]:
        for ref_id, _, facts in self._described():
            yield from ((ref_id, position, *one) for position, one in enumerate(facts.params))

    def _links(self) -> Iterator[_Row]:
        symbol_at = {ref.target: id_ for _, id_, ref in self._numbered() if not ref.borrows_link}
        for ref_id, own_id, facts in self._described():
            if facts.links:
                linked = {(symbol_at.get(target, 0), role) for target, role in facts.links}
                yield from (
                    (ref_id, *link) for link in sorted(linked - {(own_id, "text")}) if link[0]
                )

    def _includes(self) -> Iterator[_Row]:
        for ref_id, _, ref in self._openers:
            yield from ((ref_id, name) for name in sorted((ref.facts or _NO_FACTS).includes))

    def _listings(self) -> Iterator[_Row]:
        for id_, one in enumerate(self._site.listings, self._first.listings):
            place = id_, self._first.sites, one.file, one.text, one.page.path, one.header
            yield (*place, json.dumps(one.includes), one.unparsed)

    def _declared(self) -> Iterator[_Row]:
        """Yield rows with the fields of `Declared` up to `bases`, and then those of `Facts`."""
        columns = schema.columns("listing_declarations")
        cut = columns.index("bases")
        own, facts = attrgetter(*columns[4:cut]), attrgetter(*columns[cut + 1 :])
        ref_ids = (
            {id(ref): ref_id for ref_id, _, ref in self._numbered()} if self._site.listings else {}
        )
        ids: dict[Declared | None, int] = {}
        for listing_id, listing in enumerate(self._site.listings, self._first.listings):
            for one in (*listing.declarations, *listing.misread):
                ids[one] = self._first.listing_declarations + len(ids)
                keys = ids[one], listing_id, ids.get(one.parent), ref_ids.get(id(one.ref))
                bases = json.dumps(one.bases) if one.bases else None
                yield (*keys, *own(one), bases, *facts(one.facts))

    def _scopes(self) -> Iterator[_Row]:
        own: dict[Scope | None, tuple[str | None, int | None, int | None]] = {}
        for ref_id, symbol_id, ref in reversed(self._openers):
            # A class and an enum of one name share a scope, which keeps the kind it was made with.
            if ref.opens not in own or (ref.opens and ref.opens.kind == ref.kind):
                own[ref.opens] = ref.kind, symbol_id, ref_id
        for scope, id_ in self._scope_ids.items():
            if scope and id_:
                place = id_, self._first.sites, self._scope_ids[scope.parent]
                opener = own.get(scope, (scope.kind, None, None))
                yield (*place, scope.name, scope.qualified_name, *opener)

    def _bases(self) -> list[_Row]:
        ids = {_symbol_key(ref): id_ for _, id_, ref in self._openers}
        bases = [
            (
                None,
                ids[_symbol_key(derived)],
                name,
                target and ids.get(_symbol_key(target)),
                access,
                is_virtual,
            )
            for derived, name, target, access, is_virtual in self._site.bases
            if derived.opens
        ]
        return sorted(bases, key=itemgetter(1))

    def _numbered(self) -> Iterator[tuple[int, int, Ref]]:
        """Yield each ref with its id and its symbol's."""
        return zip(count(self._first.refs), self._symbol_ids, self._refs, strict=False)

    def _described(self) -> Iterator[tuple[int, int, Facts]]:
        return ((ref_id, id_, ref.facts) for ref_id, id_, ref in self._numbered() if ref.facts)


def _table(name: str, rows: Iterable[_Row]) -> Table:
    return Table(name, schema.columns(name), rows)


def _ref_order(ref: Ref) -> tuple[str | bool, ...]:
    """Return a key that puts first the ref that links go to: own, described, and shortest."""
    arguments = ref.signature.replace(")", "\0") if ref.signature else ""
    page, facts = ref.page, ref.facts or _NO_FACTS
    return (
        ref.qualified_name,
        ref.kind,
        page.external,
        not facts.brief,
        not facts.first_sentence,
        arguments,
        page.path,
        ref.anchor,
        facts.template or "",
    )


def _number_scopes(refs: list[Ref], first_id: int) -> dict[Scope | None, int | None]:
    scopes: dict[Scope, None] = {}  # not a set: namesakes keep the order of their refs
    for field in ("opens", "scope", "file", "topic"):
        for scope in dict.fromkeys(map(attrgetter(field), refs)):
            while scope and scope not in scopes:
                scopes[scope] = None
                scope = scope.parent
    ordered = sorted(scopes, key=lambda scope: (scope.qualified_name, scope.kind or ""))
    return {None: None, **{scope: id_ for id_, scope in enumerate(ordered, first_id)}}
