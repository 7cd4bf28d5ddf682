"""Template parameters and constraints."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from doxydb.compare import standard
from doxydb.compare.reasons import Reason, reason
from doxydb.compare.resolution import OWN_PARAMETER, Viewpoint
from doxydb.syntax import tokens
from doxydb.syntax.functions import Parameter, read_template
from doxydb.syntax.tokens import Nodes
from doxydb.syntax.types import Type, read_type

_SPELLING_OF_A_TRAIT = re.compile(r"_v(?=<)|::value\b|std::")


class Slot(NamedTuple):
    """A template parameter, spelt for comparison."""

    sort: str  # class, template, or the type of its value
    is_pack: bool
    name: str
    default: Type | None
    written_default: str

    @property
    def is_value(self) -> bool:
        return self.sort not in ("class", "template")

    @property
    def is_required(self) -> bool:
        return not (self.default or self.is_pack)


class Header(NamedTuple):
    text: str
    slots: tuple[Slot, ...]
    constraints: dict[frozenset[str], str]  # each as its alternatives, and as it is written

    @property
    def sorts(self) -> tuple[tuple[str, bool], ...]:
        return tuple((slot.sort, slot.is_pack) for slot in self.slots)


def read_header(view: Viewpoint, text: str | None, more: tuple[Nodes, ...] = ()) -> Header:
    """`more` has the constraints that stand elsewhere in the declaration."""
    template = read_template(text or "")
    slots, conditions = [], [*template.constraints, *more]
    for place, parameter in enumerate(template.parameters):
        sort = view.resolved(parameter.type._replace(layers=()))
        if _is_concept(view, sort, parameter):
            arguments = [parameter.name or f"{OWN_PARAMETER}{place}", *parameter.type.arguments]
            conditions.append(
                tokens.parse(f"{parameter.type.name}<{', '.join(map(str, arguments))}>")
            )
            sort = Type("class")
        default = parameter.default
        slots.append(
            Slot(
                str(sort),
                parameter.is_variadic,
                f"parameter {parameter.name or place + 1}",
                None if default is None else view.resolved(read_type(default)),
                tokens.spelt(default or ()),
            )
        )
    constraints = {_alternatives(view, one): tokens.spelt(one) for one in conditions}
    return Header(text or "none", tuple(slots), constraints)


def compare_headers(old: Header, new: Header, deduced: Collection[int] = ()) -> Iterator[Reason]:
    """For a function, `deduced` has the places of the new parameters that a call fills in."""
    if old.sorts != new.sorts:
        code = "template-extended" if _takes_the_same(old, new, deduced) else "template-changed"
        yield reason(code, old=old.text, new=new.text)
    for place, (was, now) in enumerate(zip(old.slots, new.slots, strict=False)):
        if was.default and now.is_required and place not in deduced:
            yield reason("template-default-removed", parameter=now.name)
        elif was.default and now.default and was.default != now.default:
            before, after = was.written_default, now.written_default
            yield reason("default-changed", parameter=now.name, old=before, new=after)
        elif now.default and not was.default:
            yield reason("default-added", parameter=now.name)
    yield from _compare_constraints(old, new)


def compare_concepts(old: Viewpoint, before: str, new: Viewpoint, after: str) -> Iterator[Reason]:
    was, now = (
        read_header(view, f"template<class> requires {text}")
        for view, text in ((old, before), (new, after))
    )
    return _compare_constraints(was, now)


def _takes_the_same(old: Header, new: Header, deduced: Collection[int]) -> bool:
    for place, now in enumerate(new.slots):
        was = old.slots[place] if place < len(old.slots) else None
        if was is None and now.is_required and place not in deduced:
            return False
        if was and was.sort != now.sort and not (was.is_value and now.is_value):
            return False
        if was and was.is_pack and not now.is_pack:
            return False
    return len(new.slots) >= len(old.slots) or any(slot.is_pack for slot in new.slots)


def _compare_constraints(old: Header, new: Header) -> Iterator[Reason]:
    gone = [text for key, text in old.constraints.items() if key not in new.constraints]
    # `A || B` holds wherever `A` did.
    added = {
        key: text
        for key, text in new.constraints.items()
        if not any(earlier <= key for earlier in old.constraints)
    }
    narrowed = any(key < earlier for key in added for earlier in old.constraints)
    condition = " && ".join(added.values())
    if added and (narrowed or (old.slots and not gone)):
        yield reason("constraint-added", constraint=condition)
    elif added:
        before = " && ".join(gone) or "none"
        yield reason("condition-changed", what="its constraint", old=before, new=condition)
    elif gone:
        yield reason("relaxed", what="less constrained")


def _alternatives(view: Viewpoint, condition: Nodes) -> frozenset[str]:
    parts = tokens.split(condition, "||")
    return frozenset(_SPELLING_OF_A_TRAIT.sub("", view.spelt(part)) for part in parts)


def _is_concept(view: Viewpoint, sort: Type, parameter: Parameter) -> bool:
    """Whether `template<Name T>` constrains a type, and does not take a value."""
    if sort.name in ("class", "template", "auto", *standard.ARITHMETIC) or sort.name[:1] == "$":
        return False
    if sort.layers or set(parameter.type.layers) - {"..."} or view.language != "C++":
        return False
    known = view.newest.type_at(sort.name) or view.api.type_at(sort.name)
    return known.kind == "concept" if known else not sort.name.endswith(("_t", "_type"))
