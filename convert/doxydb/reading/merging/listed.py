"""Add what the listings say to the refs of the other sources."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from doxydb.core.model import CLASS_LIKE_KINDS, Base, Declared, Facts, Link, Listing, Ref, Scope
from doxydb.doxygen.scopes import Scopes
from doxydb.reading.crawl import Pages
from doxydb.reading.merging.headers import Spellings
from doxydb.reading.merging.matching import Rows, match, scope_of
from doxydb.reading.merging.visibility import Shown, classify
from doxydb.syntax import macros, names
from doxydb.syntax.headers.header import Header
from doxydb.syntax.parameters import parameters_of

_MEMBER_KINDS = ("function", "variable", "typedef", "macro", "enum")
_WORD = re.compile(r"[^\W\d]\w*")
_QUALIFIED_NAME = re.compile(r"[^\W\d](?:\w|::)*")
_OF_A_DECLARATION = ("type", "signature", "template", "is_static", "is_virtual", "specifiers")


class ListedRefs:
    """The refs and bases of a site, once its listings have had their say."""

    def __init__(self, refs: list[Ref], bases: list[Base], scopes: Scopes) -> None:
        self.refs, self.bases = refs, bases
        self._scopes = scopes
        self._rows = Rows(refs)
        self._added: dict[tuple[object, ...], Ref] = {}
        self._replaced: dict[int, Ref] = {}

    def add(
        self, parsed: Sequence[tuple[Listing, Header]], pages: Pages, spellings: Spellings
    ) -> None:
        listings = [listing for listing, _ in parsed]
        match(listings, self._rows)
        matched = {id(one.ref) for listing in listings for one in listing.declarations}
        own_pages = {ref.page.stem: ref for ref in self.refs if ref.kind == "file" and ref.facts}
        defined = {one.name for it in listings for one in it.declarations if one.kind == "macro"}
        trusted = set()
        for listing, header in parsed:
            strays = [ref for ref in self._rows.declared_in(listing) if id(ref) not in matched]
            is_misread = self._correct(listing, header, strays, defined)
            trusted |= {listing} if _file_page(listing) in own_pages and not is_misread else set()
        self.refs = [self._replaced.get(id(ref), ref) for ref in self.refs]
        has_uncommented = any(
            ref.kind in _MEMBER_KINDS and ref.facts and ref.facts.documented is False
            for ref in self.refs
        )
        targets = {compound.target for compound in pages.compounds}
        shown = Shown(self._rows, targets, trusted, has_uncommented, pages.extract_all)
        classify(listings, shown, {name for _, one in parsed for name in one.used_decorations})
        for listing, header in parsed:
            file = own_pages.get(_file_page(listing)) or self._add_file(listing, header, spellings)
            listing.includes = header.includes
            self._add_rows(listing, file)
        self._link(listings)

    def _correct(
        self, listing: Listing, header: Header, strays: list[Ref], defined: set[str]
    ) -> bool:
        """Mend the refs that Doxygen named after a macro, and return whether there were any.

        Any other ref that the parsed code does not bear out is a misreading too, or a copy.
        """
        unshown = {
            one.name: one
            for one in listing.declarations
            if not one.ref and one.kind in _MEMBER_KINDS
        }
        is_misread = False
        for ref in strays:
            is_macro = ref.name in defined or macros.may_be_macro(ref.name)
            is_macro &= ref.kind in ("function", "variable", "typedef")
            words = _WORD.findall(f"{ref.signature} {ref.facts and ref.facts.type}")
            meant = [unshown[word] for word in words if is_macro and word in unshown]
            meant.sort(key=lambda one: one.kind != ref.kind)
            if meant and ref.facts:
                self._mend(ref, ref.facts, unshown.pop(meant[0].name))
            elif ref.name.lstrip("~") in header.parsed_words or ref.name.startswith(
                ("@", "[", "{")
            ):
                misread = Declared(ref.kind, ref.name, None, 0, 0, visibility="misread", ref=ref)
                listing.misread.append(misread)
            is_misread |= is_macro
        return is_misread

    def _mend(self, ref: Ref, shown: Facts, declared: Declared) -> None:
        facts = replace(
            shown, **{name: getattr(declared.facts, name) for name in _OF_A_DECLARATION}
        )
        described = {one.name: one for one in shown.params}
        facts.params = tuple(
            described.get(one.name, one)._replace(type=one.type, default_value=one.default_value)
            for one in parameters_of(facts.signature, declared.kind)
        )
        facts.deprecated = shown.deprecated or declared.facts.deprecated
        qualified_name = names.join(ref.scope.qualified_name if ref.scope else "", declared.name)
        mended = ref._replace(qualified_name=qualified_name, name=declared.name, kind=declared.kind)
        declared.ref = mended._replace(signature=facts.signature, facts=facts)
        declared.is_mended = True
        self._replaced[id(ref)] = declared.ref

    def _add_file(self, listing: Listing, header: Header, spellings: Spellings) -> Ref:
        mentioned = {ref.file for ref in self._rows.declared_in(listing) if ref.file}
        own = {one.ref.file for one in listing.declarations if one.ref and one.is_class}
        scope = next(iter(mentioned & own), None) or self._scopes.file(listing.file)
        spelt = spellings.of(scope, listing.whole_path)
        facts = Facts(header=spelt, includes=tuple(header.includes), from_listing=True)
        ref = Ref(
            scope.qualified_name, "file", scope.name, listing.page, "", opens=scope, facts=facts
        )
        self.refs.append(ref)
        return ref

    def _add_rows(self, listing: Listing, file: Ref) -> None:
        listing.header = (file.facts and file.facts.header) or listing.file
        for one in listing.declarations:
            if (
                one.ref is None
                and one.visibility == "api"
                and one.kind != "using"
                and not one.is_unnamed
            ):
                is_one = one.kind not in ("function", "friend")
                key = (
                    one.qualified_name,
                    one.kind,
                    is_one or (one.facts.signature, one.facts.template),
                )
                if key not in self._added:
                    self._added[key] = self._new_ref(one, listing, file)
                    self.refs.append(self._added[key])
                one.ref = self._added[key]
            facts = one.ref and one.ref.facts
            if facts and facts.source_line is None and one.kind != "namespace":
                facts.source_file, facts.source_line = listing.base_name, one.line

    def _new_ref(self, declared: Declared, listing: Listing, file: Ref) -> Ref:
        outer = declared.parent
        if declared.kind != "enumvalue" or (outer and outer.is_unnamed):
            outer = (
                outer
                if outer and (outer.name or outer.kind == "namespace") and outer.kind != "enum"
                else scope_of(declared)
            )
        scope = self._scope(outer)
        facts = replace(declared.facts, from_listing=True, deprecation=None)
        facts.params = parameters_of(facts.signature, declared.kind)
        is_open = declared.kind in (*CLASS_LIKE_KINDS, "namespace")
        if declared.kind != "namespace":
            facts.header = listing.header
        if declared.has_unnamed_type:
            facts.type = None
        name = declared.qualified_name
        if declared.kind != "enumvalue":
            name = names.join(scope.qualified_name if scope else "", declared.name)
        opens = self._scopes.code(name, declared.kind) if is_open else None
        is_in_file = declared.is_class or (
            scope_of(declared) is None and declared.kind != "namespace"
        )
        place = (
            listing.page,
            f"l{declared.line:05}",
            scope,
            opens,
            file.opens if is_in_file else None,
        )
        return Ref(
            name, declared.kind, declared.name, *place, signature=facts.signature, facts=facts
        )

    def _scope(self, declared: Declared | None) -> Scope | None:
        if declared is None or not declared.qualified_name:
            return None
        return (declared.ref and declared.ref.opens) or self._scopes.code(declared.qualified_name)

    def _link(self, listings: list[Listing]) -> None:
        """Give the new refs their bases and links, and the pages' bases their access."""
        types = {
            ref.qualified_name: ref
            for ref in self.refs
            if ref.kind in (*CLASS_LIKE_KINDS, "typedef")
        }
        shown: dict[str, list[int]] = defaultdict(list)
        for index, base in enumerate(self.bases):
            shown[base.derived.qualified_name].append(index)
        for one in (one for listing in listings for one in listing.declarations):
            scope = one.parent.qualified_name if one.parent else ""
            one.bases = tuple(
                base._replace(name=_qualified(base.name, scope, types)) for base in one.bases
            )
            facts = one.ref and one.ref.facts
            if one.ref and facts and facts.from_listing and not facts.links:
                facts.links = tuple(_links(facts, scope, types))
            for name, access, is_virtual in one.bases if one.ref else ():
                bare = names.without_arguments(name)
                same = [
                    i
                    for i in shown[one.qualified_name]
                    if names.without_arguments(self.bases[i].name) == bare
                ]
                for index in same[:1]:
                    self.bases[index] = self.bases[index]._replace(
                        access=access, is_virtual=is_virtual
                    )
                if one.ref and facts and facts.from_listing:
                    self.bases.append(Base(one.ref, name, types.get(bare), access, is_virtual))


def _file_page(listing: Listing) -> str:
    return listing.page.stem.removesuffix("_source").removesuffix("-source")


def _found(name: str, scope: str, types: dict[str, Ref]) -> Ref | None:
    return next(
        filter(None, (types.get(names.join(one, name)) for one in names.outwards(scope))), None
    )


def _qualified(base: str, scope: str, types: dict[str, Ref]) -> str:
    """Return the name of a base as the pages have it: with its scope, if it is the site's own."""
    bare = names.without_arguments(base)
    found = _found(bare.removeprefix("::"), "" if bare.startswith("::") else scope, types)
    return found.qualified_name + base.removeprefix(bare) if found else base


def _links(facts: Facts, scope: str, types: dict[str, Ref]) -> Iterator[Link]:
    for name in _QUALIFIED_NAME.findall(facts.type or ""):
        if found := _found(name, scope, types):
            yield found.target, "type"
    for name in _QUALIFIED_NAME.findall(" ".join(one.type or "" for one in facts.params)):
        if found := _found(name, scope, types):
            yield found.target, "parameter"
