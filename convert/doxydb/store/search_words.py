"""The index of each symbol's words: those of its name, its prose and its types.

The index keeps no copy of the text, so a symbol is taken out by stating its words again. What
`_tables` gives for a symbol is therefore part of the database format.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat
from sqlite3 import Connection
from typing import Any

from doxydb.core import words
from doxydb.store.inserting import Table

_OPENING = 400  # characters
_LINK_TARGET = re.compile(r"\]\([^\s()]*\)")
_NAMES = """
    SELECT symbols.id, symbols.name, coalesce(scopes.name, '') FROM symbols
    LEFT JOIN scopes ON scopes.id = scope_id WHERE symbols.id BETWEEN ? AND ? ORDER BY symbols.id
"""
_REFS = "symbol_id BETWEEN ? AND ? AND has_details"
_SUMMARIES = f"SELECT symbol_id, coalesce(brief, first_sentence) FROM refs WHERE {_REFS}"
_DOCS = f"""
    SELECT symbol_id, text, returns, deprecation, since
    FROM refs CROSS JOIN docs ON ref_id = refs.id WHERE {_REFS}
"""
_PARAMS = f"""
    SELECT symbol_id, group_concat(description, ' '), group_concat(params.type)
    FROM refs CROSS JOIN params ON ref_id = refs.id WHERE {_REFS} GROUP BY symbol_id, refs.id
"""
_RETURNS = f"""
    SELECT symbol_id, iif(type LIKE '%auto', type || signature, type)
    FROM refs WHERE {_REFS} AND signature LIKE '(%'
"""
_SYMBOLS_AT_ONCE = 20_000


def add_site(db: Connection, site_id: int) -> None:
    for table in _tables(db, site_id):
        _write(db, table)


def remove_site(db: Connection, site_id: int) -> None:
    for name, columns, rows in _tables(db, site_id):
        _write(db, Table(name, (name, *columns), (("delete", *row) for row in rows)))


def _write(db: Connection, table: Table) -> None:
    """Write a row at a time: before each statement of many, FTS5 would write out what it has."""
    columns, marks = ", ".join(table.columns), ", ".join("?" * len(table.columns))
    db.executemany(f"INSERT INTO {table.name} ({columns}) VALUES ({marks})", table.rows)


def _tables(db: Connection, site_id: int) -> Iterator[Table]:
    """Yield a site's rows some at a time, which bounds the memory. Its ids are consecutive."""
    sql = "SELECT min(id), max(id) FROM symbols WHERE site_id = ?"
    first, last = db.execute(sql, [site_id]).fetchone()
    for start in range(first, last + 1, _SYMBOLS_AT_ONCE) if first else ():
        span = start, min(start + _SYMBOLS_AT_ONCE - 1, last)
        ids, names, scopes = zip(*db.execute(_NAMES, span), strict=True)
        spaced = {name: words.spaced(name) for name in {*names, *scopes}}
        columns: dict[str, Iterable[object]]
        columns = {"rowid": ids, "name": map(spaced.get, names), "scope": map(spaced.get, scopes)}
        columns |= {
            name: map(texts.get, ids, repeat(""))
            for name, texts in _texts(db, span).items()
            if texts
        }
        yield Table("search_words", tuple(columns), zip(*columns.values(), strict=True))


def _texts(db: Connection, span: tuple[int, int]) -> dict[str, dict[int, str]]:
    """Return, for each of the other columns, the text of each symbol that has some."""
    params = db.execute(_PARAMS, span).fetchall()
    openings, rests = {}, {}
    for id_, markdown in _joined([*db.execute(_DOCS, span), *(row[:2] for row in params)]).items():
        prose = words.with_pairs(_LINK_TARGET.sub(" ", markdown)) + " "
        cut = prose.find(" ", _OPENING)
        openings[id_], rests[id_] = prose[:cut], prose[cut:]
    summaries = _joined(db.execute(_SUMMARIES, span))
    return {
        "summary": {id_: words.with_pairs(text) for id_, text in summaries.items()},
        "opening": openings,
        "rest": rests,
        "takes": _joined(row[::2] for row in params),
        "returns": _joined(db.execute(_RETURNS, span)),
    }


def _joined(rows: Iterable[tuple[Any, ...]]) -> dict[int, str]:
    """Return the texts that follow each id.

    Overloads often repeat each other, so each comes once.
    """
    texts: dict[int, dict[str, None]] = defaultdict(dict)
    for id_, *cells in rows:
        for text in filter(None, cells):
            texts[id_][text] = None
    return {id_: " ".join(each) for id_, each in texts.items()}
