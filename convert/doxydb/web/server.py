"""The Datasette that `doxydb serve` runs."""

from collections.abc import Collection, Sequence
from pathlib import Path

from datasette.app import Datasette

from doxydb.sources.tree import Tree
from doxydb.web.asgi import App
from doxydb.web.files import DatasettePath
from doxydb.web.instance import instance_of
from doxydb.web.origins import kept_in

SETTINGS = {
    "suggest_facets": False,  # nearly all the time of a large table's page
    "sql_time_limit_ms": 10_000,
    "facet_time_limit_ms": 10_000,
    "default_cache_ttl": 0,  # a site may be replaced while it is served
    "max_csv_mb": 0,
}

Mounts = dict[tuple[Path, str], Tree]  # by database and site


def application(databases: Sequence[Path], mounts: Mounts, hosts: Collection[str] | None) -> App:
    """Return the application. `hosts` are the names that it answers to, or None for any."""
    datasette = Datasette([*map(DatasettePath, dict.fromkeys(databases))], settings=SETTINGS)
    names = {Path(db.path): name for name, db in datasette.databases.items() if db.path}
    instance = instance_of(datasette)
    instance.front_door = names[databases[0]]
    instance.docs = {(names[path], site): tree for (path, site), tree in mounts.items()}
    instance.whole_downloads = (".csv", ".json")
    return kept_in(datasette.app(), hosts)
