"""What the plugin knows about one running Datasette."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from doxydb.sources.tree import Tree

if TYPE_CHECKING:
    from datasette.app import Datasette

    from doxydb.web.metadata import Metadata


@dataclass
class Instance:
    databases: dict[str, Metadata] = field(default_factory=dict)  # those that are doxydb's
    # Only `doxydb serve` sets these two, so that no database or metadata can publish a folder.
    front_door: str | None = None
    docs: dict[tuple[str, str], Tree] = field(default_factory=dict)  # by database and site


_instances: WeakKeyDictionary[Datasette, Instance] = WeakKeyDictionary()


def instance_of(datasette: Datasette) -> Instance:
    return _instances.setdefault(datasette, Instance())
