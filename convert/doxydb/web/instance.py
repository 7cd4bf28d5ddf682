"""What the plugin knows about one running Datasette."""

from __future__ import annotations

import sqlite3
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from doxydb.core.errors import DoxydbError
from doxydb.sources.tree import Tree
from doxydb.store.database import check_format, wrap

if TYPE_CHECKING:
    from datasette.app import Datasette


@dataclass
class Instance:
    databases: list[str] = field(default_factory=list)  # those that are doxydb's
    # Only `doxydb serve` sets these two, so that no database or metadata can publish a folder.
    front_door: str | None = None
    docs: dict[tuple[str, str], Tree] = field(default_factory=dict)  # by database and site


_instances: WeakKeyDictionary[Datasette, Instance] = WeakKeyDictionary()


def instance_of(datasette: Datasette) -> Instance:
    return _instances.setdefault(datasette, Instance())


async def recognise_databases(datasette: Datasette) -> None:
    instance_of(datasette).databases = [
        name for name, db in datasette.databases.items() if await db.execute_fn(_is_ours)
    ]


def _is_ours(connection: sqlite3.Connection) -> bool:
    try:
        check_format(wrap(connection), "the database")
    except (DoxydbError, sqlite3.Error):
        return False
    return True
