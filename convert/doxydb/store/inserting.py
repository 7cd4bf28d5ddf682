"""Insert many rows quickly."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from sqlite3 import Connection
from typing import Any, NamedTuple

_ROWS_IN_A_STATEMENT = 100
# sqlite3 binds None and bool several times slower than numbers, and SQLite stores NaN as NULL.
_AS_NUMBER = {None: math.nan, False: 0, True: 1}


class Table(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def insert(db: Connection, table: Table, on_conflict: str = "FAIL") -> None:
    """Insert many rows to a statement, which beats `executemany`. FAIL spares SQLite a journal."""
    head = f"INSERT OR {on_conflict} INTO {table.name} ({', '.join(table.columns)}) VALUES "
    marks, rows = f"({', '.join('?' * len(table.columns))})", iter(table.rows)
    while batch := list(islice(rows, _ROWS_IN_A_STATEMENT)):
        values = list(chain.from_iterable(batch))
        db.execute(head + ", ".join([marks] * len(batch)), [*map(_AS_NUMBER.get, values, values)])


def next_id(db: Connection, table: str) -> int:
    return int(db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM {table}").fetchone()[0])
