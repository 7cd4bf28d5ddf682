"""Give each enum value its ref. Its name has the enum's only if that is scoped."""

from collections.abc import Callable, Hashable

from doxydb.core.model import Facts, Ref, Scope
from doxydb.doxygen.links import anchors
from doxydb.doxygen.records import Member
from doxydb.doxygen.scopes import name_in
from doxydb.reading.merging.builders import RefBuilder, RefBuilders
from doxydb.reading.merging.compounds import Parent
from doxydb.reading.merging.occurrences import Occurrence, new_ref
from doxydb.syntax import languages
from doxydb.syntax.declarations import with_specifier


def csharp_scopes(parents: list[Parent]) -> Callable[[Scope | None], bool]:
    """Return a test for the scopes of C#, all of whose enums are scoped, though no page says so."""
    csharp: set[Scope | None] = set()
    has_other_language = False
    for parent in parents:
        if parent.is_class and (file := parent.compound.file):
            is_csharp = languages.of_file(file.name) == "C#"
            has_other_language |= not is_csharp
            csharp |= {parent.builder.ref.opens, parent.builder.ref.scope} if is_csharp else set()
    return lambda scope: scope in csharp or bool(csharp and not has_other_language)


def mark_if_scoped(builder: RefBuilder, enum: Member, is_csharp: bool) -> None:
    """Mark an enum scoped if a value's anchor proves it, as older pages do not say `enum class`."""
    if is_csharp or any(anchors.proves_scoped_value(v.anchor, v.name) for v in enum.values):
        builder.update(specifiers=with_specifier(builder.said.specifiers, "scoped"))


def add_values(
    builders: RefBuilders, enum: Member, occurrences: list[Occurrence], builder: RefBuilder | None
) -> None:
    place = builder.ref if builder else new_ref(builders, enum._replace(kind="member"), occurrences)
    is_scoped = builder is not None and "scoped" in (builder.said.specifiers or "")
    outer = place.opens if is_scoped else place.scope
    is_in_class = any(occurrence.parent.is_class for occurrence in occurrences)
    access = enum.facts.access if enum.facts and is_in_class else None
    for value in enum.values:
        page, anchor = value.page, value.anchor
        borrows_link = anchor in ("", enum.anchor)
        key: Hashable = page.stem, anchor
        if borrows_link:
            page, anchor, key = enum.page, enum.anchor, (enum.page.stem, enum.anchor, value.name)
        found = builders.at(key)
        if not found and builders.is_open(page):
            name = name_in(outer, value.name)
            ref = Ref(name, "enumvalue", value.name, page, anchor, place.opens or place.scope)
            ref = ref._replace(file=place.file, topic=place.topic, borrows_link=borrows_link)
            found = [builders.add(key, ref)]
        for own in found:
            builders.merge(own, value.facts or Facts())
            if own.ref.scope is None and place.file:
                own.ref = own.ref._replace(file=place.file)
            own.update(access=access)
            for parent, _ in occurrences:
                parent.placed.append((value, own))
