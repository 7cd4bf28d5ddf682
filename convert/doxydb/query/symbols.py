"""Symbols with their declarations, by id or by name."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from sqlite3 import Connection
from typing import Any, TypeVar

from doxydb.core.kinds import KINDS
from doxydb.query.sites import all_sites, current, matching_sites
from doxydb.syntax import names


def openness_of(access: str | None) -> int:
    """Return 2 if all code has access, 1 if subclasses have, and 0 if it is no part of the API."""
    return {"private": 0, "package": 0, "protected": 1}.get(access or "", 2)


@dataclass(frozen=True)
class Declaration:
    """A row of `refs`: an overload, or a place of declaration. None means "not known"."""

    signature: str | None
    type: str | None
    brief: str | None
    template: str | None
    access: str | None
    is_static: bool | None
    is_virtual: bool | None
    deprecated: bool | None
    value: str | None
    file: str | None
    topic: str | None
    path: str
    url: str | None
    external: bool
    documented: bool | None = None
    summary: str | None = None
    header: str | None = None
    specifiers: str | None = None
    position: int | None = None
    source_file: str | None = None
    source_line: int | None = None
    bit_width: str | None = None
    underlying_type: str | None = None
    from_listing: bool = False

    @property
    def labels(self) -> list[str]:
        """What sets this declaration apart from a plain public one."""
        flags = {
            self.access or "": self.access not in (None, "public"),
            "static": self.is_static,
            "virtual": self.is_virtual,
            "deprecated": self.deprecated,
            "external": self.external,
        }
        return [label for label, is_set in flags.items() if is_set]

    @property
    def openness(self) -> int:
        return openness_of(self.access)

    def has(self, specifier: str) -> bool:
        return specifier in (self.specifiers or "").split()


@dataclass(frozen=True, kw_only=True)
class ApiRow(Declaration):
    """A row of `api`: a declaration, with the symbol that it declares."""

    symbol_id: int
    ref_id: int
    site: str
    qualified_name: str
    name: str
    kind: str
    scope: str | None


@dataclass(frozen=True, slots=True)
class Name:
    """Another symbol of the same site."""

    qualified_name: str
    kind: str
    path: str


@dataclass(frozen=True, slots=True)
class BaseClass:
    """A direct base. `name` has its template arguments; `symbol` is None if the site lacks it."""

    name: str
    access: str | None
    is_virtual: bool | None
    symbol: Name | None

    @property
    def qualified_name(self) -> str | None:
        return self.symbol.qualified_name if self.symbol else None

    @property
    def remarks(self) -> tuple[str, ...]:
        access = [self.access] if self.access and self.access != "public" else []
        return (*access, *(["virtual"] if self.is_virtual else []))


@dataclass(frozen=True, slots=True)
class Symbol:
    """A named thing in one site. `id` lasts only until that site is replaced."""

    id: int
    site: str
    qualified_name: str
    name: str
    kind: str
    scope: str | None
    declarations: tuple[Declaration, ...]
    bases: tuple[str, ...]

    @property
    def url(self) -> str | None:
        return self.declarations[0].url

    @property
    def brief(self) -> str | None:
        return next(filter(None, (declaration.brief for declaration in self.declarations)), None)

    @property
    def summary(self) -> str | None:
        return next(filter(None, (declaration.summary for declaration in self.declarations)), None)

    @property
    def labels(self) -> list[str]:
        """Those of its first declaration, but `deprecated` only if every overload is."""
        is_deprecated = all(declaration.deprecated for declaration in self.declarations)
        return [one for one in self.declarations[0].labels if is_deprecated or one != "deprecated"]

    def as_json(self) -> dict[str, Any]:
        first = self.declarations[0]
        return {
            "qualified_name": self.qualified_name,
            "name": self.name,
            "kind": self.kind,
            "url": first.url,
            "site": self.site,
            "scope": self.scope,
            "signature": first.signature,
            "brief": self.brief,
            "summary": self.summary,
            "external": first.external,
            "bases": list(self.bases),
            "declarations": [asdict(declaration) for declaration in self.declarations],
        }


NAME_COLUMNS = """
    symbols.qualified_name, symbols.kind,
    (SELECT path FROM refs WHERE symbol_id = symbols.id ORDER BY refs.id)
"""
OF_SYMBOLS = "symbol_id IN (SELECT value FROM json_each(:ids))"
_FLAGS = [field.name for field in fields(Declaration) if field.type in (bool, bool | None)]
_DECLARED = [field.name for field in fields(Declaration)]
_Row = TypeVar("_Row", bound=Declaration)


def api_rows(
    db: Connection, record: type[_Row], where: str, parameters: dict[str, Any], **columns: str
) -> Iterator[_Row]:
    """Yield rows of `api` as records. `columns` has the SQL for fields that are no plain column.

    `where` may go on to order the rows.
    """
    wanted = [field.name for field in fields(record)]
    selected = ", ".join(columns.get(name, name) for name in wanted)
    for row in db.execute(f"SELECT {selected} FROM api WHERE {where}", parameters):
        yield _record(record, zip(wanted, row, strict=False))


def _record(record: type[_Row], cells: Iterable[tuple[str, Any]]) -> _Row:
    own: dict[str, Any] = dict(cells)
    own |= {flag: bool(own[flag]) for flag in _FLAGS if own[flag] is not None}
    return record(**own)


def cells(symbol: Symbol, **changed: Any) -> dict[str, Any]:
    """Return the fields of a symbol by name, to make one of a subclass."""
    return {field.name: getattr(symbol, field.name) for field in fields(Symbol)} | changed


def load(db: Connection, ids: Sequence[int], ref_ids: Sequence[int] | None = None) -> list[Symbol]:
    """Return the symbols of these ids, in the same order; with `ref_ids`, only those overloads."""
    column, wanted = ("symbol_id", ids) if ref_ids is None else ("ref_id", ref_ids)
    rows = db.execute(
        f"SELECT {', '.join(_DECLARED)}, symbol_id, site, qualified_name, name, kind, scope"
        f" FROM api WHERE {column} IN (SELECT value FROM json_each(?)) ORDER BY ref_id",
        [json.dumps(list(wanted))],
    )
    declared = defaultdict(list)  # by the first fields of a symbol
    for row in rows:
        declaration = _record(Declaration, zip(_DECLARED, row, strict=False))
        declared[row[len(_DECLARED) :]].append(declaration)
    base_classes, found = bases(db, ids), {}
    for (id_, site, qualified_name, name, kind, scope), own in declared.items():
        base_names = tuple(base.name for base in base_classes.get(id_, ()))
        found[id_] = Symbol(id_, site, qualified_name, name, kind, scope, tuple(own), base_names)
    return [found[id_] for id_ in ids if id_ in found]


def bases(db: Connection, class_ids: Iterable[int]) -> dict[int, tuple[BaseClass, ...]]:
    """Return the direct bases of those of some classes that have any."""
    found: dict[int, tuple[BaseClass, ...]] = {}
    for id_, name, access, virtual, *target in db.execute(
        f"SELECT symbol_id, base_name, access, is_virtual, {NAME_COLUMNS} FROM bases"
        f" LEFT JOIN symbols ON symbols.id = base_id WHERE {OF_SYMBOLS} ORDER BY bases.id",
        {"ids": json.dumps(list(class_ids))},
    ):
        is_virtual = None if virtual is None else bool(virtual)
        base = BaseClass(name, access, is_virtual, Name(*target) if target[0] else None)
        found[id_] = (*found.get(id_, ()), base)
    return found


def named(db: Connection, name: str, site: str | None = None) -> list[Symbol]:
    """Return the symbols of exactly this qualified name, newest release first."""
    site_ids = matching_sites(db, site)
    order = {site_id: place for place, site_id in enumerate(site_ids)}
    for spelling in dict.fromkeys((name, respelt(name))):
        rows = db.execute(
            "SELECT id, site_id, external, kind FROM symbols WHERE qualified_name = ?"
            " AND site_id IN (SELECT value FROM json_each(?))",
            [spelling, json.dumps(site_ids)],
        ).fetchall()
        rows.sort(key=lambda row: (row[2], order[row[1]], kind_order(row[3])))
        if rows:
            return load(db, [row[0] for row in rows])
    return []


def unambiguous(db: Connection, namesakes: list[Symbol]) -> Symbol | None:
    """Return the one symbol that namesakes stand for: that of the newest final release."""
    own = [symbol for symbol in namesakes if not symbol.declarations[0].external] or namesakes
    having = {symbol.site for symbol in own}
    sites = current(site for site in all_sites(db) if site.name in having)
    newest = [symbol for symbol in own if symbol.site in (site.name for site in sites)]
    return newest[0] if len(newest) == 1 else None


def by_ref(db: Connection, ref_id: int) -> tuple[Symbol, Declaration] | None:
    row = db.execute("SELECT symbol_id, path FROM refs WHERE id = ?", [ref_id]).fetchone()
    for symbol in load(db, [row[0]] if row else []):
        return symbol, next(ref for ref in symbol.declarations if ref.path == row[1])
    return None


def respelt(name: str) -> str:
    """Return a name as typed, with `::` for its separators and no `()` after it."""
    name = name.strip()
    if not name.replace(" ", "").endswith("operator()"):
        name = name.removesuffix("()")
    return "::".join(names.split_any(name)).removeprefix("::")


def kind_order(kind: str) -> int:
    return KINDS.index(kind) if kind in KINDS else len(KINDS)
