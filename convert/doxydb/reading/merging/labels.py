"""Add what only a class's list of all members shows: some labels, and some members."""

from dataclasses import replace

from doxydb.doxygen.records import Compound, Member


def with_labels(compounds: list[Compound], member_lists: list[Compound]) -> list[Compound]:
    labelled = {listed.key: listed.members for listed in member_lists}
    return [
        _labelled(compound, labelled[compound.key]) if compound.key in labelled else compound
        for compound in compounds
    ]


def _labelled(compound: Compound, labelled: tuple[Member, ...]) -> Compound:
    labels = {member.anchor or _declaration(member): member.facts for member in labelled}
    members = []
    for member in compound.members:
        label = labels.get(member.anchor) or labels.get(_declaration(member))
        if label and member.facts and not member.has_entry:
            member = member._replace(facts=member.facts.over(replace(label, signature=None)))
        members.append(member)
    shown = set(map(_declaration, members))
    members += (m for m in labelled if m.kind == "function" and _declaration(m) not in shown)
    return compound._replace(members=tuple(members))


def _declaration(member: Member) -> str:
    signature = member.facts and member.facts.signature
    return member.name + "".join((signature or "").split())
