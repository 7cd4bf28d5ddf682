"""The symbols that a search may return."""

from collections.abc import Callable
from dataclasses import dataclass

from doxydb.core.model import KINDS


@dataclass(frozen=True, slots=True)
class Selection:
    site_ids: list[int]  # in the order of results
    kind: str | None = None
    symbol_ids: frozenset[int] | None = None
    confirm: Callable[[int], object] = bool  # a slower test, for those of `symbol_ids`

    @property
    def sites(self) -> str:
        """A list for SQL's `IN`."""
        return f"({', '.join(map(str, self.site_ids))})"

    @property
    def condition(self) -> str:
        """SQL on `symbols`. The + keeps the planner from preferring these columns' indexes."""
        terms = [f"+symbols.site_id IN {self.sites}"]
        if self.kind in KINDS:
            terms.append(f"+symbols.kind = '{self.kind}'")
        return " AND ".join(terms)

    def admits(self, symbol_id: int) -> bool:
        ids = self.symbol_ids
        return ids is None or (symbol_id in ids and bool(self.confirm(symbol_id)))
