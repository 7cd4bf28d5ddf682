"""Say what was added, removed and changed between two sites, and what each change does."""

from collections.abc import Iterable, Iterator, Sequence

from doxydb.compare import caveats
from doxydb.compare.acceptance import Acceptance, accept_line
from doxydb.compare.declared.comparison import Comparison
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol, ComparedRef
from doxydb.compare.facts import Phrase
from doxydb.compare.records import Change, Diff, Status
from doxydb.compare.rules import overloads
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
    found = sorted(_changes(sides, pair(sides)), key=lambda one: (one.qualified_name, one.kind))
    found, stale = accept.apply(found) if accept else (found, [])
    found = [one for one in found if not exclusions.cover(one.qualified_name)]
    removed = tuple(one for one in found if one.status == "removed")
    return Diff(
        old.site,
        new.site,
        added=tuple(one for one in found if one.status == "added"),
        removed=removed,
        changed=tuple(one for one in found if one.status not in ("added", "removed")),
        warnings=[
            *caveats.warnings(sides, has_removals=bool(removed)),
            *exclusions.warnings(name for side in (old, new) for name, _ in side.symbols),
            *stale,
        ],
        basis=caveats.basis(sides, has_removals=bool(removed)),
        unread=tuple(caveats.unread(sides)),
        allow_unread=allow_unread,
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
    for old in pairing.gone:
        reasons = list(removal_reasons(sides, old)) or [reason("respelt")]
        yield _change("removed", old, reasons, _spelt(old, old.overloads), ())
    for new in pairing.added:
        reasons = list(addition_reasons(sides, new)) or [reason("added")]
        yield _change("added", new, reasons, (), _spelt(new, new.overloads))
    yield from filter(None, (_difference(sides, old, new) for old, new in pairing.pairs))


def _difference(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Change | None:
    reasons = list(compare_symbols(sides, old, new))
    before, after = ([(one.declaration, one.path) for one in side.overloads] for side in (old, new))
    if before != after and new.kind not in _WITHOUT_DECLARATION:
        gone, added, is_certain = overloads.difference(old.overloads, new.overloads)
        if gone or added:
            status: Status = "changed" if is_certain else "possibly changed" if gone else "extended"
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
    )


def _spelt(symbol: ApiSymbol, some: list[ComparedRef]) -> tuple[str, ...]:
    known = (one for one in some if one.type or one.template or one.signature is not None)
    return tuple(dict.fromkeys(map(symbol.spelt, known)))


def _in_full(symbol: ApiSymbol) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(symbol.spelt_in_full, symbol.overloads)))


def _less(ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, ...]:
    known = set(map(tokens.without_spaces, theirs))
    return tuple(one for one in ours if tokens.without_spaces(one) not in known)
