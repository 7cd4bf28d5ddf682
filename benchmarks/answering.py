"""How well plain questions are answered, and the queries that time each way of asking."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import doxydb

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


def timed_queries(db: Path) -> dict[str, list[str]]:
    """Return the queries for each way of asking that `timing.py` knows."""
    with closing(sqlite3.connect(db)) as rows:

        def sample(sql: str) -> list[str]:
            """Drawn by row, so that the commonest types come up as often as they occur."""
            return random.Random(1).sample([value for (value,) in rows.execute(sql)], _SAMPLE)

        names = sample("SELECT qualified_name FROM symbols ORDER BY id")
        functions = "SELECT ref_id FROM api WHERE kind = 'function'"
        named = "type GLOB '[A-Za-z]*' AND type != 'const'"
        returned = sample(f"SELECT type FROM refs WHERE id IN ({functions}) AND ({named})")
        taken = sample(f"SELECT type FROM params WHERE {named}")
    unfinished = [question[:-2] for question in questions()]
    text = [*questions(), *unfinished]
    return {"text": text, "returns": returned, "takes": taken, "show": names, "page": names}
