"""Join each summary row of a page to the member's full entry."""

from collections import Counter
from collections.abc import Hashable, Iterator

from doxydb.core.model import Facts
from doxydb.core.params import Param
from doxydb.doxygen.pages.lone_entries import as_member
from doxydb.doxygen.pages.markup import Place
from doxydb.doxygen.pages.member_docs import MemberDocs
from doxydb.doxygen.records import Member

DocsByAnchor = dict[str, list[MemberDocs]]  # by anchor, which overloads may share


def with_entries(summaries: list[Member], entries: DocsByAnchor) -> Iterator[Member]:
    """Yield the members, each once. The entries that they take are removed."""
    distinct: dict[Hashable, Member] = {}
    for member in summaries:
        identity = _identity(member)
        if identity not in distinct or (member.is_linked and not distinct[identity].is_linked):
            distinct.pop(identity, None)
            distinct[identity] = member
    sharing = Counter(member.anchor for member in distinct.values())
    for member in distinct.values():
        candidates = entries.get(member.anchor, [])
        if sharing[member.anchor] > 1:
            candidates = [entry for entry in candidates if _is_for(entry, member)]
        if candidates and member.facts:
            entry = candidates[0]
            entries[member.anchor].remove(entry)
            yield joined(member, entry.facts, entry.values)
        else:
            yield member


def with_lone_entries(members: list[Member], entries: DocsByAnchor, place: Place) -> list[Member]:
    """Add the entries that no row took: a layout may hide rows, and Doxygen hides a few."""
    taken = {member.anchor for member in members}
    lone = [as_member(left[0], place) for at, left in entries.items() if left and at not in taken]
    lone = [member for member in lone if not member.name.startswith("@")]  # an unnamed union
    # The row of a field of an unnamed union has another anchor than its entry.
    fields = {member.name: member for member in lone if member.kind == "variable"}
    for n, row in enumerate(members if fields else ()):
        if not row.is_linked and (field := fields.pop(row.name, None)) and field.facts:
            members[n] = joined(row._replace(anchor=field.anchor), field.facts, ())
            lone.remove(field)
    return members + lone


def bare_entries(entries: DocsByAnchor, place: Place) -> Iterator[Member]:
    """Yield the entries of a page of SEPARATE_MEMBER_PAGES, whose summary rows are elsewhere."""
    for entry in (left[0] for left in entries.values() if left):
        member = Member("", "member", place.page, entry.anchor, entry.facts)
        yield member._replace(values=entry.values, has_entry=True)


def joined(summary: Member, entry: Facts, described_values: tuple[Member, ...]) -> Member:
    facts = entry.over(summary.facts)
    if summary.kind == "typedef" and facts.value:  # an alias of several lines
        facts.type, facts.value = facts.type or facts.value, None
    if summary.facts and summary.kind != "function" and entry.signature:
        facts.signature = summary.facts.signature  # an Objective-C property
    if summary.facts and len(summary.facts.params) == len(entry.params) > 0:
        facts.params = tuple(map(_as_written, entry.params, summary.facts.params))
    described = {value.anchor: value for value in described_values}
    values = [
        value._replace(facts=full.facts.over(value.facts))
        if (full := described.pop(value.anchor, None)) and full.facts
        else value
        for value in summary.values
    ]
    return summary._replace(facts=facts, values=(*values, *described.values()), has_entry=True)


def _as_written(param: Param, in_summary: Param) -> Param:
    """Return a parameter less the arguments that an entry adds to its class template's name."""
    has_more = (param.type or "").count("<") > (in_summary.type or "").count("<")
    return (
        param._replace(type=in_summary.type)
        if has_more and param.name == in_summary.name
        else param
    )


def _identity(member: Member) -> tuple[str, str, str | None, bool | None]:
    """Return what tells apart the members that share an anchor.

    Others are one member, listed twice.
    """
    if member.facts is None:
        return member.anchor, member.name, None, None
    facts = member.facts
    is_objective_c = member.kind == "function" and facts.is_virtual is None
    return member.anchor, member.name, facts.template, is_objective_c and facts.is_static


def _is_for(entry: MemberDocs, member: Member) -> bool:
    if member.facts is None:
        return False
    if template := member.facts.template:
        return (entry.template or "").replace(" ", "") == template.replace(" ", "")
    return entry.heading.startswith("+ (") == bool(member.facts.is_static)
