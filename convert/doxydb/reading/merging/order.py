"""Number the fields and the virtual functions of each class, where its page keeps their order."""

import math
from itertools import groupby

from doxydb.doxygen.records import Member
from doxydb.reading.merging.builders import RefBuilder
from doxydb.reading.merging.compounds import Parent

_BEYOND_CHANCE = 1000  # to one, against so many lists being alphabetical by accident


def number(parents: list[Parent]) -> None:
    keeps_order = not _is_sorted(parents)
    for parent in parents:
        if not parent.is_class:
            continue
        builders = {member.anchor: builder for member, builder in parent.placed if member.anchor}
        listed = [(m, builders[m.anchor]) for m in parent.compound.members if m.anchor in builders]
        fields = [pair for pair in listed if _is_field(pair[1])]
        virtuals = [pair for pair in listed if pair[1].said.is_virtual]
        if keeps_order:
            _number(_in_one_list(fields))
            _number(_in_one_list(virtuals))
        _number(_by_line(fields))


def _number(siblings: list[RefBuilder]) -> None:
    for position, builder in enumerate(dict.fromkeys(siblings)):
        builder.update(position=position)


def _is_field(builder: RefBuilder) -> bool:
    return builder.ref.kind == "variable" and not builder.said.is_static


def _by_line(fields: list[tuple[Member, RefBuilder]]) -> list[RefBuilder]:
    lines = {builder.said.source_line: builder for _, builder in fields}
    files = {builder.said.source_file for _, builder in fields}
    is_told = None not in lines and len(lines) == len(fields) and len(files) == 1
    return [lines[line] for line in sorted(filter(None, lines))] if is_told else []


def _in_one_list(siblings: list[tuple[Member, RefBuilder]]) -> list[RefBuilder]:
    """Return the siblings if they are in one list: a page has one for each access and heading."""
    parts = {member.part for member, _ in siblings}
    is_one = len(parts) == 1 and "" not in parts  # the table of an inlined struct is sorted
    return [builder for _, builder in siblings] if is_one else []


def _is_sorted(parents: list[Parent]) -> bool:
    """Return whether the site was built with SORT_BRIEF_DOCS, which may put constructors first."""
    odds = 0.0
    for parent in parents:
        for part, members in groupby(parent.compound.members, key=lambda member: member.part):
            own_name = parent.builder.ref.name
            shown = {m.name.lower(): None for m in members if m.name.lstrip("~") != own_name}
            words = [name for name in shown if name.isalnum()]
            if not part or " " in part:  # what lies under an author's heading is never sorted
                continue
            if words != sorted(words):
                return False
            odds += math.lgamma(len(words) + 1)
    return odds > math.log(_BEYOND_CHANCE)
