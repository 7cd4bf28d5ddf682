"""Load a symbol's whole entry from the database."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.core.kinds import CLASS_LIKE_KINDS, TITLE_KINDS
from doxydb.core.prose import after_brief
from doxydb.doxygen.links.urls import split_anchor
from doxydb.query import browse, members, relatives, spelling, symbols, usage
from doxydb.query.entries import Entry, Overload, Parameter
from doxydb.query.lookup import TYPE_KINDS, Found, Step
from doxydb.query.members import MemberGroup
from doxydb.query.relatives import Uses
from doxydb.query.site_lookup import SiteLookup, SymbolName
from doxydb.query.symbols import Name, Symbol

_MOST_VALUES_OF_A_PARAMETER = 24
_SCOPES_KEPT = 4096
_OWN_REFS = "(SELECT id FROM refs WHERE symbol_id = :id)"
_DOCS = """
    SELECT id, path, page_order, text, returns, since, deprecation, member_groups
    FROM refs LEFT JOIN docs ON ref_id = id WHERE symbol_id = :id ORDER BY id
"""
_SHORT_ENUMS = f"""
    SELECT DISTINCT symbols.id, name, qualified_name
    FROM links CROSS JOIN symbols ON symbols.id = links.symbol_id
    WHERE ref_id IN {_OWN_REFS} AND kind = 'enum' AND (
        SELECT count(*) FROM scopes JOIN symbols AS value ON value.scope_id = scopes.id
        WHERE scopes.symbol_id = symbols.id
    ) BETWEEN 1 AND {_MOST_VALUES_OF_A_PARAMETER}
"""
_UNREAD_PAGES = (
    "SELECT file FROM problems WHERE site_id = ? AND code IN ('missing-page', 'unreadable-page')"
)


class _Docs(NamedTuple):
    """What is said of a ref, and where."""

    id: int
    path: str
    page_order: int | None
    text: str | None
    returns: str | None
    since: str | None
    deprecation: str | None
    member_groups: str | None


def load(db: Connection, found: Found[SymbolName] | int, with_members: bool = True) -> Entry:
    """Return the entry of a result of `look_up`, or of a symbol's id."""
    symbol_id, via = (found, ()) if isinstance(found, int) else (found.symbol.id, found.via)
    (symbol,) = symbols.load(db, [symbol_id])
    return EntryLoader(db, symbol.site).load(symbol, via, with_members)


class EntryLoader:
    """Loads entries of one site. What many of them share, such as a base class, is read once."""

    def __init__(self, db: Connection, site: str) -> None:
        self._db = db
        site_id, self._base_url, self._has_pages = db.execute(
            "SELECT id, nullif(base_url, ''), has_pages FROM sites WHERE name = ?", [site]
        ).fetchone()
        self._lenient = SiteLookup(db, site_id)
        self._strict = SiteLookup(db, site_id, is_strict=True)
        self._members = lru_cache(_SCOPES_KEPT)(partial(members.own, db))
        self._unread_pages = {page for (page,) in db.execute(_UNREAD_PAGES, [site_id])}

    def load(self, symbol: Symbol, via: tuple[Step, ...] = (), with_members: bool = True) -> Entry:
        db = self._db
        docs = list(map(_Docs._make, db.execute(_DOCS, {"id": symbol.id})))
        overloads = tuple(_overloads(db, symbol, docs))
        is_scope = db.execute("SELECT 1 FROM scopes WHERE symbol_id = ?", [symbol.id]).fetchone()
        sections = _sections(db, symbol) if is_scope or symbol.kind == "section" else ()
        is_type = symbol.kind in TYPE_KINDS
        is_one_title = symbol.kind in TITLE_KINDS and len(overloads) == 1
        has_members = with_members and is_scope and not is_one_title
        itself = SymbolName(symbol.id, symbol.qualified_name, symbol.name, symbol.kind, False)
        meant = self._lenient.unaliased(itself)
        is_alias = meant != itself and meant.kind in CLASS_LIKE_KINDS
        inherited = members.inherited(self._strict, meant, self._members) if is_type else ()
        if is_alias and (own := self._members(meant.id)):
            inherited = (MemberGroup(meant.qualified_name, meant.kind, own), *inherited)
        entry = Entry(
            **symbols.cells(symbol, declarations=overloads),
            via=via,
            base_url=self._base_url,
            alias_of=relatives.name_of(db, meant.id) if is_alias else None,
            base_classes=symbols.bases(db, [symbol.id])[symbol.id] if symbol.bases else (),
            subclasses=relatives.subclasses(db, symbol.id) if is_type else (),
            members=self._members(symbol.id) if has_members else (),
            inherited=inherited,
            enums=self._enums(symbol, overloads),
            taken_by=relatives.uses(db, symbol.id, "parameter") if is_type else Uses(),
            returned_by=relatives.uses(db, symbol.id, "type") if is_type else Uses(),
            targets=_targets(db, symbol) | {section.path: section for section in sections},
            overloads=_in_order(overloads, docs),
            overriders=relatives.overriders(db, symbol.id),
            overridden=relatives.overridden(db, symbol.id),
            examples=tuple(usage.examples(db, symbol)),
            sections=sections,
            member_groups=_member_groups(docs),
            parents=_parents(db, symbol),
            is_unread=any(map(self._is_unread, overloads)),
        )
        if symbol.kind not in TITLE_KINDS:
            return entry
        alone = tuple(_alone(db, entry, ref, docs, with_members) for ref in entry.overloads)
        return replace(entry, namesakes=alone) if alone[1:] else alone[0]

    def load_all(self, symbol_ids: list[int]) -> Iterator[Entry]:
        return map(self.load, symbols.load(self._db, symbol_ids))

    def _is_unread(self, ref: Overload) -> bool:
        is_lost = split_anchor(ref.path)[0] in self._unread_pages
        is_known = ref.text or ref.from_listing or not is_lost
        return not (ref.external or (self._has_pages and is_known))

    def _enums(self, symbol: Symbol, overloads: tuple[Overload, ...]) -> tuple[MemberGroup, ...]:
        params = [param for overload in overloads for param in overload.params]
        if not params:
            return ()
        rows = self._db.execute(_SHORT_ENUMS, {"id": symbol.id})
        return tuple(
            MemberGroup(qualified_name, "enum", self._members(id_))
            for id_, name, qualified_name in rows.fetchall()
            if any(name in re.findall(r"\w+", f"{p.type} {p.description}") for p in params)
        )


def _alone(
    db: Connection, entry: Entry, ref: Overload, docs: list[_Docs], with_members: bool
) -> Entry:
    """Return the entry of one of the groups or guides that share a title."""
    scope, page = browse.scope_of_symbol(db, entry.id, ref.path), split_anchor(ref.path)[0]
    return replace(
        entry,
        declarations=(ref,),
        overloads=(ref,),
        member_groups=_member_groups(one for one in docs if one.path == ref.path),
        members=members.own(db, entry.id, scope.id, scope.page) if scope and with_members else (),
        sections=tuple(one for one in entry.sections if split_anchor(one.path)[0] == page),
        parents={path: one for path, one in entry.parents.items() if path == ref.path},
    )


def _in_order(refs: tuple[Overload, ...], docs: list[_Docs]) -> tuple[Overload, ...]:
    """Return the overloads of each page as it lists them. Those that none lists come last."""
    pages = [split_anchor(ref.path)[0] for ref in refs]
    places = (one.page_order for one in docs)
    keys = [(not n, pages.index(page), n or 0) for page, n in zip(pages, places, strict=True)]
    return tuple(refs[i] for i in sorted(range(len(refs)), key=keys.__getitem__))


def _member_groups(docs: Iterable[_Docs]) -> str | None:
    return max(one.member_groups or "" for one in docs) or None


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


def _overloads(db: Connection, symbol: Symbol, docs: list[_Docs]) -> Iterator[Overload]:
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
    for ref, said in zip(symbol.declarations, docs, strict=True):
        yield Overload(
            **vars(ref),
            code=spelling.code(symbol.kind, symbol.name, ref),
            remarks=spelling.remarks(ref),
            params=tuple(params[said.id]),
            types=tuple(types[said.id]),
            text=after_brief(said.text, ref.brief),
            returns=said.returns,
            since=said.since,
            deprecation=said.deprecation,
        )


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
