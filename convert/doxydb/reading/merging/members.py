"""Give each member its ref, however many classes, namespaces, files and groups list it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import permutations
from typing import NamedTuple

from doxydb.core import names
from doxydb.core.model import Page, Ref, Scope
from doxydb.doxygen.declarations import with_specifier
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages.members import joined
from doxydb.doxygen.testimony import Facts, Member
from doxydb.reading.merging.compounds import CODE_KINDS, Holder, mark_if_inline
from doxydb.reading.merging.drafts import Draft, Drafts

Ancestors = Mapping[Draft, set[Draft]]


class _Listing(NamedTuple):
    holder: Holder
    member: Member

    @property
    def is_home(self) -> bool:
        return self.member.page.stem == self.holder.compound.page.stem

    @property
    def is_bare_entry(self) -> bool:
        """SEPARATE_MEMBER_PAGES has each full entry on a page of its own, with no summary."""
        return self.member.kind == "member" and not self.member.name

    @property
    def is_guest(self) -> bool:
        """A class lists the free functions that \\relates to it."""
        return self.member.part.startswith("related") and self.member.kind != "friend"


def add(drafts: Drafts, holders: list[Holder], ancestors: Ancestors) -> None:
    in_csharp = _csharp_scopes(holders)
    for key, listings in _gather(drafts, holders, ancestors).items():
        member = _whole(listings)
        if member.kind == "section":
            _add_section(drafts, listings[0].holder, member)
            continue
        found = drafts.at(key)
        if not found and member.kind == "variable" and not member.is_linked:
            # The row of a field of an unnamed union has another anchor than the index gives it.
            found = drafts.at((listings[0].holder.draft.ref.opens, member.name))
        if not found and member.name and drafts.is_open(member.page):
            found = [drafts.add(key, _ref(drafts, member, listings))]
        for draft in (*found, *_indexed_elsewhere(drafts, listings)):
            _mend(draft, member, listings)
            drafts.tell(draft, member.facts)
            for holder, listed in listings:
                holder.placed.append((listed, draft))
        for pair in permutations((h.draft for h, _ in listings if h.kind == "namespace"), 2):
            mark_if_inline(*pair)
        if found and member.kind == "enum":
            enum = found[0]
            if in_csharp(enum.ref.scope) or _is_proved_scoped(member):
                enum.amend(specifiers=with_specifier(enum.details.specifiers, "scoped"))
        if member.values:
            _add_values(drafts, member, listings, found[0] if found else None)


def _gather(
    drafts: Drafts, holders: list[Holder], ancestors: Ancestors
) -> dict[Hashable, list[_Listing]]:
    """The listings of each member, that of the page which documents it first."""
    homes = _homes_of_the_unlinked(holders)
    class_pages = {h.compound.page.stem for h in holders if h.is_class and not h.compound.anchor}
    gathered: dict[Hashable, list[_Listing]] = {}
    own_anchors = {h.draft: {m.anchor for m in h.compound.members} for h in holders if h.is_class}
    for holder in holders:
        above = [own_anchors.get(base, set()) for base in ancestors.get(holder.draft, ())]
        seen: Counter[Hashable] = Counter()
        for member in holder.compound.members:
            is_hashed = anchors.is_member(member.anchor)
            is_homeless = not member.is_linked and not drafts.at((member.page.stem, member.anchor))
            if is_homeless and _is_free(holder, member):
                member = member._replace(page=homes.get(member.anchor, member.page))
            listing = _Listing(holder, member)
            if holder.is_class and is_hashed and _is_copy(listing, class_pages, above):
                continue
            key: Hashable = member.page.stem, member.anchor
            if not is_hashed and member.kind != "section":
                signature = member.facts and member.facts.signature
                key = key, holder.name, member.name, member.kind, signature
            elif member.name and member.kind != "section":
                seen[key] += 1  # overloads of a template may share an anchor
                key = (key, seen[key]) if seen[key] > 1 else key
            listings = gathered.setdefault(key, [])
            leads = listing.is_home and not listing.is_bare_entry
            listings.insert(0 if leads else len(listings), listing)
    return gathered


def _indexed_elsewhere(drafts: Drafts, listings: list[_Listing]) -> Iterator[Draft]:
    """The index may also link a member to a page that only lists it."""
    for listing in listings:
        if not listing.is_home and anchors.is_member(listing.member.anchor):
            yield from drafts.at((listing.holder.compound.page.stem, listing.member.anchor))


def _is_free(holder: Holder, member: Member) -> bool:
    return not holder.is_class or anchors.is_grouped(member.anchor) or member.part == "related"


def _homes_of_the_unlinked(holders: list[Holder]) -> dict[str, Page]:
    """Each page that lists an uncommented member gives it an anchor. Choose one of them.

    A file's members are its own, though another file may have one with the same anchor.
    """

    def claim(holder: Holder) -> tuple[bool, bool, int]:
        return holder.kind == "group", holder.is_class, holder.name.count("::")

    return {
        member.anchor: member.page
        for holder in sorted(holders, key=claim)
        if holder.kind != "file"
        for member in holder.compound.members
        if not member.is_linked and _is_free(holder, member)
    }


def _is_copy(listing: _Listing, class_pages: set[str], above: list[set[str]]) -> bool:
    """INLINE_INHERITED_MEMB lists the members of its bases as a class's own."""
    member = listing.member
    if member.kind == "friend" or listing.is_guest:
        return False
    if not listing.is_home and (member.page.external or member.page.stem in class_pages):
        return True
    is_own = member.has_entry or listing.holder.compound.ancestry.inherits  # as by `using Base::f`
    return not is_own and any(member.anchor in inherited for inherited in above)


def _whole(listings: list[_Listing]) -> Member:
    member = listings[0].member
    for listing in listings[1:]:
        if (other := listing.member).facts and listing.is_bare_entry:
            member = joined(member, other.facts, other.values)
        elif other.facts:
            facts = member.facts.over(other.facts) if member.facts else other.facts
            member = member._replace(facts=facts, values=member.values or other.values)
    return member


def _scope(drafts: Drafts, listings: list[_Listing]) -> Scope | None:
    """A namespace also lists the members of its inline namespaces."""
    listings = [listing for listing in listings if not listing.is_bare_entry]
    hosts = [listing for listing in listings if listing.holder.kind in CODE_KINDS]
    own = [listing for listing in hosts if not listing.is_guest]
    if own:
        host = max(own, key=lambda one: (one.is_home, one.holder.is_class, len(one.holder.name)))
        return host.holder.draft.ref.opens
    if outside := [listing.member for listing in listings if listing not in hosts]:
        qualifier = max((member.qualifier for member in outside), key=len)
        return drafts.scopes.code(qualifier) if qualifier else None
    return hosts[0].holder.draft.ref.opens


def _ref(drafts: Drafts, member: Member, listings: list[_Listing]) -> Ref:
    scope = _scope(drafts, listings)
    name = names.join(scope.qualified_name if scope else "", member.name)
    opens = drafts.scopes.code(name, "enum") if member.kind == "enum" else None
    file = None if scope else _holder_of_kind("file", listings)
    owner = drafts.scopes.owner(member.page)
    topic = owner if owner and owner.kind == "group" else _holder_of_kind("group", listings)
    place = member.page, member.anchor, scope, opens, file, topic
    return Ref(name, member.kind, member.name, *place, borrows_link=not member.anchor)


def _holder_of_kind(kind: str, listings: list[_Listing]) -> Scope | None:
    return next((holder.draft.ref.opens for holder, _ in listings if holder.kind == kind), None)


def _mend(draft: Draft, member: Member, listings: list[_Listing]) -> None:
    """The index leaves some kinds unstated, confuses files of one name, and garbles operators."""
    ref, whole = draft.ref, member.name
    file = _holder_of_kind("file", listings) if ref.scope is None else None
    if file and file is not ref.file and (ref.file is None or ref.file.name == file.name):
        ref = ref._replace(file=file)
    if ref.kind == "member":
        ref = ref._replace(kind=member.kind)
    if whole.startswith("operator ") and whole != ref.name:
        is_cut = "::" in whole and not ref.name.startswith("operator")
        if is_cut or ref.name.lower() == whole.lower():
            qualified_name = names.join(ref.scope.qualified_name if ref.scope else "", whole)
            ref = ref._replace(name=whole, qualified_name=qualified_name)
    draft.ref = ref


def _add_values(
    drafts: Drafts, enum: Member, listings: list[_Listing], draft: Draft | None
) -> None:
    place = draft.ref if draft else _ref(drafts, enum._replace(kind="member"), listings)
    is_scoped = draft is not None and "scoped" in (draft.details.specifiers or "")
    outer = place.opens if is_scoped else place.scope
    is_in_class = any(listing.holder.is_class for listing in listings)
    access = enum.facts.details.access if enum.facts and is_in_class else None
    for value in enum.values:
        page, anchor = value.page, value.anchor
        borrows_link = anchor in ("", enum.anchor)
        key: Hashable = page.stem, anchor
        if borrows_link:
            page, anchor, key = enum.page, enum.anchor, (enum.page.stem, enum.anchor, value.name)
        found = drafts.at(key)
        if not found and drafts.is_open(page):
            name = names.join(outer.qualified_name if outer else "", value.name)
            ref = Ref(name, "enumvalue", value.name, page, anchor, place.opens or place.scope)
            ref = ref._replace(file=place.file, topic=place.topic, borrows_link=borrows_link)
            found = [drafts.add(key, ref)]
        for own in found:
            drafts.tell(own, value.facts or Facts())
            if own.ref.scope is None and place.file:
                own.ref = own.ref._replace(file=place.file)
            own.amend(access=access)
            for holder, _ in listings:
                holder.placed.append((value, own))


def _is_proved_scoped(enum: Member) -> bool:
    return any(anchors.proves_scoped_value(value.anchor, value.name) for value in enum.values)


def _csharp_scopes(holders: list[Holder]) -> Callable[[Scope | None], bool]:
    """No page says that every C# enum is scoped, nor in which language a namespace is."""
    csharp: set[Scope | None] = set()
    has_other_language = False
    for holder in holders:
        if holder.is_class and (file := holder.compound.file):
            is_csharp = file.name.endswith(".cs")
            has_other_language |= not is_csharp
            csharp |= {holder.draft.ref.opens, holder.draft.ref.scope} if is_csharp else set()
    return lambda scope: scope in csharp or bool(csharp and not has_other_language)


def _add_section(drafts: Drafts, holder: Holder, section: Member) -> None:
    key, scope = (section.page.stem, section.anchor), holder.draft.ref.opens
    found = drafts.at(key)
    if not found and scope and section.anchor and drafts.is_open(section.page):
        name = names.join(scope.qualified_name, section.name)
        ref = Ref(name, "section", section.name, section.page, section.anchor, scope)
        found = [drafts.add(key, ref._replace(topic=scope if scope.kind == "group" else None))]
    for draft in found:
        drafts.tell(draft, section.facts)
