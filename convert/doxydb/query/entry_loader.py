"""Load a symbol's whole entry from the database."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, replace
from sqlite3 import Connection
from typing import Any

from doxydb.core.model import CLASS_LIKE_KINDS, TITLE_KINDS
from doxydb.core.prose import after_brief
from doxydb.doxygen.links.urls import split_anchor
from doxydb.query import browse, members, relatives, spelling, symbols, usage
from doxydb.query.entries import Entry, Overload, Parameter
from doxydb.query.lookup import TYPE_KINDS, Found
from doxydb.query.members import MemberGroup
from doxydb.query.relatives import Uses
from doxydb.query.site_lookup import SiteLookup, SymbolName
from doxydb.query.symbols import Declaration, Name, Symbol

_MOST_VALUES_OF_A_PARAMETER = 24
_OWN_REFS = "(SELECT id FROM refs WHERE symbol_id = :id)"


def load(db: Connection, found: Found[SymbolName] | int, with_members: bool = True) -> Entry:
    """Return the entry of a result of `look_up`, or of a symbol's id."""
    symbol_id, via = (found, ()) if isinstance(found, int) else (found.symbol.id, found.via)
    (symbol,) = symbols.load(db, [symbol_id])
    site_id, base_url, has_pages = db.execute(
        "SELECT id, nullif(base_url, ''), has_pages FROM sites WHERE name = ?", [symbol.site]
    ).fetchone()
    overloads = tuple(_overloads(db, symbol))
    sections = _sections(db, symbol)
    is_type = symbol.kind in TYPE_KINDS
    is_one_title = symbol.kind in TITLE_KINDS and len(overloads) == 1
    itself = SymbolName(symbol.id, symbol.qualified_name, symbol.name, symbol.kind, False)
    meant = SiteLookup(db, site_id).unaliased(itself)
    is_alias = meant != itself and meant.kind in CLASS_LIKE_KINDS
    aliased = symbols.load(db, [meant.id])[0] if is_alias else None
    inherited = members.inherited(db, site_id, meant) if is_type else ()
    if aliased and (group := members.group(db, aliased)).members:
        inherited = (group, *inherited)
    entry = Entry(
        **_cells(symbol, declarations=overloads),
        via=via,
        base_url=base_url,
        alias_of=relatives.name_of(db, aliased.id) if aliased else None,
        base_classes=symbols.bases(db, [symbol.id]).get(symbol.id, ()),
        subclasses=relatives.subclasses(db, symbol.id) if is_type else (),
        members=members.own(db, symbol.id) if with_members and not is_one_title else (),
        inherited=inherited,
        enums=tuple(_enums(db, symbol, overloads)),
        taken_by=relatives.uses(db, symbol.id, "parameter") if is_type else Uses(),
        returned_by=relatives.uses(db, symbol.id, "type") if is_type else Uses(),
        targets=_targets(db, symbol) | {section.path: section for section in sections},
        overloads=_in_order(db, symbol, overloads),
        overriders=relatives.overriders(db, symbol.id),
        overridden=relatives.overridden(db, symbol.id),
        examples=tuple(usage.examples(db, symbol)),
        sections=sections,
        member_groups=_member_groups(db, symbol.id),
        parents=_parents(db, symbol),
        is_unread=any(
            not (has_pages and _was_read(db, site_id, ref)) for ref in overloads if not ref.external
        ),
    )
    if symbol.kind not in TITLE_KINDS:
        return entry
    alone = tuple(_alone(db, entry, ref, with_members) for ref in entry.overloads)
    return replace(entry, namesakes=alone) if alone[1:] else alone[0]


def _alone(db: Connection, entry: Entry, ref: Overload, with_members: bool) -> Entry:
    """Return the entry of one of the groups or guides that share a title."""
    scope, page = browse.scope_of_symbol(db, entry.id, ref.path), split_anchor(ref.path)[0]
    return replace(
        entry,
        declarations=(ref,),
        overloads=(ref,),
        member_groups=_member_groups(db, entry.id, ref.path),
        members=members.own(db, entry.id, scope.id, scope.page) if scope and with_members else (),
        sections=tuple(one for one in entry.sections if split_anchor(one.path)[0] == page),
        parents={path: one for path, one in entry.parents.items() if path == ref.path},
    )


def _in_order(db: Connection, symbol: Symbol, refs: tuple[Overload, ...]) -> tuple[Overload, ...]:
    """Return the overloads of each page as it lists them. Those that none lists come last."""
    rows = db.execute("SELECT page_order FROM refs WHERE symbol_id = ? ORDER BY id", [symbol.id])
    pages = [split_anchor(ref.path)[0] for ref in refs]
    keys = [(not n, pages.index(page), n or 0) for page, (n,) in zip(pages, rows, strict=True)]
    return tuple(refs[i] for i in sorted(range(len(refs)), key=keys.__getitem__))


def _member_groups(db: Connection, symbol_id: int, path: str | None = None) -> str | None:
    sql = (
        "SELECT max(member_groups) FROM refs JOIN docs ON ref_id = id"
        " WHERE symbol_id = ? AND path = coalesce(?, path)"
    )
    return db.execute(sql, [symbol_id, path]).fetchone()[0] or None


def _was_read(db: Connection, site_id: int, ref: Overload) -> bool:
    if ref.text or ref.from_listing:
        return True
    sql = (
        "SELECT 1 FROM problems WHERE site_id = ? AND file = ?"
        " AND code IN ('missing-page', 'unreadable-page')"
    )
    return not db.execute(sql, [site_id, split_anchor(ref.path)[0]]).fetchone()


def _sections(db: Connection, symbol: Symbol) -> tuple[Name, ...]:
    scopes = "SELECT scope_id FROM symbols WHERE id = :id"
    if symbol.kind != "section":
        scopes = "SELECT id FROM scopes WHERE symbol_id = :id"
    rows = db.execute(
        "SELECT qualified_name, kind, path FROM symbols CROSS JOIN refs ON symbol_id = symbols.id"
        f" WHERE scope_id IN ({scopes}) AND +kind = 'section' ORDER BY page_order",
        {"id": symbol.id},
    )
    return tuple(Name(*row) for row in rows)


def _parents(db: Connection, symbol: Symbol) -> dict[str, Name]:
    """Return what holds each ref: its group, a guide's parent, or what a section lies in."""
    parent = {
        "page": "SELECT parent_id FROM scopes WHERE symbol_id = :id AND ref_id = own.id",
        "section": """
            SELECT id FROM scopes WHERE symbol_id = (
                SELECT scopes.symbol_id FROM symbols JOIN scopes ON scopes.id = scope_id
                WHERE symbols.id = :id
            )
        """,
    }.get(symbol.kind, "own.topic_id")
    rows = db.execute(
        f"""
        SELECT own.path, qualified_name, kind, other.path FROM refs AS own
        CROSS JOIN scopes AS parent ON parent.id IN ({parent})
        CROSS JOIN refs AS other ON other.id = parent.ref_id
        WHERE own.symbol_id = :id AND (:kind != 'section' OR instr(own.path, other.path || '#') = 1)
        """,
        {"id": symbol.id, "kind": symbol.kind},
    )
    return {path: Name(*cells) for path, *cells in rows}


def _overloads(db: Connection, symbol: Symbol) -> Iterator[Overload]:
    own = {"id": symbol.id}
    params, types = defaultdict(list), defaultdict(list)
    for ref_id, *cells in db.execute(
        "SELECT ref_id, name, type, default_value, direction, description FROM params"
        f" WHERE ref_id IN {_OWN_REFS} ORDER BY ref_id, position",
        own,
    ):
        params[ref_id].append(Parameter(*cells))
    for ref_id, *cells in db.execute(
        f"SELECT DISTINCT ref_id, {symbols.NAME_COLUMNS} FROM links"
        " CROSS JOIN symbols ON symbols.id = links.symbol_id"
        f" WHERE ref_id IN {_OWN_REFS} AND role IN ('parameter', 'type')",
        own,
    ):
        types[ref_id].append(Name(*cells))
    docs = db.execute(
        "SELECT id, text, returns, since, deprecation FROM refs LEFT JOIN docs ON ref_id = id"
        " WHERE symbol_id = :id ORDER BY id",
        own,
    )
    for ref, row in zip(symbol.declarations, docs.fetchall(), strict=True):
        ref_id, text, returns, since, deprecation = row
        yield Overload(
            **_cells(ref),
            code=spelling.code(symbol.kind, symbol.name, ref),
            remarks=spelling.remarks(ref),
            params=tuple(params[ref_id]),
            types=tuple(types[ref_id]),
            text=after_brief(text, ref.brief),
            returns=returns,
            since=since,
            deprecation=deprecation,
        )


def _enums(
    db: Connection, symbol: Symbol, overloads: tuple[Overload, ...]
) -> Iterator[MemberGroup]:
    params = [param for overload in overloads for param in overload.params]
    words = {word for p in params for word in re.findall(r"\w+", f"{p.type} {p.description}")}
    rows = db.execute(
        f"""
        SELECT DISTINCT symbols.id FROM links CROSS JOIN symbols ON symbols.id = links.symbol_id
        WHERE ref_id IN {_OWN_REFS} AND kind = 'enum' AND (
            SELECT count(*) FROM scopes JOIN symbols AS value ON value.scope_id = scopes.id
            WHERE scopes.symbol_id = symbols.id
        ) BETWEEN 1 AND :most
        """,
        {"id": symbol.id, "most": _MOST_VALUES_OF_A_PARAMETER},
    )
    for enum in symbols.load(db, [id_ for (id_,) in rows]) if params else ():
        if enum.name in words:
            yield members.group(db, enum)


def _targets(db: Connection, symbol: Symbol) -> dict[str, Name]:
    """Return every link of the symbols that the entry's prose leads to, and its own."""
    rows = db.execute(
        """
        WITH described (ref_id) AS (
            SELECT id FROM refs WHERE symbol_id = :id
            UNION SELECT refs.id FROM scopes CROSS JOIN symbols ON scope_id = scopes.id
                CROSS JOIN refs ON refs.symbol_id = symbols.id
            WHERE scopes.symbol_id = :id AND symbols.kind IN ('enumvalue', 'variable')
        )
        SELECT qualified_name, kind, path FROM symbols JOIN refs ON symbol_id = symbols.id
        WHERE symbols.id IN (
            SELECT :id UNION SELECT symbol_id FROM links WHERE ref_id IN described
        )
        ORDER BY kind != 'enumvalue', symbols.id -- a value may have the link of its enum
        """,
        {"id": symbol.id},
    )
    return {row[2]: Name(*row) for row in rows}


def _cells(record: Symbol | Declaration, **others: Any) -> dict[str, Any]:
    return {column.name: getattr(record, column.name) for column in fields(record)} | others
