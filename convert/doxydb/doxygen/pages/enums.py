"""Read the values in an enum's summary row: `Name { a = 1, b = max(a, 2) }`."""

import re
from collections.abc import Iterator

from turbohtml import Element

from doxydb.core import names
from doxydb.core.model import Details, Page
from doxydb.doxygen.declarations import squeeze
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages.markup import Place, plain
from doxydb.doxygen.pages.member_rows import Row
from doxydb.doxygen.testimony import Facts, Member

_LITERAL = re.compile(r"'(?:\\.|[^'\\])+'")


def enum_values(row: Row, enum_anchor: str, enum_page: Page, place: Place) -> Iterator[Member]:
    if enum_page.stem != place.page.stem:
        return  # the page that documents the enum lists them too
    for position, (mark, texts) in enumerate(_items(row, enum_anchor, place)):
        initialiser = squeeze("".join(texts))[:-1]  # less the `,` or `}`
        value = initialiser.strip().removeprefix("=").strip() or None
        details = Details(value=value, deprecated=False, documented=False, position=position)
        name = names.split(plain(mark), names.ANY_SEPARATOR)[-1]
        page, anchor = place.follow(mark) if mark.tag == "a" else (enum_page, "")
        yield Member(name, "enumvalue", page, anchor, Facts(details), is_linked=bool(anchor))


def _items(row: Row, enum_anchor: str, place: Place) -> list[tuple[Element, list[str]]]:
    """Each value's name, and the texts after it. An initialiser links any name that it can."""
    items: list[tuple[Element, list[str]]] = []
    depth = 0
    previous = ""
    for node in row.right.children if row.right else ():
        text = node.text
        if (
            isinstance(node, Element)
            and depth == 0
            and previous.endswith(("{", ","))
            and (node.tag == "b" or anchors.enum_of(place.follow(node)[1]) == enum_anchor)
        ):
            items.append((node, []))
        elif items:
            items[-1][1].append(text)
            code = _LITERAL.sub("", text)
            depth += code.count("(") - code.count(")")
        previous = text.strip() or previous
    return items
