"""Lay a site out as the rows of its tables, numbered and sorted."""

from collections.abc import Iterator
from dataclasses import astuple
from itertools import accumulate, count, pairwise
from operator import attrgetter, concat
from typing import NamedTuple
from urllib.parse import quote

from doxydb.core.model import Details, Ref, Scope, Site
from doxydb.store import rows
from doxydb.store.inserting import Table

_symbol_key = attrgetter("qualified_name", "kind")
_NO_DETAILS = Details()


class FirstIds(NamedTuple):
    """The first free id in each table that others refer to."""

    sites: int
    scopes: int
    symbols: int
    refs: int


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
        about = attrgetter(*rows.SiteRow._fields[1:])(site)
        yield Table("sites", rows.SiteRow._fields, [rows.SiteRow(site_id, *about)])
        yield Table("scopes", rows.ScopeRow._fields, self._scopes())
        yield Table("symbols", rows.SymbolRow._fields, self._symbols())
        if site.has_details:
            details = (ref.details or _NO_DETAILS for ref in self._refs)
            whole = map(concat, self._ref_rows(), details)
            yield Table("refs", rows.RefRow._fields + Details._fields, whole)
            yield Table("docs", rows.DocRow._fields, self._docs())
            yield Table("params", rows.ParamRow._fields, self._params())
            yield Table("links", rows.LinkRow._fields, self._links())
            yield Table("includes", rows.IncludeRow._fields, self._includes())
        else:
            yield Table("refs", rows.RefRow._fields, self._ref_rows())
        yield Table("bases", rows.BaseRow._fields, self._bases())
        problems = (rows.ProblemRow(site_id, *astuple(problem)) for problem in site.problems)
        yield Table("problems", rows.ProblemRow._fields, problems)

    def _symbols(self) -> Iterator[rows.SymbolRow]:
        site_id, scope_ids, previous = self._first.sites, self._scope_ids, None
        for _, id_, ref in self._numbered():
            if id_ != previous:
                previous = id_
                scope_id, external = scope_ids[ref.scope], ref.page.external
                yield rows.SymbolRow(
                    id_, site_id, scope_id, ref.name, ref.qualified_name, ref.kind, external
                )

    def _ref_rows(self) -> Iterator[rows.RefRow]:
        scope_ids = self._scope_ids
        for ref_id, symbol_id, ref in self._numbered():
            page, anchor = ref.page, ref.anchor
            path, href = page.path, page.href
            if anchor:
                is_plain = anchor.isalnum() and anchor.isascii()
                path, href = f"{path}#{anchor}", f"{href}#{anchor if is_plain else quote(anchor)}"
            yield rows.RefRow(
                ref_id,
                symbol_id,
                scope_ids[ref.file],
                scope_ids[ref.topic],
                path,
                page.external,
                page.link_type,
                None if href == path else href,
                ref.details is not None,
                ref.signature,
            )

    def _docs(self) -> Iterator[rows.DocRow]:
        return (rows.DocRow(id_, *ref.prose) for id_, _, ref in self._numbered() if ref.prose)

    def _params(self) -> Iterator[rows.ParamRow]:
        for ref_id, _, ref in self._numbered():
            for position, param in enumerate(ref.params):
                yield rows.ParamRow(ref_id, position, *param)

    def _links(self) -> Iterator[rows.LinkRow]:
        symbol_at = {ref.target: id_ for _, id_, ref in self._numbered() if not ref.borrows_link}
        for ref_id, own_id, ref in self._numbered():
            if ref.links:
                linked = {(symbol_at.get(target, 0), role) for target, role in ref.links}
                for symbol_id, role in sorted(linked - {(own_id, "text")}):
                    if symbol_id:
                        yield rows.LinkRow(ref_id, symbol_id, role)

    def _includes(self) -> Iterator[rows.IncludeRow]:
        for ref_id, _, ref in self._openers:
            yield from (rows.IncludeRow(ref_id, name) for name in sorted(ref.includes))

    def _scopes(self) -> Iterator[rows.ScopeRow]:
        own: dict[Scope | None, tuple[str | None, int | None, int | None]] = {}
        for ref_id, symbol_id, ref in reversed(self._openers):
            # A class and an enum of one name share a scope, which keeps the kind it was made with.
            if ref.opens not in own or (ref.opens and ref.opens.kind == ref.kind):
                own[ref.opens] = ref.kind, symbol_id, ref_id
        for scope, id_ in self._scope_ids.items():
            if scope and id_:
                place = id_, self._first.sites, self._scope_ids[scope.parent]
                opener = own.get(scope, (scope.kind, None, None))
                yield rows.ScopeRow(*place, scope.name, scope.qualified_name, *opener)

    def _bases(self) -> list[rows.BaseRow]:
        ids = {_symbol_key(ref): id_ for _, id_, ref in self._openers}
        bases = [
            rows.BaseRow(
                ids[_symbol_key(derived)],
                name,
                target and ids.get(_symbol_key(target)),
                access,
                is_virtual,
            )
            for derived, name, target, access, is_virtual in self._site.bases
            if derived.opens
        ]
        return sorted(bases, key=attrgetter("symbol_id"))

    def _numbered(self) -> Iterator[tuple[int, int, Ref]]:
        """Each ref with its id and its symbol's."""
        return zip(count(self._first.refs), self._symbol_ids, self._refs, strict=False)


def _ref_order(ref: Ref) -> tuple[str | bool, ...]:
    """Links go to a symbol's first ref: its own site's, described, with the shortest arguments."""
    arguments = ref.signature.replace(")", "\0") if ref.signature else ""
    page, details = ref.page, ref.details or _NO_DETAILS
    return (
        ref.qualified_name,
        ref.kind,
        page.external,
        not details.brief,
        not details.first_sentence,
        arguments,
        page.path,
        ref.anchor,
        details.template or "",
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
