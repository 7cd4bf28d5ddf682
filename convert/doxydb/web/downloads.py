"""Let the CSV or JSON of a query have all its rows, in bounded memory.

Datasette renders a result in one piece, and so cuts it at a limit. Where it does, the rows go to a
temporary file, Datasette renders them a batch at a time, and the pieces are sent as one.
"""

from __future__ import annotations

import json
import pickle
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from typing import IO, TYPE_CHECKING, Any

from datasette import Request
from datasette.database import Database, QueryInterrupted, Results
from datasette.utils import InvalidSql, sqlite_timelimit

from doxydb.web.asgi import App, Message, Receive, Scope, Send, header
from doxydb.web.instance import instance_of
from doxydb.web.spreadsheets import is_our_csv

if TYPE_CHECKING:
    from datasette.app import Datasette

_ROWS_IN_A_BATCH = 5000


class _Download:
    """The rows of the query behind one request, if they are more than Datasette takes."""

    def __init__(self, is_csv: bool, file: IO[bytes]) -> None:
        self.is_csv = is_csv
        self.batch: Results | None = None  # what Datasette is to render now
        self._file = file
        self._batches_left = 0

    def fill(self, connection: sqlite3.Connection, sql: str, params: Any, ds: Datasette) -> None:
        """Run a query within Datasette's limits on time and on the size of a download."""
        most_mb = ds.setting("max_csv_mb")
        try:
            with sqlite_timelimit(connection, ds.sql_time_limit_ms):
                self._cursor = connection.execute(sql, params or {})
                while rows := self._cursor.fetchmany(_ROWS_IN_A_BATCH):
                    pickle.dump(list(map(tuple, rows)), self._file)
                    self._batches_left += 1
                    if 0 < most_mb << 20 < self._file.tell():
                        raise InvalidSql(f"The result is over {most_mb} MB; narrow the query.")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise QueryInterrupted(error, sql, params) from None
            raise
        self._file.seek(0)
        self.advance()

    def advance(self) -> bool:
        """Go on to the next batch, and return whether there is one."""
        if not self._batches_left:
            return False
        self._batches_left -= 1
        rows = [sqlite3.Row(self._cursor, row) for row in pickle.load(self._file)]
        self.batch = Results(rows, False, self._cursor.description)
        return True


_download: ContextVar[_Download | None] = ContextVar("download", default=None)


def intercept(db: Database) -> None:
    """Let downloads have the results of a database's queries, which no hook sees."""
    db.execute = partial(_execute, db, db.execute)


def with_whole_downloads(datasette: Datasette, app: App) -> App:
    """Wrap an application so that it does not cut what it gives of intercepted databases."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        path, formats = scope.get("path", ""), instance_of(datasette).whole_downloads
        is_allowed = datasette.setting("allow_csv_stream") and not path.startswith("/-/")
        if not (is_allowed and path.endswith(formats)):
            return await app(scope, receive, send)
        if is_our_csv(datasette, scope) and _is_from_a_tables_link(Request(scope, receive)):
            scope = scope | {"query_string": scope["query_string"] + b"&_stream=on"}
        with tempfile.SpooledTemporaryFile(max_size=1 << 20) as file:
            token = _download.set(download := _Download(path.endswith(".csv"), file))
            try:
                await _send_whole(app, download, scope, receive, send)
            finally:
                _download.reset(token)

    return answer


def _is_from_a_tables_link(request: Request) -> bool:
    """Return whether this asks for as many rows as it can get, from the first one."""
    return request.args.get("_size") == "max" and "_next" not in request.args


async def _execute(
    db: Database,
    execute: Callable[..., Awaitable[Results]],
    sql: str,
    params: Any = None,
    **options: Any,
) -> Results:
    download = _download.get()
    if download is None or not options.get("truncate"):
        return await execute(sql, params, **options)
    try:
        if download.batch is None:
            if not (results := await execute(sql, params, **options)).truncated:
                return results
            await db.execute_fn(lambda connection: download.fill(connection, sql, params, db.ds))
    except sqlite3.Error as error:
        if download.is_csv:  # for which 0.65 would send no rows, as if all were well
            raise InvalidSql(str(error)) from None
        raise
    return download.batch


async def _send_whole(
    app: App, download: _Download, scope: Scope, receive: Receive, send: Send
) -> None:
    held: list[Message] = []

    async def hold_or_send(message: Message) -> None:
        held.append(message) if download.batch else await send(message)

    async def bodies() -> AsyncIterator[bytes]:
        headless = scope | {"query_string": b"_header=off&" + scope["query_string"]}
        yield b"".join(message.get("body", b"") for message in held)
        while start["status"] == 200 and download.advance():
            held.clear()
            await app(headless, receive, hold_or_send)
            if held[0]["status"] != 200:  # breaking off tells the client that rows are missing
                raise RuntimeError(f"a later part of a download failed: {held[-1]['body']!r}")
            yield b"".join(message.get("body", b"") for message in held)

    await app(scope, receive, hold_or_send)
    if not held:
        return
    await send(start := held[0])
    pieces = bodies()
    if not download.is_csv and start["status"] == 200:
        is_lines = "json" not in header(start, "content-type")
        pieces = _as_lines(pieces) if is_lines else _as_one_json(pieces)
    async for piece in pieces:
        await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body"})


async def _as_one_json(bodies: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Join lists of rows, or objects that each have `rows`."""
    first = json.loads(await anext(bodies))
    is_object = isinstance(first, dict)
    if is_object and "rows" not in first:  # an error
        yield json.dumps(first).encode()
        return
    yield (
        b'{"rows": ' * is_object
        + json.dumps(first.pop("rows") if is_object else first).encode()[:-1]
    )
    async for body in bodies:
        rows = json.dumps(json.loads(body)["rows"]).encode() if is_object else body
        yield b", " + rows[1:-1]
    yield b"], " + json.dumps(first).encode()[1:] if is_object else b"]"


async def _as_lines(bodies: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield await anext(bodies)
    async for body in bodies:
        yield b"\n" + body
