"""The symbols that a search may return."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from doxydb.core.kinds import KINDS

BATCH = 120  # symbols of each site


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

    def batches(self, db: Connection, sql: str, symbol_ids: list[int]) -> Iterator[list[Any]]:
        """Yield a row of a query on `symbols` for each id. The first batch has the first ids."""
        sql += " WHERE symbols.id IN (SELECT value FROM json_each(?))"
        sql += f" AND {self.condition} GROUP BY symbols.id"
        size = BATCH * len(self.site_ids)  # each release has the same symbols again
        batch: list[Any] = []
        for start in range(0, len(symbol_ids), size or 1):
            batch += db.execute(sql, [json.dumps(symbol_ids[start : start + size])])
            if len(batch) >= size:
                yield batch
                batch = []
        yield batch
