"""Spell the types of both sides in one way, with aliases expanded and names qualified."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from doxydb.compare.declared import standard
from doxydb.compare.declared.index import ApiIndex
from doxydb.compare.declared.refs import ComparedRef
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol
from doxydb.compare.declared.values import Values
from doxydb.syntax import tokens
from doxydb.syntax.functions import read_template
from doxydb.syntax.languages import Language
from doxydb.syntax.types import Call, Type, declared_type

_MOST_ALIASES_IN_A_TYPE = 64
# Template parameters are known by their position, so that their names do not count.
OWN_PARAMETER = "$own"
CLASS_PARAMETER = "$class"


class ValuedIndex(ApiIndex):
    """An index that also knows the values of its constants, which the bounds of arrays need."""

    def __init__(self, snapshot: ApiSnapshot) -> None:
        super().__init__(snapshot)
        self.values = Values(self)
        self.expanded_values = Values(self, expands=True)


class TypeResolver(NamedTuple):
    """Where a declaration stands. A name that `newest` still has means what it means there."""

    api: ValuedIndex
    newest: ValuedIndex
    scope: str
    parameters: Mapping[str, Type]
    language: Language

    def resolved(self, written: Type) -> Type:
        return self._resolved(written, iter(range(_MOST_ALIASES_IN_A_TYPE)))

    def spelt(self, expression: tokens.Nodes) -> str:
        return tokens.spelt(expression, {name: str(one) for name, one in self.parameters.items()})

    def _resolved(self, written: Type, allowance: Iterator[int]) -> Type:
        def each(types: tuple[Type, ...]) -> tuple[Type, ...]:
            return tuple(self._resolved(one, allowance) for one in types)

        layers = (
            layer._replace(parameters=tuple(map(Type.decayed, each(layer.parameters))))
            if isinstance(layer, Call)
            else self._layer(layer)
            for layer in written.layers
        )
        return self._named(written.name, each(written.arguments), allowance).wrapped(*layers)

    def _type_named(self, name: str) -> ApiSymbol | None:
        return self.api.type_named(name, self.scope) or self.newest.type_named(name, self.scope)

    def _layer(self, layer: str) -> str:
        """Return a layer, with the bound of an array worked out, as that has many spellings."""
        if not layer.startswith("[") or layer == "[]":
            return layer
        text = self.spelt(tokens.parse(layer[1:-1]))
        bound = self.newest.values.read(text, self.scope)
        named = (one for word in re.findall(r"\w+", text) for one in self.api.called(word))
        is_unreported = any(not one.first.is_api for one in named)
        if is_unreported or (bound.expression and self.newest.site.has_docs):  # or it is gone
            bound = self.api.values.read(text, self.scope)
        return f"[{bound}]"

    def _named(self, name: str, arguments: tuple[Type, ...], allowance: Iterator[int]) -> Type:
        if name in self.parameters and not arguments:
            return self.parameters[name]
        found = None if name in standard.ARITHMETIC else self._type_named(name)
        macro = self.api.symbols.get((name, "macro")) if not found else None
        if macro and _may_be_type(macro.first) and next(allowance, None) is not None:
            meant = declared_type(macro.first.value, None)
            return self._resolved(meant._replace(arguments=meant.arguments or arguments), allowance)
        if found is None:
            if self.language == "C++":
                spelt = self.spelt(tokens.parse(name)) if "::" in name else name
                return standard.usual_type(spelt, arguments)
            aliases = standard.PRIMITIVE_OF if self.language == "C#" else {}
            return Type(aliases.get(name, name), arguments)
        current = self.newest.type_at(found.qualified_name)
        current = current or self.newest.type_at(self.api.usual_name(found))
        if found.is_silent_alias and self.api.symbols.get(found.key) is found:
            current = None  # so that its change shows where it is used
        api, symbol = (self.newest, current) if current else (self.api, found)
        listed = [one.name or "" for one in read_template(symbol.first.template or "").parameters]
        if symbol.kind == "typedef" and symbol.first.type and next(allowance, None) is not None:
            target = symbol.declared_type
            if target != Type(symbol.name):  # `typedef struct name name`
                outer = resolver_at(api, self.newest, symbol, replace(symbol.first, template=None))
                given = {**outer.parameters, **dict(zip(listed, arguments, strict=False))}
                return outer._replace(parameters=given)._resolved(target, allowance)
        # Inside the class template `Box`, `Box<T>` is `Box`.
        is_itself = symbol.qualified_name == self.scope and all(
            one.name.startswith(CLASS_PARAMETER) and not one.layers for one in arguments
        )
        return Type(symbol.qualified_name, () if is_itself else arguments)


def _may_be_type(macro: ComparedRef) -> bool:
    return not macro.signature and bool(re.match(r"[A-Za-z_:]", macro.value or ""))


def resolver_at(
    api: ValuedIndex, newest: ValuedIndex, symbol: ApiSymbol, overload: ComparedRef
) -> TypeResolver:
    headers = {
        f"{CLASS_PARAMETER}{depth}_": api.template_of(parent)
        for depth, parent in enumerate(api.around(symbol))
    } | {OWN_PARAMETER: overload.template}
    parameters = {
        parameter.name: Type(f"{prefix}{index}")
        for prefix, header in headers.items()
        for index, parameter in enumerate(read_template(header or "").parameters)
        if parameter.name
    }
    return TypeResolver(api, newest, symbol.scope or "", parameters, api.language(symbol))
