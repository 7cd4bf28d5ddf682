"""Load the pages of `doxydb serve` on the loopback interface, alone and from many clients."""

import re
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import httpx

from benchmarks.releases import Release
from doxydb.query.recipes import recipes

CLIENTS = 20
# Datasette answers 200 when only a facet or the count of rows runs out of time.
_TIMED_OUT = re.compile(r"facets timed out|SQL Interrupted|took too long")
_ROW_COUNT = re.compile(r"<h3>\s*[\d,]+ rows?|0 records")


class Load(NamedTuple):
    pages: int
    slowest: tuple[float, str]
    failures: list[str]
    crowd_requests: int
    crowd_failures: list[str]


def load(release: Release, db: Path) -> Load:
    paths = _paths(db)
    command = release.command("serve", db, "--port", "0")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            address = server.stderr.readline().split()[2]
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:

                def visit(path: str) -> tuple[float, str, bool]:
                    start = time.perf_counter()
                    page = client.get(path)
                    has_count = 'class="table db-' not in page.text or _ROW_COUNT.search(page.text)
                    is_whole = page.is_success and has_count and not _TIMED_OUT.search(page.text)
                    return time.perf_counter() - start, path, bool(is_whole)

                alone = [visit(path) for path in paths]
                with ThreadPoolExecutor(CLIENTS) as clients:
                    crowd = list(clients.map(visit, paths * 3))
        finally:
            server.terminate()
    failures = ([path for _, path, ok in visits if not ok] for visits in (alone, crowd))
    return Load(len(paths), max(alone)[:2], next(failures), len(crowd), next(failures))


def _paths(db: Path) -> list[str]:
    rows = sqlite3.connect(db)
    (site,) = rows.execute("SELECT name FROM sites").fetchone()
    (scope,) = rows.execute(
        "SELECT qualified_name FROM scopes WHERE id ="
        " (SELECT scope_id FROM symbols GROUP BY 1 ORDER BY count(*) DESC LIMIT 1)"
    ).fetchone()
    (name,) = rows.execute("SELECT name FROM symbols GROUP BY 1 ORDER BY count(*) DESC").fetchone()
    values = {"scope": scope, "base": scope, "name": name, "type": name, "words": name}
    parameters = urlencode({**values, "old": site, "new": site})
    tables = [
        *("sites", "scopes", "symbols", "refs", "bases", "problems", "api"),
        *("symbols?kind=variable", f"symbols?_search={name}", "symbols?_facet=kind&kind=function"),
        *(f"api?scope={scope}", f"api?_search={name}", "api?_facet=kind"),
    ]
    own = [f"search?q={name}", f"site/{site}", f"scope/{scope}", f"scope/{scope}?page=3"]
    return [
        f"/{db.stem}",
        *(f"/{db.stem}/{table}" for table in tables),
        *(f"/{db.stem}/{recipe.slug}?{parameters}" for recipe in recipes()),
        *(f"/-/doxydb/{db.stem}/{page}" for page in own),
    ]
