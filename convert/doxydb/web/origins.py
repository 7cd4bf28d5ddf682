"""Keep the pages of other origins from reading what `doxydb serve` serves."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from datasette import Response

from doxydb.web.asgi import App, Message, Receive, Scope, Send, header

_WRONG_HOST = "This server does not answer to that name; name it with --allow-host.\n"
# Or else any page could run a query's CSV as a script, and so read it.
_NOT_FOR_OTHERS = [
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


def kept_in(app: App, hosts: Collection[str] | None) -> App:
    """Wrap an application so that only its own pages read it.

    It answers to addresses, to localhost and to `hosts`; or, if that is None, to any name.
    """

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            is_start = message["type"] == "http.response.start"
            # Served docs are sandboxed, so even their own files are of another origin.
            if is_start and "sandbox" not in header(message, "content-security-policy"):
                message = message | {"headers": [*message["headers"], *_NOT_FOR_OTHERS]}
            await send(message)

        if scope["type"] != "http":
            await app(scope, receive, send)
        elif hosts is None or _is_own(header(scope, "host"), hosts):
            await app(scope, receive, send_marked)
        else:
            await Response.text(_WRONG_HOST, status=421).asgi_send(send)

    return answer


def _is_own(host: str, hosts: Collection[str]) -> bool:
    """Return whether no stranger can have pointed this name at the server, as in DNS rebinding."""
    try:
        name = (urlsplit(f"//{host}").hostname or "localhost").removesuffix(".")
        if name not in map(str.lower, hosts) and name.rpartition(".")[2] != "localhost":
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
