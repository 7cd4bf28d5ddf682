"""Read the values in an enum's summary row: `Name { a = 1, b = max(a, 2) }`."""

from collections.abc import Iterator

from turbohtml import Element

from doxydb.core.model import Facts, Page
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages.markup import Place, plain
from doxydb.doxygen.pages.member_rows import Row
from doxydb.doxygen.records import Member
from doxydb.syntax import names, tokens


def enum_values(row: Row, enum_anchor: str, enum_page: Page, place: Place) -> Iterator[Member]:
    if enum_page.stem != place.page.stem:
        return  # the page that documents the enum lists them too
    for position, (mark, texts) in enumerate(_items(row, enum_anchor, place)):
        initialiser = tokens.squeezed("".join(texts))[:-1]  # less the `,` or `}`
        value = initialiser.strip().removeprefix("=").strip() or None
        facts = Facts(value=value, deprecated=False, documented=False, position=position)
        name = names.split_any(plain(mark))[-1]
        page, anchor = place.follow(mark) if mark.tag == "a" else (enum_page, "")
        yield Member(name, "enumvalue", page, anchor, facts, is_linked=bool(anchor))


def _items(row: Row, enum_anchor: str, place: Place) -> list[tuple[Element, list[str]]]:
    """Return each value's name, and the texts after it.

    An initialiser links any name that it can.
    """
    items: list[tuple[Element, list[str]]] = []
    previous = ""
    for node in row.right.children if row.right else ():
        text = node.text
        if (
            isinstance(node, Element)
            and previous.endswith(("{", ","))
            and not (items and "(" in tokens.parse("".join(items[-1][1])))  # as in `max(a, b)`
            and (node.tag == "b" or anchors.enum_of(place.follow(node)[1]) == enum_anchor)
        ):
            items.append((node, []))
        elif items:
            items[-1][1].append(text)
        previous = text.strip() or previous
    return items
