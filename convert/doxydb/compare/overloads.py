"""Compare the overloads of one symbol, so that only what is known can differ."""

import re
from typing import NamedTuple

from doxydb.compare.surface import Overload
from doxydb.core import names

_DIGEST = re.compile(r"#.*([0-9a-f]{32})$")
# What the index, the pages and the tag file, or two Doxygen versions, spell differently.
_SPELLING = re.compile(r" throw ?\([^()]*\)$| requires .*|[\s\\]+")
_PARAMETER_NAME = re.compile(r"(?<=[ *&])\w+(?=[,)\[=])")
_OPENNESS = {"private": 0, "package": 1, "protected": 1, "public": 2}


class Difference(NamedTuple):
    """The overloads that have no counterpart on the other side."""

    gone: list[Overload]
    new: list[Overload]
    is_breaking: bool  # a known declaration is gone, and no unknown new one could be the same


class _Form(NamedTuple):
    """An overload, spelt for comparison. None is "not known"."""

    overload: Overload
    digest: str | None
    type: str | None
    arguments: str | None
    template_parameters: int | None


def digest(overload: Overload) -> str | None:
    """Doxygen's hash of the declaration, which a move to another file or group leaves alone."""
    match = _DIGEST.search(overload.path)
    return match[1] if match else None


def difference(old: list[Overload], new: list[Overload]) -> Difference:
    before, after = _by_digest(old), _by_digest(new)
    kept = {key for key in before.keys() & after.keys() if not _conflict(before[key], after[key])}
    gone = [
        form
        for key, form in before.items()
        if key not in kept and not any(_is_same(form, other) for other in after.values())
    ]
    added = [
        form
        for key, form in after.items()
        if key not in kept and not any(_is_same(other, form) for other in before.values())
    ]
    unchanged = [before[key].overload for key in kept]
    gone, added = _less_definitions(gone, unchanged), _less_definitions(added, unchanged)
    return Difference(
        [form.overload for form in gone], [form.overload for form in added], _breaks(gone, added)
    )


def _by_digest(overloads: list[Overload]) -> dict[str | None, _Form]:
    """One of each, where a function is both declared and defined; the best known wins."""
    best: dict[str | None, _Form] = {}
    for overload in sorted(overloads, key=lambda o: (o.signature is None, o.type is None)):
        header = overload.template and overload.template.partition("<")[2].rpartition(">")[0]
        parameters = None if header is None else len(names.split(header, (",",)))
        type_, arguments = _plain(overload.type), _plain(overload.signature)
        form = _Form(overload, digest(overload), type_, arguments, parameters)
        best.setdefault(form.digest, form)
    return best


def _less_definitions(forms: list[_Form], declarations: list[Overload]) -> list[_Form]:
    """A definition in another file gets its own anchor if it names a parameter differently."""

    def outline(overload: Overload) -> tuple[str | None, str | None]:
        return _plain(overload.type), _plain(_PARAMETER_NAME.sub("", overload.signature or ""))

    def page(overload: Overload) -> str:
        return overload.path.partition("#")[0]

    pages = {outline(known): page(known) for known in declarations if known.signature}
    return [
        form for form in forms if pages.get(outline(form.overload)) in (None, page(form.overload))
    ]


def _breaks(gone: list[_Form], added: list[_Form]) -> bool:
    candidates = list(added)
    for form in gone:
        if (form.type, form.arguments, form.template_parameters) == (None, None, None):
            continue
        twin = next((other for other in candidates if not _conflict(form, other)), None)
        if twin is None:
            return True
        candidates.remove(twin)
    return False


def _is_same(old: _Form, new: _Form) -> bool:
    return _text_differs(old, new) is False and not _conflict(old, new)


def _conflict(old: _Form, new: _Form) -> bool:
    """Whether anything that both sides know tells them apart."""
    return bool(_text_differs(old, new)) or _is_less_open(old, new) or _is_reshaped(old, new)


def _text_differs(old: _Form, new: _Form) -> bool | None:
    """None if the two have no known part in common."""
    if old.arguments is None or new.arguments is None:
        return old.type != new.type if old.type and new.type else None
    if old.type and new.type:  # joined, since versions split a function pointer differently
        return old.type + old.arguments != new.type + new.arguments
    return old.arguments.lstrip(")") != new.arguments.lstrip(")")


def _is_less_open(old: _Form, new: _Form) -> bool:
    return _OPENNESS.get(new.overload.access or "", 2) < _OPENNESS.get(old.overload.access or "", 0)


def _is_reshaped(old: _Form, new: _Form) -> bool:
    """Whether a template's parameters, or a method's `static` or `virtual`, have changed."""
    if old.digest and old.digest == new.digest:
        return False  # all three are hashed, so the sources merely disagree
    counts = {old.template_parameters, new.template_parameters} - {None}
    was, now = old.overload, new.overload
    are_methods = was.access and now.access and None not in (was.is_virtual, now.is_virtual)
    lost_virtual = was.is_virtual and not now.is_virtual
    return len(counts) > 1 or bool(are_methods and (was.is_static != now.is_static or lost_virtual))


def _plain(text: str | None) -> str | None:
    return text and _SPELLING.sub("", text).replace("::", ".")
