"""Find the row that the pages have for each declaration of a listing, and give it its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import zip_longest

from doxydb.core.kinds import CLASS_LIKE_KINDS, TITLE_KINDS
from doxydb.core.model import Declared, Facts, Listing, Ref
from doxydb.syntax import names, tokens
from doxydb.syntax.functions import read_signature
from doxydb.syntax.types import declared_type

_SORTS = dict.fromkeys(CLASS_LIKE_KINDS, "type") | {"friend": "function", "property": "variable"}
# What Doxygen calls the scope of an unnamed struct's fields: `[union].pos`, or `Outer.pos`.
_UNNAMED_PART = re.compile(r"\[\w+\]\.[^:]*::|\.\w+(?=::|\.)")
_QUALIFIER = re.compile(r"\w*::|<.*>")


class Rows:
    """The refs of a site's code, by name."""

    def __init__(self, refs: Sequence[Ref]) -> None:
        self._by_key: dict[tuple[str, str], list[Ref]] = defaultdict(list)
        self._by_name: dict[str, list[Ref]] = defaultdict(list)
        self._by_file: dict[str, list[Ref]] = defaultdict(list)
        self._scopes: set[str] = set()
        for ref in refs:
            if not (ref.page.external or ref.kind in (*TITLE_KINDS, "file")):
                self._by_key[_key(ref.qualified_name, ref.kind)].append(ref)
                self._by_name[ref.name].append(ref)
                self._by_file[_file_of(ref)].append(ref)
                self._scopes.update(names.outwards(ref.scope.qualified_name) if ref.scope else ())

    def at(self, qualified_name: str, kind: str) -> list[Ref]:
        return self._by_key.get(_key(qualified_name, kind), [])

    def called(self, name: str, listing: Listing) -> list[Ref]:
        """Return the refs of a name in any scope, but for those that another file declares."""
        namesakes = self._by_name.get(name, ())
        return [ref for ref in namesakes if _file_of(ref) in (listing.base_name, "")]

    def declared_in(self, listing: Listing) -> list[Ref]:
        return self._by_file.get(listing.base_name, [])

    def has_scope(self, qualified_name: str) -> bool:
        return qualified_name in self._scopes or bool(self.at(qualified_name, "namespace"))


def match(listings: Sequence[Listing], rows: Rows) -> None:
    """Set the qualified name of each declaration, and its ref if it has one."""
    for listing in listings:
        _name(listing, {})
    renamed = _namespaces_on_pages(listings, rows)
    for listing in listings:
        _name(listing, renamed)
        _match_rows(listing, rows)
    _match_strays(listings, rows)


def scope_of(declared: Declared) -> Declared | None:
    """Return the nearest class or namespace around a declaration that code can name."""
    parent = declared.parent
    while parent and (parent.is_unnamed or parent.kind == "enum") and parent.kind != "namespace":
        parent = parent.parent
    return parent


def _name(listing: Listing, renamed: dict[str, str]) -> None:
    for one in listing.declarations:
        parent = one.parent
        if parent and parent.kind == "enum" and "scoped" not in (parent.facts.specifiers or ""):
            parent = parent.parent
        scope = parent.qualified_name if parent else ""
        own = names.join(scope, one.name) if one.name else scope
        if one.kind == "namespace" and one.qualified_name in renamed:
            own, one.is_unnamed = renamed[one.qualified_name], True
        one.qualified_name = own


def _namespaces_on_pages(listings: Sequence[Listing], rows: Rows) -> dict[str, str]:
    """Return what the pages call each namespace that a macro opens, which Doxygen may not see."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for listing in listings:
        for one in listing.declarations:
            outer = one.parent
            is_inside = outer and outer.kind == "namespace" and outer.name
            if outer and is_inside and not rows.has_scope(outer.qualified_name):
                alike = (ref for ref in rows.called(one.name, listing) if ref.kind == one.kind)
                for scope in (ref.scope for ref in alike):
                    if scope is None or scope.kind not in CLASS_LIKE_KINDS:
                        votes[outer.qualified_name][scope.qualified_name if scope else ""] += 1
    return {name: shown.most_common(1)[0][0] for name, shown in votes.items()}


def _match_rows(listing: Listing, rows: Rows) -> None:
    aliases = {
        (one.parent, declared_type(one.facts.type, one.facts.signature)): one
        for one in listing.declarations
        if one.kind == "typedef"
    }
    overloads: dict[str, list[Declared]] = defaultdict(list)
    for one in listing.declarations:
        if one.is_unnamed or one.kind in ("using", "incomplete", "member"):
            continue
        name = _name_on_pages(one)
        if one.kind in ("function", "friend"):
            overloads[name].append(one)
            continue
        found = rows.at(name, one.kind) or rows.at(name, "member")
        # With TYPEDEF_HIDES_STRUCT, a struct's page has the name of its typedef.
        alias = aliases.get((one.parent, declared_type(one.name, None)))
        if not found and alias and one.kind in CLASS_LIKE_KINDS:
            found = rows.at(_name_on_pages(alias), one.kind)
        elif not found and one.kind == "typedef":
            found = rows.at(name, "struct")
        one.ref = min(found, key=lambda ref: _file_of(ref) != listing.base_name, default=None)
    for name, declared in overloads.items():
        found = rows.at(name, "function") or rows.at(name, "member")
        _match_overloads(declared, sorted(found, key=lambda r: _file_of(r) != listing.base_name))


def _match_strays(listings: Sequence[Listing], rows: Rows) -> None:
    """Find the refs that lie in another scope than their declarations.

    A page lists a function that `\\relates` to a class as its member, and a group's page does not
    say which namespace its members are in.
    """
    taken = {id(one.ref) for listing in listings for one in listing.declarations}
    for listing in listings:
        free: dict[tuple[str, str], list[Declared]] = defaultdict(list)
        for one in listing.declarations:
            if not (one.ref or one.facts.access or one.is_class or one.kind == "namespace"):
                free[one.name, one.kind].append(one)
        for (name, kind), declared in free.items():
            found = [r for r in rows.called(name, listing) if r.kind == kind and id(r) not in taken]
            if kind == "function" or len(found) == len(declared) == 1:
                _match_overloads(declared, found)


def _name_on_pages(declared: Declared) -> str:
    outer = scope_of(declared)
    if declared.kind == "enumvalue" and declared.parent:
        is_scoped = "scoped" in (declared.parent.facts.specifiers or "")
        outer = declared.parent if is_scoped else outer
    scope = (outer.ref or outer).qualified_name if outer else ""
    return names.join(scope, declared.name)


def _match_overloads(declared: list[Declared], refs: list[Ref]) -> None:
    """Pair overloads by their parameters, and then by less, where that leaves no doubt."""
    if len(declared) == len(refs) == 1:
        declared[0].ref = refs[0]
    if not refs or declared[0].ref:
        return
    keys: tuple[Callable[[Facts], Hashable], ...] = (
        lambda facts: tokens.without_spaces(f"{facts.template or ''}{facts.signature}"),
        lambda facts: (_parameters(facts), tokens.without_spaces(facts.template or "")),
        _parameters,
        lambda facts: len(_parameters(facts)),
    )
    for is_exact, key in zip((True, True, True, False), keys, strict=True):
        taken = {id(one.ref) for one in declared}
        ours, theirs = defaultdict(list), defaultdict(list)
        free = [ref for ref in refs if id(ref) not in taken]
        for one in (one for one in declared if free and not one.ref):
            ours[key(one.facts)].append(one)
        for ref in free if ours else ():
            theirs[key(ref.facts or Facts(signature=ref.signature))].append(ref)
        for shape, alike in ours.items():
            if theirs[shape] and (is_exact or len(alike) <= len(theirs[shape])):
                for one, ref in zip_longest(alike, theirs[shape][: len(alike)]):
                    one.ref = ref or theirs[shape][-1]  # a function may be declared twice


def _parameters(facts: Facts) -> tuple[str, ...]:
    read = read_signature(None, facts.signature or "")
    types = [
        _QUALIFIER.sub("", str(one.type.decayed())) for one in (read.parameters if read else ())
    ]
    return (*types, " ".join(sorted(read.words & {"const", "&", "&&"})) if read else "")


def _key(qualified_name: str, kind: str) -> tuple[str, str]:
    return _UNNAMED_PART.sub("", qualified_name.replace(" ", "")), _SORTS.get(kind, kind)


def _file_of(ref: Ref) -> str:
    header = ref.facts.header if ref.facts else None
    return ref.file.name if ref.file else (header or "").rpartition("/")[2]
