"""A symbol's whole entry: what `show`, the symbol page and the Markdown of it all render."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from sqlite_utils import Database

from doxydb.core.model import CLASS_LIKE_KINDS, TITLE_KINDS
from doxydb.core.prose import after_brief
from doxydb.doxygen.links.urls import has_scheme, is_web, split_anchor
from doxydb.query import browse, members, relatives, spelling, symbols, usage
from doxydb.query.lookup import TYPE_KINDS, Found, Step
from doxydb.query.members import MemberGroup, MemberSummary
from doxydb.query.relatives import Uses
from doxydb.query.site_lookup import SiteLookup, SymbolName
from doxydb.query.symbols import BaseClass, Declaration, Name, Symbol
from doxydb.query.usage import Example
from doxydb.syntax import names

_MOST_VALUES_OF_A_PARAMETER = 24
_AFTER_PARAMETERS = re.compile(
    r"^\*\*(?:See [Aa]lso|Return values|Exceptions):?\*\*$", re.MULTILINE
)
_OWN_REFS = "(SELECT id FROM refs WHERE symbol_id = :id)"


@dataclass(frozen=True, slots=True)
class Parameter:
    """A row of `params`. The description is Markdown."""

    name: str | None
    type: str | None
    default_value: str | None
    direction: str | None
    description: str | None

    @property
    def label(self) -> str:
        name = self.name or self.type or "..."
        return f"{name} [{self.direction}]" if self.direction else name


@dataclass(frozen=True, kw_only=True)
class Overload(Declaration):
    """A declaration with all that is said of it. Its prose is Markdown, as in `docs`."""

    code: str | None
    remarks: tuple[str, ...]
    params: tuple[Parameter, ...]
    types: tuple[Name, ...]  # what its code links to
    text: str | None
    returns: str | None
    since: str | None
    deprecation: str | None

    @property
    def described_params(self) -> list[Parameter]:
        """The parameters of which more is known than the code shows."""
        return [param for param in self.params if param.description or param.direction]

    @property
    def text_around_params(self) -> tuple[str, str]:
        """The text that goes before the parameters, and that which goes after what it returns."""
        text = self.text or ""
        cut = found.start() if (found := _AFTER_PARAMETERS.search(text)) else len(text)
        return text[:cut].rstrip(), text[cut:]


class Destination(NamedTuple):
    """Where a link in an entry leads."""

    path: str  # from the site's root, unless it is a whole URL
    url: str | None  # None if the site has no base URL, or if a browser must not follow it
    symbol: Name | None  # if the database has what it leads to


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(Symbol):
    """A symbol with its prose, its members and its relatives."""

    declarations: tuple[Overload, ...] = field(kw_only=False)
    via: tuple[Step, ...]
    base_url: str | None
    alias_of: Name | None
    base_classes: tuple[BaseClass, ...]
    subclasses: tuple[Name, ...]
    members: tuple[MemberSummary, ...]
    inherited: tuple[MemberGroup, ...]
    enums: tuple[MemberGroup, ...]  # the short ones that its parameters have or speak of
    taken_by: Uses
    returned_by: Uses
    targets: Mapping[str, Name] = field(compare=False, repr=False)  # of its links, by path
    overloads: tuple[Overload, ...]  # the declarations, in the order of the docs
    overriders: tuple[Name, ...]
    overridden: tuple[Name, ...]
    examples: tuple[Example, ...]
    sections: tuple[Name, ...]  # of its text, in order; a section has those of its guide
    parents: Mapping[str, Name] = field(compare=False)  # each declaration's group or guide, by path
    member_groups: str | None  # what is said of groups of its members, as Markdown
    is_unread: bool  # whether a page that documents it was not read
    namesakes: tuple["Entry", ...] = ()  # each alone, of several groups or guides of one title

    @property
    def apart(self) -> tuple["Entry", ...]:
        """The entries to show: groups and guides of one title have nothing else in common."""
        return self.namesakes or (self,)

    @property
    def related(self) -> list[tuple[str, tuple[Name, ...]]]:
        """The lists of names that it has, beside its bases and members, with their headings."""
        is_part = self.kind in ("page", "section")
        lists = {
            "Part of": tuple(self.parents.values()) if is_part else (),
            "Subclasses": self.subclasses,
            "Overrides": self.overridden,
            "Overridden by": self.overriders,
        }
        return [(heading, listed) for heading, listed in lists.items() if listed]

    @property
    def caveat(self) -> str | None:
        return "Its page was not read, so the docs may say more." if self.is_unread else None

    @property
    def header(self) -> str | None:
        return next(filter(None, (overload.header for overload in self.declarations)), None)

    @property
    def include_line(self) -> str | None:
        """The `#include` for all of its declarations, if they do not differ in that."""
        lines = set(map(spelling.include_line, self.declarations)) - {None}
        return lines.pop() if len(lines) == 1 else None

    @property
    def reached(self) -> str | None:
        """In words, how a name that is not this symbol's own led to it."""
        return f"Found because {', and '.join(map(str, self.via))}." if self.via else None

    def name_in_list(self, member: MemberSummary | Name) -> str:
        """Return the name of a member, with as much of its scope as is not this symbol."""
        if self.kind == "enum":
            return names.split(member.qualified_name)[-1]
        return member.qualified_name.removeprefix(f"{self.qualified_name}::")

    def heading_of(self, group: MemberGroup) -> str:
        """Return the words before the name of a group in `inherited`."""
        is_aliased = self.alias_of and self.alias_of.qualified_name == group.qualified_name
        return "Members of" if is_aliased else "Inherited from"

    def destination(self, target: str | Name | MemberSummary) -> Destination:
        if isinstance(target, str):
            path, symbol = target, self.targets.get(target) or self.targets.get(unquote(target))
        else:
            path, symbol = target.path, Name(target.qualified_name, target.kind, target.path)
        if is_web(path) or path.startswith("mailto:"):
            return Destination(path, path, symbol)
        if self.base_url and is_web(self.base_url) and not has_scheme(path):
            url = f"{self.base_url.rstrip('/')}/{quote(path, safe='%/#?=&')}"
            return Destination(path, url, symbol)
        return Destination(path, None, symbol)

    def as_json(self) -> dict[str, Any]:
        return Symbol.as_json(self) | {
            "header": self.header,
            "base_url": self.base_url,
            "via": list(map(asdict, self.via)),
            "alias_of": self.alias_of and asdict(self.alias_of),
            "base_classes": list(map(asdict, self.base_classes)),
            "subclasses": list(map(asdict, self.subclasses)),
            "members": list(map(asdict, self.members)),
            "inherited": list(map(asdict, self.inherited)),
            "enums": list(map(asdict, self.enums)),
            "taken_by": asdict(self.taken_by),
            "returned_by": asdict(self.returned_by),
            "examples": [{"title": one.title, "url": one.url} for one in self.examples],
        }


def load(db: Database, found: Found[SymbolName] | int, with_members: bool = True) -> Entry:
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


def _alone(db: Database, entry: Entry, ref: Overload, with_members: bool) -> Entry:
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


def _in_order(db: Database, symbol: Symbol, refs: tuple[Overload, ...]) -> tuple[Overload, ...]:
    """Return the overloads of each page as it lists them. Those that none lists come last."""
    rows = db.execute("SELECT page_order FROM refs WHERE symbol_id = ? ORDER BY id", [symbol.id])
    pages = [split_anchor(ref.path)[0] for ref in refs]
    keys = [(not n, pages.index(page), n or 0) for page, (n,) in zip(pages, rows, strict=True)]
    return tuple(refs[i] for i in sorted(range(len(refs)), key=keys.__getitem__))


def _member_groups(db: Database, symbol_id: int, path: str | None = None) -> str | None:
    sql = (
        "SELECT max(member_groups) FROM refs JOIN docs ON ref_id = id"
        " WHERE symbol_id = ? AND path = coalesce(?, path)"
    )
    return db.execute(sql, [symbol_id, path]).fetchone()[0] or None


def _was_read(db: Database, site_id: int, ref: Overload) -> bool:
    if ref.text or ref.from_listing:
        return True
    sql = (
        "SELECT 1 FROM problems WHERE site_id = ? AND file = ?"
        " AND code IN ('missing-page', 'unreadable-page')"
    )
    return not db.execute(sql, [site_id, split_anchor(ref.path)[0]]).fetchone()


def _sections(db: Database, symbol: Symbol) -> tuple[Name, ...]:
    scopes = "SELECT scope_id FROM symbols WHERE id = :id"
    if symbol.kind != "section":
        scopes = "SELECT id FROM scopes WHERE symbol_id = :id"
    rows = db.execute(
        "SELECT qualified_name, kind, path FROM symbols CROSS JOIN refs ON symbol_id = symbols.id"
        f" WHERE scope_id IN ({scopes}) AND +kind = 'section' ORDER BY page_order",
        {"id": symbol.id},
    )
    return tuple(Name(*row) for row in rows)


def _parents(db: Database, symbol: Symbol) -> dict[str, Name]:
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


def _overloads(db: Database, symbol: Symbol) -> Iterator[Overload]:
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


def _enums(db: Database, symbol: Symbol, overloads: tuple[Overload, ...]) -> Iterator[MemberGroup]:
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


def _targets(db: Database, symbol: Symbol) -> dict[str, Name]:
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
