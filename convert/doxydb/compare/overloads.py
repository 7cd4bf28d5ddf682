"""Compare the overloads of one symbol, so that only what is known can differ."""

import re
from collections.abc import Callable
from typing import NamedTuple

from doxydb.compare.surface import Overload

_DIGEST = re.compile(r"#.*([0-9a-f]{32})$")
# What the index, the pages and the tag file, or two Doxygen versions, spell differently.
_SPELLING = re.compile(r" throw ?\([^()]*\)$| requires .*|[\s\\]+")


class Difference(NamedTuple):
    gone: list[Overload]
    new: list[Overload]

    @property
    def is_breaking(self) -> bool:
        """Whether a known declaration is gone, and no unknown new one could be the same."""
        candidates = list(self.new)
        for overload in filter(_is_known, self.gone):
            twin = next((other for other in candidates if not _conflict(overload, other)), None)
            if twin is None:
                return True
            candidates.remove(twin)
        return False


def digest(overload: Overload) -> str | None:
    """Doxygen's hash of the declaration, which a move to another file or group leaves alone."""
    match = _DIGEST.search(overload.path)
    return match[1] if match else None


def difference(old: list[Overload], new: list[Overload]) -> Difference:
    """The overloads that have no counterpart on the other side."""
    gone, added = _distinct(old), _distinct(new)
    for same in (_same_digest, _same_text):
        _cancel(gone, added, same)
    # What is left may only be a second declaration of something that did find its counterpart.
    return Difference(
        [overload for overload in gone if not any(_same_text(overload, other) for other in new)],
        [overload for overload in added if not any(_same_text(other, overload) for other in old)],
    )


def _distinct(overloads: list[Overload]) -> list[Overload]:
    """One of each, where a function is both declared and defined; the best known wins."""
    ordered = sorted(overloads, key=lambda o: (o.signature is None, o.type is None))
    best: dict[str | None, Overload] = {}
    for overload in ordered:
        best.setdefault(digest(overload), overload)
    return list(best.values())


def _cancel(
    old: list[Overload], new: list[Overload], same: Callable[[Overload, Overload], bool]
) -> None:
    for overload in list(old):
        if twin := next((other for other in new if same(overload, other)), None):
            old.remove(overload)
            new.remove(twin)


def _same_digest(old: Overload, new: Overload) -> bool:
    return digest(old) == digest(new) and not _conflict(old, new)


def _same_text(old: Overload, new: Overload) -> bool:
    comparable = (old.signature and new.signature) or (old.type and new.type)
    return bool(comparable) and not _conflict(old, new)


def _is_known(overload: Overload) -> bool:
    return bool(overload.signature or overload.type)


def _conflict(old: Overload, new: Overload) -> bool:
    if old.type and new.type:
        if (
            not (old.signature and new.signature)
            and (old.signature or new.signature or "")[:1] == "("
        ):
            return _plain(old.type) != _plain(new.type)  # one side does not show the arguments
        # Joined, since versions split a function pointer at different points.
        return _plain(old.type, old.signature) != _plain(new.type, new.signature)
    if old.signature and new.signature:
        return _plain(old.signature).lstrip(")") != _plain(new.signature).lstrip(")")
    return False


def _plain(*texts: str | None) -> str:
    return _SPELLING.sub("", "".join(filter(None, texts))).replace("::", ".")
