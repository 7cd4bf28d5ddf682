"""Find which symbol of the new side is which of the old."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.refs import ComparedRef
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.rules.reachable import pattern_of
from doxydb.doxygen.links import anchors

_Symbols = dict[tuple[str, str], ApiSymbol]
_SPELLING = re.compile(r" |-\d+-g\b")  # newer Doxygens call the C# class `Tank<T>` `Tank-1-g`


class Pairing(NamedTuple):
    pairs: list[tuple[ApiSymbol, ApiSymbol]]
    gone: list[ApiSymbol]
    added: list[ApiSymbol]


def pair(sides: Comparison) -> Pairing:
    old, new = sides.old, sides.new
    before, after = _comparable(old, new), _comparable(new, old)
    gone, added = _only_in(before, after, old, new), _only_in(after, before, new, old)
    pairs = [(symbol, after[key]) for key, symbol in before.items() if key in after]
    pairs += _pair_off(sides, gone, added, lambda _, symbol: symbol.qualified_name)
    pairs += _pair_off(sides, gone, added, _plain_name)
    if old.site.doxygen_version != new.site.doxygen_version:
        pairs = [
            (_less_csharp_modifiers(old, was), _less_csharp_modifiers(new, now))
            for was, now in pairs
        ]
    pairs = [(_less_unread_labels(old, was), _less_unread_labels(new, now)) for was, now in pairs]
    # What becomes private is gone, as it is from the pages, and what becomes public is new.
    gone |= {was.key: was for was, now in pairs if _is_private(now) and _is_public(was)}
    added |= {now.key: now for was, now in pairs if _is_private(was) and _is_public(now)}
    pairs = [(was, now) for was, now in pairs if was.key not in gone and now.key not in added]
    return Pairing(pairs, list(gone.values()), list(added.values()))


def _is_private(symbol: ApiSymbol) -> bool:
    return symbol.first.is_listed and not symbol.is_reported and symbol.visibilities == {"private"}


def _is_public(symbol: ApiSymbol) -> bool:
    return "api" in symbol.visibilities and any(one.openness for one in symbol.overloads)


def _comparable(side: Release, other: Release) -> _Symbols:
    """Leave out what the other side cannot have a row for, or has under another name.

    Pages mend some names that the index garbles. Only a hashed anchor identifies a member: under
    SHORT_NAMES another class may take over a whole page.
    """
    unmatched = (one for key, one in other.symbols.items() if not side.at(key[0]))
    renamed = {one.path for symbol in unmatched for one in symbol.overloads if _is_own(symbol, one)}

    def comparable(symbol: ApiSymbol) -> list[ComparedRef]:
        twin = other.symbols.get(symbol.key)
        if symbol.first.is_listed or (twin and len(twin.overloads) == len(symbol.overloads) == 1):
            return symbol.overloads
        theirs = {one.digest for one in (twin.overloads if twin else ())}
        kept = [
            one
            for one in symbol.overloads
            if one.digest in theirs
            or not (
                other.visibility.never_lists(symbol, one)
                or (one.path in renamed and _is_own(symbol, one))
            )
        ]
        return kept or (symbol.overloads if other.at(symbol.qualified_name) else [])

    return {
        key: symbol if len(kept) == len(symbol.overloads) else symbol._replace(overloads=kept)
        for key, symbol in side.symbols.items()
        if (kept := comparable(symbol))
    }


def _less_csharp_modifiers(side: Release, symbol: ApiSymbol) -> ApiSymbol:
    """Forget `abstract`, which newer Doxygens hide in C#, and `sealed`, which older ones hide."""

    def has_one(one: ComparedRef) -> bool:
        return one.has("abstract") or one.has("sealed") or "abstract " in (one.type or "")

    if not any(map(has_one, symbol.overloads)) or side.language(symbol) != "C#":
        return symbol
    unsure = [
        replace(one, is_virtual=None, specifiers=None) if has_one(one) else one
        for one in symbol.overloads
    ]
    return symbol._replace(overloads=unsure)


def _less_unread_labels(side: Release, symbol: ApiSymbol) -> ApiSymbol:
    if all(one.documented for one in symbol.overloads) or not side.visibility.lacks_labels(symbol):
        return symbol
    unsure = [one if one.documented else replace(one, specifiers=None) for one in symbol.overloads]
    return symbol._replace(overloads=unsure)


def _is_own(symbol: ApiSymbol, overload: ComparedRef) -> bool:
    """Return whether a link is this member's alone. An enum value may have that of its enum."""
    anchor = overload.path.partition("#")[2]
    return bool(anchors.enum_of(anchor) if symbol.kind == "enumvalue" else overload.digest)


def _only_in(ours: _Symbols, theirs: _Symbols, side: Release, other: Release) -> _Symbols:
    # A tag file lists undocumented enum values too, which an index never has.
    is_index_alone = other.site.has_index and not other.site.has_docs
    unlisted = "enumvalue" if is_index_alone and not side.site.has_index else None
    return {key: one for key, one in ours.items() if key not in theirs and one.kind != unlisted}


def _pair_off(
    sides: Comparison, gone: _Symbols, added: _Symbols, name: Callable[[Release, ApiSymbol], str]
) -> Iterator[tuple[ApiSymbol, ApiSymbol]]:
    """Take out of both sides the symbols that differ only in spelling or in an unsure kind."""
    candidates: dict[str, list[ApiSymbol]] = {}
    for symbol in added.values():
        candidates.setdefault(_SPELLING.sub("", name(sides.new, symbol)), []).append(symbol)
    for symbol in list(gone.values()):
        rivals = candidates.get(_SPELLING.sub("", name(sides.old, symbol)), [])
        if twin := next((other for other in rivals if _kinds_agree(symbol, other)), None):
            rivals.remove(twin)
            del gone[symbol.key], added[twin.key]
            yield symbol, twin


def _plain_name(side: Release, symbol: ApiSymbol) -> str:
    """Return a qualified name, less the names of a partial specialisation's parameters."""
    name = symbol.qualified_name
    for one in (symbol, *side.around(symbol)) if "<" in name else ():
        if one.is_class and "<" in one.name:
            name = name.replace(one.name, pattern_of(one))
    return name


def _kinds_agree(old: ApiSymbol, new: ApiSymbol) -> bool:
    kinds = {old.kind, new.kind}
    # Under SHORT_NAMES, the index calls every sort of class a class.
    is_same_page = "class" in kinds and old.first.path == new.first.path
    return len(kinds) == 1 or "member" in kinds or kinds == {"class", "struct"} or is_same_page
