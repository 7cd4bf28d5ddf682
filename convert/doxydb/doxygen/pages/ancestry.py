"""Read what the page of a class shows of its bases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Element

from doxydb.doxygen.pages.markup import Place, elements, plain
from doxydb.doxygen.pages.member_rows import access_of, section_by_words
from doxydb.doxygen.records import Ancestry, StatedBase
from doxydb.syntax import tokens

_ROW_HEIGHT = 56  # pixels, in the diagrams that Doxygen draws without Graphviz
_RECTANGLE = re.compile(",".join([" *([0-9]{1,9})"] * 4))
_OWN_DIAGRAM = 'div.dyncontent map[id$="_map"]:not([id$="__map"]) > area[href][alt]'
_GRAPHVIZ_DIAGRAM = 'div.dyncontent map[id$="inherit__map"] > area[shape=rect]'


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def read_ancestry(contents: Element, place: Place) -> Ancestry:
    sentence = next(filter(is_sentence, contents.select(":scope > p")[:4]), None)
    boxes = (
        (box.top // _ROW_HEIGHT, StatedBase(area.attr("alt") or "", place.key(area)))
        for area in contents.select(_OWN_DIAGRAM)
        if area.attr("alt") and (box := _box(area))
    )
    return Ancestry(
        tuple(_sentence(sentence, place)) if sentence else (),
        tuple(boxes),
        tuple(_graph_ancestors(contents.select(_GRAPHVIZ_DIAGRAM), place)),
        tuple(_inherited(contents, place)),
        shows_inherited=contents.select_one("h2.groupheader") is not None,
    )


def is_sentence(paragraph: Element) -> bool:
    """Return whether this is "Inherits A, and B.", and not a brief that starts alike."""
    text = plain(paragraph)
    return text.startswith("Inherits ") and text.endswith(".") and " from " not in text


def _sentence(paragraph: Element, place: Place) -> Iterator[StatedBase]:
    keys = {plain(link): place.key(link) for link in paragraph.select("a[href]")}
    listing = plain(paragraph).removeprefix("Inherits ").removesuffix(".")
    words: list[str] = []
    for word in tokens.split_text(f"{listing},", (" ",)):
        if word != "and":
            words.append(word)
        if word.endswith(","):
            name, words = " ".join(words)[:-1], []
            yield StatedBase(name, keys.get(name))


def _box(area: Element) -> _Box | None:
    found = _RECTANGLE.fullmatch(area.attr("coords") or "")
    return _Box(*map(int, found.groups())) if found else None


def _graph_ancestors(areas: list[Element], place: Place) -> Iterator[str]:
    """Yield the classes above, or else left of, the own box, which from 1.8.15 comes first."""
    own = _box(areas[0]) if areas and not areas[0].attr("href") else None
    boxes = [(box, area) for area in areas[1:] if (box := _box(area))]
    if own is None:
        return
    # No other class shares its rank, so a box level with it rules a direction out.
    may_be_above = not any(box.top < own.bottom and own.top < box.bottom for box, _ in boxes)
    may_be_left = not any(box.left < own.right and own.left < box.right for box, _ in boxes)
    for box, area in boxes:
        is_base = box.bottom <= own.top if may_be_above else may_be_left and box.right <= own.left
        if is_base and area.attr("href"):
            yield place.key(area)


def _inherited(contents: Element, place: Place) -> Iterator[tuple[str, str, str]]:
    """Yield each "... inherited from ..." heading, with the first member under it."""
    for heading in contents.select("tr.inherit_header"):
        link = heading.select_one("a[href]")
        # The class may have the access in the base, where the words have that in this class.
        access = access_of(section_by_words(heading) or (heading.attr("class") or "").split()[-1])
        first = next(elements(heading.next_siblings), None)
        if link and first:
            anchor = (first.attr("class") or "").partition(":")[2].partition(" ")[0]
            yield place.key(link), access or "", anchor
