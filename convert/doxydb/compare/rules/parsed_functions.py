"""An overload of C, C++, Java or C#, taken apart for the rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, cast

from doxydb.compare.declared.comparison import Release
from doxydb.compare.declared.refs import ComparedRef
from doxydb.compare.declared.resolution import OWN_PARAMETER, TypeResolver
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Fact, Phrase
from doxydb.compare.rules.conversions import Conversions, Fit, is_deduced
from doxydb.compare.rules.templates import TemplateHeader, read_header
from doxydb.syntax import functions, managed, names
from doxydb.syntax.functions import Signature
from doxydb.syntax.types import Type

_RECEIVER_WORDS = frozenset({"const", "volatile", "&", "&&"})


class ParsedFunction(NamedTuple):
    symbol: ApiSymbol
    overload: ComparedRef
    parent: ApiSymbol | None  # its class
    resolver: TypeResolver
    written: Signature
    types: tuple[Type, ...]  # of its parameters, resolved
    result: Type | None
    header: TemplateHeader

    def __str__(self) -> str:
        return f"{self.symbol.name}({', '.join(str(one.type) for one in self.written.parameters)})"

    def has(self, word: str) -> bool:
        return word in self.written.words or self.overload.has(word)

    @property
    def receiver(self) -> frozenset[str]:
        return self.written.words & _RECEIVER_WORDS

    @property
    def shape(self) -> tuple[object, ...]:
        """What tells overloads apart, but for their constraints."""
        return self.types, self.receiver, self.header.sorts

    @property
    def required(self) -> int:
        return sum(one.is_required for one in self.written.parameters)

    @property
    def is_variadic(self) -> bool:
        return any(one.is_variadic for one in self.written.parameters)

    @property
    def is_usable(self) -> bool:
        return self.overload.openness > 0 and not self.has("deleted")

    @property
    def is_destructor(self) -> bool:
        return self.symbol.name.startswith("~")

    @property
    def is_abstract(self) -> bool:
        in_interface = bool(self.parent and self.parent.kind == "interface")
        has_body = self.overload.is_static or self.has("default") or self.has("virtual")
        return self.has("abstract") or (in_interface and not has_body)

    @property
    def is_final(self) -> bool:
        return self.has("final") or self.has("sealed") or bool(self.parent and self.parent.is_final)

    @property
    def deduced(self) -> set[int]:
        """The indexes of the template parameters that a call fills in."""
        spelt = " ".join(f"{one}," for one in self.types)
        indexes = range(len(self.header.slots))
        return {
            index
            for index in indexes
            if any(f"{OWN_PARAMETER}{index}{end}" in spelt for end in " ,>)[]")
        }

    @property
    def special_member(self) -> str | None:
        """Which of the members that a compiler can supply this is, if any."""
        if self._is_constructor and not self.required:
            return "default constructor"
        if self.parent is None or self.header.slots or self.resolver.language != "C++":
            return None
        if self.is_destructor:
            return "destructor"
        job = "constructor" if self._is_constructor else "assignment"
        if (self._is_constructor or self.symbol.name == "operator=") and self.required == 1:
            taken = self.types[0]
            if taken.core()._replace(arguments=()) == Type(self.parent.qualified_name):
                return f"{'move' if taken.outermost == '&&' else 'copy'} {job}"
        return None

    @property
    def _is_constructor(self) -> bool:
        return self.parent is not None and names.is_constructor(self.parent.name, self.symbol.name)

    def fits(self, caller: "ParsedFunction", count: int, conversions: Conversions) -> list[Fit]:
        """Return how a call of `caller` with its first `count` arguments fits this overload."""
        if count < self.required or (count > len(self.types) and not self.is_variadic):
            return [Fit.NONE]
        fits, deductions = [], dict[str, Type]()
        for index, argument in enumerate(caller.types[:count]):
            parameter = self.types[min(index, len(self.types) - 1)]
            is_spread = parameter.outermost == "..." and self.resolver.language == "C++"
            if is_spread and argument.outermost != "...":
                parameter = parameter.peeled()
            elif is_deduced(parameter) and not parameter.core().layers + parameter.arguments:
                deduced = deductions.setdefault(parameter.name, argument.core())
                fits += [Fit.NONE] if deduced != argument.core() else []
            is_many = argument.outermost == "..." or argument.name == "..."
            is_lost = is_many and not self.is_variadic
            fits.append(Fit.NONE if is_lost else conversions.passing(argument, parameter))
        return fits

    def narrower_receiver(self, old: "ParsedFunction") -> Fact | None:
        """Return an object that `old` could be called on, and this cannot."""
        was, now = old.receiver, self.receiver
        if self.overload.is_static:
            return None
        if "const" in was - now:
            return Phrase.CONST_OBJECT()
        if "&&" in now - was:
            return Phrase.LVALUE()
        return Phrase.RVALUE() if "&" in now - was and "const" not in now else None


def parse_function(
    side: Release, symbol: ApiSymbol, overload: ComparedRef
) -> ParsedFunction | None:
    """Take an overload apart; None if its declaration was not read, or is no function's."""
    key = symbol.key, id(overload)
    if key not in side.parsed:
        side.parsed[key] = overload, _parsed(side, symbol, overload)  # which keeps the id in use
    return cast(ParsedFunction | None, side.parsed[key][1])


def _parsed(side: Release, symbol: ApiSymbol, overload: ComparedRef) -> ParsedFunction | None:
    if overload.signature is None:
        return None
    is_cpp = side.language(symbol) == "C++"
    template, signature = overload.template, overload.signature
    if is_cpp and "auto" in signature:
        template, signature = functions.unabbreviated(template, signature)
    written = (functions if is_cpp else managed).read_signature(overload.type, signature)
    if written is None:
        return None
    resolver = side.resolver(
        symbol, overload if template == overload.template else replace(overload, template=template)
    )
    types = tuple(resolver.resolved(one.type) for one in written.parameters)
    return ParsedFunction(
        symbol,
        overload,
        side.class_of(symbol) if symbol.kind != "friend" else None,
        resolver,
        written,
        tuple(map(Type.decayed, types)) if is_cpp else types,
        written.result and resolver.resolved(written.result),
        read_header(resolver, template, written.constraints),
    )


def is_inherited_copy(side: Release, symbol: ApiSymbol, overload: ComparedRef) -> bool:
    """Return whether a class lists an overload only because `using Base::name` brings it in."""
    parent = side.class_of(symbol)
    if parent is None or not parent.bases or not (anchor := overload.digest):
        return False
    above = (side.at(f"{base.qualified_name}::{symbol.name}") for base in side.ancestors(parent))
    return any(anchor in side.digests(one) for found in above for one in found)


def parse_functions(side: Release, symbols: list[ApiSymbol]) -> Iterator[ParsedFunction]:
    for symbol in symbols:
        if symbol.kind in ("function", "friend"):
            yield from filter(None, (parse_function(side, symbol, one) for one in symbol.overloads))
