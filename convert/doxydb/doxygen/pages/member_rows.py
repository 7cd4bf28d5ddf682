"""Read the summary tables at the top of a page: one row declares, the next describes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from doxydb.core.model import CLASS_KINDS, Details
from doxydb.doxygen.declarations import read_head, read_tail, squeeze
from doxydb.doxygen.facts import Facts, Target
from doxydb.doxygen.links import anchors, urls

_ROWS = 'table.memberdecls > tbody > tr:not(.inherit):not([class^="separator"])'
_ACCESS = {"pub-": "public", "pro-": "protected", "pri-": "private", "pac-": "package"}
_OPERATOR = re.compile(r"(?:^|::)(operator .*)")


class Wanted(NamedTuple):
    """What the index knows of an anchor, which tells how to read its row."""

    name: str
    kind: str
    in_class: bool


class _Row(NamedTuple):
    anchor: str
    section: str
    template: str | None
    left: LexborNode
    right: LexborNode | None
    description: LexborNode | None = None


def read_rows(
    contents: LexborNode, wanted: dict[str, Wanted]
) -> tuple[dict[str, Facts], dict[Target, Facts]]:
    """The facts of the wanted members, and of the classes that the tables list."""
    members: dict[str, Facts] = {}
    listed: dict[Target, Facts] = {}
    for row in _rows(contents):
        halves = _halves(row)
        if halves is None:
            continue
        left, name, right = halves
        anchor = row.anchor
        if anchor not in wanted or not anchors.is_member(anchor):
            file, linked = urls.split_anchor(name.attrs.get("href") or "")
            if (file or linked) and not anchors.is_member(linked):
                listed["" if linked else urls.stem_of(file), linked] = _listed(row, left, linked)
                continue
            anchor = _anchor_elsewhere(row, name, linked, wanted)
        if anchor and anchor in wanted and anchor not in members:
            members[anchor] = _member(row, anchor, left, name.text(), right, wanted[anchor].kind)
        if left.startswith("enum") and row.right:
            for value_anchor, value in _enum_values(row.right, row.anchor or anchor):
                details = Details(access=_ACCESS.get(row.section[:4]), value=value)
                members.setdefault(value_anchor, Facts(details))
    return members, listed


def brief_in(node: LexborNode, anchor: str) -> str | None:
    """The text of a description, less its closing "More..." link to `anchor`."""
    last = node.last_child
    while last is not None and (
        last.tag == "br" or (last.is_text_node and not last.text().strip())
    ):
        last = last.prev
    if last is not None and last.tag == "a" and "class" not in last.attrs:
        href = last.attrs.get("href") or ""
        if href.endswith((f"#{anchor}", "#details")):
            last.decompose()
    return squeeze(node.text()) or None


def anchor_name(mark: LexborNode | None) -> str:
    """The name that an `<a>` gives its place in the page, in new Doxygens' way or old ones'."""
    return (mark and (mark.attrs.get("id") or mark.attrs.get("name"))) or ""


def _rows(contents: LexborNode) -> Iterator[_Row]:
    section = ""
    template = None
    pending = None
    for row in contents.css(_ROWS):
        anchor, _, tokens = (row.attrs.get("class") or "").partition(":")[2].partition(" ")
        if tokens not in ("", "template"):
            continue  # any other token marks a member that is inherited
        cells = row.iter()
        left, right = next(cells, None), next(cells, None)
        if left is None:
            continue
        role = left.attrs.get("class") or ""
        if pending:
            yield pending._replace(description=right) if role == "mdescLeft" else pending
            pending = None
        if role == "memTemplParams" or (right is None and left.text().strip() == "template<>"):
            template = squeeze(left.text())
        elif role.endswith("ItemLeft"):
            pending = _Row(anchor, section, template, left, right)
            template = None
        elif not role and (heading := left.css_first("h2")):
            section = anchor_name(heading.css_first("a"))
    if pending:
        yield pending


def _halves(row: _Row) -> tuple[str, LexborNode, str] | None:
    """The text before the name's cell, the name, and the text of that cell."""
    for node in row.right.iter() if row.right else ():
        if _is_name(node) and row.right:
            return row.left.text().strip(), node, row.right.text()
    name = next(filter(_is_name, reversed(list(row.left.iter()))), None)
    if name is None or not _is_nested(row):
        return None
    left, name_text, tail = row.left.text().rpartition(name.text() or "\0")
    return left.strip(), name, name_text + tail


def _is_name(node: LexborNode) -> bool:
    return node.tag == "b" or (node.tag == "a" and "href" in node.attrs)


def _anchor_elsewhere(row: _Row, name: LexborNode, linked: str, wanted: dict[str, Wanted]) -> str:
    """Before 1.8.0, and in unnamed structs, a row does not carry the anchor that the index has."""
    if linked:
        return row.anchor if anchors.enum_of(linked) else linked  # the first value of `enum {`
    if _is_nested(row):
        field = Wanted(name.text(), "variable", in_class=True)
        namesakes = [anchor for anchor, member in wanted.items() if member == field]
        if len(namesakes) == 1:
            return namesakes[0]
    return row.anchor or anchor_name(row.left.css_first("a[id], a[name]"))


def _is_nested(row: _Row) -> bool:
    """The field of an unnamed struct is all in the left cell, indented."""
    return row.left.text().lstrip("\n").startswith("\xa0\xa0")


def _member(row: _Row, anchor: str, left: str, name: str, right: str, kind: str) -> Facts:
    lead, _, tail = right.partition(name or "\0")
    if kind in ("property", "event") and row.right:
        tail = tail.removesuffix("".join(code.text() for code in row.right.css("code")))
    if kind == "member" and "methods" in row.section:
        kind = "function"
    signature, value = read_tail(tail, kind)
    if left == "using":
        left, value = value or "", None
    type_, is_static, is_virtual = read_head(left, kind, signature)
    if lead in ("- ", "+ "):  # Objective-C: `(void) - dive:`
        type_, is_static, is_virtual = left[1:-1].strip() or None, lead == "+ ", None
    elif is_static is False:
        is_static = "static" in row.section  # Python has no keyword for it
    brief = brief_in(row.description, anchor) if row.description else None
    access = _ACCESS.get(row.section[:4])
    details = Details(
        type_, brief, row.template, access, is_static, is_virtual, deprecated=False, value=value
    )
    operator = _OPERATOR.search(squeeze(name)) if "operator" in name else None
    return Facts(details, signature, operator[1] if operator else None)


def _listed(row: _Row, keyword: str, anchor: str) -> Facts:
    brief = brief_in(row.description, anchor) if row.description else None
    details = Details(brief=brief, template=row.template)
    return Facts(details, kind=keyword if keyword in CLASS_KINDS else None)


def _enum_values(cell: LexborNode, enum_anchor: str) -> Iterator[tuple[str, str | None]]:
    """The linked values in `Name { a = 1, b = max(a, 2) }`, which links any name it can."""
    items: list[tuple[str, list[str]]] = [("", [])]
    depth = 0
    previous = ""
    for node in cell.iter(include_text=True):
        text = node.text()
        if node.tag in ("a", "b") and depth == 0 and previous.endswith(("{", ",")):
            anchor = (node.attrs.get("href") or "").rpartition("#")[2]
            if node.tag == "b" or anchors.enum_of(anchor) == enum_anchor:
                items.append((anchor, []))
                previous = text
                continue
        items[-1][1].append(text)
        if "'" not in text:
            depth += text.count("(") - text.count(")")
        previous = text.strip() or previous
    for anchor, texts in items:
        if anchor:
            initialiser = squeeze("".join(texts))[:-1]  # less the `,` or `}`
            yield anchor, initialiser.removeprefix("=").strip() or None
