"""SQL from an assistant, which may read one database for a short while and do nothing else."""

import json
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from doxydb.assistant.paging import LONGEST_REPLY
from doxydb.core.errors import DoxydbError
from doxydb.query import free_sql
from doxydb.store import schema
from doxydb.store.database import open_readonly

SECONDS = 5
_SECONDS_TO_START = 1
_TOO_SLOW = "the query ran for over {} seconds; narrow it"
_MOST_BYTES = 1_000_000_000
_MOST_ROWS = 200
_LONGEST_CELL = 4000
_LIMITS = {sqlite3.SQLITE_LIMIT_LENGTH: 4_000_000, sqlite3.SQLITE_LIMIT_COLUMN: 200}
_TABLES = {
    "api": "a row for each overload or declaration; most questions need only this",
    "docs": "the prose, as Markdown",
    "prose": "all that is said of a ref, in one text; rowid is its ref_id",
    "parameters": "those of functions and macros",
    "lifetimes": "the releases that added, deprecated and removed a name",
    "links": "what a ref links to; role is parameter, type, text, example or overrider",
    "bases": "direct base classes",
    "symbols": "overloads are one symbol",
    "sites": "name is project@release",
}


def description() -> str:
    """Return what an assistant needs to write a query, with the schema in brief."""
    tables = "\n".join(
        f"{table}({', '.join(schema.columns(table))}): {note}" for table, note in _TABLES.items()
    )
    return (
        f"Ask the database one read-only SELECT, for up to {SECONDS} seconds and {_MOST_ROWS} rows."
        " It holds every release, so filter on `site`. NULL means not known.\n\n" + tables
    )


def answer(path: Path, query: str) -> str:
    """Return the names of the columns and then the rows, each as a JSON array on a line.

    The query runs in a process of its own, since nothing interrupts one slow call of a function.
    """
    command = [sys.executable, "-P", "-m", __name__, str(path.resolve())]
    try:
        done = subprocess.run(
            command,
            input=json.dumps(query),
            capture_output=True,
            text=True,
            timeout=SECONDS + _SECONDS_TO_START,
        )
    except subprocess.TimeoutExpired:
        raise DoxydbError(_TOO_SLOW.format(SECONDS)) from None
    if done.returncode:
        raise DoxydbError("the query failed, perhaps for lack of memory; narrow it")
    rows, error = json.loads(done.stdout)
    if error:
        raise DoxydbError(error)
    return str(rows)


def _rows(path: Path, query: str) -> str:
    with open_readonly(path) as db:
        deadline = time.monotonic() + SECONDS
        db.execute(f"PRAGMA hard_heap_limit = {_MOST_BYTES}")
        for limit, most in _LIMITS.items():
            db.setlimit(limit, most)
        db.set_progress_handler(lambda: time.monotonic() > deadline, 100)
        too_slow = DoxydbError(_TOO_SLOW.format(SECONDS))
        with free_sql.select(db, query, {}, if_interrupted=too_slow) as (columns, rows):
            return "\n".join(_lines(columns, rows))


def _lines(columns: list[str], rows: Iterable[tuple[object, ...]]) -> Iterator[str]:
    yield (head := _line(columns))
    room, count = LONGEST_REPLY - 200 - len(head), 0
    if room < 0:
        raise DoxydbError("the names of the columns fill a whole reply; narrow the query")
    for row in rows:
        line = _line(row)
        room -= len(line) + 1
        if room < 0 or count == _MOST_ROWS:
            advice = f"add OFFSET {count} after a LIMIT" if count else "select fewer columns"
            yield f"[Stopped after {count} rows. For the rest, {advice}.]"
            return
        count += 1
        yield line
    if not count:
        yield "[No rows.]"


def _line(cells: Iterable[object]) -> str:
    def shown(cell: object) -> object:
        if isinstance(cell, bytes):
            return f"[{len(cell):,} bytes]"
        if isinstance(cell, str) and len(cell) > _LONGEST_CELL:
            return f"{cell[:_LONGEST_CELL]}[cut; substr(..., {_LONGEST_CELL + 1}) gives the rest]"
        return cell

    return json.dumps(list(map(shown, cells)), ensure_ascii=False)


if __name__ == "__main__":
    try:
        json.dump([_rows(Path(sys.argv[1]), json.load(sys.stdin)), None], sys.stdout)
    except DoxydbError as refusal:
        json.dump([None, str(refusal)], sys.stdout)
