"""Whether a value of one type can stand where another is asked for. Types come resolved."""

from collections.abc import Iterator
from enum import IntEnum

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison
from doxydb.compare.declared.resolution import (
    CLASS_PARAMETER,
    OWN_PARAMETER,
    ValuedIndex,
    resolver_at,
)
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.syntax import names
from doxydb.syntax.functions import read_signature
from doxydb.syntax.languages import Language
from doxydb.syntax.types import REFERENCES, VOID, Type


class Fit(IntEnum):
    """From best to worst, much as a compiler ranks the overloads for an argument."""

    EXACT = 0
    DEDUCED = 1
    PROMOTED = 2
    CONVERTED = 3
    CONSTRUCTED = 4
    UNKNOWN = 5
    NONE = 6


class Conversions:
    """Those of C and C++. Classes are as the new side has them, or else as the old one had."""

    def __init__(self, old: ValuedIndex, new: ValuedIndex) -> None:
        self._old, self._new = old, new

    def passing(self, argument: Type, parameter: Type) -> Fit:
        """Return how whatever a parameter of the type `argument` took fits the new `parameter`."""
        source, target = argument.core(), parameter.core()
        if argument == parameter or parameter.name == "...":
            return Fit.EXACT if argument == parameter else Fit.CONSTRUCTED
        if is_deduced(target) and not target.layers and parameter.outermost == "&&":
            return Fit.DEDUCED
        if parameter.outermost == "&&" and argument.outermost != "&&":
            is_temporary = source != target or target.name in standard.NOT_COPYABLE
            return self._value(source, target) if is_temporary else Fit.NONE
        if _is_writable(parameter):
            return self._pointee(source, target) if _is_writable(argument) else Fit.NONE
        is_copied = argument.outermost == "&" and parameter.outermost not in REFERENCES
        if is_copied and not target.layers and self._cannot_be_copied(target):
            return Fit.NONE
        return self._value(source, target)

    def serving(self, new: Type, old: Type) -> Fit:
        """Return how well a `new` result does all that an `old` one did."""
        if new == old or old == VOID:
            return Fit.EXACT if new == old else Fit.CONVERTED
        source, target = new.core(), old.core()
        if new == VOID:
            return Fit.NONE
        if "auto" in (source.name, target.name):
            return Fit.UNKNOWN
        if _is_writable(old):
            return self._pointee(source, target) if _is_writable(new) else Fit.NONE
        if source != target and self._is_class(target):  # code calls its members
            is_text = (source.name, target.name) == ("std::string", "std::string_view")
            return Fit.CONSTRUCTED if is_text else self._pointee(source, target)
        return self._value(source, target)

    def _value(self, source: Type, target: Type, may_construct: bool = True) -> Fit:
        source = source.decayed()
        if source == target or is_deduced(target):
            return self._pointee(source, target)
        if source.layers and target.layers:
            if source.outermost == target.outermost == "*":
                return self._pointer(source.peeled(), target.peeled())
            return Fit.NONE
        is_number = self._is_number(source) or self._is_plain_enum(source)
        if self._is_number(target):
            if standard.PROMOTED.get(source.name) == target.name and not source.layers:
                return Fit.PROMOTED
            if is_number or (source.outermost == "*" and target.name == "bool"):
                return Fit.CONVERTED
        if self._new.is_c and is_number and self._is_plain_enum(target):
            return Fit.CONVERTED
        fits = [self._pointee(source, target)]
        if may_construct:
            fits += (max(fit, Fit.CONSTRUCTED) for fit in self._user_defined(source, target))
        return min(fits)

    def _pointer(self, source: Type, target: Type) -> Fit:
        if source.is_const and not target.is_const:
            return Fit.NONE
        source, target = source.unqualified(), target.unqualified()
        if target == source.may_throw() != source:
            return Fit.CONVERTED
        if target == VOID or (source == VOID and self._new.is_c):
            return Fit.CONVERTED
        return max(self._pointee(source, target), Fit.PROMOTED)

    def _pointee(self, source: Type, target: Type) -> Fit:
        """Return whether an object of one type is an object of the other."""
        if source == target:
            return Fit.EXACT
        if is_deduced(target):
            return Fit.DEDUCED if _matches(source, target) else Fit.NONE
        derived = None if source.layers or target.layers else self._symbol(source)
        if derived and source.name != target.name:
            for base, found in self._new.ancestry(derived):
                if target.name == (found.qualified_name if found else base.name):
                    return Fit.CONVERTED
                if found is None and not self._symbol(target) and not self._is_number(target):
                    return Fit.UNKNOWN
        return Fit.NONE if self._are_distinct(source, target) else Fit.UNKNOWN

    def _are_distinct(self, one: Type, other: Type) -> bool:
        if one.name == other.name:
            pairs = zip(one.arguments, other.arguments, strict=False)
            return one.layers != other.layers or any(self._are_distinct(*pair) for pair in pairs)
        if not (self._is_known(one) and self._is_known(other)):
            # An unknown name may be an alias for anything, but it cannot take a pointer away.
            plainer = min(one, other, key=lambda type_: type_.layers.count("*"))
            return self._is_known(plainer) and one.layers.count("*") != other.layers.count("*")
        return one.layers != other.layers or not standard.may_be_one_type(one.name, other.name)

    def _user_defined(self, source: Type, target: Type) -> Iterator[Fit]:
        if not target.layers and target.name in standard.CLASSES:
            yield self._into_standard(source, target)
        for parameter in self._converting(target, wants_constructors=True):
            yield self._value(source, parameter.core(), may_construct=False)
        for result in self._converting(source, wants_constructors=False):
            yield self._value(result.core(), target, may_construct=False)

    def _into_standard(self, source: Type, target: Type) -> Fit:
        pointed = f"{source.name} *" if source.layers else source.name
        if target.name == "std::any" or pointed in standard.MADE_FROM.get(target.name, ()):
            return Fit.CONSTRUCTED
        if not target.arguments:
            return Fit.NONE
        held, element = target.arguments[0], next(iter(source.arguments), source)
        match target.name.removeprefix("std::"), source.name.removeprefix("std::"):
            case ("optional", "optional"):
                return self._value(element, held)
            case ("optional" | "expected", _):
                return self._value(source, held)
            case ("variant", _):
                return min(self._value(source, one) for one in target.arguments)
            case ("shared_ptr", "shared_ptr" | "unique_ptr") | ("unique_ptr", "unique_ptr"):
                return self._pointer(element, held)
            case ("weak_ptr", "shared_ptr" | "weak_ptr") | ("span", "vector" | "array" | "span"):
                return self._pointer(element, held)
            case ("function", _) if source == held.wrapped("*"):
                return Fit.CONSTRUCTED
            case ("function", "function") if len(held.parameters) != len(element.parameters):
                return Fit.NONE
            case ("function", _) if source.peeled().outermost == "()" or source.arguments:
                return Fit.UNKNOWN
            case (_, "initializer_list"):
                return self._pointee(element, held)
            case ("pair", "pair") | ("tuple", "tuple" | "pair"):
                if len(source.arguments) == len(target.arguments):
                    return max(map(self._value, source.arguments, target.arguments))
        return Fit.NONE

    def _converting(self, type_: Type, *, wants_constructors: bool) -> Iterator[Type]:
        """Yield what a class is implicitly made from, or else what it is implicitly turned into."""
        parent = None if type_.layers else self._symbol(type_)
        for member in self._new.members(parent) if parent else ():
            is_constructor = names.is_constructor(member.scope or "", member.name)
            if not (is_constructor if wants_constructors else member.name.startswith("operator ")):
                continue
            for overload in member.overloads:
                result = None if is_constructor else member.name.removeprefix("operator ")
                read = read_signature(result, overload.signature or "")
                if not read or overload.has("explicit") or "deleted" in read.words:
                    continue
                takes_one = not any(one.is_required for one in read.parameters[1:])
                first = read.parameters[0].type if read.parameters and takes_one else None
                if written := first or read.result:
                    found = resolver_at(self._new, self._new, member, overload).resolved(written)
                    is_held = found.name.startswith(CLASS_PARAMETER) and len(type_.arguments) == 1
                    yield type_.arguments[0].wrapped(*found.layers) if is_held else found

    def _cannot_be_copied(self, type_: Type) -> bool:
        """Return whether a class is only moved, or has a copy constructor that code cannot call."""
        own = self._symbol(type_)
        constructors = self._new.at(f"{own.qualified_name}::{own.bare_name}") if own else ()
        usable: dict[str, bool] = {}  # by the reference that a constructor takes its own class by
        for overload in (one for symbol in constructors for one in symbol.overloads):
            read = read_signature(None, overload.signature or "")
            taken = read.parameters[0].type if read and len(read.parameters) == 1 else VOID
            if read and own and names.split(taken.name)[-1] == own.bare_name:
                usable[taken.outermost] = overload.openness == 2 and "deleted" not in read.words
        return type_.name in standard.NOT_COPYABLE or not usable.get("&", "&&" not in usable)

    def _symbol(self, type_: Type) -> ApiSymbol | None:
        return self._new.type_at(type_.name) or self._old.type_at(type_.name)

    def _is_known(self, type_: Type) -> bool:
        name = type_.name
        is_parameter = name.startswith("$") and len(names.split(name)) == 1
        is_opaque = any(
            names.split(name)[-1] in side.opaque_types for side in (self._old, self._new)
        )
        is_standard = name == "void" or name in standard.ARITHMETIC or name in standard.CLASSES
        return (
            is_parameter or is_standard or name.isdigit() or is_opaque or bool(self._symbol(type_))
        )

    def _is_class(self, type_: Type) -> bool:
        symbol = self._symbol(type_)
        return not type_.layers and (
            type_.name in standard.CLASSES or bool(symbol and symbol.is_class)
        )

    def _is_number(self, type_: Type) -> bool:
        return not type_.layers and type_.name in standard.ARITHMETIC

    def _is_plain_enum(self, type_: Type) -> bool:
        symbol = None if type_.layers else self._symbol(type_)
        return bool(symbol and symbol.kind == "enum" and not symbol.first.has("scoped"))


class ManagedConversions(Conversions):
    """Those of Java and C#."""

    def passing(self, argument: Type, parameter: Type) -> Fit:
        if argument == parameter:
            return Fit.EXACT
        if {"ref", "out"} & {*argument.layers, *parameter.layers}:
            return Fit.NONE
        if parameter.outermost in ("...", "?") and argument.outermost != parameter.outermost:
            is_array = argument.is_array and parameter.outermost == "..."
            inner = self.passing(argument.peeled() if is_array else argument, parameter.peeled())
            return max(inner, Fit.CONVERTED)
        source, target = (standard.PRIMITIVE_OF.get(t.name, t.name) for t in (argument, parameter))
        if not parameter.layers and (target == "object" or is_deduced(parameter)):
            return Fit.CONSTRUCTED
        if argument.outermost == "?" and source not in standard.MANAGED_PRIMITIVES - {"string"}:
            return max(self.passing(argument.peeled(), parameter), Fit.CONVERTED)  # only a warning
        if argument.layers != parameter.layers:
            return Fit.UNKNOWN if argument.is_array and parameter.arguments else Fit.NONE
        if source == target or target in standard.MANAGED_SUPERTYPES.get(source, ()):
            fits = map(self.passing, argument.arguments, parameter.arguments)
            inner = max(fits, default=Fit.EXACT)
            return Fit.CONVERTED if inner == Fit.EXACT else max(inner, Fit.UNKNOWN)
        if standard.widens(source, target) and not argument.layers:
            return Fit.PROMOTED
        return self._pointee(Type(source), Type(target))

    def serving(self, new: Type, old: Type) -> Fit:
        if old == VOID or new == VOID:
            return Fit.EXACT if new == old else Fit.CONVERTED if old == VOID else Fit.NONE
        return self.passing(new, old)

    def _is_known(self, type_: Type) -> bool:
        known = standard.MANAGED_SUPERTYPES
        is_listed = type_.name in known or any(type_.name in row for row in known.values())
        is_primitive = type_.name in standard.MANAGED_PRIMITIVES or type_.name == "object"
        return is_listed or is_primitive or super()._is_known(type_)


def conversions_of(sides: Comparison, language: Language) -> Conversions:
    return (Conversions if language == "C++" else ManagedConversions)(sides.old, sides.new)


def _is_writable(type_: Type) -> bool:
    return type_.outermost == "&" and not type_.referent().is_const


def is_deduced(type_: Type) -> bool:
    return type_.name.startswith(OWN_PARAMETER) or any(map(is_deduced, type_.arguments))


def _matches(source: Type, pattern: Type) -> bool:
    """Return whether a function template's parameter can be deduced from this type."""
    if pattern.name.startswith(OWN_PARAMETER):
        return source.layers.count("*") >= pattern.layers.count("*")
    pairs = zip(source.arguments, pattern.arguments, strict=False)
    return source.name == pattern.name and all(_matches(*pair) for pair in pairs)
