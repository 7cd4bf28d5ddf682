"""Symbols with their declarations, by id or by name."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlite_utils import Database

from doxydb.core.model import KINDS
from doxydb.query.sites import final_sites, matching_sites, site_projects
from doxydb.syntax import names


@dataclass(frozen=True, slots=True)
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


DECLARATION_COLUMNS = ", ".join(field.name for field in fields(Declaration))
_FLAGS = [at for at, field in enumerate(fields(Declaration)) if field.type in (bool, bool | None)]


def load(db: Database, ids: Sequence[int]) -> list[Symbol]:
    """The symbols of these ids, in the same order."""
    wanted = "symbol_id IN (SELECT value FROM json_each(?))"
    parameters = [json.dumps(list(ids))]
    heads: dict[int, tuple[int, str, str, str, str, str | None]] = {}
    declarations, bases = defaultdict(list), defaultdict(list)
    for row in db.execute(
        "SELECT symbol_id, site, qualified_name, name, kind, scope,"
        f" {DECLARATION_COLUMNS} FROM api WHERE {wanted} ORDER BY ref_id",
        parameters,
    ):
        heads[row[0]] = row[:6]
        declarations[row[0]].append(declaration(row[6:]))
    for id_, name in db.execute(
        f"SELECT symbol_id, base_name FROM bases WHERE {wanted} ORDER BY id", parameters
    ):
        bases[id_].append(name)
    return [
        Symbol(*heads[id_], tuple(declarations[id_]), tuple(bases[id_]))
        for id_ in ids
        if id_ in heads
    ]


def named(
    db: Database, name: str, site: str | None = None, kind: str | None = None
) -> list[Symbol]:
    """The symbols of exactly this qualified name, newest release first."""
    site_ids = matching_sites(db, site)
    order = {site_id: place for place, site_id in enumerate(site_ids)}
    for spelling in dict.fromkeys((name, respelt(name))):
        rows = db.execute(
            "SELECT id, site_id, external, kind FROM symbols WHERE qualified_name = ?"
            " AND site_id IN (SELECT value FROM json_each(?))",
            [spelling, json.dumps(site_ids)],
        ).fetchall()
        rows.sort(key=lambda row: (row[2], order[row[1]], kind_order(row[3])))
        if ids := [row[0] for row in rows if kind in (None, row[3])]:
            return load(db, ids)
    return []


def unambiguous(db: Database, namesakes: list[Symbol]) -> Symbol | None:
    """The one symbol that a result of `named` stands for: that of the newest final release."""
    own = [symbol for symbol in namesakes if not symbol.declarations[0].external] or namesakes
    projects, final = site_projects(db), final_sites(db)
    own = sorted(own, key=lambda symbol: symbol.site not in final)
    newest = [symbol for symbol in own if symbol.site == own[0].site]
    return own[0] if len(newest) == len({projects[symbol.site] for symbol in own}) == 1 else None


def by_ref(db: Database, ref_id: int) -> tuple[Symbol, Declaration] | None:
    row = db.execute("SELECT symbol_id, path FROM refs WHERE id = ?", [ref_id]).fetchone()
    for symbol in load(db, [row[0]] if row else []):
        return symbol, next(ref for ref in symbol.declarations if ref.path == row[1])
    return None


def respelt(name: str) -> str:
    """A name as typed, with `::` for its separators and no `()` after it."""
    name = name.strip()
    if not name.replace(" ", "").endswith("operator()"):
        name = name.removesuffix("()")
    return "::".join(names.split_any(name)).removeprefix("::")


def kind_order(kind: str) -> int:
    return KINDS.index(kind) if kind in KINDS else len(KINDS)


def declaration(row: Sequence[Any]) -> Declaration:
    """The record of a row of `DECLARATION_COLUMNS`."""
    cells = list(row)
    for flag in _FLAGS:
        cells[flag] = None if cells[flag] is None else bool(cells[flag])
    return Declaration(*cells)
