"""The constructors, assignments and destructor that a compiler supplies to a class."""

from collections.abc import Iterator

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules.parsed_functions import parse_functions
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.compare.rules.virtuals import unimplemented

_DEFAULT = "default constructor"
_COPYING = frozenset({"copy constructor", "copy assignment"})
_MOVING = frozenset({"move constructor", "move assignment"})
_ASSIGNING = frozenset({"copy assignment", "move assignment"})
_ALL = frozenset({_DEFAULT, "destructor"}) | _COPYING | _MOVING
_DEEPEST = 3  # how far into bases and fields a lost member is followed


def lost_members(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if old.kind == "interface" or sides.new.language(new) == "Python":
        return
    # Only subclasses make an object of an abstract class, and they may use what is protected.
    openness = 1 if unimplemented(sides.old, old) else 2
    lost = supplied(sides.old, old) - _usable(sides.new, new, openness, _DEEPEST)
    lost -= {member.replace("copy", "move") for member in lost & _COPYING}
    if lost:
        yield reason("implicit-member-lost", member=Phrase.AND.between(sorted(lost)))


def supplied(side: Release, parent: ApiSymbol, depth: int = _DEEPEST) -> frozenset[str]:
    """Return what code can do with the class though it does not say so.

    Copying serves for moving.
    """
    declared = _declared(side, parent)
    missing = set(declared)
    if (
        side.at(f"{parent.qualified_name}::{parent.bare_name}")
        and parent.kind + side.language(parent) != "structC#"
    ):
        missing.add(_DEFAULT)
    if side.language(parent) != "C++":
        return frozenset({_DEFAULT} - missing)
    if missing & _MOVING:
        missing |= _COPYING
    ruled_out = _ruled_out(side, parent, depth)
    for member in _MOVING:
        copying = member.replace("move", "copy")
        is_copied = declared.get(copying, 0) > 0
        if member not in declared and declared.keys() - {_DEFAULT} and not is_copied:
            missing |= {member} if copying in missing | ruled_out else set()
    return _ALL - missing - ruled_out


def _declared(side: Release, parent: ApiSymbol) -> dict[str, int]:
    """Return the openness of each special member that a class declares; 0 if it is deleted."""
    names = parent.bare_name, f"~{parent.bare_name}", "operator="
    symbols = [one for name in names for one in side.at(f"{parent.qualified_name}::{name}")]
    declared: dict[str, int] = {}
    for function in parse_functions(side, symbols):
        if member := function.special_member:
            openness = function.overload.openness if function.is_usable else 0
            declared[member] = max(openness, declared.get(member, 0))
    return declared


def _usable(side: Release, parent: ApiSymbol, openness: int, depth: int) -> frozenset[str]:
    declared = {member for member, has in _declared(side, parent).items() if has >= openness}
    return supplied(side, parent, depth) | declared


def _ruled_out(side: Release, parent: ApiSymbol, depth: int) -> set[str]:
    """Return what a base or a field takes away."""
    missing: set[str] = set()
    for base in parent.bases if depth else ():
        if found := side.base_class(parent, base):
            missing |= _ALL - _usable(side, found, 1, depth - 1)
        elif "noncopyable" in base.name.lower():
            missing |= _COPYING | _MOVING
    for field in filter(lambda one: one.is_field, side.members(parent)):
        resolver = side.resolver(field, field.first)._replace(newest=side)
        type_ = resolver.resolved(field.declared_type)
        held = None if type_.unqualified().layers or not depth else side.class_at(type_.name)
        lacks = set(_ALL - _usable(side, held, 2, depth - 1)) if held else set()
        if type_.is_const or type_.outermost == "&":
            is_plain = type_.name in standard.ARITHMETIC or type_.unqualified().layers
            lacks |= _ASSIGNING | ({_DEFAULT} if is_plain else set())
        elif type_.name in standard.NOT_COPYABLE and not type_.layers:
            lacks |= _COPYING
        missing |= lacks - ({_DEFAULT} if field.first.value else set())
    return missing
