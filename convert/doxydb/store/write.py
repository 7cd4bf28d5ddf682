"""Add a site's rows, or take them out."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from sqlite_utils import Database

from doxydb import words
from doxydb.model import Ref, Scope, Site

_symbol_key = attrgetter("qualified_name", "kind")
_SYMBOLS_OF_SITE = "SELECT id FROM symbols WHERE site_id = :site"


def add_site(db: Database, site: Site) -> int:
    """Insert a site and return its id. Rows go in sorted, so the order of input leaves no trace."""
    site_id = _next_id(db, "sites")
    about = site.project, site.release, site.base_url, site.doxygen_version
    _insert(db, "sites", [(site_id, site.name, *about, site.has_pages, site.has_tagfile)])
    refs = sorted(site.refs, key=_ref_order)
    scope_ids = _number_scopes(refs, _next_id(db, "scopes"))
    first_symbol, first_ref = _next_id(db, "symbols"), _next_id(db, "refs")

    def symbols() -> Iterator[tuple[int, list[Ref]]]:
        return enumerate((list(group) for _, group in groupby(refs, _symbol_key)), first_symbol)

    _insert(db, "symbols", (_symbol_row(*symbol, site_id, scope_ids) for symbol in symbols()))
    _insert(db, "refs", (row for symbol in symbols() for row in _ref_rows(*symbol, scope_ids)))
    openers = [(id_, ref) for id_, group in symbols() for ref in group if ref.opens]
    _insert(db, "scopes", _scope_rows(site_id, scope_ids, openers))
    class_ids = {_symbol_key(ref): id_ for id_, ref in openers}
    bases = [
        (None, class_ids[_symbol_key(derived)], name, target and class_ids[_symbol_key(target)])
        for derived, name, target in site.bases
        if derived.opens and (target is None or target.opens)
    ]
    _insert(db, "bases", sorted(bases, key=lambda row: row[1]))
    _insert(db, "problems", ((None, site_id, *problem) for problem in site.problems))

    _index_text(db, "symbols", "name", first_symbol)
    _index_text(db, "refs", "brief", first_ref)
    _add_search_names(db, {ref.name for ref in refs})
    return site_id


def remove_site(db: Database, site_id: int) -> list[str]:
    """Delete a site. Returns its symbols' names, for `drop_unused_names`."""
    site = {"site": site_id}
    rows = db.execute("SELECT DISTINCT name FROM symbols WHERE site_id = :site", site)
    names = [name for (name,) in rows]
    for statement in (
        "INSERT INTO refs_fts (refs_fts, rowid, brief) SELECT 'delete', id, brief FROM refs"
        f" WHERE symbol_id IN ({_SYMBOLS_OF_SITE}) ORDER BY id",
        "INSERT INTO symbols_fts (symbols_fts, rowid, name) SELECT 'delete', id, name FROM symbols"
        " WHERE site_id = :site ORDER BY id",
        f"DELETE FROM refs WHERE symbol_id IN ({_SYMBOLS_OF_SITE})",
        f"DELETE FROM bases WHERE symbol_id IN ({_SYMBOLS_OF_SITE})",
        "DELETE FROM symbols WHERE site_id = :site",
        "DELETE FROM scopes WHERE site_id = :site",
        "DELETE FROM problems WHERE site_id = :site",
        "DELETE FROM sites WHERE id = :site",
    ):
        db.execute(statement, site)
    return names


def drop_unused_names(db: Database, names: Iterable[str]) -> None:
    """Take those of `names` out of the search's vocabulary that no symbol has any more."""
    gone = db.execute(
        "SELECT value FROM json_each(?)"
        " WHERE NOT EXISTS (SELECT 1 FROM symbols WHERE name = value)",
        [json.dumps(list(names))],
    )
    keys = [(words.fold(name), name) for (name,) in gone]
    where = "FROM search_names WHERE folded = ? AND name = ?"
    rows = [row for key in keys for row in db.execute(f"SELECT id, folded {where}", key)]
    db.conn.executemany(
        "INSERT INTO search_names_fts (search_names_fts, rowid, folded) VALUES ('delete', ?, ?)",
        sorted(rows),
    )
    db.conn.executemany(f"DELETE {where}", keys)


def _ref_order(ref: Ref) -> tuple[str | bool, ...]:
    """A symbol's first ref is where links go, so its own site's and a described one lead."""
    symbol = ref.qualified_name, ref.kind, ref.page.external
    arguments = (ref.signature or "").replace(")", "\0")
    return *symbol, ref.details.brief is None, arguments, ref.page.path, ref.anchor


def _number_scopes(refs: list[Ref], first_id: int) -> dict[Scope | None, int | None]:
    scopes: set[Scope] = set()
    for field in ("scope", "opens", "file", "topic"):
        for scope in set(map(attrgetter(field), refs)):
            while scope and scope not in scopes:
                scopes.add(scope)
                scope = scope.parent
    ordered = sorted(scopes, key=lambda scope: (scope.qualified_name, scope.kind or ""))
    return {None: None, **{scope: id_ for id_, scope in enumerate(ordered, first_id)}}


def _symbol_row(
    symbol_id: int, refs: list[Ref], site_id: int, scope_ids: dict[Scope | None, int | None]
) -> tuple[Any, ...]:
    ref = refs[0]
    scope_id = scope_ids[ref.scope]
    return symbol_id, site_id, scope_id, ref.name, ref.qualified_name, ref.kind, ref.page.external


def _ref_rows(
    symbol_id: int, refs: list[Ref], scope_ids: dict[Scope | None, int | None]
) -> Iterator[tuple[Any, ...]]:
    for _, _, _, page, anchor, _, _, file, topic, signature, details in refs:
        path, href = page.path, page.href
        if anchor:
            path, href = (
                f"{path}#{anchor}",
                f"{href}#{anchor if _is_plain(anchor) else quote(anchor)}",
            )
        link = path, page.external, page.link_type, None if href == path else href
        yield None, symbol_id, scope_ids[file], scope_ids[topic], signature, *details, *link


def _is_plain(anchor: str) -> bool:
    return anchor.isascii() and anchor.isalnum()


def _scope_rows(
    site_id: int, scope_ids: dict[Scope | None, int | None], openers: list[tuple[int, Ref]]
) -> Iterator[tuple[Any, ...]]:
    # A class and an enum of one name share a scope, which is that of the kind it was declared as.
    openers = sorted(
        openers, key=lambda pair: bool(pair[1].opens and pair[1].opens.kind == pair[1].kind)
    )
    symbols = {ref.opens: (ref.kind, symbol_id) for symbol_id, ref in openers}
    for scope, scope_id in scope_ids.items():
        if scope:
            own = symbols.get(scope, (scope.kind, None))
            yield scope_id, site_id, scope_ids[scope.parent], scope.name, scope.qualified_name, *own


def _add_search_names(db: Database, names: set[str]) -> None:
    first_id = _next_id(db, "search_names")
    rows = sorted((words.fold(name), name) for name in names)
    db.conn.executemany(
        "INSERT OR IGNORE INTO search_names VALUES (NULL, ?, ?, ?, ?)",
        ((name, folded, *words.marked_and_initials(name)) for folded, name in rows),
    )
    _index_text(db, "search_names", "folded", first_id)


def _index_text(db: Database, table: str, column: str, first_id: int) -> None:
    db.execute(
        f"INSERT INTO {table}_fts (rowid, {column}) SELECT id, {column} FROM {table} WHERE id >= ?",
        [first_id],
    )


def _next_id(db: Database, table: str) -> int:
    return int(db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM {table}").fetchone()[0])


def _insert(db: Database, table: str, rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert rows that have the schema's columns, in order. The user may have added more."""
    rows = iter(rows)
    first = next(rows, None)
    if first is None:
        return
    columns = [column.name for column in db.table(table).columns[: len(first)]]
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(first))})"
    db.execute(sql, first)
    db.conn.executemany(sql, rows)


def analyze(db: Database) -> None:
    """Give the query planner its figures, sampled so that the time does not grow with the file."""
    db.execute("PRAGMA analysis_limit = 2000")
    for table in ("sites", "scopes", "symbols", "refs", "bases", "search_names"):
        db.execute(f"ANALYZE {table}")
