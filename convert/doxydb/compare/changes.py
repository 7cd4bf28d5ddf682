"""Say what was added, removed and changed between two sites, and what each change does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from posixpath import basename

from doxydb.compare.acceptance import accept_line
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.refs import ComparedRef, ListedRef
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.records import Change, Status
from doxydb.compare.renames import successors
from doxydb.compare.rules import overloads
from doxydb.compare.rules.includes import header_reasons
from doxydb.compare.rules.pairing import Pairing, pair
from doxydb.compare.rules.presence import addition_reasons, removal_reasons
from doxydb.compare.rules.reasons import IMPACTS, Reason, reason, worst
from doxydb.compare.rules.symbols import compare_symbols, has_rule, is_api
from doxydb.core.kinds import CLASS_LIKE_KINDS
from doxydb.syntax import tokens
from doxydb.syntax.functions import unknown_words

# These have nothing but a name, so a moved anchor says nothing about them.
_WITHOUT_DECLARATION = ("enum", "enumvalue", "section")


def all_changes(sides: Comparison) -> list[Change]:
    pairing = pair(sides)
    found = [*_changes(sides, pairing, successors(sides, pairing)), *_header_changes(sides)]
    return sorted(found, key=lambda one: (one.qualified_name, one.kind))


def changes_of(qualified_name: str, old: ApiSnapshot, new: ApiSnapshot) -> list[Change]:
    """Return the changes of one name, and of the members if it is a class or an enum."""
    sides = Comparison(old, new)
    pairs, gone, added = pair(sides)
    is_parent = any(one.kind in CLASS_LIKE_KINDS for one in sides.new.at(qualified_name))

    def is_own(symbol: ApiSymbol) -> bool:
        shown = symbol.as_shown
        return qualified_name in (shown.qualified_name, is_parent and shown.scope)

    own = Pairing(
        [(was, now) for was, now in pairs if is_own(now)],
        list(filter(is_own, gone)),
        list(filter(is_own, added)),
    )
    return list(_changes(sides, own, {}))


def header_of(symbol: ApiSymbol) -> str | None:
    """Return a symbol's header, by the longest path that is known for it."""
    if not symbol.overloads:
        return symbol.qualified_name
    header, file = symbol.first.header, symbol.first.file or ""
    return file if header and symbol.first.is_listed and not header.endswith(file) else header


def _changes(
    sides: Comparison, pairing: Pairing, renamed: Mapping[tuple[str, str], ApiSymbol]
) -> Iterator[Change]:
    """Yield the changes of the API. What is not API is told only if subclasses feel it."""
    for old in filter(partial(_matters, sides.old), pairing.gone):
        reasons = _unless_unsure(old, list(removal_reasons(sides, old))) or [reason("respelt")]
        if old.is_reported or worst(reasons) != "compatible":
            change = _change("removed", old, reasons, _spelt(old, old.overloads), ())
            successor = renamed.get(old.key)
            yield replace(change, successor=successor and successor.as_shown.qualified_name)
    for new in filter(partial(_matters, sides.new), pairing.added):
        is_for_users = any(one.is_api for one in new.overloads)
        reasons = list(addition_reasons(sides, new))
        if (new.is_reported and not _is_unsure(new)) or worst(reasons) != "compatible":
            reasons = reasons or [reason("added" if is_for_users else "not-api")]
            yield _change("added", new, reasons, (), _spelt(new, new.overloads))
    for old, new in pairing.pairs:
        difference = _difference(sides, old, new) if _matters(sides.old, old) else None
        if difference and (old.is_reported or difference.impact != "compatible"):
            yield difference


def _header_changes(sides: Comparison) -> Iterator[Change]:
    for header, is_gone, why in header_reasons(sides):
        name = header.name
        if not any(one.kind == "file" for one in sides.old.called(basename(name)) if is_gone):
            file = ApiSymbol(name, "file", basename(name), None, header.url, [], ())
            yield _change("removed" if is_gone else "altered", file, [why], (), ())


def _matters(side: Release, symbol: ApiSymbol) -> bool:
    parent = symbol.is_virtual and side.class_of(symbol)
    return symbol.is_reported or bool(parent and is_api(side, parent))


def _is_unsure(symbol: ApiSymbol) -> bool:
    return "unsure" in symbol.visibilities and "api" not in symbol.visibilities


def _unless_unsure(old: ApiSymbol, reasons: list[Reason]) -> list[Reason]:
    if not _is_unsure(old) or worst(reasons) != "breaking":
        return reasons
    return [reason("may-be-private"), *(one for one in reasons if one.impact != "breaking")]


def _difference(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Change | None:
    reasons = _unless_unsure(old, list(compare_symbols(sides, old, new)))
    if new.kind not in _WITHOUT_DECLARATION and _overloads_differ(old, new):
        gone, added, is_certain = overloads.difference(old.overloads, new.overloads)
        if old.is_reported:
            gone = [one for one in gone if one.is_reported]
            added = [one for one in added if one.is_reported or (gone and one.openness)]
        if gone or added:
            status: Status = (
                "extended" if not gone else "changed" if is_certain else "possibly changed"
            )
            if all(one.code in ("deprecated", "undeprecated") for one in reasons):
                reasons.append(_plain_reason(sides, status, old, new))
            if worst(reasons) == "compatible" and (word := _unknown_word(sides, old, gone, added)):
                reasons = [one for one in reasons if one.code != "respelt"]
                reasons.append(reason("not-judged", cause=Phrase.UNKNOWN_WORD(word)))
            change = _change(status, new, reasons, _spelt(new, gone), _spelt(new, added), added)
            # The mark is made without the keywords, as are those in users' files.
            was, now = (_spelt(new, some, with_keywords=True) for some in (gone, added))
            return replace(change, old=was, new=now)
    if not reasons:
        return None
    was, now = _in_full(old), _in_full(new)
    return _change("altered", new, reasons, _less(was, now), _less(now, was))


def _overloads_differ(old: ApiSymbol, new: ApiSymbol) -> bool:
    before, after = (
        ((one.declaration, one.digest or one.path) for one in side.overloads) for side in (old, new)
    )
    return old.overloads != new.overloads and list(before) != list(after)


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
    differing: Sequence[ComparedRef] = (),
) -> Change:
    symbol = symbol.as_shown
    reasons = sorted(dict.fromkeys(reasons), key=lambda one: IMPACTS.index(one.impact))
    listed = (one for one in (*differing, *symbol.overloads) if isinstance(one, ListedRef))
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
        header=header_of(symbol),
        line=next((one.line for one in listed), None),
    )


def _spelt(
    symbol: ApiSymbol, some: list[ComparedRef], *, with_keywords: bool = False
) -> tuple[str, ...]:
    known = (one for one in _quoted(some) if one.type or one.template or one.signature is not None)
    spell = symbol.as_shown.spelt_with_keywords if with_keywords else symbol.as_shown.spelt
    return tuple(dict.fromkeys(map(spell, known)))


def _in_full(symbol: ApiSymbol) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(symbol.as_shown.spelt_in_full, _quoted(symbol.overloads))))


def _quoted(some: list[ComparedRef]) -> list[ComparedRef]:
    """Return overloads as the pages show them, less those that no report names."""
    return [one.as_shown for one in some if one.is_reported] or some


def _less(ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, ...]:
    known = set(map(tokens.without_spaces, theirs))
    return tuple(one for one in ours if tokens.without_spaces(one) not in known)
