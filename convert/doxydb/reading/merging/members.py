"""Give each member its ref, however many holders list it."""

from collections.abc import Iterator
from itertools import permutations

from doxydb.core.model import Ref
from doxydb.doxygen.links import anchors
from doxydb.doxygen.testimony import Member
from doxydb.reading.merging.compounds import Holder, mark_if_inline
from doxydb.reading.merging.drafts import Draft, Drafts
from doxydb.reading.merging.enums import add_values, csharp_scopes, mark_if_scoped
from doxydb.reading.merging.listings import (
    Ancestors,
    Listing,
    gather,
    holder_of_kind,
    new_ref,
    whole_member,
)
from doxydb.syntax import names


def add(drafts: Drafts, holders: list[Holder], ancestors: Ancestors) -> None:
    in_csharp = csharp_scopes(holders)
    for key, listings in gather(drafts, holders, ancestors).items():
        member = whole_member(listings)
        if member.kind == "section":
            _add_section(drafts, listings[0].holder, member)
            continue
        found = drafts.at(key)
        if not found and member.kind == "variable" and not member.is_linked:
            # The row of a field of an unnamed union has another anchor than the index gives it.
            found = drafts.at((listings[0].holder.draft.ref.opens, member.name))
        if not found and member.name and drafts.is_open(member.page):
            found = [drafts.add(key, new_ref(drafts, member, listings))]
        for draft in (*found, *_indexed_elsewhere(drafts, listings)):
            _mend(draft, member, listings)
            drafts.tell(draft, member.facts)
            for holder, listed in listings:
                holder.placed.append((listed, draft))
        for pair in permutations((h.draft for h, _ in listings if h.kind == "namespace"), 2):
            mark_if_inline(*pair)
        if found and member.kind == "enum":
            mark_if_scoped(found[0], member, in_csharp(found[0].ref.scope))
        if member.values:
            add_values(drafts, member, listings, found[0] if found else None)


def _indexed_elsewhere(drafts: Drafts, listings: list[Listing]) -> Iterator[Draft]:
    """The index may also link a member to a page that only lists it."""
    for listing in listings:
        if not listing.is_home and anchors.is_member(listing.member.anchor):
            yield from drafts.at((listing.holder.compound.page.stem, listing.member.anchor))


def _mend(draft: Draft, member: Member, listings: list[Listing]) -> None:
    """The index leaves some kinds unstated, confuses files of one name, and garbles operators."""
    ref, whole = draft.ref, member.name
    file = holder_of_kind("file", listings) if ref.scope is None else None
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


def _add_section(drafts: Drafts, holder: Holder, section: Member) -> None:
    key, scope = (section.page.stem, section.anchor), holder.draft.ref.opens
    found = drafts.at(key)
    if not found and scope and section.anchor and drafts.is_open(section.page):
        name = names.join(scope.qualified_name, section.name)
        ref = Ref(name, "section", section.name, section.page, section.anchor, scope)
        found = [drafts.add(key, ref._replace(topic=scope if scope.kind == "group" else None))]
    for draft in found:
        drafts.tell(draft, section.facts)
