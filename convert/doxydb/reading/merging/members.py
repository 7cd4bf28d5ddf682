"""Give each member its ref, however many parents list it."""

from collections.abc import Iterator
from itertools import permutations

from doxydb.core.model import Ref
from doxydb.doxygen.links import anchors
from doxydb.doxygen.records import Member
from doxydb.doxygen.scopes import name_in
from doxydb.reading.merging.builders import RefBuilder, RefBuilders
from doxydb.reading.merging.compounds import Parent, mark_if_inline
from doxydb.reading.merging.enums import add_values, csharp_scopes, mark_if_scoped
from doxydb.reading.merging.occurrences import (
    Ancestors,
    Occurrence,
    gather,
    new_ref,
    parent_of_kind,
    whole_member,
)
from doxydb.syntax import names


def add(builders: RefBuilders, parents: list[Parent], ancestors: Ancestors) -> None:
    in_csharp = csharp_scopes(parents)
    for key, occurrences in gather(builders, parents, ancestors).items():
        member = whole_member(occurrences)
        if member.kind == "section":
            _add_section(builders, occurrences[0].parent, member)
            continue
        found = builders.at(key)
        if not found and member.kind == "variable" and not member.is_linked:
            # The row of a field of an unnamed union has another anchor than the index gives it.
            found = builders.at((occurrences[0].parent.builder.ref.opens, member.name))
        if not found and member.name and builders.is_open(member.page):
            found = [builders.add(key, new_ref(builders, member, occurrences))]
        for builder in (*found, *_indexed_elsewhere(builders, occurrences)):
            _mend(builder, member, occurrences)
            builders.merge(builder, member.facts)
            for parent, listed in occurrences:
                parent.placed.append((listed, builder))
        for pair in permutations(
            (parent.builder for parent, _ in occurrences if parent.kind == "namespace"), 2
        ):
            mark_if_inline(*pair)
        if found and member.kind == "enum":
            mark_if_scoped(found[0], member, in_csharp(found[0].ref.scope))
        if member.values:
            add_values(builders, member, occurrences, found[0] if found else None)


def _indexed_elsewhere(
    builders: RefBuilders, occurrences: list[Occurrence]
) -> Iterator[RefBuilder]:
    """Yield the builders of a member that the index links to a page that only lists it."""
    for occurrence in occurrences:
        if not occurrence.is_home and anchors.is_member(occurrence.member.anchor):
            yield from builders.at((occurrence.parent.compound.page.stem, occurrence.member.anchor))


def _mend(builder: RefBuilder, member: Member, occurrences: list[Occurrence]) -> None:
    """Mend what the index has of a member: an unstated kind, a namesake's file, a cut operator."""
    ref, whole = builder.ref, member.name
    file = parent_of_kind("file", occurrences) if ref.scope is None else None
    if file and file is not ref.file and (ref.file is None or ref.file.name == file.name):
        ref = ref._replace(file=file)
    if ref.kind == "member":
        ref = ref._replace(kind=member.kind)
    if whole.startswith("operator ") and whole != ref.name:
        is_cut = "::" in whole and not ref.name.startswith("operator")
        if is_cut or ref.name.lower() == whole.lower():
            qualified_name = name_in(ref.scope, whole)
            ref = ref._replace(name=whole, qualified_name=qualified_name)
    builder.ref = ref


def _add_section(builders: RefBuilders, parent: Parent, section: Member) -> None:
    key, scope = (section.page.stem, section.anchor), parent.builder.ref.opens
    found = builders.at(key)
    if not found and scope and section.anchor and builders.is_open(section.page):
        name = names.join(scope.qualified_name, section.name)
        ref = Ref(name, "section", section.name, section.page, section.anchor, scope)
        found = [builders.add(key, ref._replace(topic=scope if scope.kind == "group" else None))]
    for builder in found:
        builders.merge(builder, section.facts)
