"""Find the distinct names that match a term, best first."""

import json
from collections.abc import Iterator

from sqlite_utils import Database

from doxydb.core import words
from doxydb.ranking.matching import Reading, Tier

_LAST = chr(0x10FFFF)
_SHORTEST_FIRST = "length(name), folded, name"
_TRIGRAM = 3


def names_matching(db: Database, term: str) -> Iterator[tuple[Tier, str]]:
    """Each tier is a query of its own, which runs only if the caller reads that far."""
    bounds = {"term": term, "end": term + _LAST}
    for (name,) in db.execute("SELECT name FROM search_names WHERE folded = :term", bounds):
        yield Tier.EXACT, name
    for (name,) in db.execute(
        "SELECT name FROM search_names WHERE folded > :term AND folded < :end"
        f" ORDER BY {_SHORTEST_FIRST}",
        bounds,
    ):
        yield Tier.PREFIX, name
    if not term:
        return
    narrowed = "id IN (SELECT rowid FROM search_names_fts(:phrase)) AND"
    for at_word, name in db.execute(
        f"SELECT marked GLOB :word AS at_word, name FROM search_names"
        f" WHERE {narrowed if len(term) >= _TRIGRAM else ''} instr(folded, :term) > 1"
        f" ORDER BY at_word DESC, {_SHORTEST_FIRST}",
        {"term": term, "phrase": phrase(term), "word": _at_word_start(term)},
    ):
        yield Tier.WORD if at_word else Tier.INSIDE, name
    if len(term) > 1:
        for (name,) in db.execute(
            "SELECT name FROM search_names WHERE initials >= :term AND initials < :end"
            f" AND NOT instr(folded, :term) ORDER BY length(initials), {_SHORTEST_FIRST}",
            bounds,
        ):
            yield Tier.INITIALS, name


def names_with_typo(db: Database, reading: Reading) -> Iterator[tuple[Tier, str]]:
    for (name,) in db.execute(
        "SELECT DISTINCT name FROM json_each(?) CROSS JOIN search_names"
        f" ON folded BETWEEN value AND value || ? ORDER BY {_SHORTEST_FIRST}",
        [json.dumps(list(reading.corrections)), _LAST if reading.corrects_prefixes else ""],
    ):
        yield Tier.TYPO, name


def phrase(text: str) -> str:
    """Quote text for FTS5, so that none of it is syntax."""
    return '"' + text.replace('"', '""') + '"'


def _at_word_start(term: str) -> str:
    """A GLOB for `marked`, where a capital starts each word: `*A[nN][dD]*`."""
    first, *rest = (
        f"[{letter}{words.capitalised(letter)}]" if letter.isalpha() or letter in "*?[" else letter
        for letter in term
    )
    first = words.capitalised(term[0]) if term[0].isalpha() else first
    return f"*{first}{''.join(rest)}*"
