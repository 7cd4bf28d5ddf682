"""What the plugin knows about one running Datasette."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from doxydb.sources.tree import Tree

if TYPE_CHECKING:
    from datasette.app import Datasette


class TableNotes(NamedTuple):
    description: str
    columns: dict[str, str]
    settings: dict[str, Any]


class CannedQuery(NamedTuple):
    fields: dict[str, Any]  # which both versions of Datasette name alike
    parameters: list[str]
    tables: frozenset[str]  # that a visitor must be allowed


class Metadata(NamedTuple):
    tables: dict[str, TableNotes]
    queries: dict[str, CannedQuery]


@dataclass
class Instance:
    databases: dict[str, Metadata] = field(default_factory=dict)  # those that are doxydb's
    whole_downloads: tuple[str, ...] = (".csv",)  # JSON can say that it is cut
    # Only `doxydb serve` sets these two, so that no database or metadata can publish a folder.
    front_door: str | None = None
    docs: dict[tuple[str, str], Tree] = field(default_factory=dict)  # by database and site


_instances: WeakKeyDictionary[Datasette, Instance] = WeakKeyDictionary()


def instance_of(datasette: Datasette) -> Instance:
    return _instances.setdefault(datasette, Instance())
