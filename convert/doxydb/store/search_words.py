"""The index of each symbol's words: those of its name, its prose and its types.

The index keeps no copy of the text, so a symbol is taken out by stating its words again. What
`_rows` gives for a symbol is therefore part of the database format.
"""

import re
from collections.abc import Iterator
from functools import cache

from sqlite_utils import Database

from doxydb.core import words
from doxydb.store.inserting import Table, insert

_COLUMNS = ("rowid", "name", "scope", "summary", "opening", "rest", "takes", "returns")
_OPENING = 400  # characters
_LINK_TARGET = re.compile(r"\]\([^\s)]*\)")
# Overloads often repeat each other's words. `DISTINCT` allows no separator but a comma.
_SYMBOLS = """
    SELECT symbols.id, symbols.name, coalesce(scopes.name, ''),
        group_concat(DISTINCT coalesce(brief, first_sentence)),
        group_concat(DISTINCT text),
        group_concat(DISTINCT (
            SELECT group_concat(description, ' ') FROM params WHERE ref_id = refs.id
        )),
        group_concat(DISTINCT returns), group_concat(DISTINCT deprecation),
        group_concat(DISTINCT since),
        group_concat((SELECT group_concat(type) FROM params WHERE ref_id = refs.id)),
        group_concat(iif(type LIKE '%auto', type || signature, type))
            FILTER (WHERE symbols.kind IN ('function', 'friend'))
    FROM symbols CROSS JOIN refs ON refs.symbol_id = symbols.id
    LEFT JOIN scopes ON scopes.id = scope_id LEFT JOIN docs ON docs.ref_id = refs.id
    WHERE symbols.id IN (SELECT id FROM symbols WHERE site_id = ?)
    GROUP BY symbols.id ORDER BY symbols.id
"""


def add_site(db: Database, site_id: int) -> None:
    insert(db, Table("search_words", _COLUMNS, _rows(db, site_id)))


def remove_site(db: Database, site_id: int) -> None:
    deletions = (("delete", *row) for row in _rows(db, site_id))
    insert(db, Table("search_words", ("search_words", *_COLUMNS), deletions))


def _rows(db: Database, site_id: int) -> Iterator[tuple[int | str | None, ...]]:
    spaced = cache(words.spaced)
    for id_, name, scope, summary, *parts, takes, returns in db.execute(_SYMBOLS, [site_id]):
        opening = rest = None
        if prose := " ".join(filter(None, parts)):
            prose = words.with_pairs(_LINK_TARGET.sub(" ", prose))
            cut = prose.find(" ", _OPENING)
            opening, rest = (prose, None) if cut < 0 else (prose[:cut], prose[cut:])
        summary = summary and words.with_pairs(summary)
        yield id_, spaced(name), spaced(scope), summary, opening, rest, takes, returns
