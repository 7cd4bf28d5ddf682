"""The two sides of a comparison, as the rules see them."""

from doxydb.compare.declared.index import ApiIndex
from doxydb.compare.declared.resolution import TypeResolver, ValuedIndex, resolver_at
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol, ComparedRef
from doxydb.compare.declared.visibility import Visibility


class Release(ValuedIndex):
    """One side, which knows the other."""

    newest: ValuedIndex
    other: ApiIndex
    visibility: Visibility

    def template_of(self, parent: ApiSymbol) -> str | None:
        """Return a class's template header if both sides show it, so that both spell it alike."""
        twin = self.other.class_at(parent.qualified_name)
        return None if twin and not twin.shows_template else parent.first.template

    def resolver(self, symbol: ApiSymbol, overload: ComparedRef) -> TypeResolver:
        return resolver_at(self, self.newest, symbol, overload)


class Comparison:
    def __init__(self, old: ApiSnapshot, new: ApiSnapshot) -> None:
        self.old, self.new = Release(old), Release(new)
        self.old.newest = self.new.newest = self.new
        self.old.other, self.new.other = self.new, self.old
        self.old.visibility = Visibility("old", self.old, self.new)
        self.new.visibility = Visibility("new", self.new, self.old)

    @property
    def both_show_all(self) -> bool:
        """Whether a member that one side lacks is truly not there, if it is not private."""
        return self.old.visibility.shows_uncommented and self.new.visibility.shows_uncommented
