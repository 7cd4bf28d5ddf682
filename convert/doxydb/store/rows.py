"""Lay a site out as the rows of its tables, numbered and sorted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from itertools import accumulate, pairwise
from operator import attrgetter, concat
from typing import Any, NamedTuple
from urllib.parse import quote

from doxydb.core.model import Details, Ref, Scope, Site

Row = Sequence[Any]

_symbol_key = attrgetter("qualified_name", "kind")
_NO_DETAILS = Details()


class Table(NamedTuple):
    name: str
    columns: str  # separated by spaces
    rows: Iterable[Row]


class SiteRows:
    """Sorted, so that the order of the input leaves no trace in the file."""

    def __init__(self, site: Site, site_id: int, first_scope: int, first_symbol: int) -> None:
        self._site = site
        self._site_id = site_id
        self._refs = sorted(site.refs, key=_ref_order)
        starts = (key != following for key, following in pairwise(map(_symbol_key, self._refs)))
        self._symbol_ids = list(accumulate(starts, initial=first_symbol))
        self._scope_ids = _number_scopes(self._refs, first_scope)
        self._openers = [(id_, ref) for id_, ref in self._numbered() if ref.opens]

    def tables(self) -> Iterator[Table]:
        site, site_id = self._site, self._site_id
        about = "name project release base_url doxygen_version has_index has_pages has_tagfile"
        yield Table("sites", f"id {about}", [(site_id, *attrgetter(*about.split())(site))])
        yield Table(
            "scopes", "id site_id parent_id name qualified_name kind symbol_id", self._scopes()
        )
        yield Table(
            "symbols", "id site_id scope_id name qualified_name kind external", self._symbols()
        )
        linking = "symbol_id file_id topic_id path external link_type href has_details signature"
        if site.has_details:
            details = (ref.details or _NO_DETAILS for ref in self._refs)
            rows = map(concat, self._links(), details)
            yield Table("refs", " ".join([linking, *Details._fields]), rows)
        else:
            yield Table("refs", linking, self._links())
        yield Table("bases", "symbol_id base_name base_id", self._bases())
        problems = ((site_id, *astuple(problem)) for problem in site.problems)
        yield Table("problems", "site_id file line code severity message", problems)

    def _symbols(self) -> Iterator[Row]:
        site_id, scope_ids, previous = self._site_id, self._scope_ids, None
        for id_, ref in self._numbered():
            if id_ != previous:
                previous = id_
                scope_id, external = scope_ids[ref.scope], ref.page.external
                yield id_, site_id, scope_id, ref.name, ref.qualified_name, ref.kind, external

    def _links(self) -> Iterator[Row]:
        scope_ids = self._scope_ids
        for symbol_id, ref in self._numbered():
            page, anchor = ref.page, ref.anchor
            path, href = page.path, page.href
            if anchor:
                is_plain = anchor.isalnum() and anchor.isascii()
                path, href = f"{path}#{anchor}", f"{href}#{anchor if is_plain else quote(anchor)}"
            yield (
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

    def _scopes(self) -> Iterator[Row]:
        own: dict[Scope | None, tuple[str | None, int | None]] = {}
        for symbol_id, ref in self._openers:
            # A class and an enum of one name share a scope, which keeps the kind it was made with.
            if ref.opens not in own or (ref.opens and ref.opens.kind == ref.kind):
                own[ref.opens] = ref.kind, symbol_id
        for scope, id_ in self._scope_ids.items():
            if scope:
                place = id_, self._site_id, self._scope_ids[scope.parent]
                yield *place, scope.name, scope.qualified_name, *own.get(scope, (scope.kind, None))

    def _bases(self) -> list[Row]:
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
    arguments = ref.signature.replace(")", "\0") if ref.signature else ""
    page, undescribed = ref.page, not (ref.details and ref.details.brief)
    return (
        ref.qualified_name,
        ref.kind,
        page.external,
        undescribed,
        arguments,
        page.path,
        ref.anchor,
    )


def _number_scopes(refs: list[Ref], first_id: int) -> dict[Scope | None, int | None]:
    scopes: set[Scope] = set()
    for field in ("scope", "opens", "file", "topic"):
        for scope in set(map(attrgetter(field), refs)):
            while scope and scope not in scopes:
                scopes.add(scope)
                scope = scope.parent
    ordered = sorted(scopes, key=lambda scope: (scope.qualified_name, scope.kind or ""))
    return {None: None, **{scope: id_ for id_, scope in enumerate(ordered, first_id)}}
