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
# How Doxygen's languages word the list of bases. That of subclasses has the same markup.
_INHERITS = re.compile(
    "(?:Inherits |Afgelei van|Հենքային դասեր -|Subclasse de |Базови класове |Hereta de "
    "|继承自|繼承自|Naslijeđuje od |Dědí z bázov\\w+ tříd\\w* |Nedarver |Erft over van "
    "|Heredas de |Periytyy luok\\w+ |Est dérivée de |Abgeleitet von |Κληρονομεί τ\\w+ |Ősök:"
    "|Mewarisi "
    "|Eredita da |Manto no |Paveldi |Наследува |Arver |Dziedziczy |Derivada de |Moşteneşte "
    "|Базовые классы:|Наслеђује |Dedí od bázov\\w+ tried\\w* |Deduje od |Hereda de |Ärver "
    "|Şu sınıflardan türemiştir :|Успадковує клас |Kế thừa |\\.را به ارث می برد )(.+)[.:]"  # noqa: RUF001
    "|(.+)(?:を継承しています。|를\\(을\\) 상속했습니다\\.| से विरासित।)"
)
_AND = re.split(
    " ",
    "and a dan e en et és i in ir ja kaj och og şi un und và ve y и і και և و और 及 以及",  # noqa: RUF001
)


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
    return bool(_names_in(paragraph))


def _sentence(paragraph: Element, place: Place) -> Iterator[StatedBase]:
    keys = {plain(link): place.key(link) for link in paragraph.select("a[href]")}
    return (StatedBase(name, keys.get(name)) for name in _names_in(paragraph))


def _names_in(paragraph: Element) -> list[str]:
    text = plain(paragraph)
    found = _INHERITS.fullmatch(text)
    if not found or " from " in text or paragraph.select_one('a[href$="#details"]'):
        return []
    names: list[list[str]] = [[]]
    for word in tokens.split_text(found[1] or found[2], (" ",)):
        if word not in _AND and word.strip(","):
            names[-1].append(word.removesuffix(","))
        if word in _AND or word.endswith(","):
            names.append([])
    spelt = [name for words in names if (name := " ".join(words).strip())]
    # A comment may start with the same words, but goes on with more than names.
    is_a_list = max(map(len, names)) <= 2 and {*map(plain, paragraph.select("a[href]"))} <= {*spelt}
    return spelt if is_a_list or text.startswith("Inherits ") else []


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
