"""Tell the caller how far a long step has come."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

_Item = TypeVar("_Item")

Progress = Callable[[str, int, int], None]  # the step's name, items done, items in all


def tracked(
    items: Iterable[_Item], step: str, work: Sized, progress: Progress | None
) -> Iterator[_Item]:
    for done, item in enumerate(items, 1):
        if progress:
            progress(step, done, len(work))
        yield item
