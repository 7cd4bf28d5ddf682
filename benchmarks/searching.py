"""How well, and how fast, the search finds a symbol from each form of query."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import doxydb
from doxydb.core import words
from doxydb.store.database import open_readonly
from doxydb.syntax import names

_SAMPLE = 200
_CODE = "kind NOT IN ('file', 'group', 'page', 'section') AND NOT external"
_COMMENTED = "SELECT symbol_id FROM refs WHERE coalesce(documented, brief NOT NULL)"


class Form(NamedTuple):
    title: str
    query: Callable[[str, str], str]  # from a name and its qualified name
    top: int = 1
    needs_three_words: bool = False  # and a comment


def _middle(name: str, _: str) -> str:
    return name[len(name) // 4 : len(name) - len(name) // 4]


def _swapped(name: str, _: str) -> str:
    at = len(name) // 2
    return name[: at - 1] + name[at] + name[at - 1] + name[at + 1 :] if at else name


def _initials(name: str, _: str) -> str:
    return words.marked_and_initials(name)[1]


def _word_prefixes(name: str, _: str) -> str:
    """`GaussianBlur` gives `GauBl`."""
    first, *rest = [word.capitalize() for word in words.split(name) if word.isalnum()] or [name]
    return first[:3] + "".join(word[:2] for word in rest)


QUALITY_FORMS = (
    Form("Its qualified name", lambda _, qualified: qualified),
    Form("Its last two components", lambda _, qualified: "::".join(names.split(qualified)[-2:])),
    Form("Its name in lower case", lambda name, _: name.lower()),
    Form("The middle half of its name", _middle, 10),
    Form("Its name with two letters swapped", _swapped, 5),
    Form("Its initials", _initials, 10, needs_three_words=True),
    Form("The beginnings of its words", _word_prefixes, 3, needs_three_words=True),
)
SPEED_FORMS = (
    *QUALITY_FORMS,
    Form("first half", lambda name, _: name[: len(name) // 2 + 1]),
    Form("one letter", lambda name, _: name[:1]),
    Form("two letters", lambda name, _: name[:2]),
    Form("part of scope and name", lambda _, q: " ".join(p[:6] for p in names.split(q)[-2:])),
)


def quality(path: Path) -> dict[Form, tuple[float, float]]:
    """For each form, the percentage found by doxydb and by Doxygen's rule, a prefix of the name."""
    with open_readonly(path) as db:
        unique = db.execute(
            "SELECT id, name, qualified_name FROM (SELECT *, count(*) AS namesakes FROM symbols"
            f" GROUP BY lower(name)) WHERE namesakes = 1 AND {_CODE} ORDER BY qualified_name"
        ).fetchall()
        commented = {id_ for (id_,) in db.execute(_COMMENTED)}
        wordy = [row for row in unique if row[0] in commented and len(_initials(*row[1:])) >= 3]
        by_prefix = (
            "SELECT id FROM symbols WHERE instr(lower(name), lower(?)) = 1"
            " ORDER BY lower(name) LIMIT ?"
        )
        figures = {}
        for form in QUALITY_FORMS:
            ours = theirs = 0
            sample = random.Random(1).sample(wordy if form.needs_three_words else unique, _SAMPLE)
            for symbol_id, name, qualified_name in sample:
                query = form.query(name, qualified_name)
                ours += symbol_id in (hit.id for hit in doxydb.search(path, query, limit=form.top))
                theirs += (symbol_id,) in db.execute(by_prefix, [query, form.top]).fetchall()
            figures[form] = 100 * ours / _SAMPLE, 100 * theirs / _SAMPLE
        return figures


def timed_queries(path: Path) -> dict[str, list[str]]:
    """Return queries by name of every form, and some names for LIKE scans."""
    with open_readonly(path) as db:
        (count,) = db.execute("SELECT max(id) FROM symbols").fetchone()
        # Drawn by symbol, so that the commonest names come up as often as they occur.
        ids = random.Random(1).sample(range(1, count + 1), _SAMPLE // 2)
        one = "SELECT name, qualified_name FROM symbols WHERE id = ?"
        sample = [db.execute(one, [symbol_id]).fetchone() for symbol_id in ids]
    queries = [form.query(*row) for form in SPEED_FORMS for row in sample]
    return {"name": queries, "scan": [name for name, _ in sample[:15]]}
