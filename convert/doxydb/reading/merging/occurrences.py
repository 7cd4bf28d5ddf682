"""Gather the occurrences of one member from all the classes, namespaces, files and groups."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from doxydb.core.kinds import CLASS_KINDS, CODE_KINDS
from doxydb.core.model import Page, Ref, Scope
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages.members import joined
from doxydb.doxygen.records import Member
from doxydb.doxygen.scopes import name_in
from doxydb.reading.merging.builders import RefBuilder, RefBuilders
from doxydb.reading.merging.compounds import Parent

Ancestors = Mapping[RefBuilder, set[RefBuilder]]


class Occurrence(NamedTuple):
    parent: Parent
    member: Member

    @property
    def is_home(self) -> bool:
        return self.member.page.stem == self.parent.compound.page.stem

    @property
    def is_bare_entry(self) -> bool:
        """Whether this is an entry with no summary, on a page of SEPARATE_MEMBER_PAGES."""
        return self.member.kind == "member" and not self.member.name

    @property
    def is_related_function(self) -> bool:
        """Whether this is a free function that a class lists, since it \\relates to that."""
        return self.member.part.startswith("related") and self.member.kind != "friend"


def gather(
    builders: RefBuilders, parents: list[Parent], ancestors: Ancestors
) -> dict[Hashable, list[Occurrence]]:
    """Return the occurrences of each member, that of the page which documents it first."""
    homes = _pages_of_the_unlinked(parents)
    class_pages = {
        parent.compound.page.stem
        for parent in parents
        if parent.is_class and not parent.compound.anchor
    }
    gathered: dict[Hashable, list[Occurrence]] = {}
    own_anchors = {
        parent.builder: {m.anchor for m in parent.compound.members}
        for parent in parents
        if parent.is_class
    }
    for parent in parents:
        above = [own_anchors.get(base, set()) for base in ancestors.get(parent.builder, ())]
        seen: Counter[Hashable] = Counter()
        for member in parent.compound.members:
            is_hashed = anchors.is_member(member.anchor)
            has_no_link = not member.is_linked and not builders.at(
                (member.page.stem, member.anchor)
            )
            if has_no_link and _is_free(parent, member):
                member = member._replace(page=homes.get(member.anchor, member.page))
            occurrence = Occurrence(parent, member)
            if parent.is_class and is_hashed and _is_copy(occurrence, class_pages, above):
                continue
            key: Hashable = member.page.stem, member.anchor
            if not is_hashed and member.kind != "section":
                signature = member.facts and member.facts.signature
                key = key, parent.name, member.name, member.kind, signature
            elif member.name and member.kind != "section":
                seen[key] += 1  # overloads of a template may share an anchor
                key = (key, seen[key]) if seen[key] > 1 else key
            occurrences = gathered.setdefault(key, [])
            leads = occurrence.is_home and not occurrence.is_bare_entry
            occurrences.insert(0 if leads else len(occurrences), occurrence)
    return gathered


def whole_member(occurrences: list[Occurrence]) -> Member:
    member = occurrences[0].member
    for occurrence in occurrences[1:]:
        if (other := occurrence.member).facts and occurrence.is_bare_entry:
            member = joined(member, other.facts, other.values)
        elif other.facts:
            facts = member.facts.over(other.facts) if member.facts else other.facts
            member = member._replace(facts=facts, values=member.values or other.values)
    return member


def new_ref(builders: RefBuilders, member: Member, occurrences: list[Occurrence]) -> Ref:
    scope = _scope(builders, occurrences)
    name = name_in(scope, member.name)
    opens = builders.scopes.code(name, "enum") if member.kind == "enum" else None
    file = None if scope else parent_of_kind("file", occurrences)
    owner = builders.scopes.owner(member.page)
    topic = owner if owner and owner.kind == "group" else parent_of_kind("group", occurrences)
    place = member.page, member.anchor, scope, opens, file, topic
    return Ref(name, member.kind, member.name, *place, borrows_link=not member.anchor)


def parent_of_kind(kind: str, occurrences: list[Occurrence]) -> Scope | None:
    return next(
        (parent.builder.ref.opens for parent, _ in occurrences if parent.kind == kind), None
    )


def _is_free(parent: Parent, member: Member) -> bool:
    return not parent.is_class or anchors.is_grouped(member.anchor) or member.part == "related"


def _pages_of_the_unlinked(parents: list[Parent]) -> dict[str, Page]:
    """Choose, for each uncommented member, one of the pages that list it and give it an anchor.

    A file's members are its own, though another file may have one with the same anchor.
    """

    def claim(parent: Parent) -> tuple[bool, bool, int]:
        return parent.kind == "group", parent.is_class, parent.name.count("::")

    return {
        member.anchor: member.page
        for parent in sorted(parents, key=claim)
        if parent.kind != "file"
        for member in parent.compound.members
        if not member.is_linked and _is_free(parent, member)
    }


def _is_copy(occurrence: Occurrence, class_pages: set[str], above: list[set[str]]) -> bool:
    """Return whether a class lists a base's member as its own, as with INLINE_INHERITED_MEMB."""
    member = occurrence.member
    if member.kind == "friend" or occurrence.is_related_function:
        return False
    if not occurrence.is_home and (member.page.external or member.page.stem in class_pages):
        return True
    # `using Base::f` makes a member a class's own.
    is_own = member.has_entry or occurrence.parent.compound.ancestry.inherits
    return not is_own and any(member.anchor in inherited for inherited in above)


def _scope(builders: RefBuilders, occurrences: list[Occurrence]) -> Scope | None:
    """Return a member's scope. A namespace also lists the members of its inline namespaces."""
    occurrences = [occurrence for occurrence in occurrences if not occurrence.is_bare_entry]
    hosts = [occurrence for occurrence in occurrences if occurrence.parent.kind in CODE_KINDS]
    own = [occurrence for occurrence in hosts if not occurrence.is_related_function]
    if own:
        host = max(own, key=lambda one: (one.is_home, one.parent.is_class, len(one.parent.name)))
        return host.parent.builder.ref.opens
    if outside := [occurrence.member for occurrence in occurrences if occurrence not in hosts]:
        qualifier = max((member.qualifier for member in outside), key=len)
        if qualifier:
            return builders.scopes.code(qualifier)
        # A group writes no scope before a related function, which lies beside its class.
        is_global = any(occurrence.parent.kind == "file" for occurrence in occurrences)
        scope = hosts[0].parent.builder.ref.scope if hosts and not is_global else None
        while scope and scope.kind in CLASS_KINDS:
            scope = scope.parent
        return scope
    return hosts[0].parent.builder.ref.opens
