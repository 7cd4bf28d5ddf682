"""Read from the database what the rules need: candidates, and the ancestry of classes."""

import json
from collections.abc import Iterable, Iterator

from sqlite_utils import Database

from doxydb.core import words
from doxydb.ranking.rules import Candidate, Parents
from doxydb.ranking.selection import Selection

_BATCH = 300
_CANDIDATES = """
    SELECT symbols.id, symbols.name, symbols.qualified_name, symbols.kind,
        coalesce(scopes.qualified_name, ''), symbols.external,
        (SELECT max(documented) FROM refs WHERE symbol_id = symbols.id) IS 0,
        coalesce(search_weights.weight, 0)
    FROM symbols LEFT JOIN scopes ON scopes.id = symbols.scope_id
    LEFT JOIN search_weights
        ON search_weights.name = symbols.name AND search_weights.symbol_id = symbols.id
"""
# An alias stands for the class that its type names before any template arguments.
_PARENTS = """
    WITH heirs AS (SELECT id, qualified_name, kind FROM symbols WHERE {} AND kind != 'function')
    SELECT heirs.qualified_name, parent.qualified_name FROM heirs
    CROSS JOIN bases ON bases.symbol_id = heirs.id
    CROSS JOIN symbols AS parent ON parent.id = base_id
    UNION
    SELECT heirs.qualified_name, parent.qualified_name FROM heirs
    CROSS JOIN refs ON refs.symbol_id = heirs.id AND heirs.kind = 'typedef'
    CROSS JOIN links ON links.ref_id = refs.id AND role = 'type'
    CROSS JOIN symbols AS parent ON parent.id = links.symbol_id
    WHERE instr(substr(type, 1, instr(type || '<', '<')), parent.name) AND NOT instr(type, '(')
"""


def candidates(
    db: Database, selection: Selection, where: str = "1", *values: str, order: str = "NULL"
) -> Iterator[tuple[int, Candidate]]:
    """Symbols with their ids: all that are selected, or those that meet a condition too."""
    sql = f"{_CANDIDATES} WHERE {where} AND {selection.condition} ORDER BY {order}"
    for row in db.execute(sql, values):
        if selection.admits(row[0]):
            yield row[0], Candidate._make(row[1:])


def in_batches(
    db: Database, selection: Selection, symbol_ids: list[int]
) -> Iterator[dict[int, Candidate]]:
    """The symbols that have the selection's sites and kind. The first batch has the first."""
    sql = f"{_CANDIDATES} WHERE symbols.id IN (SELECT value FROM json_each(?))"
    size = _BATCH * len(selection.site_ids)  # each release has the same symbols again
    batch: dict[int, Candidate] = {}
    for start in range(0, len(symbol_ids), size or 1):
        chosen = json.dumps(symbol_ids[start : start + size])
        rows = db.execute(f"{sql} AND {selection.condition}", [chosen])
        batch |= {row[0]: Candidate._make(row[1:]) for row in rows}
        if len(batch) >= size:
            yield batch
            batch = {}
    yield batch


def high_weights(db: Database) -> dict[int, int]:
    """By symbol, for the few that four or more others link to."""
    sql = "SELECT json_group_array(symbol_id), json_group_array(weight) FROM search_weights"
    return dict(
        zip(*map(json.loads, db.execute(f"{sql} WHERE weight > 2").fetchone()), strict=True)
    )


def all_parents(db: Database, selection: Selection) -> Parents:
    return _grouped(db.execute(_PARENTS.format(f"site_id IN {selection.sites}")))


def parents_from(db: Database, selection: Selection, name: str) -> Parents:
    """The part of `all_parents` that is reached from the symbols of one name."""
    named = "name IN (SELECT name FROM search_names WHERE folded = ?)"
    qualified = "qualified_name IN (SELECT value FROM json_each(?))"
    sql = _PARENTS.format(f"+site_id IN {selection.sites} AND {named}")
    parents = _grouped(db.execute(sql, [words.fold(name)]))
    sql = _PARENTS.format(f"site_id IN {selection.sites} AND {qualified}")
    while unseen := {name for names in parents.values() for name in names} - parents.keys():
        parents |= {name: [] for name in unseen}
        parents |= _grouped(db.execute(sql, [json.dumps(list(unseen))]))
    return parents


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    parents: dict[str, list[str]] = {}
    for heir, parent in pairs:
        parents.setdefault(heir, []).append(parent)
    return parents
