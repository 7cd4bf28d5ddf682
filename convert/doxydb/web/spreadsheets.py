"""Keep a spreadsheet from running a cell of downloaded CSV as a formula."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from datasette.utils import tilde_decode

from doxydb.web.asgi import App, Message, Receive, Scope, Send
from doxydb.web.instance import instance_of

if TYPE_CHECKING:
    from datasette.app import Datasette

_CELL = re.compile(rb'"[^"]*+(?:""[^"]*+)*+"|[^,\r\n]+')
_STARTS_A_FORMULA = re.compile(rb'("?)(?=\s*[-=+@]|[\t\r])')
_NUMBER = re.compile(rb"[-+](?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|inf)")


def with_inert_csv(datasette: Datasette, app: App) -> App:
    """Wrap an application so that its CSV of doxydb's databases has no live formula."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_inert(message: Message) -> None:
            # Datasette sends whole rows.
            await send(message | {"body": inert(message["body"])} if "body" in message else message)

        await app(scope, receive, send_inert if _is_our_csv(datasette, scope) else send)

    return answer


def inert(rows: bytes) -> bytes:
    """Return rows of CSV with an apostrophe before each cell that would be a formula."""

    def guarded(cell: re.Match[bytes]) -> bytes:
        start = _STARTS_A_FORMULA.match(cell[0])
        if start is None or _NUMBER.fullmatch(cell[0]):
            return cell[0]
        return start[1] + b"'" + cell[0][start.end() :]

    return _CELL.sub(guarded, rows)


def _is_our_csv(datasette: Datasette, scope: Scope) -> bool:
    path = scope.get("path", "")
    if not path.endswith(".csv"):
        return False
    inside = path.removeprefix(datasette.setting("base_url")).removeprefix("/")
    route = tilde_decode(inside.removesuffix(".csv").partition("/")[0])
    ours = instance_of(datasette).databases
    return any(db.route == route and name in ours for name, db in datasette.databases.items())
