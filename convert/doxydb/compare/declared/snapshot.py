"""One side of a comparison: the symbols that make up a site's API."""

import json
import re
import sys
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import fields, replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from doxydb.compare.declared.headers import ListedHeader
from doxydb.compare.declared.listing_rows import read_headers
from doxydb.compare.declared.refs import ComparedRef, ListedRef
from doxydb.core.kinds import CLASS_KINDS, TITLE_KINDS
from doxydb.core.model import Exposure
from doxydb.query.losses import Losses
from doxydb.query.sites import SiteInfo, site_info
from doxydb.query.symbols import OF_SYMBOLS, BaseClass, bases
from doxydb.syntax import declarations, names
from doxydb.syntax.parameters import of_macro
from doxydb.syntax.types import Type, declared_type

OPTIONAL_KINDS = {"titles": TITLE_KINDS, "files": ("file",)}
_KEYWORDS = ("explicit", "constexpr", "mutable")
_COLUMNS = {
    "signature": "coalesce(signature,"
    " iif(has_details AND kind IN ('macro', 'variable', 'typedef'), '', NULL))",
    "template": "coalesce(template, iif(has_details AND :pages, '', NULL))",
    "specifiers": "iif(:docs AND documented NOT NULL, coalesce(specifiers, ''), NULL)",
    "alignment": "NULL",
    "file": "coalesce(file, source_file, header)",
    "deprecation": "iif(deprecated,"
    " (SELECT deprecation FROM docs WHERE ref_id = api.ref_id), NULL)",
}
_REFS = f"""
    SELECT {", ".join(_COLUMNS.get(field.name, field.name) for field in fields(ComparedRef))}
    FROM api
    WHERE ref_id IN (SELECT id FROM refs WHERE {OF_SYMBOLS}) AND (NOT external OR :external)
    ORDER BY ref_id
"""


class ApiSymbol(NamedTuple):
    qualified_name: str
    kind: str
    name: str
    scope: str | None
    url: str | None
    overloads: list[ComparedRef]
    bases: tuple[BaseClass, ...]

    @property
    def key(self) -> tuple[str, str]:
        return self.qualified_name, self.kind

    @property
    def first(self) -> ComparedRef:
        return self.overloads[0]

    @property
    def is_class(self) -> bool:
        return self.kind in CLASS_KINDS

    @property
    def is_field(self) -> bool:
        return self.kind == "variable" and self.first.is_field

    @property
    def is_virtual(self) -> bool:
        return any(one.is_virtual for one in self.overloads)

    @property
    def is_reported(self) -> bool:
        """Whether a report may name it. The others are only evidence of what happens to these."""
        return any(one.is_reported for one in self.overloads)

    @property
    def is_silent_alias(self) -> bool:
        """Whether it stands for a type or a value, and a report would not tell what that breaks."""
        is_alias = self.kind in ("typedef", "enumvalue") or (
            self.kind == "variable" and not self.is_field
        )
        return self.first.is_listed and (
            self.kind == "macro" or (is_alias and not self.first.is_api)
        )

    def names_any(self, words: Set[str]) -> bool:
        declared = (f"{one.type} {one.signature} {one.value}" for one in self.overloads)
        return bool(words) and not words.isdisjoint(re.findall(r"\w+", " ".join(declared)))

    @property
    def visibilities(self) -> set[Exposure]:
        return {one.visibility if isinstance(one, ListedRef) else "api" for one in self.overloads}

    @property
    def as_shown(self) -> "ApiSymbol":
        """Itself under the name that the pages have for it."""
        row = next((one.as_shown for one in self.overloads if one.as_shown is not one), None)
        if row is None or (
            row.name.replace(" ", "") != self.name.replace(" ", "") and not self.is_class
        ):
            return self
        return self._replace(qualified_name=row.qualified_name, name=row.name, scope=row.scope)

    @property
    def is_final(self) -> bool:
        return self.first.has("final") or self.first.has("sealed")

    @property
    def is_unnamed(self) -> bool:
        """Whether its name is one that Doxygen made up, such as `[union].pos` or `@3`."""
        if isinstance(self.first, ListedRef):
            return self.first.is_unnamed
        if self.kind == "variable" and self.first.access and not self.first.type:
            own_class = (self.scope or "").rpartition("::")[2]
            return self.name == own_class or self.name.startswith(("@", "{"))
        return self.is_class and "." in self.bare_name

    @property
    def shows_template(self) -> bool:
        """Whether it is known if this is a template. A class has that only over its comment."""
        one = self.first
        if one.template or one.template is None or self.kind == "concept":
            return bool(one.template)
        return bool(one.documented) or one.is_listed or not self.is_class

    @property
    def bare_name(self) -> str:
        """Its name less template arguments, which is what a class's constructors are called."""
        return names.bare(self.name)

    @property
    def declared_type(self) -> Type:
        """The type of a variable, or what a typedef stands for, as it is written."""
        return declared_type(self.first.type, self.first.signature)

    @property
    def macro_parameters(self) -> list[str] | None:
        """The names of a macro's parameters; None if it has no parentheses."""
        return of_macro(self.first.signature) if self.first.signature else None

    def declarations(self, *, in_full: bool) -> set[tuple[object, ...]]:
        """Return its declarations: in full, or as far as a site that has no docs knows them."""
        return {one.declaration if in_full else one.outline for one in self.overloads}

    def spelt(self, overload: ComparedRef) -> str:
        """Return what decides a status: the types, the signature, access, static and virtual."""
        parts = (
            None if overload.access in (None, "public") else f"{overload.access}:",
            overload.template,
            "static" if overload.is_static else "virtual" if overload.is_virtual else None,
            declarations.spelt(overload.type, self.name, overload.signature),
        )
        return " ".join(filter(None, parts))

    def spelt_with_keywords(self, overload: ComparedRef) -> str:
        """Return what `spelt` does, with such words as `constexpr` where the type lacks them."""
        words = (overload.type or "").split()
        before = [word for word in _KEYWORDS if overload.has(word) and word not in words]
        return self.spelt(replace(overload, type=" ".join([*before, *words])))

    def spelt_in_full(self, overload: ComparedRef) -> str:
        """Return what `spelt` does, with the specifiers, the bases and the value too."""
        type_ = " ".join(filter(None, [*filter(overload.has, _KEYWORDS), overload.type]))
        if self.is_class or self.kind in ("enum", "namespace", "concept"):
            type_ = f"{self.kind} class" if overload.has("scoped") else self.kind
        text = self.spelt(replace(overload, type=type_))
        base_list = ", ".join(base.name for base in self.bases)
        after_colon = base_list or overload.bit_width or overload.underlying_type
        if self.is_class and overload.has("final"):
            text += " final"
        if after_colon:
            text += f" : {after_colon}"
        if overload.value:
            text += f" {overload.value}" if self.kind == "macro" else f" = {overload.value}"
        return text


class File(NamedTuple):
    name: str
    path: str
    is_read: bool
    includes: list[str]


class ApiSnapshot(NamedTuple):
    site: SiteInfo
    symbols: dict[tuple[str, str], ApiSymbol]  # by key
    files: list[File]
    losses: Losses
    headers: list[ListedHeader]
    used_namespaces: Mapping[str, list[str]] = {}  # by the scope of the `using`, or the alias


def read_snapshot(db: Connection, site_id: int, include: Collection[str] = ()) -> ApiSnapshot:
    left_out = [
        kind for word, kinds in OPTIONAL_KINDS.items() if word not in include for kind in kinds
    ]
    ids = db.execute(
        "SELECT id FROM symbols WHERE site_id = ? AND (NOT external OR ?)"
        " AND kind NOT IN (SELECT value FROM json_each(?))",
        [site_id, "external" in include, json.dumps(left_out)],
    )
    site = site_info(db, site_id)
    symbols = _symbols(db, site, [id_ for (id_,) in ids], "external" in include)
    losses = Losses(db, site_id, of_guides="titles" in include)
    headers = read_headers(db, site_id, site, _refs(symbols))
    return ApiSnapshot(site, symbols, _files(db, site_id), losses, headers)


def read_surroundings(db: Connection, site_id: int, qualified_name: str) -> ApiSnapshot:
    """Return as much of a site as the rules need for one name: its class's family, or its enum."""
    ids = db.execute(
        """
        WITH RECURSIVE
        own AS (SELECT * FROM symbols WHERE site_id = ? AND qualified_name = ? AND NOT external),
        family (id) AS (
            SELECT id FROM own
            UNION SELECT scopes.symbol_id FROM own JOIN scopes ON scopes.id = own.scope_id
            UNION SELECT base_id FROM bases JOIN family ON family.id = bases.symbol_id
        )
        SELECT id FROM family WHERE id NOT NULL
        UNION SELECT symbols.id FROM family
            CROSS JOIN scopes ON scopes.symbol_id = family.id AND scopes.kind != 'namespace'
            CROSS JOIN symbols ON symbols.scope_id = scopes.id
        UNION SELECT symbols.id FROM own
            CROSS JOIN symbols ON symbols.scope_id IS own.scope_id
            WHERE own.kind = 'enumvalue' AND symbols.kind IN ('enum', 'enumvalue')
            AND +symbols.site_id = own.site_id
        """,
        [site_id, qualified_name],
    )
    site = site_info(db, site_id, with_sizes=False)
    symbols = _symbols(db, site, [id_ for (id_,) in ids], False)
    files = [] if site.has_docs else _files(db, site_id)  # which then alone tell the language
    wanted = [qualified_name, *(name for name, _ in symbols)]
    headers = read_headers(db, site_id, site, _refs(symbols), wanted)
    return ApiSnapshot(site, symbols, files, Losses(db, site_id), headers)


def gathered(refs: Iterable[ComparedRef]) -> dict[tuple[str, str], ApiSymbol]:
    """Return the symbols that some declarations make up, by their keys."""
    symbols: dict[tuple[str, str], ApiSymbol] = {}
    for row in refs:
        if (key := (row.qualified_name, row.kind)) not in symbols:
            own_bases = row.bases if isinstance(row, ListedRef) else ()
            symbols[key] = ApiSymbol(*key, row.name, row.scope, row.url, [], own_bases)
        symbols[key].overloads.append(row)
    return symbols


def _symbols(
    db: Connection, site: SiteInfo, ids: list[int], with_external: bool
) -> dict[tuple[str, str], ApiSymbol]:
    wanted = {"ids": json.dumps(ids), "external": with_external}
    wanted |= {"pages": site.has_pages, "docs": site.has_docs}
    symbols = gathered(ComparedRef(*_interned(row)) for row in db.execute(_REFS, wanted))
    base_classes = bases(db, ids)
    for key, symbol in symbols.items():
        if own := base_classes.get(symbol.first.symbol_id):
            symbols[key] = symbol._replace(bases=own)
    return symbols


def _interned(row: tuple[Any, ...]) -> list[Any]:
    """Keep one copy of each text, since two releases and the rows of each have most in common."""
    return [sys.intern(cell) if type(cell) is str else cell for cell in row]


def _refs(symbols: dict[tuple[str, str], ApiSymbol]) -> Iterable[ComparedRef]:
    return (one for symbol in symbols.values() for one in symbol.overloads)


def _files(db: Connection, site_id: int) -> list[File]:
    rows = db.execute(
        """
        SELECT coalesce(header, qualified_name), path, has_details,
            (SELECT json_group_array(name) FROM includes WHERE ref_id = refs.id)
        FROM symbols JOIN refs ON symbol_id = symbols.id
        WHERE site_id = ? AND kind = 'file' AND NOT symbols.external AND NOT from_listing
        """,
        [site_id],
    )
    return [File(name, path, read, json.loads(included)) for name, path, read, included in rows]
