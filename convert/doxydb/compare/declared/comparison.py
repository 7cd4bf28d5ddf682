"""The two sides of a comparison, as the rules see them."""

from functools import cached_property

from doxydb.compare.declared.headers import ListedHeader
from doxydb.compare.declared.index import ApiIndex
from doxydb.compare.declared.listed import combine
from doxydb.compare.declared.refs import ComparedRef
from doxydb.compare.declared.resolution import TypeResolver, ValuedIndex, resolver_at
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol
from doxydb.compare.declared.visibility import Visibility
from doxydb.query.lookup import TYPE_KINDS
from doxydb.syntax.types import Type


class Release(ValuedIndex):
    """One side, which knows the other."""

    newest: ValuedIndex
    other: ApiIndex
    visibility: Visibility

    @cached_property
    def parsed(self) -> dict[object, tuple[ComparedRef, object]]:
        """The functions that the rules have taken apart, which many of them ask for."""
        return {}

    def template_of(self, parent: ApiSymbol) -> str | None:
        """Return a class's template header if both sides show it, so that both spell it alike."""
        twin = self.other.class_at(parent.qualified_name)
        return None if twin and not twin.shows_template else parent.first.template

    def resolver(self, symbol: ApiSymbol, overload: ComparedRef) -> TypeResolver:
        return resolver_at(self, self.newest, symbol, overload)

    def resolved(self, symbol: ApiSymbol, written: Type) -> Type:
        """Return what a type means in the declaration of a symbol that has no overloads."""
        return self.resolver(symbol, symbol.first).resolved(written)


class Comparison:
    def __init__(self, old: ApiSnapshot, new: ApiSnapshot) -> None:
        old, new, self.headers, self.unparsed = combine(old, new)
        self.old, self.new = Release(old), Release(new)
        self.old.newest = self.new.newest = self.new
        self.old.other, self.new.other = self.new, self.old
        self.old.visibility = Visibility("old", self.old, self.new)
        self.new.visibility = Visibility("new", self.new, self.old)

    @cached_property
    def header_now(self) -> dict[str, ListedHeader | None]:
        """The new side's header for the file of each of the old side's."""
        return {was.file: now for was, now in self.headers if was}

    @cached_property
    def redefined_names(self) -> set[str]:
        """The names that may mean something else now, with no change of the API's own to say so.

        Such are a new type with a namesake, a macro, and an alias or a constant that is no API.
        """
        added = (one for key, one in self.new.symbols.items() if key not in self.old.symbols)
        types = {one.name for one in added if one.kind in TYPE_KINDS and one.scope}
        found = {n for n in types if any(one.kind in TYPE_KINDS for one in self.old.called(n))}
        silent = [one for one in self.old.symbols.values() if one.is_silent_alias]
        for was in silent:
            now = self.new.symbols.get(was.key)
            found |= {was.name} if now and now.first.outline != was.first.outline else set()
        while fresh := {one.name for one in silent if one.names_any(found)} - found:
            found |= fresh
        return found

    @property
    def both_show_all(self) -> bool:
        """Whether a member that one side lacks is truly not there, if it is not private."""
        return self.old.visibility.shows_uncommented and self.new.visibility.shows_uncommented
