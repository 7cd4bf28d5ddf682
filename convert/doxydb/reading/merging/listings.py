"""Gather the listings of one member from all the classes, namespaces, files and groups."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from doxydb.core.model import CODE_KINDS, Page, Ref, Scope
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages.members import joined
from doxydb.doxygen.testimony import Member
from doxydb.reading.merging.compounds import Holder
from doxydb.reading.merging.drafts import Draft, Drafts
from doxydb.syntax import names

Ancestors = Mapping[Draft, set[Draft]]


class Listing(NamedTuple):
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


def gather(
    drafts: Drafts, holders: list[Holder], ancestors: Ancestors
) -> dict[Hashable, list[Listing]]:
    """The listings of each member, that of the page which documents it first."""
    homes = _homes_of_the_unlinked(holders)
    class_pages = {h.compound.page.stem for h in holders if h.is_class and not h.compound.anchor}
    gathered: dict[Hashable, list[Listing]] = {}
    own_anchors = {h.draft: {m.anchor for m in h.compound.members} for h in holders if h.is_class}
    for holder in holders:
        above = [own_anchors.get(base, set()) for base in ancestors.get(holder.draft, ())]
        seen: Counter[Hashable] = Counter()
        for member in holder.compound.members:
            is_hashed = anchors.is_member(member.anchor)
            is_homeless = not member.is_linked and not drafts.at((member.page.stem, member.anchor))
            if is_homeless and _is_free(holder, member):
                member = member._replace(page=homes.get(member.anchor, member.page))
            listing = Listing(holder, member)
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


def whole_member(listings: list[Listing]) -> Member:
    member = listings[0].member
    for listing in listings[1:]:
        if (other := listing.member).facts and listing.is_bare_entry:
            member = joined(member, other.facts, other.values)
        elif other.facts:
            facts = member.facts.over(other.facts) if member.facts else other.facts
            member = member._replace(facts=facts, values=member.values or other.values)
    return member


def new_ref(drafts: Drafts, member: Member, listings: list[Listing]) -> Ref:
    scope = _scope(drafts, listings)
    name = names.join(scope.qualified_name if scope else "", member.name)
    opens = drafts.scopes.code(name, "enum") if member.kind == "enum" else None
    file = None if scope else holder_of_kind("file", listings)
    owner = drafts.scopes.owner(member.page)
    topic = owner if owner and owner.kind == "group" else holder_of_kind("group", listings)
    place = member.page, member.anchor, scope, opens, file, topic
    return Ref(name, member.kind, member.name, *place, borrows_link=not member.anchor)


def holder_of_kind(kind: str, listings: list[Listing]) -> Scope | None:
    return next((holder.draft.ref.opens for holder, _ in listings if holder.kind == kind), None)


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


def _is_copy(listing: Listing, class_pages: set[str], above: list[set[str]]) -> bool:
    """INLINE_INHERITED_MEMB lists the members of its bases as a class's own."""
    member = listing.member
    if member.kind == "friend" or listing.is_guest:
        return False
    if not listing.is_home and (member.page.external or member.page.stem in class_pages):
        return True
    is_own = member.has_entry or listing.holder.compound.ancestry.inherits  # as by `using Base::f`
    return not is_own and any(member.anchor in inherited for inherited in above)


def _scope(drafts: Drafts, listings: list[Listing]) -> Scope | None:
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
