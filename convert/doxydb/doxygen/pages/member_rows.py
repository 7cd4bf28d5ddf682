"""Read the summary tables at the top of a page: one row declares, the next describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from turbohtml import Element

from doxydb.doxygen.pages.markup import anchor_in, elements, lines, plain

_ACCESS = {"pub": "public", "pro": "protected", "pri": "private", "pac": "package"}
# The headings of an inlined class have no anchors, so only their words can tell.
_HEADING_ACCESS = re.compile(r"(?:Static )?(Pub|Pro(?=tected)|Pri|Pac)")
_ROWS = ":scope > tbody > tr:not([class^=separator])"


class GroupComment(NamedTuple):
    """What the author says of a member group as a whole."""

    title: str
    text: Element


@dataclass(slots=True)
class Row:
    anchor: str
    section: str  # the anchor of the table's heading, such as pub-methods
    subgroup: int  # counts the author's own headings inside the section
    template: str | None
    left: Element
    right: Element | None
    middle: Element | None = None  # the direction of a VHDL port
    description: Element | None = None
    group: "GroupComment | None" = None

    @property
    def access(self) -> str | None:
        return access_of(self.section)


def access_of(section: str) -> str | None:
    """Return the access that `pub-methods` or `pro_attribs_classB` stands for."""
    return _ACCESS.get(section[:3]) if section[3:4] in ("-", "_") else None


def section_by_words(heading: Element) -> str:
    """Return as much of a section's anchor as its English heading tells: the access."""
    words = _HEADING_ACCESS.match(plain(heading))
    return f"{words[1].lower()}-" if words else ""


def read_rows(root: Element) -> list[Row]:
    """Return the rows of what is declared here. Inherited members are left out."""
    return [row for table in root.select("table.memberdecls") for row in _table_rows(table)]


def _table_rows(table: Element) -> Iterator[Row]:
    section, subgroup, title = "", 0, ""
    template = pending = group = None
    for row in table.select(_ROWS):
        cells = list(elements(row.children))
        if not cells:
            continue
        if row.has_class("inherit_header") or section == "inherited":
            break
        left = cells[0]
        role = left.attr("class") or ""
        if role == "mdescLeft":
            if pending:
                pending.description = cells[-1]
        elif role == "memTemplParams" or (len(cells) == 1 and plain(left) == "template<>"):
            template = " ".join(lines(left))
        elif role.endswith("ItemLeft"):
            anchor = (row.attr("class") or "").partition(":")[2].partition(" ")[0]
            if len(cells) > 1 and not cells[-1].text.strip():  # inside an unnamed struct
                cells.pop()
            right = cells[-1] if len(cells) > 1 else None
            middle = cells[1] if len(cells) > 2 else None
            if pending:
                yield pending
            pending = Row(anchor, section, subgroup, template, left, right, middle, group=group)
            template = None
        elif left.select_one("div.groupHeader"):
            subgroup, title, group = subgroup + 1, plain(left), None
        elif not role and (heading := left.select_one(":scope > :is(h2, h3)")):
            section = anchor_in(heading) or section_by_words(heading)
            title, group = plain(heading), None
        elif left.select_one("div.groupText") or (role == "ititle" and section != "related"):
            group = GroupComment(title, left)
    if pending:
        yield pending
