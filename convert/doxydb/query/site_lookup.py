"""Look a name up in a database, as a reader types it: in any spelling, or only its end."""

from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.core.kinds import CLASS_LIKE_KINDS
from doxydb.query import symbols
from doxydb.query.lookup import DEEPEST, Found, NameLookup
from doxydb.query.sites import matching_sites
from doxydb.query.symbols import BaseClass, kind_order, respelt
from doxydb.store.word_index import LAST
from doxydb.syntax import names
from doxydb.syntax.types import Type, declared_type

_INSIDE = "scope_id IN (SELECT id FROM scopes WHERE site_id = :site AND qualified_name = :scope)"


class SymbolName(NamedTuple):
    id: int
    qualified_name: str
    name: str
    kind: str
    external: bool


def look_up(
    db: Connection, name: str, site: str | None = None, kind: str | None = None, whole: bool = False
) -> list[Found[SymbolName]]:
    """Return what a name means, newest release first. Unless `whole`, it may be the end of one."""
    name = name.encode(errors="replace").decode()
    sites = [SiteLookup(db, site_id) for site_id in matching_sites(db, site)]
    if not (parts := _parts(name)):
        return []

    def ordered(by_site: list[list[Found[SymbolName]]]) -> list[Found[SymbolName]]:
        found = [
            match for matches in by_site for match in matches if kind in (None, match.symbol.kind)
        ]
        return sorted(found, key=lambda match: match.symbol.external)

    found = ordered([[*map(Found, one.exactly(name))] or one.find(parts) for one in sites])
    if found or whole:
        return found
    # `Kettle::heatTo` may be the end of a name, or else `Kettle` may be.
    for known in range(len(parts), 0, -1):
        whole_names = {longer for one in sites for longer in one.ending_in(parts[:known])}
        # A class and its constructor are no real choice.
        whole_names -= {names.join(longer, parts[known - 1]) for longer in whole_names}
        meanings = []
        for longer in sorted(whole_names):
            if found := ordered([one.find(_parts(longer) + parts[known:]) for one in sites]):
                meanings.append(found)
            if len({meaning[0].symbol.qualified_name for meaning in meanings}) > 1:
                return []
        if meanings:
            return min(meanings, key=lambda meaning: len(meaning[0].via))
    return []


class SiteLookup(NameLookup[SymbolName]):
    """Name lookup among the rows of one site."""

    def __init__(self, db: Connection, site_id: int, *, is_strict: bool = False) -> None:
        super().__init__(is_strict=is_strict)
        self._db = db
        self._site_id = site_id
        self._at = cache(lambda name: self._spelt(_parts(name)) if name else [])
        self._bases = cache(lambda class_id: symbols.bases(db, [class_id]).get(class_id, ()))

    def at(self, qualified_name: str) -> list[SymbolName]:
        return self._at(qualified_name)

    def bases_of(self, derived: SymbolName) -> tuple[BaseClass, ...]:
        return self._bases(derived.id) if derived.kind in CLASS_LIKE_KINDS else ()

    def values_of(self, enum: SymbolName) -> list[SymbolName]:
        return self._symbols(_INSIDE, scope=enum.qualified_name)

    def inline_namespaces(self, scope: str) -> list[str]:
        inside = _INSIDE if scope else "scope_id IS NULL AND +site_id = :site"
        is_inline = "SELECT 1 FROM refs WHERE symbol_id = symbols.id AND specifiers LIKE '%inline%'"
        where = f"{inside} AND kind = 'namespace' AND EXISTS ({is_inline})"
        return [inner.qualified_name for inner in self._symbols(where, scope=scope)]

    def template_of(self, symbol: SymbolName) -> str | None:
        sql = "SELECT max(template) FROM refs WHERE symbol_id = ?"
        return self._db.execute(sql, [symbol.id]).fetchone()[0] or None

    def type_of(self, alias: SymbolName) -> Type:
        sql = "SELECT type, signature FROM refs WHERE symbol_id = ? ORDER BY type IS NULL, id"
        return declared_type(*self._db.execute(sql, [alias.id]).fetchone())

    def exactly(self, qualified_name: str) -> list[SymbolName]:
        return self._symbols("site_id = :site AND qualified_name = :name", name=qualified_name)

    def ending_in(self, parts: list[str]) -> set[str]:
        """Return the qualified names whose last parts are these."""
        for spelling in _spellings(parts):
            ending = "::" + "::".join(spelling).replace(" ", "")
            rows = self._db.execute(
                f"SELECT qualified_name FROM symbols WHERE {_name_is(spelling[-1])}"
                " AND +site_id = :site"
                " AND substr(replace(qualified_name, ' ', ''), -length(:ending)) = :ending",
                {"site": self._site_id, "ending": ending, **_name_parameters(spelling[-1])},
            )
            if found := {name for (name,) in rows}:
                return found
        return set()

    def _spelt(self, parts: list[str]) -> list[SymbolName]:
        """Return the symbols of a name, whatever its spaces; else of the template it names."""
        for spelling in _spellings(parts) if parts else ():
            name = "::".join(spelling)
            if found := self.exactly(name):
                return found
            if "<" in name or names.is_operator(spelling[-1]):
                where = (
                    f"{_name_is(spelling[-1])} AND +site_id = :site"
                    " AND replace(qualified_name, ' ', '') = replace(:whole, ' ', '')"
                )
                if found := self._symbols(where, whole=name, **_name_parameters(spelling[-1])):
                    return found
        return []

    def _symbols(self, where: str, **parameters: str | int) -> list[SymbolName]:
        rows = self._db.execute(
            f"SELECT {', '.join(SymbolName._fields)} FROM symbols WHERE {where}",
            {"site": self._site_id, **parameters},
        )
        return sorted(map(SymbolName._make, rows), key=lambda one: (kind_order(one.kind), one.id))


def _parts(name: str) -> list[str]:
    """Return the parts of a name as typed. `operator std::string` is one part."""
    parts = names.split(respelt(name))
    last = next((at for at, part in enumerate(parts) if names.is_operator(part)), len(parts) - 1)
    return [*parts[:last], "::".join(parts[last:])] if last < DEEPEST else []


def _spellings(parts: list[str]) -> list[list[str]]:
    """Return a name as it is, and without its template arguments."""
    bare = [
        names.without_arguments(part)
        if part.endswith(">") and not names.is_operator(part)
        else part
        for part in parts
    ]
    return [parts] if bare == parts else [parts, bare]


def _name_is(name: str) -> str:
    """Return a condition on `symbols.name` that ignores spaces, and can still use the index."""
    if _name_parameters(name)["stem"] == name:
        return "name = :name"
    return "name >= :stem AND name < :end AND replace(name, ' ', '') = replace(:name, ' ', '')"


def _name_parameters(name: str) -> dict[str, str]:
    stem = "operator" if names.is_operator(name) else name.partition("<")[0].rstrip()
    return {"name": name, "stem": stem, "end": stem + LAST}
