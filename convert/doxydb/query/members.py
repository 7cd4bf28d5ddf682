"""What a class, namespace, enum, file or group holds, and what a class inherits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from sqlite3 import Connection

from doxydb.core import prose
from doxydb.query import spelling, symbols
from doxydb.query.site_lookup import SiteLookup, SymbolName
from doxydb.query.symbols import ApiRow
from doxydb.syntax import names

_NAMESAKES = "(SELECT id FROM scopes WHERE id = :scope OR symbol_id = :owner)"
_OWN_SCOPES = "(SELECT id FROM scopes WHERE id = :scope OR (symbol_id = :owner AND :page IS NULL))"
# A file or a group holds the refs that point to it, which may be only some overloads of a name.
# Groups and guides of one title are one symbol, of which `:scope` and its `:page` choose one.
HELD_REFS = f"""
    SELECT refs.id FROM symbols JOIN refs ON symbol_id = symbols.id WHERE scope_id IN {_NAMESAKES}
        AND (:page IS NULL OR (kind = 'section' AND instr(path, :page || '#') = 1))
    UNION SELECT id FROM refs WHERE file_id IN {_OWN_SCOPES}
    UNION SELECT id FROM refs WHERE topic_id IN {_OWN_SCOPES}
    UNION SELECT ref_id FROM scopes WHERE parent_id IN {_OWN_SCOPES} AND +kind = 'page'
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
class MemberSummary:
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
    members: tuple[MemberSummary, ...]

    @property
    def by_name(self) -> list[MemberSummary]:
        """The first overload of each name."""
        return list({member.name: member for member in reversed(self.members)}.values())[::-1]


@dataclass(frozen=True, kw_only=True)
class _DescribedRow(ApiRow):
    text: str | None


def own(
    db: Connection, owner_id: int, scope_id: int | None = None, page: str | None = None
) -> tuple[MemberSummary, ...]:
    """Return the members by kind, public first.

    Fields, values, sections and overloads are in the order of the docs, and the rest by name.
    """
    order = "(SELECT page_order FROM refs WHERE id = ref_id)"
    where = f"""
        ref_id IN ({HELD_REFS}) AND symbol_id != :owner
        ORDER BY coalesce(access, 'public') != 'public', scope,
            iif(kind = 'function', NULL, position) NULLS LAST,
            iif(kind = 'section', {order}, NULL), name COLLATE NOCASE, {order} NULLS LAST, ref_id
    """
    text = "(SELECT text FROM docs WHERE ref_id = api.ref_id AND kind IN ('enumvalue', 'variable'))"
    distinct: dict[tuple[str, str, str | None], MemberSummary] = {}
    parameters = {"owner": owner_id, "scope": scope_id, "page": page}
    for row in symbols.api_rows(db, _DescribedRow, where, parameters, text=text):
        member = _member(row)
        distinct.setdefault((row.qualified_name, row.kind, member.code), member)
    return tuple(sorted(distinct.values(), key=lambda member: symbols.kind_order(member.kind)))


def plural(kind: str) -> str:
    """Return the heading for members of a kind."""
    return _PLURALS.get(kind, f"{kind.capitalize()}s")


def inherited(
    lookup: SiteLookup, derived: SymbolName, members_of: Callable[[int], tuple[MemberSummary, ...]]
) -> tuple[MemberGroup, ...]:
    """Return what each base passes on, nearest first, less what a class between declares anew."""
    bases = [base for base in dict.fromkeys(lookup.ancestors(derived)) if base != derived]
    declared = {one: members_of(one.id) for one in (derived, *bases)} if bases else {}
    hidden = {base: set(_NEVER_INHERITED) for base in bases}
    for subclass, members in declared.items():
        for base in set(lookup.ancestors(subclass)) - {derived, subclass}:
            hidden[base].update(member.name for member in members)
    groups = []
    for base in bases:
        passed_on = tuple(
            member
            for member in declared[base]
            if member.name not in hidden[base]
            and member.kind != "friend"
            and "private" not in member.remarks
            and not names.is_constructor_or_destructor(base.name, member.name)
        )
        if passed_on:
            groups.append(MemberGroup(base.qualified_name, base.kind, passed_on))
    return tuple(groups)


def _member(ref: _DescribedRow) -> MemberSummary:
    name, qualified_name, kind, text = ref.name, ref.qualified_name, ref.kind, ref.text
    description = f"{prose.from_text(ref.brief)}\n\n{text}" if ref.brief and text else text
    if ref.value and len(ref.value) > _LONGEST_VALUE:
        ref = replace(ref, value=f"{ref.value[:_LONGEST_VALUE]}...")
    code, remarks = spelling.code(kind, name, ref), spelling.remarks(ref)
    return MemberSummary(
        name, qualified_name, kind, code, remarks, ref.summary, description, ref.path, ref.url
    )
