"""Number the releases of each project, so that SQL can put them in order."""

from collections import Counter
from sqlite3 import Connection

from doxydb.core.releases import version_key


def release_order(db: Connection) -> dict[int, int]:
    """Return each site's place among the releases of its project, by its id."""
    sites = db.execute("SELECT id, project, release FROM main.sites ORDER BY id").fetchall()
    places, so_far = {}, Counter[str]()
    for id_, project, _ in sorted(sites, key=lambda site: version_key(site[2])):
        places[id_] = so_far[project]
        so_far[project] += 1
    return places


def number_releases(db: Connection) -> None:
    db.executemany(
        "UPDATE sites SET release_order = :place WHERE id = :id AND release_order IS NOT :place",
        ({"id": id_, "place": place} for id_, place in release_order(db).items()),
    )
