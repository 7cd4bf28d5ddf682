"""The two sides of a comparison, as the rules see them."""

from doxydb.compare.conversions import Conversions, ManagedConversions
from doxydb.compare.lookup import Api
from doxydb.compare.resolution import Viewpoint, viewpoint
from doxydb.compare.sight import Sight
from doxydb.compare.surface import ApiSymbol, Overload, Surface
from doxydb.syntax.languages import Language


class Side(Api):
    """One side, which knows the other."""

    newest: Api
    other: Api
    sight: Sight

    def template_of(self, holder: ApiSymbol) -> str | None:
        """None unless both sides show it, so that both spell its parameters alike."""
        twin = self.other.class_at(holder.qualified_name)
        return None if twin and not twin.shows_template else holder.first.template

    def viewpoint(self, symbol: ApiSymbol, overload: Overload) -> Viewpoint:
        return viewpoint(self, self.newest, symbol, overload)


class Sides:
    def __init__(self, old: Surface, new: Surface) -> None:
        self.old, self.new = Side(old), Side(new)
        self.old.newest = self.new.newest = self.new
        self.old.other, self.new.other = self.new, self.old
        self.old.sight = Sight("old", self.old, self.new)
        self.new.sight = Sight("new", self.new, self.old)

    @property
    def both_show_all(self) -> bool:
        """Whether a member that one side lacks is truly not there, if it is not private."""
        return self.old.sight.shows_uncommented and self.new.sight.shows_uncommented

    def conversions(self, language: Language) -> Conversions:
        return (Conversions if language == "C++" else ManagedConversions)(self.old, self.new)
