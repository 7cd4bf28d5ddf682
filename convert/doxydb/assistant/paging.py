"""Long Markdown in pages, so that no reply floods an assistant's context."""

import re
from collections.abc import Iterator

from doxydb.core.errors import DoxydbError

LONGEST_REPLY = 12_000
_ROOM = LONGEST_REPLY - 500  # the rest is for a fence that a page reopens, and its last line
_LONGEST_LINE = _ROOM // 2
_FENCE = re.compile(r"( {0,40}`{3,40})([\w+#-]{0,40})")


def page_of(markdown: str, number: int) -> str:
    """Return one page, counted from 1. It ends by saying how to get the next."""
    pages = list(_pages(markdown.strip()))
    if number > len(pages):
        raise DoxydbError(f"there is no page {number}; the last is {len(pages)}")
    if len(pages) == 1:
        return pages[0]
    further = f"Call again with page={number + 1} for more." if number < len(pages) else "The end."
    return f"{pages[number - 1]}\n\n[Page {number} of {len(pages)}. {further}]"


def _pages(markdown: str) -> Iterator[str]:
    """Split a reply into pages. Code that goes on over a break is fenced on both."""
    page: list[str] = []
    size, opening = 0, None
    for line in _lines(markdown):
        is_good_place = line.startswith("#") and not opening and size > _ROOM * 0.8
        if is_good_place or size + len(line) > _ROOM:
            yield "\n".join([*page, opening[1]] if opening else page).strip("\n")
            page, size = [opening[0]] if opening else [], 0
        page.append(line)
        size += len(line) + 1
        if opening is None:
            opening = _FENCE.fullmatch(line)
        elif line == opening[1]:
            opening = None
    yield "\n".join(page).strip("\n")


def _lines(markdown: str) -> Iterator[str]:
    for line in markdown.split("\n"):
        start = 0
        while len(line) - start > _LONGEST_LINE:
            end = line.rfind(" ", start, start + _LONGEST_LINE) + 1 or start + _LONGEST_LINE
            yield line[start:end]
            start = end
        yield line[start:]
