"""Find what a name means as code would: through bases, aliases, enums and inline namespaces.

This is the one algorithm. A subclass says where the symbols are: in a database, or in memory.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from doxydb.core.kinds import CLASS_LIKE_KINDS
from doxydb.query.symbols import BaseClass
from doxydb.syntax import names
from doxydb.syntax.functions import read_template
from doxydb.syntax.types import Type

DEEPEST = 32  # of a name's parts, and of a chain of bases or aliases
# A struct comes before its typedef of the same name.
TYPE_KINDS = (*CLASS_LIKE_KINDS, "concept", "typedef")


class Named(Protocol):
    @property
    def qualified_name(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...


S = TypeVar("S", bound=Named)


@dataclass(frozen=True, slots=True)
class Step:
    """One step from the scope that was named towards the scope that declares a member."""

    relation: Literal["alias", "base", "inline"]
    source: str
    target: str

    def __str__(self) -> str:
        verbs = {"alias": "is an alias of", "base": "inherits from", "inline": "includes"}
        return f"{self.source or 'the global scope'} {verbs[self.relation]} {self.target}"


class Found(NamedTuple, Generic[S]):
    """A symbol, and how a name that is not its own led to it."""

    symbol: S
    via: tuple[Step, ...] = ()


class NameLookup(ABC, Generic[S]):
    """The rules of name lookup, within one site.

    A strict lookup finds only what compiles. A lenient one, for readers, also goes through a
    private base or an alias of a pointer, and gives each meaning of an ambiguous name.
    """

    def __init__(self, *, is_strict: bool) -> None:
        self._is_strict = is_strict
        self._steps: dict[str, list[Step]] = {}
        self._parameters: dict[str, set[str | None]] = {}
        self._open_aliases: set[str] = set()  # so that `typedef A::B A` comes to an end

    @abstractmethod
    def at(self, qualified_name: str) -> list[S]: ...

    @abstractmethod
    def bases_of(self, derived: S) -> Sequence[BaseClass]: ...

    @abstractmethod
    def values_of(self, enum: S) -> Sequence[S]: ...

    @abstractmethod
    def inline_namespaces(self, scope: str) -> Sequence[str]: ...

    @abstractmethod
    def template_of(self, symbol: S) -> str | None: ...

    @abstractmethod
    def type_of(self, alias: S) -> Type: ...

    def find(self, parts: Sequence[str], scope: str = "") -> list[Found[S]]:
        """Return what the parts of a name mean when they follow `scope::`."""
        if whole := self.at(names.join(scope, "::".join(parts))):
            return list(map(Found, whole))
        via: tuple[Step, ...] = ()
        for part in parts[:-1]:
            parents = self._member(scope, part, via, set())
            parent = next((one for one in parents if one.symbol.kind != "function"), None)
            # A namespace with no comment has no symbol, though what is in it has.
            scope = parent.symbol.qualified_name if parent else names.join(scope, part)
            via = parent.via if parent else via
        return self._member(scope, parts[-1], via, set())

    def visible(self, name: str, scope: str) -> Iterator[S]:
        """Yield what a name may mean inside a scope, nearest first."""
        parts = names.split(name.removeprefix("::"))[:DEEPEST]
        for outer in [""] if name.startswith("::") else names.outwards(scope):
            yield from (one.symbol for one in self.find(parts, outer))

    def steps(self, scope: str) -> list[Step]:
        """Return the scopes whose members can be named through this one."""
        if scope not in self._steps:
            self._steps[scope] = []  # which ends a circle
            steps = [Step("inline", scope, inner) for inner in self.inline_namespaces(scope)]
            for symbol in self.at(scope) if scope else ():
                if (target := self.aliased(symbol)) and target.qualified_name != scope:
                    steps.append(Step("alias", scope, target.qualified_name))
                bases = (found for _, found in self._direct_bases(symbol) if found)
                steps += (Step("base", scope, base.qualified_name) for base in bases)
            self._steps[scope] = steps
        return self._steps[scope]

    def aliased(self, alias: S) -> S | None:
        """Return the type that a typedef names, if the site has it."""
        name = alias.qualified_name
        is_circular = name in self._open_aliases or len(self._open_aliases) > DEEPEST
        if alias.kind != "typedef" or is_circular:
            return None
        target = self.type_of(alias)
        passable = {"const", "volatile", *(() if self._is_strict else ("*", "&", "&&"))}
        if not passable.issuperset(target.layers) or self._is_parameter(target.name, name):
            return None
        self._open_aliases.add(name)
        try:
            return self._type_named(target, name, alias)
        finally:
            self._open_aliases.remove(name)

    def unaliased(self, symbol: S) -> S:
        """Return the type at the end of a chain of typedefs; any other symbol as it is."""
        for _ in range(DEEPEST):
            if (target := self.aliased(symbol)) is None:
                break
            symbol = target
        return symbol

    def ancestry(self, derived: S) -> Iterator[tuple[BaseClass, S | None]]:
        """Yield each base, direct or not, nearest first, with its class if the site has it."""
        family, seen = [derived], {derived.qualified_name}
        for member in family:
            for base, found in self._direct_bases(member):
                yield base, found
                if found and found.qualified_name not in seen:
                    seen.add(found.qualified_name)
                    family.append(found)

    def ancestors(self, derived: S) -> Iterator[S]:
        return (found for _, found in self.ancestry(derived) if found)

    def base_class(self, derived: S, base: BaseClass) -> S | None:
        """Return the class of a base. Doxygen does not link one that is named by an alias."""
        if self._is_parameter(base.name, derived.qualified_name):
            return None
        found = type_among(self.at(base.qualified_name)) if base.qualified_name else None
        if found is None:
            written = Type(base.name.partition("<")[0].strip())
            found = self._type_named(written, derived.qualified_name, derived)
        found = found and self.unaliased(found)
        return found if found and found.kind in CLASS_LIKE_KINDS else None

    def _direct_bases(self, derived: S) -> Iterator[tuple[BaseClass, S | None]]:
        for base in self.bases_of(derived):
            if base.access != "private" or not self._is_strict:
                yield base, self.base_class(derived, base)

    def _member(
        self, scope: str, name: str, via: tuple[Step, ...], seen: set[str]
    ) -> list[Found[S]]:
        if scope in seen or len(via) > DEEPEST:
            return []
        seen.add(scope)
        if own := self.at(names.join(scope, name)):
            return [Found(symbol, via) for symbol in own]
        # The values of a plain enum are named in the scope around it.
        enums = (symbol for symbol in self.at(scope) if symbol.kind == "enum")
        found = [Found(v, via) for enum in enums for v in self.values_of(enum) if v.name == name]
        for step in () if found else self.steps(scope):
            if step.relation != "base" or not names.is_constructor_or_destructor(step.target, name):
                found += self._member(step.target, name, (*via, step), seen)
        found = self._unhidden(found) if found[1:] else found
        bases = {one.via[-1].target for one in found if one.via and one.via[-1].relation == "base"}
        return [] if self._is_strict and len(bases) > 1 else found  # which is ambiguous

    def _unhidden(self, found: list[Found[S]]) -> list[Found[S]]:
        """Drop what another result hides, as one side of a diamond hides the shared base."""
        scopes = {one.via[-1].target for one in found if one.via}
        classes = (symbol for scope in scopes for symbol in self.at(scope))
        hidden = {base.qualified_name for symbol in classes for base in self.ancestors(symbol)}
        return [one for one in found if not one.via or one.via[-1].target not in hidden] or found

    def _type_named(self, written: Type, user: str, itself: S) -> S | None:
        """Return the type that a name means where the symbol `user` is declared."""
        scope = "::".join(names.split(user)[:-1])
        arguments = f"<{','.join(map(str, written.arguments))}>" if written.arguments else ""
        for name in dict.fromkeys([written.name + arguments, written.name]):
            others = [one for one in self.visible(name, scope) if one != itself] if name else []
            if found := type_among(others):
                return found
        return None

    def _is_parameter(self, type_name: str, user: str) -> bool:
        """Return whether a type starts with a template parameter of a symbol or of its classes."""
        if user not in self._parameters:
            around = (symbol for scope in names.outwards(user) for symbol in self.at(scope))
            headers = map(read_template, filter(None, map(self.template_of, around)))
            self._parameters[user] = {one.name for header in headers for one in header.parameters}
        return names.bare(type_name.partition("::")[0]) in self._parameters[user]


def type_among(symbols: Sequence[S]) -> S | None:
    """Return the type that the first of some types' names stands for."""
    types = [symbol for symbol in symbols if symbol.kind in TYPE_KINDS]
    nearest = [symbol for symbol in types if symbol.qualified_name == types[0].qualified_name]
    return min(nearest, key=lambda symbol: TYPE_KINDS.index(symbol.kind), default=None)
