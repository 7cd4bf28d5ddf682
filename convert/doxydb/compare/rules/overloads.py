"""Compare the overloads of one symbol as text, which decides its status but not its impact."""

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from doxydb.compare.declared.refs import ComparedRef
from doxydb.syntax import tokens

# What the index, the pages and the tag file, or two Doxygen versions, spell differently.
_SPELLING = re.compile(r" throw ?\([^()]*\)$| requires .*|[\s\\]+")
_SPECIFIER_IN_FORMAT_1 = re.compile(r"\b(?:abstract|sealed) ")
_PARAMETER_NAME = re.compile(r"(?<=[ *&])\w+(?=[,)\[=])")
_OPENNESS = {"private": 0, "package": 1, "protected": 1, "public": 2}


class Difference(NamedTuple):
    """The overloads that have no counterpart on the other side."""

    gone: list[ComparedRef]
    new: list[ComparedRef]
    is_certain: bool  # a known declaration is gone, and no unknown new one could be the same


class _Form(NamedTuple):
    """An overload, spelt for comparison. None is "not known"."""

    overload: ComparedRef
    digest: str | None
    type: str | None
    arguments: str | None
    template_parameters: int | None

    @property
    def profile(self) -> Hashable:
        """All that can tell it from another of the same text."""
        flags = self.overload.access, self.overload.is_static, self.overload.is_virtual
        return flags, self.template_parameters, self.arguments is None, bool(self.type)

    @property
    def texts(self) -> Iterator[tuple[str, str]]:
        """Two forms that are the same have one of these in common."""
        if self.type:
            yield "type", self.type
        if self.arguments is not None:
            yield "arguments", self.arguments.lstrip(")")
            yield "both", (self.type or "") + self.arguments


class _Lookalikes:
    """Finds the few forms that may be the same as another, so that time grows with the input."""

    def __init__(self, forms: Iterable[_Form]) -> None:
        self._by_text: dict[tuple[str, str], dict[Hashable, _Form]] = defaultdict(dict)
        for form in forms:
            for text in form.texts:
                self._by_text[text].setdefault(form.profile, form)

    def of(self, form: _Form) -> Iterator[_Form]:
        return (one for text in form.texts for one in self._by_text.get(text, {}).values())


def difference(old: list[ComparedRef], new: list[ComparedRef]) -> Difference:
    before, after = _by_digest(old, new), _by_digest(new, old)
    kept = {key for key in before.keys() & after.keys() if not _conflict(before[key], after[key])}
    earlier, later = _Lookalikes(before.values()), _Lookalikes(after.values())
    gone = [
        form
        for key, form in before.items()
        if key not in kept and not any(_is_same(form, other) for other in later.of(form))
    ]
    added = [
        form
        for key, form in after.items()
        if key not in kept and not any(_is_same(other, form) for other in earlier.of(form))
    ]
    unchanged = [before[key].overload for key in kept]
    gone, added = _less_definitions(gone, unchanged), _less_definitions(added, unchanged)
    return Difference(
        [form.overload for form in gone],
        [form.overload for form in added],
        _is_certain(gone, added),
    )


def _by_digest(overloads: list[ComparedRef], others: list[ComparedRef]) -> dict[str | None, _Form]:
    """Return one form for each anchor: the best known, and then one that the other side has."""
    shared = {(one.type, one.signature) for one in others}

    def rank(one: ComparedRef) -> tuple[bool, ...]:
        return one.signature is None, one.type is None, (one.type, one.signature) not in shared

    best: dict[str | None, _Form] = {}
    for overload in sorted(overloads, key=rank):
        header = (overload.template or "").partition(" requires")[0]
        listed = header.partition("<")[2].rpartition(">")[0]
        parameters = len(tokens.split_text(listed)) if header else None
        type_ = _plain(overload.type and _SPECIFIER_IN_FORMAT_1.sub("", overload.type))
        form = _Form(overload, overload.digest, type_, _plain(overload.signature), parameters)
        best.setdefault(form.digest, form)
    return best


def _less_definitions(forms: list[_Form], declarations: list[ComparedRef]) -> list[_Form]:
    """Drop each definition that got an anchor of its own for naming a parameter differently."""

    def outline(overload: ComparedRef) -> tuple[str | None, str | None]:
        return _plain(overload.type), _plain(_PARAMETER_NAME.sub("", overload.signature or ""))

    def page(overload: ComparedRef) -> str:
        return overload.path.partition("#")[0]

    pages = {outline(known): page(known) for known in declarations if known.signature}
    return [
        form for form in forms if pages.get(outline(form.overload)) in (None, page(form.overload))
    ]


def _is_certain(gone: list[_Form], added: list[_Form]) -> bool:
    candidates: dict[Hashable, deque[_Form]] = defaultdict(deque)
    for form in added:
        candidates[form.profile].append(form)
    for form in gone:
        if (form.type, form.arguments, form.template_parameters) == (None, None, None):
            continue
        twins = next(
            (one for one in candidates.values() if one and not _conflict(form, one[0])), None
        )
        if twins is None:
            return True
        twins.popleft()
    return False


def _is_same(old: _Form, new: _Form) -> bool:
    return _text_differs(old, new) is False and not _conflict(old, new)


def _conflict(old: _Form, new: _Form) -> bool:
    """Return whether anything that both sides know tells them apart."""
    return bool(_text_differs(old, new)) or _is_less_open(old, new) or _is_reshaped(old, new)


def _text_differs(old: _Form, new: _Form) -> bool | None:
    """Return whether two texts differ; None if they have no known part in common."""
    if old.arguments is None or new.arguments is None:
        return old.type != new.type if old.type and new.type else None
    if old.type and new.type:  # joined, since versions split a function pointer differently
        return old.type + old.arguments != new.type + new.arguments
    return old.arguments.lstrip(")") != new.arguments.lstrip(")")


def _is_less_open(old: _Form, new: _Form) -> bool:
    return _OPENNESS.get(new.overload.access or "", 2) < _OPENNESS.get(old.overload.access or "", 0)


def _is_reshaped(old: _Form, new: _Form) -> bool:
    """Return whether a template's parameters, or a method's `static` or `virtual`, have changed."""
    if old.digest and old.digest == new.digest:
        return False  # all three are hashed, so the sources merely disagree
    counts = {old.template_parameters, new.template_parameters} - {None}
    was, now = old.overload, new.overload
    are_methods = was.access and now.access and None not in (was.is_virtual, now.is_virtual)
    lost_virtual = was.is_virtual and not now.is_virtual
    return len(counts) > 1 or bool(are_methods and (was.is_static != now.is_static or lost_virtual))


def _plain(text: str | None) -> str | None:
    return text and _SPELLING.sub("", text).replace("::", ".")
