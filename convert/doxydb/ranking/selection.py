"""The symbols that a search may return."""

from dataclasses import dataclass

from doxydb.core.model import KINDS


@dataclass(frozen=True, slots=True)
class Selection:
    site_ids: list[int]  # in the order of results
    kind: str | None = None
    symbol_ids: frozenset[int] | None = None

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
        return self.symbol_ids is None or symbol_id in self.symbol_ids
