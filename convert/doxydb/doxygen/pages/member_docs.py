"""Read the full docs of members, further down a page: their labels, fields and long values."""

from selectolax.lexbor import LexborNode

from doxydb.core.model import Details
from doxydb.doxygen.declarations import read_head, squeeze
from doxydb.doxygen.facts import Facts
from doxydb.doxygen.pages.member_rows import Wanted, anchor_name

_ACCESS = ("public", "protected", "private", "package")
# Document order keeps each mark after the block that it belongs to.
_MARKS = ".memitem, .mlabel, .deprecated, .fielddoc"


class _Block:
    def __init__(self, node: LexborNode) -> None:
        self.node = node
        self.labels: set[str] = set()
        self.deprecated = False


def read_member_docs(contents: LexborNode, wanted: dict[str, Wanted]) -> dict[str, Facts]:
    blocks: list[_Block] = []
    found: dict[str, Facts] = {}
    for node in contents.css(_MARKS):
        tag = node.tag
        if tag == "div":
            blocks.append(_Block(node))
        elif tag == "td":
            found.update(_field(node, wanted))
        elif blocks and tag == "span":
            blocks[-1].labels.add(node.text())
        elif blocks and tag == "dl":
            blocks[-1].deprecated |= node.parent is not None and node.parent.tag != "td"
    # Before 1.8.1 there are no labels, so their absence does not mean "public".
    has_labels = contents.css_first("h2.groupheader") is not None
    for block in blocks:
        anchor = _anchor_before(block.node)
        if anchor and anchor in wanted:
            found[anchor] = Facts(_details(block, wanted[anchor], has_labels))
    return found


def _anchor_before(block: LexborNode) -> str:
    node = block.prev
    while node is not None and node.tag not in ("a", "div"):
        node = node.prev
    return anchor_name(node) if node and node.tag == "a" else ""


def _details(block: _Block, wanted: Wanted, has_labels: bool) -> Details:
    labels = block.labels
    access = None
    if has_labels and wanted.in_class and wanted.kind != "friend" and "related" not in labels:
        access = next((word for word in _ACCESS if word in labels), "public")
    is_virtual = wanted.kind == "function" and not labels.isdisjoint(("virtual", "pure virtual"))
    return Details(
        access=access,
        is_static="static" in labels or None,
        is_virtual=is_virtual or None,
        deprecated=block.deprecated,
        value=_long_value(block.node) if wanted.kind in ("macro", "variable") else None,
    )


def _long_value(block: LexborNode) -> str | None:
    """A value too long for the summary stands first in the docs, under "Value:"."""
    code = block.css_first(".memdoc > b:first-child + .fragment")
    if code is None:
        return None
    for tooltip in code.css(".ttc"):
        tooltip.decompose()
    return squeeze(code.text().replace("\\\n", " ")) or None


def _field(docs: LexborNode, wanted: dict[str, Wanted]) -> dict[str, Facts]:
    """A row that describes an enum's value, or a field of a struct that has no page."""
    cell = next(docs.parent.iter(), None) if docs.parent else None
    anchor = anchor_name(cell.css_first("a[id], a[name]") if cell else None)
    if cell is None or not anchor or anchor not in wanted:
        return {}
    blocks = list(docs.iter())
    paragraph = next((block for block in blocks if block.tag == "p"), None)
    has_type = cell.attrs.get("class") == "fieldtype"
    details = Details(
        read_head(cell.text(), "variable", None).type if has_type else None,
        squeeze(paragraph.text()) or None if paragraph else None,
        deprecated=any("deprecated" in (block.attrs.get("class") or "") for block in blocks),
    )
    return {anchor: Facts(details)}
