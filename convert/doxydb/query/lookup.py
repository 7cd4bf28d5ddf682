"""Find what a name means as code would use it: through subclasses, aliases and inline namespaces.

A symbol that is found so keeps its own qualified name, and its `Match` says how it was reached.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlite_utils import Database

from doxydb.core.model import TITLE_KINDS
from doxydb.query.sites import matching_sites
from doxydb.query.symbols import kind_order, respelt
from doxydb.syntax import names

_DEEPEST = 32  # of a name's parts, and of a chain of bases or aliases
_OPERATOR = re.compile(r"operator\b")
_BEFORE_A_TYPE = re.compile(r"^(?:(?:const|volatile|typename|struct|class|union|enum) )+")

Relation = Literal["alias", "base", "inline"]


@dataclass(frozen=True, slots=True)
class Step:
    """One step from the scope that was named towards the scope that declares a member."""

    relation: Relation
    source: str
    target: str

    def __str__(self) -> str:
        verbs = {"alias": "is an alias of", "base": "inherits from", "inline": "includes"}
        return f"{self.source} {verbs[self.relation]} {self.target}"


class Match(NamedTuple):
    symbol_id: int
    qualified_name: str
    kind: str
    external: bool
    via: tuple[Step, ...] = ()


def look_up(
    db: Database, name: str, site: str | None = None, kind: str | None = None, whole: bool = False
) -> list[Match]:
    """What a name means, newest release first. Unless `whole`, it may be the end of just one."""
    name = name.encode(errors="replace").decode()
    sites = [SiteLookup(db, site_id) for site_id in matching_sites(db, site)]
    parts = _parts(name)

    def ordered(by_site: list[list[Match]]) -> list[Match]:
        found = [match for matches in by_site for match in matches if kind in (None, match.kind)]
        return sorted(found, key=lambda match: match.external)

    found = ordered([one.exactly(name) or one.whole(parts) for one in sites])
    if found or whole:
        return found
    # `Kettle::heatTo` may be the end of a name, or else `Kettle` may be.
    for known in range(len(parts), 0, -1):
        whole_names = {longer for one in sites for longer in one.ending_in(parts[:known])}
        # A class and its constructor are no real choice.
        whole_names -= {names.join(longer, parts[known - 1]) for longer in whole_names}
        meanings = []
        for longer in sorted(whole_names):
            if found := ordered([one.whole(_parts(longer) + parts[known:]) for one in sites]):
                meanings.append(found)
            if len({meaning[0].qualified_name for meaning in meanings}) > 1:
                return []
        if meanings:
            return min(meanings, key=lambda meaning: len(meaning[0].via))
    return []


class SiteLookup:
    """The rules of name lookup, within one site."""

    def __init__(self, db: Database, site_id: int) -> None:
        self._db = db
        self._site_id = site_id
        self._open_aliases: set[int] = set()  # so that `typedef A::B A` comes to an end

    def exactly(self, qualified_name: str) -> list[Match]:
        return self._matches("site_id = :site AND qualified_name = :name", name=qualified_name)

    def whole(self, parts: list[str]) -> list[Match]:
        """What a name means when it is read from the global scope."""
        if not parts:
            return []
        if found := self._spelt(parts):
            return found
        return self._first_member(self.whole(parts[:-1]), parts[-1], set())

    def ending_in(self, parts: list[str]) -> set[str]:
        """The qualified names whose last parts are these."""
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

    def aliased(self, alias: Match) -> list[Match]:
        """The types that a typedef names, where the site has them."""
        is_circular = alias.symbol_id in self._open_aliases or len(self._open_aliases) > _DEEPEST
        if alias.kind != "typedef" or is_circular:
            return []
        row = self._db.execute(
            "SELECT type FROM refs WHERE symbol_id = ? AND type NOT NULL"
            " AND coalesce(signature, '') = ''",  # an array or a function type has one
            [alias.symbol_id],
        ).fetchone()
        written = _BEFORE_A_TYPE.sub("", row[0]).rstrip("&* ").removesuffix(" const") if row else ""
        wanted, around = _parts(written), _parts(alias.qualified_name)
        if not (written and wanted) or self._is_parameter(wanted[0], around):
            return []
        self._open_aliases.add(alias.symbol_id)
        try:
            for depth in [0] if written.startswith("::") else reversed(range(len(around))):
                found = self.whole(around[:depth] + wanted)
                types = [match for match in found if match.kind != "function"]
                if types := [match for match in types if match.symbol_id != alias.symbol_id]:
                    return types
            return []
        finally:
            self._open_aliases.remove(alias.symbol_id)

    def _spelt(self, parts: list[str]) -> list[Match]:
        """The symbols of this name, whatever its spaces; else of the template that it names."""
        for spelling in _spellings(parts):
            name = "::".join(spelling)
            if found := self.exactly(name):
                return found
            if "<" in name or _OPERATOR.match(spelling[-1]):
                where = (
                    f"{_name_is(spelling[-1])} AND +site_id = :site"
                    " AND replace(qualified_name, ' ', '') = replace(:whole, ' ', '')"
                )
                if found := self._matches(where, whole=name, **_name_parameters(spelling[-1])):
                    return found
        return []

    def _first_member(self, owners: list[Match], name: str, seen: set[int]) -> list[Match]:
        return next(filter(None, (self._member(owner, name, seen) for owner in owners)), [])

    def _member(self, owner: Match, name: str, seen: set[int]) -> list[Match]:
        if owner.symbol_id in seen or owner.kind in TITLE_KINDS or len(owner.via) > _DEEPEST:
            return []
        seen.add(owner.symbol_id)
        found = self._spelt([*_parts(owner.qualified_name), name])
        if not found and owner.kind == "enum":  # whose values are named in the scope around it
            inside = "scope_id IN (SELECT id FROM scopes WHERE symbol_id = :owner)"
            found = self._matches(f"{inside} AND +name = :name", owner=owner.symbol_id, name=name)
        if found:
            return [match._replace(via=owner.via) for match in found]
        found = [
            match for further in self._reached(owner) for match in self._member(further, name, seen)
        ]
        return self._unhidden([match for match in found if _is_passed_on(match)])

    def _reached(self, owner: Match) -> Iterator[Match]:
        """The scopes whose members can be named through `owner`."""
        step: Relation
        if owner.kind == "typedef":
            step, reached = "alias", self.aliased(owner)
        elif owner.kind == "namespace":
            where = """
                scope_id IN (SELECT id FROM scopes WHERE symbol_id = :owner) AND kind = 'namespace'
                AND EXISTS (SELECT 1 FROM refs WHERE symbol_id = symbols.id
                    AND specifiers LIKE '%inline%')
            """
            step, reached = "inline", self._matches(where, owner=owner.symbol_id)
        else:
            where = "id IN (SELECT base_id FROM bases WHERE symbol_id = :owner)"
            step, reached = "base", self._matches(where, owner=owner.symbol_id)
        for match in reached:
            last = Step(step, owner.qualified_name, match.qualified_name)
            yield match._replace(via=(*owner.via, last))

    def _unhidden(self, found: list[Match]) -> list[Match]:
        """In a diamond, a member of one side hides its namesake in the shared base."""
        if len(found) < 2:
            return found
        rows = self._db.execute(
            """
            WITH RECURSIVE above (id) AS (
                SELECT base_id FROM symbols JOIN scopes ON scopes.id = scope_id
                JOIN bases USING (symbol_id) WHERE symbols.id IN (SELECT value FROM json_each(?1))
                UNION SELECT base_id FROM bases JOIN above ON symbol_id = above.id
            )
            SELECT symbols.id FROM symbols CROSS JOIN scopes ON scopes.id = scope_id
            WHERE symbols.id IN (SELECT value FROM json_each(?1)) AND +symbol_id IN above
            """,
            [json.dumps([match.symbol_id for match in found])],
        )
        hidden = {symbol_id for (symbol_id,) in rows}
        return [match for match in found if match.symbol_id not in hidden]

    def _is_parameter(self, word: str, alias_parts: list[str]) -> bool:
        """Whether a word is a template parameter of an alias, or of a class around it."""
        around = ["::".join(alias_parts[: end + 1]) for end in range(len(alias_parts))]
        rows = self._db.execute(
            "SELECT template FROM symbols JOIN refs ON symbol_id = symbols.id WHERE site_id = ?"
            " AND qualified_name IN (SELECT value FROM json_each(?)) AND template NOT NULL",
            [self._site_id, json.dumps(around)],
        )
        declared = rf"(?:typename|class)[\s.]+{re.escape(names.without_arguments(word))}\b"
        return any(re.search(declared, template) for (template,) in rows)

    def _matches(self, where: str, **parameters: str | int) -> list[Match]:
        rows = self._db.execute(
            f"SELECT id, qualified_name, kind, external FROM symbols WHERE {where}",
            {"site": self._site_id, **parameters},
        )
        found = (Match(id_, name, kind, bool(external)) for id_, name, kind, external in rows)
        return sorted(found, key=lambda match: (kind_order(match.kind), match.symbol_id))


def is_special_member(class_name: str, name: str) -> bool:
    """Whether `name` is a constructor or the destructor, which a subclass does not inherit."""
    return name.removeprefix("~") == names.split(names.without_arguments(class_name))[-1]


def _is_passed_on(match: Match) -> bool:
    last = match.via[-1]
    name = _parts(match.qualified_name)[-1]
    return last.relation != "base" or not is_special_member(last.target, name)


def _parts(name: str) -> list[str]:
    """The parts of a name as typed. `operator std::string` is one part."""
    parts = names.split(respelt(name))
    last = next((at for at, part in enumerate(parts) if _OPERATOR.match(part)), len(parts) - 1)
    return [*parts[:last], "::".join(parts[last:])] if last < _DEEPEST else []


def _spellings(parts: list[str]) -> list[list[str]]:
    """A name as it is, and without its template arguments."""
    bare = [
        names.without_arguments(part) if part.endswith(">") and not _OPERATOR.match(part) else part
        for part in parts
    ]
    return [parts] if bare == parts else [parts, bare]


def _name_is(name: str) -> str:
    """A condition on `symbols.name` that ignores spaces, and can still use the index."""
    if _name_parameters(name)["stem"] == name:
        return "name = :name"
    return (
        "name >= :stem AND name < :stem || char(1114111)"
        " AND replace(name, ' ', '') = replace(:name, ' ', '')"
    )


def _name_parameters(name: str) -> dict[str, str]:
    return {
        "name": name,
        "stem": "operator" if _OPERATOR.match(name) else name.partition("<")[0].rstrip(),
    }
