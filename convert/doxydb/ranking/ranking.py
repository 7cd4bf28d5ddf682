"""The one search behind the command, the library and the pages."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from doxydb.core.errors import DoxydbError
from doxydb.core.model import KINDS
from doxydb.core.names import split
from doxydb.query import symbols
from doxydb.query.sites import matching_sites
from doxydb.query.symbols import Symbol
from doxydb.ranking import gathering, prose
from doxydb.ranking.selection import Selection

DEFAULT_LIMIT = 20
LONGEST_QUERY = 2000
_SUGGESTIONS = 8


class Result(NamedTuple):
    """A symbol of a project, as the first of `sites` has it."""

    symbol: Symbol
    sites: tuple[str, ...]  # the releases in which it was found, newest first


class _Place(NamedTuple):
    symbol_id: int
    site: str
    project: str


def search(
    db: Database,
    query: str,
    site: str | None = None,
    kind: str | None = None,
    text: bool = False,
    limit: int = DEFAULT_LIMIT,
) -> list[Symbol]:
    """The best symbols. One that is in several sites comes once for each, newest release first."""
    groups = _found(db, query, site, kind, text, limit)
    return symbols.load(db, [place.symbol_id for group in groups for place in group][:limit])


def across_releases(
    db: Database,
    query: str,
    site: str | None = None,
    kind: str | None = None,
    text: bool = False,
    limit: int = DEFAULT_LIMIT,
) -> list[Result]:
    """As `search`, with one result for all the releases of a project."""
    groups = _found(db, query, site, kind, text, limit)
    firsts = {
        places[0].symbol_id: tuple(place.site for place in places)
        for places in islice(_by_project(groups), min(limit, 2**31))
    }
    return [Result(symbol, firsts[symbol.id]) for symbol in symbols.load(db, list(firsts))]


def suggestions(db: Database, name: str, site: str | None = None) -> list[Symbol]:
    """One symbol for each of the qualified names that are nearest to a name that has none."""
    last = split(symbols.respelt(name))[-1]
    near = across_releases(db, name, site) or across_releases(db, last, site)
    by_name: dict[str, Symbol] = {}
    for symbol, _ in near:
        by_name.setdefault(symbol.qualified_name, symbol)
    return list(by_name.values())[:_SUGGESTIONS]


def _found(
    db: Database, query: str, site: str | None, kind: str | None, text: bool, limit: int
) -> list[list[_Place]]:
    """For each of the best qualified names and kinds, its symbols."""
    if kind and kind not in KINDS:
        raise DoxydbError(f"there is no kind {kind}; use one of {', '.join(KINDS)}")
    if len(query) > LONGEST_QUERY:
        raise DoxydbError(f"the query has over {LONGEST_QUERY:,} characters; shorten it")
    if limit < 1:
        raise DoxydbError("the limit is below 1; raise it")
    query = query.replace("\0", " ").encode(errors="replace").decode()
    selection = Selection(matching_sites(db, site), kind)
    if text:
        return _placed(db, selection, prose.in_briefs(db, selection, query, limit))
    keyed = (
        f"SELECT id FROM symbols WHERE site_id IN {selection.sites}"
        " AND qualified_name = ? AND kind = ?"
    )
    groups = [
        [id_ for (id_,) in db.execute(keyed, rank.key) if selection.admits(id_)]
        for rank in gathering.by_name(db, selection, query, limit)
    ]
    return _placed(db, selection, groups)


def _placed(db: Database, selection: Selection, groups: list[list[int]]) -> list[list[_Place]]:
    """Order each group: a site's own symbols first, and then as the sites are."""
    site_order = {site_id: place for place, site_id in enumerate(selection.site_ids)}
    rows = db.execute(
        "SELECT symbols.id, sites.name, project, site_id, external FROM symbols"
        " JOIN sites ON sites.id = site_id WHERE symbols.id IN (SELECT value FROM json_each(?))",
        [json.dumps([symbol_id for group in groups for symbol_id in group])],
    )
    known = {row[0]: (row[4], site_order[row[3]], _Place(*row[:3])) for row in rows}
    return [[place for *_, place in sorted(known[id_] for id_ in group)] for group in groups]


def _by_project(groups: list[list[_Place]]) -> Iterator[list[_Place]]:
    for group in groups:
        projects: dict[str, list[_Place]] = {}
        for place in group:
            projects.setdefault(place.project, []).append(place)
        yield from projects.values()
