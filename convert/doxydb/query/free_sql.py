"""Run someone's own SQL, which may read the database and do nothing else."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from sqlite3 import Connection

from doxydb.core.errors import DoxydbError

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


@contextmanager
def select(
    db: Connection, query: str, params: Mapping[str, object], *, if_interrupted: BaseException
) -> Iterator[tuple[list[str], sqlite3.Cursor]]:
    """Give the columns and the rows of a query on a database from `open_readonly`.

    A fault in the query raises DoxydbError, even if it shows only as the rows are fetched.
    """
    db.set_authorizer(_authorize)
    try:
        rows = db.execute(query, dict(params))
        if rows.description is None:
            raise DoxydbError("the query has no statement; send one SELECT")
        yield [column[0] for column in rows.description], rows
    except (sqlite3.Error, UnicodeError) as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_INTERRUPT:
            raise if_interrupted from None
        if code in (sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY) or "not authorized" in str(error):
            raise DoxydbError("the database can only be read; send one SELECT") from None
        raise DoxydbError(f"{str(error).rstrip('.')}; {_advice(str(error))}") from None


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


def _advice(message: str) -> str:
    if message.startswith("fts5:"):
        return 'put each word of the search that has punctuation in "quotes"'
    if "binding" in message.lower():
        return "write each parameter as :name, and give it a value"
    return "`SELECT sql FROM sqlite_master` describes every column"
