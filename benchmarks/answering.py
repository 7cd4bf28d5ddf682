"""How well plain questions are answered, and how fast each way of asking is."""

import asyncio
import random
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import quote

from datasette.app import Datasette

import doxydb
from benchmarks.processes import milliseconds

_SAMPLE = 200
TOP = 5


def questions() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("questions.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {question: answers.split() for question, answers in rows}


def answered(db: Path) -> int:
    return sum(
        any(hit.name in answers for hit in doxydb.search(db, question, text=True, limit=TOP))
        for question, answers in questions().items()
    )


def short_answered(dbs: dict[str, Path], half: str) -> list[bool]:
    """For each short question of one half, whether a search with no flag answers it."""
    lines = Path(__file__).with_name("short_questions.tsv").read_text(encoding="utf-8").splitlines()
    return [
        any(
            hit.qualified_name in answers.split()
            for hit in doxydb.search(dbs[site], question, limit=TOP)
        )
        for site, its_half, question, answers in (line.split("\t") for line in lines[1:])
        if its_half == half
    ]


def speed(db: Path) -> dict[str, list[float]]:
    """The milliseconds of each query, by the way of asking."""
    with closing(sqlite3.connect(db)) as rows:

        def sample(sql: str) -> list[str]:
            """Drawn by row, so that the commonest types come up as often as they occur."""
            return random.Random(1).sample([value for (value,) in rows.execute(sql)], _SAMPLE)

        names = sample("SELECT qualified_name FROM symbols ORDER BY id")
        functions = "SELECT ref_id FROM api WHERE kind = 'function'"
        named = "type GLOB '[A-Za-z]*' AND type != 'const'"
        returned = sample(f"SELECT type FROM refs WHERE id IN ({functions}) AND ({named})")
        taken = sample(f"SELECT type FROM params WHERE {named}")
    search = partial(doxydb.search, db)
    unfinished = [question[:-2] for question in questions()]
    with asyncio.Runner() as loop:
        datasette = Datasette([str(db)])
        loop.run(datasette.invoke_startup())

        def page(name: str) -> None:
            path = f"/-/doxydb/{db.stem}/symbol/{quote(name, safe='')}"
            loop.run(datasette.client.get(path)).raise_for_status()

        ways: dict[str, tuple[Callable[[str], object], list[str]]] = {
            "`--text`": (partial(search, text=True), [*questions(), *unfinished]),
            "`--returns`": (lambda type_: search(returns=type_), returned),
            "`--takes`": (lambda type_: search(takes=type_), taken),
            "`show`": (partial(doxydb.show, db), names),
            "A symbol's page": (page, names),
        }
        times = {}
        for title, (ask, queries) in ways.items():
            ask(queries[0])  # for the imports
            times[title] = [milliseconds(ask, query) for query in queries]
        return times
