"""Say what was added, removed and changed between two sites, and what each change does."""

from collections.abc import Iterable, Iterator, Sequence

from doxydb.compare import caveats
from doxydb.compare.acceptance import Acceptance, accept_line
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.refs import ComparedRef, ListedRef
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol, base_name
from doxydb.compare.facts import Phrase
from doxydb.compare.records import Change, Diff, Status
from doxydb.compare.rules import overloads
from doxydb.compare.rules.includes import header_reasons
from doxydb.compare.rules.pairing import Pairing, pair
from doxydb.compare.rules.presence import addition_reasons, removal_reasons
from doxydb.compare.rules.reasons import IMPACTS, Reason, reason, worst
from doxydb.compare.rules.symbols import compare_symbols, has_rule, is_api
from doxydb.query.exclusions import Exclusions
from doxydb.syntax import tokens
from doxydb.syntax.functions import unknown_words

# These have nothing but a name, so a moved anchor says nothing about them.
_WITHOUT_DECLARATION = ("enum", "enumvalue", "section")


def compare(
    old: ApiSnapshot,
    new: ApiSnapshot,
    exclude: Iterable[str] = (),
    accept: Acceptance | None = None,
    *,
    allow_unread: bool = False,
) -> Diff:
    sides, exclusions = Comparison(old, new), Exclusions(exclude)
    found = [*_changes(sides, pair(sides)), *_header_changes(sides)]
    found.sort(key=lambda one: (one.qualified_name, one.kind))
    found, stale = accept.apply(found) if accept else (found, [])
    found = [one for one in found if not exclusions.cover(one.qualified_name, one.header)]
    removed = tuple(one for one in found if one.status == "removed")
    return Diff(
        old.site,
        new.site,
        added=tuple(one for one in found if one.status == "added"),
        removed=removed,
        changed=tuple(one for one in found if one.status not in ("added", "removed")),
        warnings=[
            *caveats.warnings(sides, has_removals=bool(removed)),
            *exclusions.warnings(_names(old, new)),
            *stale,
        ],
        basis=caveats.basis(sides, has_removals=bool(removed)),
        unread=tuple(caveats.unread(sides)),
        allow_unread=allow_unread,
    )


def _names(*sides: ApiSnapshot) -> Iterator[tuple[str, str | None]]:
    for side in sides:
        yield from ((one.qualified_name, _header(one)) for one in side.symbols.values())
        yield from ((header.name, header.name) for header in side.headers)


def _header(symbol: ApiSymbol) -> str | None:
    if not symbol.overloads:
        return symbol.qualified_name
    first = symbol.first
    return (
        first.file
        if first.is_listed and not (first.header or "").endswith(first.file or "") and first.header
        else first.header
    )


def changes_of(qualified_name: str, old: ApiSnapshot, new: ApiSnapshot) -> list[Change]:
    sides = Comparison(old, new)
    pairs, gone, added = pair(sides)
    own = Pairing(
        [(was, now) for was, now in pairs if now.qualified_name == qualified_name],
        [one for one in gone if one.qualified_name == qualified_name],
        [one for one in added if one.qualified_name == qualified_name],
    )
    return list(_changes(sides, own))


def _changes(sides: Comparison, pairing: Pairing) -> Iterator[Change]:
    """Yield the changes of the API. What is not API is told only if subclasses feel it."""
    # What becomes private is gone, as it is from the pages, and what becomes public is new.
    closed = [old for old, new in pairing.pairs if _is_private(new) and old.is_reported]
    opened = [new for old, new in pairing.pairs if _is_private(old) and new.is_reported]
    for old in (*pairing.gone, *filter(lambda one: is_api(sides.old, one), closed)):
        reasons = list(removal_reasons(sides, old)) if _matters(sides.old, old) else []
        if old.is_reported or worst(reasons) != "compatible":
            reasons = _unless_unsure(old, reasons) or [reason("respelt")]
            yield _change("removed", old, reasons, _spelt(old, old.overloads), ())
    for new in pairing.added:
        reasons = list(addition_reasons(sides, new)) if _matters(sides.new, new) else []
        if (new.is_reported and not _is_unsure(new)) or worst(reasons) != "compatible":
            yield _change(
                "added", new, reasons or [reason("added")], (), _spelt(new, new.overloads)
            )
    for new in filter(lambda one: is_api(sides.new, one), opened):
        yield _change("added", new, [reason("added")], (), _spelt(new, new.overloads))
    for old, new in pairing.pairs:
        is_told = _is_private(new) != _is_private(old) and (
            is_api(sides.old, old) or is_api(sides.new, new)
        )
        change = _matters(sides.old, old) and not is_told and _difference(sides, old, new)
        if change and (old.is_reported or change.impact != "compatible"):
            yield change


def _header_changes(sides: Comparison) -> Iterator[Change]:
    for header, is_gone, why in header_reasons(sides):
        name = header.name
        if not any(one.kind == "file" for one in sides.old.called(base_name(name)) if is_gone):
            file = ApiSymbol(name, "file", base_name(name), None, header.url, [], ())
            yield _change("removed" if is_gone else "altered", file, [why], (), ())


def _matters(side: Release, symbol: ApiSymbol) -> bool:
    parent = symbol.is_virtual and side.class_of(symbol)
    return symbol.is_reported or bool(parent and is_api(side, parent))


def _is_private(symbol: ApiSymbol) -> bool:
    return not symbol.is_reported and _visibilities(symbol) == {"private"}


def _is_unsure(symbol: ApiSymbol) -> bool:
    return "unsure" in _visibilities(symbol) and "api" not in _visibilities(symbol)


def _visibilities(symbol: ApiSymbol) -> set[str]:
    return {one.visibility if isinstance(one, ListedRef) else "api" for one in symbol.overloads}


def _unless_unsure(old: ApiSymbol, reasons: list[Reason]) -> list[Reason]:
    if not _is_unsure(old) or worst(reasons) != "breaking":
        return reasons
    return [reason("may-be-private"), *(one for one in reasons if one.impact != "breaking")]


def _difference(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Change | None:
    reasons = _unless_unsure(old, list(compare_symbols(sides, old, new)))
    before, after = (
        [(one.declaration, one.digest or one.path) for one in side.overloads] for side in (old, new)
    )
    if before != after and new.kind not in _WITHOUT_DECLARATION:
        gone, added, is_certain = overloads.difference(old.overloads, new.overloads)
        if old.is_reported:
            gone = [one for one in gone if one.is_reported]
            added = [one for one in added if one.is_reported or (gone and one.openness)]
        if gone or added:
            status: Status = (
                "extended" if not gone else "changed" if is_certain else "possibly changed"
            )
            if not any(one.code not in ("deprecated", "undeprecated") for one in reasons):
                reasons.append(_plain_reason(sides, status, old, new))
            if worst(reasons) == "compatible" and (word := _unknown_word(sides, old, gone, added)):
                reasons = [one for one in reasons if one.code != "respelt"]
                reasons.append(reason("not-judged", cause=Phrase.UNKNOWN_WORD(word)))
            return _change(status, new, reasons, _spelt(new, gone), _spelt(new, added))
    if not reasons:
        return None
    was, now = _in_full(old), _in_full(new)
    return _change("altered", new, reasons, _less(was, now), _less(now, was))


def _plain_reason(sides: Comparison, status: Status, old: ApiSymbol, new: ApiSymbol) -> Reason:
    """Return the reason for a difference in the text of which the rules said nothing."""
    if not is_api(sides.old, old):
        return reason("not-api")
    if status == "extended":
        return reason("overload-added", declaration=Phrase.IT())
    if status == "possibly changed":
        return reason("not-read")
    if sides.new.language(new) == "another language" or "member" in (old.kind, new.kind):
        return reason("not-judged", cause=Phrase.OTHER_LANGUAGE())
    if not has_rule(old, new):
        return reason("not-judged", cause=Phrase.NO_RULE())
    return reason("respelt")


def _unknown_word(
    sides: Comparison, old: ApiSymbol, gone: list[ComparedRef], added: list[ComparedRef]
) -> str | None:
    """Return a word that came or went, and that no rule has looked at."""
    is_typed = old.kind == "function" or all(one.type for one in (*gone, *added))
    if not (is_typed and is_api(sides.old, old)) or sides.old.language(old) != "C++":
        return None
    before, after = (
        [unknown_words(one.type, one.signature) for one in side if one.openness]
        for side in (gone, added)
    )
    # An overload that is new may have any words, so each old one is held against its likest.
    others = {frozenset(words) for words in after}
    differences = [
        min(map(words.symmetric_difference, others), key=len) for words in before if after
    ]
    return min((word for words in differences for _, word in words), default=None)


def _change(
    status: Status,
    symbol: ApiSymbol,
    reasons: list[Reason],
    old: tuple[str, ...],
    new: tuple[str, ...],
) -> Change:
    symbol = symbol.as_shown
    reasons = sorted(dict.fromkeys(reasons), key=lambda one: IMPACTS.index(one.impact))
    return Change(
        status,
        symbol.qualified_name,
        symbol.kind,
        symbol.name,
        symbol.scope,
        symbol.url,
        old,
        new,
        impact=worst(reasons),
        reasons=tuple(reasons),
        accept=accept_line(status, symbol, old, new, reasons),
        declarations=_in_full(symbol),
        summary=next(filter(None, (one.summary for one in symbol.overloads)), None),
        deprecation=next(filter(None, (one.deprecation for one in symbol.overloads)), None),
        header=_header(symbol),
        line=next((one.source_line for one in symbol.overloads if one.is_listed), None),
    )


def _spelt(symbol: ApiSymbol, some: list[ComparedRef]) -> tuple[str, ...]:
    known = (one for one in _quoted(some) if one.type or one.template or one.signature is not None)
    return tuple(dict.fromkeys(map(symbol.as_shown.spelt, known)))


def _in_full(symbol: ApiSymbol) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(symbol.as_shown.spelt_in_full, _quoted(symbol.overloads))))


def _quoted(some: list[ComparedRef]) -> list[ComparedRef]:
    """Return overloads as the pages show them, less those that no report names."""
    return [one.as_shown for one in some if one.is_reported] or some


def _less(ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, ...]:
    known = set(map(tokens.without_spaces, theirs))
    return tuple(one for one in ours if tokens.without_spaces(one) not in known)
