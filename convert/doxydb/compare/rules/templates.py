"""Template parameters and constraints."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from doxydb.compare.declared import standard
from doxydb.compare.declared.resolution import OWN_PARAMETER, TypeResolver
from doxydb.compare.facts import Fact, Phrase
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.syntax import tokens
from doxydb.syntax.functions import ParsedParameter, read_template
from doxydb.syntax.tokens import Nodes
from doxydb.syntax.types import Type, read_type

_SPELLING_OF_A_TRAIT = re.compile(r"_v(?=<)|::value\b|std::")


class Slot(NamedTuple):
    """A template parameter, spelt for comparison."""

    sort: str  # class, template, or the type of its value
    is_pack: bool
    name: Fact
    default: Type | None
    written_default: str

    @property
    def is_value(self) -> bool:
        return self.sort not in ("class", "template")

    @property
    def is_required(self) -> bool:
        return not (self.default or self.is_pack)


class TemplateHeader(NamedTuple):
    text: str | Fact
    slots: tuple[Slot, ...]
    constraints: dict[frozenset[str], str]  # each as its alternatives, and as it is written

    @property
    def sorts(self) -> tuple[tuple[str, bool], ...]:
        return tuple((slot.sort, slot.is_pack) for slot in self.slots)


def read_header(
    resolver: TypeResolver, text: str | None, more: tuple[Nodes, ...] = ()
) -> TemplateHeader:
    """Read a template header. `more` has the constraints from elsewhere in the declaration."""
    template = read_template(text or "")
    slots, conditions = [], [*template.constraints, *more]
    for index, parameter in enumerate(template.parameters):
        sort = resolver.resolved(parameter.type._replace(layers=()))
        if _is_concept(resolver, sort, parameter):
            arguments = [parameter.name or f"{OWN_PARAMETER}{index}", *parameter.type.arguments]
            conditions.append(
                tokens.parse(f"{parameter.type.name}<{', '.join(map(str, arguments))}>")
            )
            sort = Type("class")
        default = parameter.default
        slots.append(
            Slot(
                str(sort),
                parameter.is_variadic,
                Phrase.PARAMETER(parameter.name or index + 1),
                None if default is None else resolver.resolved(read_type(default)),
                tokens.spelt(default or ()),
            )
        )
    constraints = {_alternatives(resolver, one): tokens.spelt(one) for one in conditions}
    return TemplateHeader(text or Phrase.NONE(), tuple(slots), constraints)


def compare_headers(
    old: TemplateHeader, new: TemplateHeader, deduced: Collection[int] = ()
) -> Iterator[Reason]:
    """Compare two headers. `deduced` has the indexes of the new parameters that a call fills in."""
    if old.sorts != new.sorts:
        code = "template-extended" if _takes_the_same(old, new, deduced) else "template-changed"
        yield reason(code, old=old.text, new=new.text)
    for index, (was, now) in enumerate(zip(old.slots, new.slots, strict=False)):
        if was.default and now.is_required and index not in deduced:
            yield reason("template-default-removed", parameter=now.name)
        elif was.default and now.default and was.default != now.default:
            before, after = was.written_default, now.written_default
            yield reason("default-changed", parameter=now.name, old=before, new=after)
        elif now.default and not was.default:
            yield reason("default-added", parameter=now.name)
    yield from _compare_constraints(old, new)


def compare_concepts(
    old: TypeResolver, before: str, new: TypeResolver, after: str
) -> Iterator[Reason]:
    was, now = (
        read_header(resolver, f"template<class> requires {text}")
        for resolver, text in ((old, before), (new, after))
    )
    return _compare_constraints(was, now)


def _takes_the_same(old: TemplateHeader, new: TemplateHeader, deduced: Collection[int]) -> bool:
    for index, now in enumerate(new.slots):
        was = old.slots[index] if index < len(old.slots) else None
        if was is None and now.is_required and index not in deduced:
            return False
        if was and was.sort != now.sort and not (was.is_value and now.is_value):
            return False
        if was and was.is_pack and not now.is_pack:
            return False
    return len(new.slots) >= len(old.slots) or any(slot.is_pack for slot in new.slots)


def _compare_constraints(old: TemplateHeader, new: TemplateHeader) -> Iterator[Reason]:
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
        before = " && ".join(gone) or Phrase.NONE()
        yield reason("condition-changed", what=Phrase.ITS_CONSTRAINT(), old=before, new=condition)
    elif gone:
        yield reason("relaxed", what=Phrase.LESS_CONSTRAINED())


def _alternatives(resolver: TypeResolver, condition: Nodes) -> frozenset[str]:
    parts = tokens.split(condition, "||")
    return frozenset(_SPELLING_OF_A_TRAIT.sub("", resolver.spelt(part)) for part in parts)


def _is_concept(resolver: TypeResolver, sort: Type, parameter: ParsedParameter) -> bool:
    """Return whether `template<Name T>` constrains a type, and does not take a value."""
    if sort.name in ("class", "template", "auto", *standard.ARITHMETIC) or sort.name[:1] == "$":
        return False
    if sort.layers or set(parameter.type.layers) - {"..."} or resolver.language != "C++":
        return False
    known = resolver.newest.type_at(sort.name) or resolver.api.type_at(sort.name)
    return known.kind == "concept" if known else not sort.name.endswith(("_t", "_type"))
