"""Fit a comment's table to Markdown, whose tables are rectangles with no merged cells."""

from turbohtml import Element, Text

from doxydb.doxygen.pages.markup import elements

_WIDEST_SPAN = 50
_PLACES_FOR_A_CELL = 16  # at most, on average: a few bytes of spans can ask for thousands


def rows(table: Element) -> list[Element]:
    """Return a table's own rows, and not those of a table inside it."""
    return table.select(":scope > tr, :scope > :is(thead, tbody, tfoot) > tr")


def make_rectangular(table: Element) -> None:
    """Put empty cells where a merged one reaches. If that takes too many, make the rows a list."""
    own_rows = rows(table)
    cells = [list(elements(row.children)) for row in own_rows]
    most_columns = _PLACES_FOR_A_CELL * (sum(map(len, cells)) + 4) // max(len(cells), 1)
    gaps = _gaps(cells, most_columns)
    if gaps is None:
        table.replace_with(Element("ul", None, [_as_item(row) for row in cells]))
        return
    for cell, count in gaps:
        cell.insert_before(*(Element("td") for _ in range(count)))
    for row in cells:
        if row and (count := _span(row[-1], "colspan") - 1):
            row[-1].insert_after(*(Element("td") for _ in range(count)))
        for cell in row:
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
        item.extend([Text("; " if number else ""), *cell.children])
    return item


def _span(cell: Element, name: str) -> int:
    span = cell.attr(name) or ""
    return max(1, min(int(span), _WIDEST_SPAN)) if span.isdecimal() and len(span) < 9 else 1
