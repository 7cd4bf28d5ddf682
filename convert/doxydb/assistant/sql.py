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
from doxydb.store import schema
from doxydb.store.database import open_readonly

SECONDS = 5
_SECONDS_TO_START = 1
_TOO_SLOW = "the query ran for over {} seconds; narrow it"
_MOST_BYTES = 1_000_000_000
_MOST_ROWS = 200
_LONGEST_CELL = 4000
_LIMITS = {sqlite3.SQLITE_LIMIT_LENGTH: 4_000_000, sqlite3.SQLITE_LIMIT_COLUMN: 200}
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_DESCRIBING_PRAGMAS = (
    "data_version",  # which full-text tables ask for
    "foreign_key_list",
    "index_info",
    "index_list",
    "table_info",
    "table_list",
    "table_xinfo",
)
_UNSAFE_FUNCTIONS = ("fts3_tokenizer", "load_extension")
_TABLES = {
    "api": "a row for each overload or declaration; most questions need only this",
    "docs": "the prose, as Markdown",
    "params": "the parameters of functions and macros",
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
            db.conn.setlimit(limit, most)
        db.conn.set_authorizer(_authorize)
        db.conn.set_progress_handler(lambda: time.monotonic() > deadline, 100)
        try:
            rows = db.conn.execute(query)
            if rows.description is None:
                raise DoxydbError("the query has no statement; send one SELECT")
            return "\n".join(_lines([column[0] for column in rows.description], rows))
        except (sqlite3.Error, UnicodeError) as error:
            raise DoxydbError(_explained(error)) from None


def _authorize(action: int, subject: str | None, detail: str | None, *_: str | None) -> int:
    match action:
        case sqlite3.SQLITE_FUNCTION:
            is_allowed = detail not in _UNSAFE_FUNCTIONS
        case sqlite3.SQLITE_PRAGMA:
            is_allowed = (subject or "").lower() in _DESCRIBING_PRAGMAS
        case sqlite3.SQLITE_UPDATE:  # asked as a virtual table opens; `query_only` stops a real one
            is_allowed = subject == "sqlite_master"
        case _:
            is_allowed = action in _READING
    return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY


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


def _explained(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_INTERRUPT:
        return _TOO_SLOW.format(SECONDS)
    if code in (sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY):
        return "the database can only be read; send one SELECT"
    return f"{str(error).rstrip('.')}; `SELECT sql FROM sqlite_master` describes every column"


if __name__ == "__main__":
    try:
        json.dump([_rows(Path(sys.argv[1]), json.load(sys.stdin)), None], sys.stdout)
    except DoxydbError as refusal:
        json.dump([None, str(refusal)], sys.stdout)
