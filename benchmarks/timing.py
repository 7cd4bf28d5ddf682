"""Time queries inside one process, in any release: timing.py DB WAY < QUERIES.json.

It prints the milliseconds of each query, as JSON.
"""

import asyncio
import json
import sqlite3
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import doxydb


def asker(db: Path, way: str) -> Callable[[str], object]:
    if way == "page":
        return _page_loader(db)
    scan = "SELECT id FROM symbols WHERE qualified_name LIKE '%' || ? || '%'"
    rows = sqlite3.connect(db)
    ways: dict[str, Callable[[str], object]] = {
        "name": lambda name: doxydb.search(db, name),
        "text": lambda question: doxydb.search(db, question, text=True),
        "returns": lambda type_: doxydb.search(db, returns=type_),
        "takes": lambda type_: doxydb.search(db, takes=type_),
        "show": lambda name: doxydb.show(db, name),
        "scan": lambda name: rows.execute(scan, [name]).fetchall(),
    }
    return ways[way]


def _page_loader(db: Path) -> Callable[[str], object]:
    from datasette.app import Datasette

    loop, datasette = asyncio.Runner(), Datasette([str(db)])
    loop.run(datasette.invoke_startup())

    def load(name: str) -> None:
        path = f"/-/doxydb/{db.stem}/symbol/{quote(name, safe='')}"
        loop.run(datasette.client.get(path, follow_redirects=True)).raise_for_status()

    return load


def milliseconds(ask: Callable[[str], object], query: str) -> float:
    start = time.perf_counter()
    ask(query)
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    ask, queries = asker(Path(sys.argv[1]), sys.argv[2]), json.load(sys.stdin)
    ask(queries[0])  # for the imports
    json.dump([milliseconds(ask, query) for query in queries], sys.stdout)
