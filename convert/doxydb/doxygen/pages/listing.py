"""Read a listing: the page on which Doxygen shows a file as it is, less its doc comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Element

from doxydb.doxygen.pages import subject
from doxydb.doxygen.pages.page import NotAPageError, parse_page
from doxydb.syntax.declarations import squeeze

_NUMBERED = re.compile(r"^(\d{5,9}) ?(.*)", re.MULTILINE)  # before 1.8.1


class Lines(NamedTuple):
    path: str | None  # of the file, as the page's title has it
    by_number: dict[int, str]


def read_listing(data: bytes) -> Lines:
    """Return a file's lines. Those that held only a doc comment are missing."""
    page, contents = parse_page(data)
    title, _, whole_title = subject.take_title(page)
    fragment = contents.select_one("div.fragment")
    if fragment is None or contents.select_one(":scope > :is(h2, .textblock)"):
        raise NotAPageError("it is no listing")
    name = max(title.split() or [""], key=lambda word: "." in word)
    path = subject.own_path(whole_title, name)
    return Lines(path.name if path else None, dict(_lines(fragment)))


def _lines(fragment: Element) -> Iterator[tuple[int, str]]:
    numbers = [mark.text.strip() for mark in fragment.select("div.line > span.lineno")]
    if not numbers:
        yield from ((int(number), line) for number, line in _NUMBERED.findall(fragment.text))
        return
    fragment.remove("span.lineno")
    texts = [line.text for line in fragment.select("div.line")]
    if len(texts) != len(numbers) or not all(map(str.isdecimal, numbers)):
        raise NotAPageError("some of its lines have no number", is_damaged=True)
    for number, text in zip(numbers, texts, strict=True):
        line = squeeze(text) if "\n" in text.rstrip() else text  # a formatter's breaks
        yield int(number[:9]), line.removeprefix("\xa0").replace("\xa0", " ").rstrip("\r\n")
