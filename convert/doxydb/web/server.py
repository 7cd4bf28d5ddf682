"""The Datasette that `doxydb serve` runs."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from datasette.app import Datasette

from doxydb.sources.tree import Tree
from doxydb.web.files import DatasettePath
from doxydb.web.instance import instance_of

SETTINGS = {
    "suggest_facets": False,  # nearly all the time of a large table's page
    "sql_time_limit_ms": 10_000,
    "facet_time_limit_ms": 10_000,
    "default_cache_ttl": 0,  # a site may be replaced while it is served
}
_NO_SIZE_LIMIT = {"max_returned_rows": 10**9, "max_csv_mb": 0}

Mounts = Mapping[tuple[Path, str], Tree]  # by database and site


def application(databases: Sequence[Path], mounts: Mounts) -> Callable[..., Awaitable[None]]:
    """Datasette has one limit on rows for all formats, so a second one serves whole downloads."""
    pages = _datasette(databases, mounts, SETTINGS).app()
    downloads = _datasette(databases, mounts, SETTINGS | _NO_SIZE_LIMIT).app()

    async def dispatch(scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope.get("path", "")
        is_download = path.endswith((".csv", ".json")) and not path.startswith("/-/")
        await (downloads if is_download else pages)(scope, receive, send)

    return dispatch


def _datasette(databases: Sequence[Path], mounts: Mounts, settings: dict[str, int]) -> Datasette:
    datasette = Datasette([*map(DatasettePath, dict.fromkeys(databases))], settings=settings)
    names = {Path(db.path): name for name, db in datasette.databases.items() if db.path}
    instance = instance_of(datasette)
    instance.front_door = names[databases[0]]
    instance.docs = {(names[path], site): tree for (path, site), tree in mounts.items()}
    return datasette
