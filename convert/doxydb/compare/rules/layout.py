"""How a class lies in memory, which its listing shows in full."""

from collections import defaultdict
from collections.abc import Iterator

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules.parsed_functions import parse_functions
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.syntax.constants import Value
from doxydb.syntax.types import REFERENCES, Type

_Slot = frozenset[tuple[Type, Value | None, Value | None]]  # several, for the fields of a union
_DEEPEST = 2  # how far into private classes a change is followed
_POINTER = Type("void", layers=("*",))


def compare_layouts(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    """Yield the changes that no field of the API is there to tell."""
    if not (old.first.is_listed and new.first.is_listed):
        return
    hidden = [_slots(*pair, only_unreported=True) for pair in ((sides.old, old), (sides.new, new))]
    if hidden[0] != hidden[1] and not is_kept(sides, old.qualified_name):
        yield reason("layout-changed", name=new.name, how=Phrase.HIDDEN_FIELDS_DIFFER())
    yield from compare_alignments(sides, old, new, new.name)
    if _is_passed_in_registers(sides.old, old) and _has_own_copying(sides.new, new):
        yield reason("layout-changed", name=new.name, how=Phrase.NOT_TRIVIAL())


def compare_alignments(
    sides: Comparison, old: ApiSymbol, new: ApiSymbol, name: str | None
) -> Iterator[Reason]:
    before, after = _alignment(sides.old, old), _alignment(sides.new, new)
    if before != after and old.first.is_listed and new.first.is_listed:
        how = Phrase.ALIGNMENT(new.name, before or Phrase.USUAL(), after or Phrase.USUAL())
        yield reason("layout-changed", name=name, how=how)


def is_kept(sides: Comparison, class_name: str | None) -> bool:
    """Return whether a class's listings show fields of the same types in the same places."""
    old, new = sides.old.class_at(class_name), sides.new.class_at(class_name)
    if not (old and new and old.first.is_listed and new.first.is_listed):
        return False
    return _slots(sides.old, old) == _slots(sides.new, new)


def _slots(side: Release, parent: ApiSymbol, *, only_unreported: bool = False) -> list[_Slot]:
    slots = defaultdict(set)
    for field in _fields(side, parent):
        if not (only_unreported and field.is_reported):
            bits = field.first.bit_width
            width = side.values.read(bits, field.scope) if bits else None
            stored = _stored(side, field), width, _alignment(side, field)
            slots[field.first.position or 0].add(stored)
    return [frozenset(slots[position]) for position in sorted(slots)]


def _fields(side: Release, parent: ApiSymbol) -> list[ApiSymbol]:
    return [one for one in side.members(parent) if one.is_field and one.first.is_listed]


def _stored(side: Release, field: ApiSymbol, depth: int = _DEEPEST) -> Type:
    """Return a field's type, as far as that decides its size. A private class is its fields."""
    resolved = side.resolved(field, field.declared_type).unqualified()
    if resolved.outermost in ("*", *REFERENCES):
        return _POINTER
    held = side.class_at(resolved.name)
    if held and depth and not (held.is_reported or held.is_unnamed):
        fields = sorted(_fields(side, held), key=lambda one: one.first.position or 0)
        inside = tuple(_stored(side, one, depth - 1) for one in fields)
        return Type(held.kind, (*resolved.arguments, *inside), resolved.layers)
    return resolved


def _alignment(side: Release, symbol: ApiSymbol) -> Value | None:
    stated = symbol.first.alignment
    return side.values.read(stated, symbol.scope) if stated else None


def _is_passed_in_registers(side: Release, parent: ApiSymbol) -> bool:
    """Return whether a class is surely trivial to copy, on which it depends how it is passed."""
    types = [_stored(side, field) for field in _fields(side, parent)]
    is_plain = all(one == _POINTER or one.name in standard.ARITHMETIC for one in types)
    has_virtuals = any(one.is_virtual for one in side.members(parent))
    return is_plain and not (parent.bases or has_virtuals or _has_own_copying(side, parent, True))


def _has_own_copying(side: Release, parent: ApiSymbol, or_deleted: bool = False) -> bool:
    own = [one for one in side.members(parent) if one.name.lstrip("~") == parent.bare_name]
    return any(
        one.special_member in ("destructor", "copy constructor", "move constructor")
        and not one.has("defaulted")
        and (or_deleted or not one.has("deleted"))
        for one in parse_functions(side, own)
    )
