"""Ask the index of words which words it has, and which symbols have them.

A file of format 1 has no such index. Its briefs, which are all its prose, stand in for it.
"""

import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Literal

from doxydb.core import words
from doxydb.store import formats

LAST = chr(0x10FFFF)  # after every other character
Column = Literal["name", "scope", "summary", "opening", "rest"]


def words_from(db: Connection, start: str) -> dict[str, int]:
    """Return the words of the index that begin so, and how many symbols have each."""
    if not formats.has_prose(db):
        return {}
    sql = "SELECT term, doc FROM search_words_terms WHERE term >= ? AND term < ?"
    return dict(db.execute(sql, [start, start + LAST]))


def symbols_with(db: Connection, column: Column, forms: Sequence[str]) -> list[int]:
    """Return the symbols that have any of these words in a column. A form may end in `*`."""
    if not forms:
        return []
    if formats.has_prose(db):
        return _matching(db, f"{column}: ({any_of(forms)})")
    word = forms[0].removesuffix("*")
    if column == "name":
        named = "SELECT name FROM search_names WHERE marked GLOB ?"
        pattern = f"*{words.capitalised(word)}*"
        return _ids(db, f"SELECT id FROM symbols WHERE name IN ({named})", pattern)
    if column != "summary":
        return []
    if words.UNSPACED.match(word):
        return _ids(db, "SELECT symbol_id AS id FROM refs WHERE instr(brief, ?)", word)
    sql = "SELECT symbol_id AS id FROM refs WHERE refs.id IN (SELECT rowid FROM refs_fts(?))"
    return _ids(db, sql, any_of(forms))


def with_type_words(db: Connection, taken: Sequence[str], returned: Sequence[str]) -> list[int]:
    """Return at least the symbols whose parameters' types and return types have all these words."""
    if not formats.has_prose(db):
        sql = "SELECT symbol_id AS id FROM refs WHERE instr(lower(type || signature), lower(?))"
        return [] if taken else _ids(db, sql, returned[0])
    terms = [f"takes: {phrase(word)}" for word in taken]
    return _matching(db, " AND ".join(terms + [f"returns: {phrase(word)}" for word in returned]))


def phrase(text: str) -> str:
    """Quote text for FTS5, so that none of it is syntax."""
    return '"' + text.replace('"', '""') + '"'


def any_of(forms: Iterable[str]) -> str:
    """Return a query for FTS5."""
    return " OR ".join(phrase(form.rstrip("*")) + "*" * form.endswith("*") for form in forms)


def _matching(db: Connection, query: str) -> list[int]:
    return _ids(db, "SELECT rowid AS id FROM search_words(?)", query)


def _ids(db: Connection, sql: str, value: str) -> list[int]:
    """Return a query's ids. One long row crosses into Python far quicker than many short ones."""
    (ids,) = db.execute(f"SELECT json_group_array(id) FROM ({sql})", [value]).fetchone()
    return list(json.loads(ids))
