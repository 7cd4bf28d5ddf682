"""Keep Datasette's redirects under its `base_url`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from doxydb.web.asgi import App, Message, Receive, Scope, Send, header
from doxydb.web.instance import instance_of

if TYPE_CHECKING:
    from datasette.app import Datasette


def under_base_url(datasette: Datasette, app: App) -> App:
    """Wrap an application so that a redirect gets back the prefix that a proxy took off.

    Datasette makes some from the path as it arrived, such as the one that drops a trailing slash.
    """
    prefix = datasette.setting("base_url")

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_prefixed(message: Message) -> None:
            target = header(message, "location") if "headers" in message else ""
            if target.startswith("/") and not target.startswith((prefix, "//")):
                others = [pair for pair in message["headers"] if pair[0].lower() != b"location"]
                location = (b"location", (prefix + target[1:]).encode("latin-1"))
                message = message | {"headers": [*others, location]}
            await send(message)

        await app(scope, receive, send_prefixed if instance_of(datasette).databases else send)

    return answer
