"""Read from the database what the rules need: candidates, and the ancestry of classes."""

import json
from collections.abc import Iterator
from sqlite3 import Connection

from doxydb.core import words
from doxydb.query.lookup import TYPE_KINDS
from doxydb.query.site_lookup import SiteLookup
from doxydb.ranking.rules import Candidate, Parents
from doxydb.ranking.selection import Selection

_CANDIDATES = """
    SELECT symbols.id, symbols.name, symbols.qualified_name, symbols.kind,
        coalesce(scopes.qualified_name, ''), symbols.external,
        (SELECT max(documented) FROM refs WHERE symbol_id = symbols.id) IS 0,
        coalesce(search_weights.weight, 0)
    FROM symbols LEFT JOIN scopes ON scopes.id = symbols.scope_id
    LEFT JOIN search_weights
        ON search_weights.name = symbols.name AND search_weights.symbol_id = symbols.id
"""


def candidates(
    db: Connection, selection: Selection, where: str = "1", *values: str, order: str = "NULL"
) -> Iterator[tuple[int, Candidate]]:
    """Yield symbols with their ids: all that are selected, or those that meet a condition too."""
    sql = f"{_CANDIDATES} WHERE {where} AND {selection.condition} ORDER BY {order}"
    for row in db.execute(sql, values):
        if selection.admits(row[0]):
            yield row[0], Candidate._make(row[1:])


def in_batches(
    db: Connection, selection: Selection, symbol_ids: list[int]
) -> Iterator[dict[int, Candidate]]:
    """Yield the symbols that have the selection's sites and kind. The first batch has the first."""
    for rows in selection.batches(db, _CANDIDATES, symbol_ids):
        yield {row[0]: Candidate._make(row[1:]) for row in rows}


def high_weights(db: Connection) -> dict[int, int]:
    """Return the weights, by symbol, of the few that four or more others link to."""
    sql = "SELECT json_group_array(symbol_id), json_group_array(weight) FROM search_weights"
    return dict(
        zip(*map(json.loads, db.execute(f"{sql} WHERE weight > 2").fetchone()), strict=True)
    )


def all_parents(db: Connection, selection: Selection) -> Parents:
    """Return the steps of name lookup from each scope of some sites, the global one included."""
    return _parents(db, selection, "1", from_global=True)


def parents_from(db: Connection, selection: Selection, name: str) -> Parents:
    """Return the part of `all_parents` that is reached from the symbols of one name."""
    named = "name IN (SELECT name FROM search_names WHERE folded = ?)"
    return _parents(db, selection, named, words.fold(name))


def _parents(
    db: Connection, selection: Selection, where: str, *values: str, from_global: bool = False
) -> Parents:
    rows = db.execute(
        f"SELECT DISTINCT qualified_name FROM symbols WHERE {where}"
        f" AND +site_id IN {selection.sites} AND +kind IN {(*TYPE_KINDS, 'namespace')}",
        values,
    )
    lookups = [SiteLookup(db, site_id) for site_id in selection.site_ids]
    waiting = [name for (name,) in rows] + [""] * from_global
    parents: dict[str, list[str]] = {}
    for scope in waiting:
        if scope not in parents:
            targets = (step.target for lookup in lookups for step in lookup.steps(scope))
            parents[scope] = list(dict.fromkeys(targets))
            waiting += parents[scope]
    return {scope: targets for scope, targets in parents.items() if targets}
