"""What Datasette needs help with in opening a database's file."""

from __future__ import annotations

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from doxydb.store import database
from doxydb.web.asgi import App, Receive, Scope, Send
from doxydb.web.instance import instance_of

if TYPE_CHECKING:
    from datasette.app import Datasette


class DatasettePath(str):
    """Datasette formats a path into a URI as it is, where `#`, `?` and `%` would mean more."""

    def __format__(self, spec: str) -> str:
        return database.uri_path(Path(self).resolve())


def recovering(datasette: Datasette, app: App) -> App:
    """Roll back after a killed writer. Until then, Datasette's read-only connections all fail."""

    async def recover_and_answer(scope: Scope, receive: Receive, send: Send) -> None:
        for name, db in list(datasette.databases.items()):
            is_ours = name in instance_of(datasette).databases
            if is_ours and db.path and db.is_mutable and database.has_journal(db.path):
                await asyncio.to_thread(database.recover, db.path)
        await app(scope, receive, send)

    return recover_and_answer
