"""Search the descriptions."""

import json
import re

from sqlite_utils import Database

from doxydb.ranking import vocabulary
from doxydb.ranking.selection import Selection

_BY_STEMS = """
    SELECT symbols.id, qualified_name, kind FROM refs_fts(:value)
    CROSS JOIN refs ON refs.id = refs_fts.rowid CROSS JOIN symbols ON symbols.id = symbol_id
    WHERE {} ORDER BY rank, symbols.id
"""
_BY_SUBSTRINGS = """
    SELECT symbols.id, qualified_name, kind FROM refs CROSS JOIN symbols ON symbols.id = symbol_id
    WHERE brief IS NOT NULL AND {}
        AND NOT EXISTS (SELECT 1 FROM json_each(:value) WHERE NOT instr(lower(brief), lower(value)))
    ORDER BY length(brief), symbols.id
"""
_FIRST_CJK = "\u2e80"


def in_briefs(db: Database, selection: Selection, query: str, limit: int) -> list[list[int]]:
    terms = query.split()
    # The stemmer sees a run of Chinese as one word, and punctuation as none.
    if all(re.search(r"[^\W_]", term) and max(term) < _FIRST_CJK for term in terms):
        sql, value = _BY_STEMS, " ".join(map(vocabulary.phrase, terms))
    else:
        sql, value = _BY_SUBSTRINGS, json.dumps(terms)
    groups: dict[tuple[str, str], dict[int, None]] = {}
    rows = db.execute(sql.format(selection.condition), {"value": value}) if terms else ()
    for symbol_id, name, kind in rows:
        groups.setdefault((name, kind), {})[symbol_id] = None
    return [list(ids) for ids in groups.values()][:limit]
