"""Fit a comment's table to Markdown, whose tables are rectangles with no merged cells."""

from itertools import chain
from operator import add

from turbohtml import Element, Text

from doxydb.doxygen.pages.markup import elements

_WIDEST_SPAN = 50
_PLACES_FOR_A_CELL = 16  # at most, on average: a few bytes of spans can ask for thousands


def rows(table: Element) -> list[Element]:
    """Return a table's own rows, and not those of a table inside it."""
    return table.select(":scope > tr, :scope > :is(thead, tbody, tfoot) > tr")


def make_rectangular(table: Element) -> None:
    """Put empty cells where a merged one reaches, or a row ends early.

    If that takes too many, or a cell has lines of code, make the rows a list.
    """
    cells = [list(elements(row.children)) for row in rows(table)]
    most_columns = _PLACES_FOR_A_CELL * (sum(map(len, cells)) + 4) // max(len(cells), 1)
    gaps = _gaps(cells, most_columns)
    if gaps is None or any("\n" in code.text.strip() for code in table.select("pre")):
        caption = Element("p", None, table.select(":scope > caption"))
        table.replace_with(caption, Element("ul", None, [_as_item(row) for row in cells]))
        return
    for cell, count in gaps:
        cell.insert_before(*(Element("td") for _ in range(count)))
    widths = {row: len(list(elements(row.children))) for row in rows(table)}
    spans = (_span(row[-1], "colspan") - 1 if row else 0 for row in cells)
    widest = max(map(add, widths.values(), spans), default=0)
    for row, width in widths.items():
        row.extend([Element("td") for _ in range(widest - width)])
    for cell in chain.from_iterable(cells):
        cell.attrs.pop("colspan", None)
        cell.attrs.pop("rowspan", None)


def _gaps(cells: list[list[Element]], most_columns: int) -> list[tuple[Element, int]] | None:
    """Return how many empty cells go before each cell; None if the table is too wide."""
    gaps = []
    free_from: dict[int, int] = {}  # the first row in which each column is not taken
    for number, row in enumerate(cells):
        column = filled = 0
        for cell in row:
            while free_from.get(column, 0) > number:
                column += 1
            if column > filled:
                gaps.append((cell, column - filled))
            width, filled = _span(cell, "colspan"), column + 1
            free_from.update(
                dict.fromkeys(range(column, column + width), number + _span(cell, "rowspan"))
            )
            column += width
            if column > most_columns:
                return None
    return gaps


def _as_item(cells: list[Element]) -> Element:
    item = Element("li")
    for number, cell in enumerate(cells):
        is_apart = not number or cell.select_one("pre") or cells[number - 1].select_one("pre")
        item.extend([Text("" if is_apart else "; "), *cell.children])
    return item


def _span(cell: Element, name: str) -> int:
    span = cell.attr(name) or ""
    return max(1, min(int(span), _WIDEST_SPAN)) if span.isdecimal() and len(span) < 9 else 1
