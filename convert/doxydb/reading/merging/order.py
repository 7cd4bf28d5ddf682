"""Number the fields and the virtual functions of each class, where its page keeps their order."""

import math
from itertools import groupby

from doxydb.doxygen.testimony import Member
from doxydb.reading.merging.compounds import Holder
from doxydb.reading.merging.drafts import Draft

_BEYOND_CHANCE = 1000  # to one, against so many lists being alphabetical by accident


def number(holders: list[Holder]) -> None:
    keeps_order = not _is_sorted(holders)
    for holder in holders:
        if not holder.is_class:
            continue
        drafts = {member.anchor: draft for member, draft in holder.placed if member.anchor}
        listed = [(m, drafts[m.anchor]) for m in holder.compound.members if m.anchor in drafts]
        fields = [pair for pair in listed if _is_field(pair[1])]
        virtuals = [pair for pair in listed if pair[1].said.is_virtual]
        if keeps_order:
            _number(_in_one_list(fields))
            _number(_in_one_list(virtuals))
        _number(_by_line(fields))


def _number(siblings: list[Draft]) -> None:
    for position, draft in enumerate(dict.fromkeys(siblings)):
        draft.amend(position=position)


def _is_field(draft: Draft) -> bool:
    return draft.ref.kind == "variable" and not draft.said.is_static


def _by_line(fields: list[tuple[Member, Draft]]) -> list[Draft]:
    lines = {draft.said.source_line: draft for _, draft in fields}
    files = {draft.said.source_file for _, draft in fields}
    is_told = None not in lines and len(lines) == len(fields) and len(files) == 1
    return [lines[line] for line in sorted(filter(None, lines))] if is_told else []


def _in_one_list(siblings: list[tuple[Member, Draft]]) -> list[Draft]:
    """A page has a list for each access, and for each heading of the author's."""
    parts = {member.part for member, _ in siblings}
    is_one = len(parts) == 1 and "" not in parts  # the table of an inlined struct is sorted
    return [draft for _, draft in siblings] if is_one else []


def _is_sorted(holders: list[Holder]) -> bool:
    """Whether the site was built with SORT_BRIEF_DOCS, which may put constructors first."""
    odds = 0.0
    for holder in holders:
        for part, members in groupby(holder.compound.members, key=lambda member: member.part):
            own_name = holder.draft.ref.name
            shown = {m.name.lower(): None for m in members if m.name.lstrip("~") != own_name}
            words = [name for name in shown if name.isalnum()]
            if not part or " " in part:  # what lies under an author's heading is never sorted
                continue
            if words != sorted(words):
                return False
            odds += math.lgamma(len(words) + 1)
    return odds > math.log(_BEYOND_CHANCE)
