"""Add what the listings say to the refs and the bases of the other sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from doxydb.core.kinds import CLASS_LIKE_KINDS, CODE_KINDS
from doxydb.core.model import Base, Declared, Facts, Link, LinkRole, Listing, Ref, Scope
from doxydb.doxygen.scopes import Scopes, name_in
from doxydb.reading.crawl import Pages
from doxydb.reading.merging.corrections import Corrections
from doxydb.reading.merging.headers import Spellings
from doxydb.reading.merging.matching import Rows, match, scope_of
from doxydb.reading.merging.visibility import ShownOnPages, classify
from doxydb.syntax import names
from doxydb.syntax.parameters import parameters_of

_MEMBER_KINDS = ("function", "variable", "typedef", "macro", "enum")


def with_listings(
    refs: list[Ref], listings: Sequence[Listing], pages: Pages, scopes: Scopes, spellings: Spellings
) -> list[Ref]:
    """Return the refs, corrected, and with those of the API that only a listing declares."""
    rows = Rows(refs)
    match(listings, rows)
    corrections = Corrections(listings, rows)
    refs = corrections.applied(refs)
    file_pages = {ref.page.stem: ref for ref in refs if ref.kind == "file" and ref.facts}
    files = {listing: file_pages.get(listing.file_page) for listing in listings}
    members = (ref.facts for ref in refs if ref.kind in _MEMBER_KINDS and ref.facts)
    shown = ShownOnPages(
        rows=rows,
        pages={compound.target for compound in pages.compounds},
        files={listing for listing, file in files.items() if file} - corrections.misread,
        has_uncommented=any(facts.documented is False for facts in members),
        extract_all=pages.extract_all,
    )
    classify(listings, shown)
    added = _NewRefs(scopes, {file.opens for file in file_pages.values()})
    for listing, file in files.items():
        added.add(listing, file or added.file(listing, spellings))
    return [*refs, *added.refs.values()]


def link_listed(refs: list[Ref], bases: list[Base], listings: Sequence[Listing]) -> None:
    """Give the new refs their links and their bases, and the pages' bases their access."""
    types = _Types(refs)
    shown: dict[tuple[str, str], int] = {
        (base.derived.qualified_name, names.without_arguments(base.name)): index
        for index, base in enumerate(bases)
    }
    for one in (one for listing in listings for one in listing.declarations):
        scope = one.parent.qualified_name if one.parent else ""
        one.bases = tuple(base._replace(name=types.spelt(base.name, scope)) for base in one.bases)
        if one.ref is None or one.ref.facts is None:
            continue
        if one.ref.facts.from_listing:
            one.ref.facts.links = tuple(types.links(one.ref.facts, scope))
        for name, access, is_virtual in one.bases:
            bare = names.without_arguments(name)
            if (index := shown.get((one.qualified_name, bare))) is not None:
                bases[index] = bases[index]._replace(access=access, is_virtual=is_virtual)
            elif one.ref.facts.from_listing:
                bases.append(Base(one.ref, name, types.find(bare, ""), access, is_virtual))


class _NewRefs:
    def __init__(self, scopes: Scopes, files: set[Scope | None]) -> None:
        self._scopes = scopes
        self._files = files  # those that have a ref
        self.refs: dict[tuple[object, ...], Ref] = {}  # one for all declarations of one thing

    def file(self, listing: Listing, spellings: Spellings) -> Ref:
        """Add the ref of a header that has no page. Its classes may have given it a scope."""
        known = (one.ref.file for one in listing.declarations if one.ref and one.is_class)
        scope = next((file for file in known if file and file.name == listing.base_name), None)
        if scope is None or scope in self._files:
            scope = self._scopes.declare(listing.page, listing.file, "file")
        self._files.add(scope)
        header = spellings.of(scope, listing.whole_path)
        facts = Facts(header=header, includes=tuple(listing.includes), from_listing=True)
        ref = Ref(scope.qualified_name, "file", scope.name, listing.page, "", None, scope)
        self.refs[scope,] = ref._replace(facts=facts)
        return self.refs[scope,]

    def add(self, listing: Listing, file: Ref) -> None:
        listing.header = (file.facts and file.facts.header) or listing.file
        for one in listing.declarations:
            if one.visibility == "api" and not (one.ref or one.is_unnamed or one.kind == "using"):
                overload = one.kind in ("function", "friend") and one.facts.signature
                key = one.qualified_name, one.kind, overload, overload and one.facts.template
                if key not in self.refs:
                    self.refs[key] = self._ref(one, listing, file)
                one.ref = self.refs[key]
            facts = one.ref and one.ref.facts
            if facts and facts.source_line is None and one.kind != "namespace":
                facts.source_file, facts.source_line = listing.base_name, one.line

    def _ref(self, declared: Declared, listing: Listing, file: Ref) -> Ref:
        kind, outer = declared.kind, declared.parent
        if outer and outer.is_unnamed and (outer.kind == "enum" or not outer.name):
            outer = scope_of(declared)
        scope, name = self._scope(outer), declared.qualified_name
        if kind != "enumvalue":  # whose name has its enum's only if that is scoped
            name = name_in(scope, declared.name)
        facts = replace(
            declared.facts,
            from_listing=True,
            type=None if declared.has_unnamed_type else declared.facts.type,
            header=None if kind == "namespace" else listing.header,
            params=parameters_of(declared.facts.signature, kind),
            deprecation=None,
        )
        is_in_file = declared.is_class or not (scope_of(declared) or kind == "namespace")
        return Ref(
            qualified_name=name,
            kind=kind,
            name=declared.name,
            page=listing.page,
            anchor=f"l{declared.line:05}",
            scope=scope,
            opens=self._scopes.code(name, kind) if kind in CODE_KINDS else None,
            file=file.opens if is_in_file else None,
            signature=facts.signature,
            facts=facts,
        )

    def _scope(self, declared: Declared | None) -> Scope | None:
        if declared is None or not declared.qualified_name:
            return None
        return (declared.ref and declared.ref.opens) or self._scopes.code(declared.qualified_name)


class _Types:
    """The refs of a site's types, by what a scope calls them."""

    def __init__(self, refs: list[Ref]) -> None:
        kinds = (*CLASS_LIKE_KINDS, "typedef")
        self._by_name = {ref.qualified_name: ref for ref in refs if ref.kind in kinds}

    def find(self, name: str, scope: str) -> Ref | None:
        scopes = [""] if name.startswith("::") else names.outwards(scope)
        found = (self._by_name.get(names.join(one, name.removeprefix("::"))) for one in scopes)
        return next(filter(None, found), None)

    def spelt(self, base: str, scope: str) -> str:
        """Return the name of a base as the pages have it: with its scope, if it is the site's."""
        bare = names.without_arguments(base)
        found = self.find(bare, scope)
        return found.qualified_name + base.removeprefix(bare) if found else base

    def links(self, facts: Facts, scope: str) -> Iterator[Link]:
        taken = " ".join(one.type or "" for one in facts.params)
        texts: dict[LinkRole, str] = {"type": facts.type or "", "parameter": taken}
        for role, text in texts.items():
            found = (self.find(name, scope) for name in names.QUALIFIED.findall(text))
            yield from ((ref.target, role) for ref in found if ref)
