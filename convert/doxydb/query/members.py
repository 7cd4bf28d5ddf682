"""What a class, namespace, enum, file or group holds, and what a class inherits."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlite_utils import Database

from doxydb.core import prose
from doxydb.query import spelling, symbols
from doxydb.query.lookup import is_special_member
from doxydb.query.symbols import Declaration, Symbol

_OWN_SCOPES = "(SELECT id FROM scopes WHERE symbol_id = :owner)"
# A file or a group holds the refs that point to it, which may be only some overloads of a name.
_HELD_REFS = f"""
    SELECT refs.id FROM symbols JOIN refs ON symbol_id = symbols.id WHERE scope_id IN {_OWN_SCOPES}
    UNION SELECT id FROM refs WHERE file_id IN {_OWN_SCOPES}
    UNION SELECT id FROM refs WHERE topic_id IN {_OWN_SCOPES}
"""
_LONGEST_VALUE = 80
_NEVER_INHERITED = ("operator=",)
_PLURALS = {
    "category": "Categories",
    "class": "Classes",
    "dictionary": "Dictionaries",
    "enumvalue": "Values",
    "property": "Properties",
}


@dataclass(frozen=True, slots=True)
class Member:
    """One line in a list of members: a member, or one overload of it."""

    name: str
    qualified_name: str
    kind: str
    code: str | None
    remarks: tuple[str, ...]
    summary: str | None
    description: str | None  # the whole comment of a field or an enum value, as Markdown
    path: str
    url: str | None


@dataclass(frozen=True, slots=True)
class MemberGroup:
    """The members that one class or enum has to offer."""

    qualified_name: str
    kind: str
    members: tuple[Member, ...]

    @property
    def by_name(self) -> list[Member]:
        """The first overload of each name."""
        return list({member.name: member for member in reversed(self.members)}.values())[::-1]


def own(db: Database, owner_id: int) -> tuple[Member, ...]:
    """By kind, public ones first; then fields and enum values in their order, the rest by name."""
    rows = db.execute(
        f"""
        SELECT name, qualified_name, kind,
            (SELECT text FROM docs WHERE ref_id = api.ref_id AND kind IN ('enumvalue', 'variable')),
            {symbols.DECLARATION_COLUMNS}
        FROM api WHERE ref_id IN ({_HELD_REFS}) AND symbol_id != :owner
        ORDER BY coalesce(access, 'public') != 'public', scope,
            iif(kind = 'function', NULL, position) NULLS LAST, name COLLATE NOCASE, ref_id
        """,
        {"owner": owner_id},
    )
    distinct: dict[tuple[str, str, str | None], Member] = {}
    for name, qualified_name, kind, text, *cells in rows:
        member = _member(name, qualified_name, kind, text, symbols.declaration(cells))
        distinct.setdefault((qualified_name, kind, member.code), member)
    return tuple(sorted(distinct.values(), key=lambda member: symbols.kind_order(member.kind)))


def plural(kind: str) -> str:
    """The heading for members of a kind."""
    return _PLURALS.get(kind, f"{kind.capitalize()}s")


def group(db: Database, owner: Symbol) -> MemberGroup:
    return MemberGroup(owner.qualified_name, owner.kind, own(db, owner.id))


def inherited(db: Database, class_id: int) -> tuple[MemberGroup, ...]:
    """What each base passes on, nearest first, less what a class in between declares anew."""
    heirs = _heirs(db, class_id)
    declared = _declared_names(db, [class_id, *heirs])
    groups = []
    for base in symbols.load(db, list(heirs)):
        hidden = set(_NEVER_INHERITED).union(*(declared[heir] for heir in heirs[base.id]))
        passed_on = tuple(
            member
            for member in own(db, base.id)
            if member.name not in hidden
            and member.kind != "friend"
            and "private" not in member.remarks
            and not is_special_member(base.qualified_name, member.name)
        )
        if passed_on:
            groups.append(MemberGroup(base.qualified_name, base.kind, passed_on))
    return tuple(groups)


def _heirs(db: Database, class_id: int) -> dict[int, set[int]]:
    """Each base of a class, nearest first, with the classes on the ways up to it."""
    heirs: dict[int, set[int]] = {}
    waiting = [class_id]
    for derived in waiting:
        rows = db.execute(
            "SELECT base_id FROM bases WHERE symbol_id = ? AND base_id NOT NULL"
            " AND access IS NOT 'private' ORDER BY id",
            [derived],
        )
        below = {derived, *heirs.get(derived, ())}
        for (base,) in rows.fetchall():
            if base not in below and not below <= heirs.setdefault(base, set()):
                heirs[base] |= below
                waiting.append(base)
    return heirs


def _declared_names(db: Database, class_ids: Collection[int]) -> dict[int, set[str]]:
    declared = defaultdict(set)
    for class_id, name in db.execute(
        "SELECT symbol_id, symbols.name FROM scopes JOIN symbols ON scope_id = scopes.id"
        " WHERE symbol_id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(class_ids))],
    ):
        declared[class_id].add(name)
    return declared


def _member(
    name: str, qualified_name: str, kind: str, text: str | None, ref: Declaration
) -> Member:
    description = f"{prose.from_text(ref.brief)}\n\n{text}" if ref.brief and text else text
    if ref.value and len(ref.value) > _LONGEST_VALUE:
        ref = replace(ref, value=f"{ref.value[:_LONGEST_VALUE]}...")
    code, remarks = spelling.code(kind, name, ref), spelling.remarks(ref)
    return Member(
        name, qualified_name, kind, code, remarks, ref.summary, description, ref.path, ref.url
    )
