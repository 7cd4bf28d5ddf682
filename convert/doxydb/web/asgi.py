"""The types of ASGI, which Datasette's application and its wrappers speak."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


def header(message: Scope | Message, name: str) -> str:
    """Return a header of a request or of a response, or "" if it has none."""
    values = (value for key, value in message["headers"] if key.lower() == name.encode())
    return str(next(values, b"").decode("latin-1"))
