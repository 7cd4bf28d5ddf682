"""Join each summary row of a page to the member's full entry."""

from collections import Counter
from collections.abc import Iterator

from doxydb.doxygen.pages.markup import Place
from doxydb.doxygen.pages.member_docs import Entry
from doxydb.doxygen.testimony import Facts, Member

Entries = dict[str, list[Entry]]  # by anchor, which overloads may share


def with_entries(summaries: list[Member], entries: Entries) -> Iterator[Member]:
    """The members, each once. The entries that they take are removed."""
    linked_first = sorted(summaries, key=lambda member: not member.is_linked)
    distinct = {(m.anchor, m.name, _overload_mark(m.facts)): m for m in reversed(linked_first)}
    sharing = Counter(anchor for anchor, _, _ in distinct)
    for member in summaries:
        if distinct[member.anchor, member.name, _overload_mark(member.facts)] is not member:
            continue
        candidates = entries.get(member.anchor, [])
        if sharing[member.anchor] > 1:
            candidates = [entry for entry in candidates if _is_for(entry, member)]
        if candidates and member.facts:
            entry = candidates[0]
            entries[member.anchor].remove(entry)
            yield joined(member, entry.facts, entry.values)
        else:
            yield member


def without_summaries(entries: Entries, place: Place) -> Iterator[Member]:
    """The entries that no row took. SEPARATE_MEMBER_PAGES has the two on different pages."""
    for anchor, left_over in entries.items():
        for entry in left_over[:1]:
            member = Member("", "member", place.page, anchor, entry.facts)
            yield member._replace(values=entry.values, has_entry=True)


def joined(summary: Member, entry: Facts, described_values: tuple[Member, ...]) -> Member:
    facts = entry.over(summary.facts)
    if summary.kind == "typedef" and facts.details.value:  # an alias of several lines
        details = facts.details._replace(type=facts.details.type or facts.details.value, value=None)
        facts = facts._replace(details=details)
    if summary.kind != "function" and entry.signature and summary.facts:
        facts = facts._replace(signature=summary.facts.signature)  # an Objective-C property
    described = {value.anchor: value for value in described_values}
    values = [
        value._replace(facts=full.facts.over(value.facts))
        if (full := described.pop(value.anchor, None)) and full.facts
        else value
        for value in summary.values
    ]
    return summary._replace(facts=facts, values=(*values, *described.values()), has_entry=True)


def _overload_mark(facts: Facts | None) -> tuple[str | None, bool | None] | None:
    return facts and (facts.details.template, facts.details.is_static)


def _is_for(entry: Entry, member: Member) -> bool:
    if member.facts is None:
        return False
    if template := member.facts.details.template:
        return (entry.template or "").replace(" ", "") == template.replace(" ", "")
    return entry.is_class_method == bool(member.facts.details.is_static)
