"""Give each enum value its ref. Its name has the enum's only if that is scoped."""

from collections.abc import Callable, Hashable

from doxydb.core.model import Facts, Ref, Scope
from doxydb.doxygen.links import anchors
from doxydb.doxygen.testimony import Member
from doxydb.reading.merging.compounds import Holder
from doxydb.reading.merging.drafts import Draft, Drafts
from doxydb.reading.merging.listings import Listing, new_ref
from doxydb.syntax import languages, names
from doxydb.syntax.declarations import with_specifier


def csharp_scopes(holders: list[Holder]) -> Callable[[Scope | None], bool]:
    """No page says that every C# enum is scoped, nor in which language a namespace is."""
    csharp: set[Scope | None] = set()
    has_other_language = False
    for holder in holders:
        if holder.is_class and (file := holder.compound.file):
            is_csharp = languages.of_file(file.name) == "C#"
            has_other_language |= not is_csharp
            csharp |= {holder.draft.ref.opens, holder.draft.ref.scope} if is_csharp else set()
    return lambda scope: scope in csharp or bool(csharp and not has_other_language)


def mark_if_scoped(draft: Draft, enum: Member, is_csharp: bool) -> None:
    """Older pages do not say `enum class`, but the anchor of a value proves it."""
    if is_csharp or any(anchors.proves_scoped_value(v.anchor, v.name) for v in enum.values):
        draft.amend(specifiers=with_specifier(draft.said.specifiers, "scoped"))


def add_values(drafts: Drafts, enum: Member, listings: list[Listing], draft: Draft | None) -> None:
    place = draft.ref if draft else new_ref(drafts, enum._replace(kind="member"), listings)
    is_scoped = draft is not None and "scoped" in (draft.said.specifiers or "")
    outer = place.opens if is_scoped else place.scope
    is_in_class = any(listing.holder.is_class for listing in listings)
    access = enum.facts.access if enum.facts and is_in_class else None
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
