"""Choose the rules for a symbol that both sides have, perhaps as another kind of thing."""

import re
from collections.abc import Iterator

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Fact, Phrase
from doxydb.compare.rules import classes, data, functions, headers, layout, python, templates
from doxydb.compare.rules.members import compare_access, is_open
from doxydb.compare.rules.parsed_functions import parse_functions
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.compare.rules.special_members import supplied
from doxydb.core.kinds import CLASS_KINDS, TITLE_KINDS
from doxydb.syntax.functions import read_template

_FUNCTIONS = ("function", "friend")
_VARIABLES = ("variable", "property", "event")
_CONSTANTS = ("variable", "enumvalue", "macro")
_RULES = {
    **dict.fromkeys(CLASS_KINDS, classes.compare_classes),
    **dict.fromkeys(_FUNCTIONS, functions.compare_functions),
    **dict.fromkeys(_VARIABLES, data.compare_variables),
    "namespace": classes.compare_namespaces,
    "typedef": data.compare_typedefs,
    "enum": data.compare_enums,
    "enumvalue": data.compare_enum_values,
    "macro": data.compare_macros,
}
# These depend on other rows too, so they may change though their own do not.
_WITH_CONTEXT = frozenset({*CLASS_KINDS, "enumvalue", "namespace"})


def compare_symbols(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    in_full = sides.old.site.has_docs and sides.new.site.has_docs
    is_same = old.kind == new.kind and (
        old.overloads == new.overloads
        or old.declarations(in_full=in_full) == new.declarations(in_full=in_full)
    )
    if is_same and new.kind not in _WITH_CONTEXT and not new.names_any(sides.redefined_names):
        return
    if is_same and new.kind == "enumvalue" and not any(data.compare_enum_values(sides, old, new)):
        return
    yield from _deprecation(old, new)
    if not is_api(sides.old, old) and not (old.is_field or old.is_virtual):
        if old.first.access and new.first.access and is_api(sides.new, new):
            yield reason("relaxed", what=Phrase.IN_THE_API())
        return
    yield from headers.compare_homes(sides, old, new)
    language = sides.new.language(new)
    if language == "another language":
        return
    if old.kind != new.kind and not _is_one_sort(old, new):
        yield from _compare_kinds(sides, old, new)
    elif language == "Python" and new.kind == "function":
        yield from python.compare_functions(old, new)
    elif language == "Python" and new.kind in _VARIABLES:
        yield from python.compare_variables(sides, old, new)
    elif new.kind in _FUNCTIONS:
        yield from functions.compare_functions(sides, old, new)
    else:
        yield from _compare_others(sides, old, new)


def has_rule(old: ApiSymbol, new: ApiSymbol) -> bool:
    """Return whether the rules compare such symbols, so that their silence means no change."""
    return "concept" in (old.kind, new.kind) or {old.kind, new.kind} <= _RULES.keys()


def is_api(side: Release, symbol: ApiSymbol) -> bool:
    """Return whether code outside the library can name it."""
    if symbol.kind in TITLE_KINDS or (
        symbol.kind == "friend" and symbol.first.signature in ("", None)
    ):
        return False
    if symbol.is_unnamed or not any(one.is_api for one in symbol.overloads):
        return False
    is_python = side.language(symbol) == "Python"
    return not any(
        one.name.startswith("anonymous_namespace{")
        or (is_python and python.is_private(one.name))
        or not any(is_open(overload, side.class_of(one)) for overload in one.overloads)
        for one in (symbol, *side.around(symbol))
    )


def _deprecation(old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if any(one.deprecated is None for one in (*old.overloads, *new.overloads)):
        return
    old, new = (
        side._replace(overloads=[o for o in side.overloads if o.is_reported]) for side in (old, new)
    )
    before, after = ([one for one in side.overloads if one.is_deprecated] for side in (old, new))
    if len(after) > len(before) and len(after) == len(new.overloads):
        yield reason("deprecated")
    elif len(after) > len(before):
        earlier = {one.signature for one in before}
        fresh = (one for one in after if one.signature not in earlier)
        yield from (reason("deprecated").about(f"{new.name}{one.signature or ''}") for one in fresh)
    elif before and not after and len(new.overloads) >= len(old.overloads):
        yield reason("undeprecated")


def _compare_others(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    was, now = old.first, new.first
    reasons = list(_RULES[old.kind](sides, old, new)) if old.kind in _RULES else []
    if not is_api(sides.old, old):  # a private field, which still has its place in the layout
        if reasons and old.is_field and not layout.is_kept(sides, old.scope):
            yield reason("layout-changed", name=new.scope, how=Phrase.FIELD_CHANGED(new.name))
        return
    yield from compare_access(was, now, sides.old.class_of(old))
    yield from reasons
    resolvers = sides.old.resolver(old, was), sides.new.resolver(new, now)
    if (
        was.template != now.template
        and _shows_template(sides.old, old, new)
        and _shows_template(sides.new, new, old)
    ):
        before, after = map(templates.read_header, resolvers, (was.template, now.template))
        if after.slots and not before.slots:  # now it needs `<>`
            yield reason("template-changed", old=before.text, new=after.text)
        else:
            yield from templates.compare_headers(before, after)
    if new.kind == "concept" and was.value and now.value:
        yield from templates.compare_concepts(resolvers[0], was.value, resolvers[1], now.value)


def _shows_template(side: Release, symbol: ApiSymbol, other: ApiSymbol) -> bool:
    """Return whether a side shows a template header, or its members prove that there is none."""
    if symbol.first.template or not symbol.shows_template:
        return symbol.shows_template
    parameters = {one.name for one in read_template(other.first.template or "").parameters}
    declared = (f"{one.type} {one.signature}" for m in side.members(symbol) for one in m.overloads)
    return parameters.isdisjoint(re.findall(r"\w+", " ".join(declared)))


def _is_one_sort(old: ApiSymbol, new: ApiSymbol) -> bool:
    kinds = {old.kind, new.kind}
    sorts = {"class", "struct"}, set(_FUNCTIONS), {"variable", "property"}
    return kinds in sorts


def _compare_kinds(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if "member" in (old.kind, new.kind) or (old.is_class and old.first.path == new.first.path):
        return  # one side does not state the kind
    if "concept" in (old.first.type, new.first.type):
        return  # before 1.9.2, Doxygen lists a concept as a variable
    kinds = {"old": _with_article(old.kind), "new": _with_article(new.kind)}
    target = _alias_target(sides.new, new)
    if old.kind == "typedef" and (new.is_class or new.kind == "enum"):
        yield from data.compare_typedefs(sides, old, new)
    elif target is not new and (target.kind == old.kind or _is_one_sort(old, target)):
        yield reason("still-reachable", name=target.qualified_name)
        is_instance = "<" in (new.first.type or "") and not new.first.template
        moot = ("header", "template") if is_instance else ("header",)
        yield from (
            one for one in compare_symbols(sides, old, target) if not one.code.startswith(moot)
        )
        return
    elif (is_alike := _is_used_alike(sides, old, new)) is None:
        yield reason("not-judged", cause=Phrase.OTHER_KIND(*kinds.values()))
        return
    elif not is_alike:
        yield reason("kind-changed", **kinds)
        return
    elif old.kind in _CONSTANTS and new.kind in _CONSTANTS:
        yield from data.compare_values(sides, old, new)
    yield reason("kind-replaced", **kinds)


def _alias_target(side: Release, symbol: ApiSymbol) -> ApiSymbol:
    """Return what a typedef, or a macro such as `#define old_name new_name`, stands for."""
    if symbol.kind == "macro" and not symbol.first.signature:
        named = (one for one in side.at(symbol.first.value) if one.kind != "macro")
        return side.unaliased(next(named, symbol))
    return side.unaliased(symbol)


def _is_used_alike(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> bool | None:
    """Return whether code for one kind of thing compiles with another.

    None if pages cannot tell.
    """
    kinds = {old.kind, new.kind}
    if old.is_class and new.is_class:
        return "interface" not in kinds
    if old.is_class and new.kind == "namespace":
        members = [one for one in sides.old.members(old) if is_api(sides.old, one)]
        has_objects = any(o.is_static == 0 for one in members for o in one.overloads)
        return not (has_objects or "default constructor" in supplied(sides.old, old))
    if kinds == {"function", "macro"}:
        side, function, macro = (
            (sides.old, old, new) if new.kind == "macro" else (sides.new, new, old)
        )
        taken = macro.macro_parameters
        if taken is None:
            return None if macro is new else False
        is_variadic = "".join(taken).endswith("...")
        calls = parse_functions(side, [function])
        return is_variadic or any(one.required <= len(taken) <= len(one.types) for one in calls)
    if kinds <= set(_CONSTANTS):
        if "macro" in kinds and (old if old.kind == "macro" else new).first.signature:
            return False
        return old.kind != "variable" or data.is_read_only(sides.old, old) or None
    if new.kind == "typedef" and (old.is_class or old.kind == "enum"):
        aliased = sides.new.resolved(new, new.declared_type)
        if aliased.layers or aliased.name in standard.ARITHMETIC:
            return old.kind == "enum" and not aliased.layers and not old.first.has("scoped")
        return None
    if kinds == {"function", "variable"} and new.kind == "variable":
        if sides.new.language(new) == "Python":
            return None
        held = sides.new.resolved(new, new.declared_type)
        return False if held.name in standard.ARITHMETIC and len(held.layers) < 2 else None
    return None if "macro" in kinds else False


def _with_article(kind: str) -> Fact:
    words = kind.replace("enumvalue", "enum value")
    return (Phrase.AN if words[0] in "aei" else Phrase.A)(words)
