"""Variables, properties, typedefs, enums, enum values and macros."""

from collections.abc import Iterator

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules.conversions import Fit, conversions_of
from doxydb.compare.rules.layout import compare_alignments
from doxydb.compare.rules.members import type_reason
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.compare.rules.versions import states_the_version
from doxydb.syntax import managed, tokens
from doxydb.syntax.types import Type, read_type

_READ_ONLY = frozenset({"final", "readonly", "const"})


def compare_variables(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    was, now = old.first, new.first
    language = sides.new.language(new)
    is_constant = is_read_only(sides.old, old)
    if was.type and now.type:
        yield from _compare_types(sides, old, new, is_constant)
    if None not in (was.is_static, now.is_static) and was.access and was.is_static != now.is_static:
        if was.is_static or language == "C#":
            yield reason("static-removed" if was.is_static else "static-added")
        else:
            yield reason("layout-changed", name=new.scope, how=Phrase.FIELD_MADE_STATIC(new.name))
    if was.specifiers is not None and now.specifiers is not None:
        if was.type and now.type and is_read_only(sides.new, new) and not is_constant:
            yield reason("read-only")
        elif was.has("mutable") and not now.has("mutable"):
            yield reason("read-only").about("in a const object")
        was_constant = was.has("constexpr") or (
            now.is_listed and not old.is_field and _is_constant_expression(sides.old, old)
        )
        if was_constant and not _is_constant_expression(sides.new, new):
            yield reason("constexpr-removed")
        for accessor in ("get", "set"):
            if was.has(accessor) and new.kind == "property" and not now.has(accessor):
                yield reason("accessor-removed", accessor=accessor)
        if was.bit_width != now.bit_width:
            how = Phrase.BIT_WIDTH(
                new.name, was.bit_width or Phrase.ALL(), now.bit_width or Phrase.ALL()
            )
            yield reason("layout-changed", name=new.scope, how=how)
    yield from compare_alignments(sides, old, new, new.scope or new.name)
    yield from compare_values(sides, old, new)


def compare_typedefs(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if old.first.type and (new.first.type or new.kind != "typedef"):
        yield from _compare_types(sides, old, new, is_constant=False)


def compare_enums(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    was, now = old.first, new.first
    if was.specifiers is None or now.specifiers is None:
        return
    if now.has("scoped") and not was.has("scoped"):
        yield reason("enum-made-scoped")
    elif was.has("scoped") and not now.has("scoped"):
        yield reason("relaxed", what=Phrase.NOT("scoped"))
    before, after = _underlying_type(sides.old, old), _underlying_type(sides.new, new)
    if before != after:
        how = Phrase.UNDERLYING_TYPE(before, after)
        yield reason("layout-changed", name=new.name, how=how)


def compare_enum_values(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    was_in, is_in = sides.old.enum_of(old), sides.new.enum_of(new)
    still = was_in and sides.new.type_at(was_in.qualified_name)
    successor = still and sides.new.unaliased(still)
    if was_in and successor and successor.kind == "enum" and is_in and successor is not is_in:
        yield reason("enum-changed", old=was_in.name, new=is_in.name)
    if sides.new.language(new) != "Java":
        yield from compare_values(sides, old, new)


def compare_macros(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    was, now = old.first, new.first
    if was.signature is None or now.signature is None:
        return
    before, after = old.macro_parameters, new.macro_parameters
    if not _takes_the_same(before, after):
        spelt = {"old": was.signature or Phrase.NOTHING(), "new": now.signature or Phrase.NOTHING()}
        yield reason("macro-parameters-changed", **spelt)
    elif was.value and not now.value and now.is_listed and before is None:
        yield reason("type-changed", old=was.value, new=Phrase.NOTHING())
    elif before is None or after is None:
        yield from compare_values(sides, old, new)
    elif sides.both_show_all and was.value and now.value:
        is_same = _body(was.value, before) == _body(now.value, after)
        yield from () if is_same else [reason("value-changed", old=was.value, new=now.value)]


def compare_values(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    """Compare two values. A constant that follows another is not reported, unless an enum's."""
    is_kept = {one.value for one in old.overloads} <= {one.value for one in new.overloads}
    if is_kept and old.kind != "enumvalue":
        return
    expanded = sides.old.expanded_values.of(old), sides.new.expanded_values.of(new)
    if expanded[0] == expanded[1]:
        return
    before, after = sides.old.values.of(old), sides.new.values.of(new)
    if before is None or after is None:
        return
    if before == after:  # a macro that it calls has changed
        before, after = expanded[0] or before, expanded[1] or after
    # Without all members nothing can be counted or looked up, and format 1 garbled long values.
    are_stated_numbers = (
        old.first.value and new.first.value and before.is_number and after.is_number
    )
    if not (sides.both_show_all or are_stated_numbers):
        return
    is_mixed = (before.is_text and after.is_number) or (before.is_number and after.is_text)
    if not is_mixed and states_the_version(sides.new, new):
        yield reason("version-stepped", old=before, new=after)
    elif is_mixed and old.kind == "macro":
        sorts = [Phrase.A_STRING() if one.is_text else Phrase.A_NUMBER() for one in (before, after)]
        yield reason("type-changed", old=sorts[0], new=sorts[1])
    else:
        yield reason("value-changed", old=before, new=after)


def is_read_only(side: Release, variable: ApiSymbol) -> bool:
    one = variable.first
    if side.language(variable) != "C++":
        return one.has("final") or bool(_READ_ONLY & managed.modifiers(one.type))
    return one.has("constexpr") or _type_of(side, variable).referent().is_const


def _takes_the_same(old: list[str] | None, new: list[str] | None) -> bool:
    if old is None or new is None:
        return old == new
    was_variadic, is_variadic = ("".join(one).endswith("...") for one in (old, new))
    if is_variadic:
        return len(new) - 1 <= len(old) - was_variadic
    return len(old) == len(new) and not was_variadic


def _body(text: str, parameters: list[str]) -> str:
    return tokens.spelt(tokens.parse(text), {name: f"${n}" for n, name in enumerate(parameters)})


def _compare_types(
    sides: Comparison, old: ApiSymbol, new: ApiSymbol, is_constant: bool
) -> Iterator[Reason]:
    """Compare the types of a value that code reads and, unless it is a constant, writes."""
    before, after = _type_of(sides.old, old), _type_of(sides.new, new)
    if old.kind != "typedef":
        before, after = before.unqualified(), after.unqualified()
    if before == after or (after.name == new.qualified_name and before.name == new.name):
        return
    conversions = conversions_of(sides, sides.new.language(new))
    if before.is_array or after.is_array:
        are_alike = before.decayed() == after.decayed() or is_constant
        fit = conversions.serving(after.decayed(), before.decayed())
        if not (are_alike or fit == Fit.UNKNOWN):
            fit = max(fit, conversions.passing(before.decayed(), after.decayed()))
    else:
        fit = conversions.serving(after.referent(), before.referent())
        fit = fit if is_constant else max(fit, conversions.passing(before, after))
    written = [one.declared_type if one.first.type else Phrase.A(one.kind) for one in (old, new)]
    yield type_reason("type", fit, *written)


def _type_of(side: Release, symbol: ApiSymbol) -> Type:
    if symbol.is_class or symbol.kind == "enum":
        return Type(symbol.qualified_name)
    if side.language(symbol) == "C++":
        return side.resolved(symbol, symbol.declared_type)
    return side.resolved(symbol, managed.read_type(tokens.parse(symbol.first.type or "")))


def _is_constant_expression(side: Release, variable: ApiSymbol) -> bool:
    """Return whether a variable is `constexpr`, or a `const` integer with a value."""
    type_ = _type_of(side, variable)
    is_integer = type_.name in standard.ARITHMETIC - {"float", "double", "long double"}
    has_value = bool(variable.first.value) and type_.layers == ("const",)
    return variable.first.has("constexpr") or (is_integer and has_value)


def _underlying_type(side: Release, enum: ApiSymbol) -> Type:
    return side.resolved(enum, read_type(tokens.parse(enum.first.underlying_type or "int")))
