"""Find the successor of each removed name. A wrong one is worse than none, so doubt gives none."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.rules.pairing import Pairing
from doxydb.compare.rules.parsed_functions import parse_function
from doxydb.compare.rules.reachable import reached_by_name
from doxydb.compare.rules.symbols import is_api
from doxydb.core import prose, words
from doxydb.core.kinds import TITLE_KINDS
from doxydb.syntax import names, tokens
from doxydb.syntax.parameters import parameters_of

_Key = tuple[str, str]
_ADVICE = re.compile(
    r"(?i:(?<!not )(?<!n't )\b(?:use|prefer|see|call|(?:replaced|superseded) (?:by|with)"
    r"|in favou?r of|renamed(?: to)?|moved to|switch to))[:\s]+(?:the |new |function |method )*"
    r"[`'\"]?((?:\w|::)+)(?:\([^()]*\))?[`'\"]?(?P<choice>,? or |/)?"
)
# Among the words that only one of two names has, in alphabetical order.
_OPPOSITES = re.compile(
    r"\b(?:no|not|non|without|(\w+) un\1|un(\w+) \2|disabled? enabled?|max min|get set|add remove"
    r"|close open|begin end|first last|in out|read write|start stop|left right|pop push)\b"
)
_MOST_CANDIDATES = 300
_SORTS = {"struct": "class", "macro": "constant", "enumvalue": "constant", "friend": "function"}


def successors(sides: Comparison, pairing: Pairing) -> dict[_Key, ApiSymbol]:
    """Return the successors that are known, by the keys of the symbols that are gone."""
    gone, added = (
        [one for one in some if one.kind not in (*TITLE_KINDS, "file") and is_api(side, one)]
        for side, some in ((sides.old, pairing.gone), (sides.new, pairing.added))
    )
    finder, fresh = _Successors(sides), [one for one in added if gone and not _is_special(one)]
    by_depth = defaultdict(list)
    for old in gone:
        by_depth[len(names.split(old.scope)) if old.scope else 0].append(old)
    for _, alike in sorted(by_depth.items()):  # a member follows its class
        finder.find(alike, fresh)
    return finder.found


class _Successors:
    def __init__(self, sides: Comparison) -> None:
        self._sides = sides
        self.found: dict[_Key, ApiSymbol] = {}
        self._scopes: dict[str, str] = {}  # what each class, enum and namespace has become

    def find(self, gone: list[ApiSymbol], fresh: list[ApiSymbol]) -> None:
        for old in gone:
            rules = (reached_by_name(self._sides, old), self._advised(old), self._followed(old))
            if new := next((one for one in rules if one and is_api(self._sides.new, one)), None):
                self._note(old, new)
        own = [one for one in gone if not _is_special(one)]
        self._pair(own, fresh, lambda side, one: (self._scope(side, one), _folded(one)), _any)
        self._pair(own, fresh, self._movable, self._share_members)
        scopes = {self._scope(self._sides.old, one) for one in own}
        beside = [one for one in fresh if (one.scope or "") in scopes]
        self._pair(own, beside, self._shape, self._are_named_alike)

    def _note(self, old: ApiSymbol, new: ApiSymbol) -> None:
        parsed = (parse_function(self._sides.new, new, one) for one in new.overloads)
        is_deleted = all(one and one.has("deleted") for one in parsed)
        # What was specialised is gone, and its template need not take that type.
        is_template = "<" in _owner(old) and "<" not in _owner(new)
        if new.qualified_name != old.qualified_name and not (is_deleted or is_template):
            self.found[old.key] = new
            self._scopes[old.qualified_name] = self._sides.new.unaliased(new).qualified_name

    def _advised(self, old: ApiSymbol) -> ApiSymbol | None:
        """Return what a deprecation names, or what a deprecated alias stood for."""
        notes = (prose.plain(one.deprecation) for one in old.overloads if one.deprecation)
        advice = [found for note in notes for found in _ADVICE.finditer(note)]
        named = [found[1] for found in advice if not found["choice"]]
        if old.first.is_deprecated and old.kind in ("macro", "typedef", "enumvalue") and not advice:
            named = [old.first.value or old.first.type or ""]
        visible = (
            self._sides.new.visible(name, self._scope(self._sides.old, old)) for name in named
        )
        found = {one.qualified_name: one for each in visible if (one := next(each, None))}
        return found.popitem()[1] if len(found) == 1 else None

    def _followed(self, old: ApiSymbol) -> ApiSymbol | None:
        """Return the same member of what its class or enum has become, as when that is scoped."""
        scope = self._scope(self._sides.old, old)
        if not scope or (scope == old.scope and old.kind != "enumvalue"):
            return None
        name = old.name
        if _is_special(old) and not names.is_operator(name):
            name = "~" * name.startswith("~") + names.bare(names.split(scope)[-1])
        return next((one.symbol for one in self._sides.new.find([name], scope)), None)

    def _scope(self, side: Release, symbol: ApiSymbol) -> str:
        scope = symbol.scope or ""
        return self._scopes.get(scope, scope) if side is self._sides.old else scope

    def _movable(self, side: Release, symbol: ApiSymbol) -> Hashable:
        """Return what a symbol keeps when it moves. `clear()` of one class is not another's."""
        parent = side.class_of(symbol) or (symbol.kind == "enumvalue" and side.enum_of(symbol))
        if not parent or symbol.is_class or symbol.kind in ("enum", "namespace"):
            return symbol.name, _sort(symbol)
        is_telling = symbol.first.is_static or symbol.kind == "enumvalue"
        if is_telling and len(_words(symbol)) > 1:
            return symbol.name, _sort(symbol)
        return id(symbol)

    def _share_members(self, old: ApiSymbol, new: ApiSymbol) -> bool:
        before, after = _member_names(self._sides.old, old), _member_names(self._sides.new, new)
        return 2 * len(before & after) >= len(before)

    def _shape(self, side: Release, symbol: ApiSymbol) -> Hashable:
        """Return all that a renamed symbol keeps."""
        if symbol.is_class or symbol.kind == "enum":
            kept: Hashable = _member_names(side, symbol)
        elif _sort(symbol) == "constant" and not symbol.first.signature:
            kept = side.values.of(symbol)
        elif symbol.kind in ("variable", "typedef"):
            kept = tokens.without_spaces(f"{symbol.first.type}{symbol.first.signature}")
        else:
            listed = (parameters_of(one.signature, symbol.kind) for one in symbol.overloads)
            kept = frozenset(tuple(p.name or p.type for p in each) for each in listed)
        return self._scope(side, symbol), _sort(symbol), kept

    def _are_named_alike(self, old: ApiSymbol, new: ApiSymbol) -> bool:
        before, after = _words(old), _words(new)
        ours = [word for word in before if word not in after]
        theirs = [word for word in after if word not in before]
        if _OPPOSITES.search(" ".join(sorted([*ours, *theirs]))):
            return False
        if old.first.summary and old.first.summary == new.first.summary:
            return True
        if len(before) == len(after) == 1 and _is_spelt_alike(before[0], after[0]):
            return True
        if old.is_class or old.kind == "enum":
            return len(self._sides.old.members(old)) > 1
        is_respelt = ours and theirs and (ours[0] in theirs[0] or theirs[0] in ours[0])
        # The first word of a name in no scope is the library's.
        shared = len(before) - len(ours) - (not old.scope)
        is_callable = bool(old.first.signature) and old.kind in ("function", "macro")
        is_near = is_respelt or not ours or not theirs
        is_enough = shared >= 2 if is_callable else shared >= 1 and bool(is_near)
        return len(ours) <= 1 and len(theirs) <= 1 and is_enough

    def _pair(
        self,
        gone: list[ApiSymbol],
        added: list[ApiSymbol],
        key: Callable[[Release, ApiSymbol], Hashable],
        fits: Callable[[ApiSymbol, ApiSymbol], bool],
    ) -> None:
        """Pair the symbols of one key that fit each other, and no other."""
        taken = {one.key for one in self.found.values()}
        before = _by_key((one for one in gone if one.key not in self.found), self._sides.old, key)
        after = _by_key(
            (one for one in added if before and one.key not in taken), self._sides.new, key
        )
        for shared, olds in before.items():
            news = after.get(shared, [])
            if len(olds) * len(news) <= _MOST_CANDIDATES**2:
                for old, new in _only_pairs([(a, b) for a in olds for b in news if fits(a, b)]):
                    self._note(old, new)


def _by_key(
    symbols: Iterable[ApiSymbol], side: Release, key: Callable[[Release, ApiSymbol], Hashable]
) -> dict[Hashable, list[ApiSymbol]]:
    found = defaultdict(list)
    for symbol in symbols:
        found[key(side, symbol)].append(symbol)
    return found


def _only_pairs(pairs: list[tuple[ApiSymbol, ApiSymbol]]) -> Iterator[tuple[ApiSymbol, ApiSymbol]]:
    counts = Counter(id(one) for pair in pairs for one in pair)
    return ((old, new) for old, new in pairs if counts[id(old)] == counts[id(new)] == 1)


def _member_names(side: Release, parent: ApiSymbol) -> frozenset[str]:
    inside = side.values_of(parent) if parent.kind == "enum" else side.members(parent)
    return frozenset(one.name for one in inside if not _is_special(one) and is_api(side, one))


def _is_spelt_alike(old: str, new: str) -> bool:
    """Return whether two words are as `colour` and `color`, and not as `size` and `resize`."""
    return (
        old[:2] == new[:2] and old[-1] == new[-1] and SequenceMatcher(None, old, new).ratio() > 0.9
    )


def _owner(symbol: ApiSymbol) -> str:
    return symbol.qualified_name if symbol.is_class else symbol.scope or ""


def _any(old: ApiSymbol, new: ApiSymbol) -> bool:
    return True


def _sort(symbol: ApiSymbol) -> str:
    is_constant = symbol.kind == "variable" and not symbol.is_field
    return "constant" if is_constant else _SORTS.get(symbol.kind, symbol.kind)


def _is_special(symbol: ApiSymbol) -> bool:
    is_own = names.is_constructor_or_destructor(symbol.scope or "", symbol.name)
    return is_own or names.is_operator(symbol.name)


def _folded(symbol: ApiSymbol) -> tuple[str, str]:
    return symbol.name.replace("_", "").casefold(), _sort(symbol)


def _words(symbol: ApiSymbol) -> list[str]:
    return words.spaced(symbol.name).casefold().split()
