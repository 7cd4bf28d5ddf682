"""Keep a spreadsheet from running a cell of downloaded CSV as a formula."""

from __future__ import annotations

from typing import TYPE_CHECKING

from datasette.utils import tilde_decode

from doxydb.core.printable import inert_csv
from doxydb.web.asgi import App, Message, Receive, Scope, Send
from doxydb.web.instance import instance_of

if TYPE_CHECKING:
    from datasette.app import Datasette


def with_inert_csv(datasette: Datasette, app: App) -> App:
    """Wrap an application so that its CSV of doxydb's databases has no live formula."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_inert(message: Message) -> None:
            if "body" in message:  # Datasette sends whole rows
                message = message | {"body": inert_csv(message["body"])}
            await send(message)

        await app(scope, receive, send_inert if is_our_csv(datasette, scope) else send)

    return answer


def is_our_csv(datasette: Datasette, scope: Scope) -> bool:
    path = scope.get("path", "")
    if not path.endswith(".csv"):
        return False
    inside = path.removeprefix(datasette.setting("base_url")).removeprefix("/")
    route = tilde_decode(inside.removesuffix(".csv").partition("/")[0])
    ours = instance_of(datasette).databases
    return any(db.route == route and name in ours for name, db in datasette.databases.items())
