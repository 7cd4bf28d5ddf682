"""A Doxygen tag file, for `TAGFILES` and doxylink."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from doxydb.doxygen import page_names, urls
from doxydb.exports.entries import Entry
from doxydb.model import CLASS_KINDS
from doxydb.query.sites import SiteInfo

_CODE_COMPOUNDS = (*CLASS_KINDS, "namespace", "concept", "module")
_MEMBER_KINDS = {
    "macro": "define",
    "enum": "enumeration",
    **{kind: kind for kind in ("enumvalue", "function", "variable", "typedef")},
    **{kind: kind for kind in ("friend", "property", "event")},
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def render(site: SiteInfo, entries: list[Entry]) -> tuple[bytes, set[int]]:
    """The file's content, and the ids of the symbols in it."""
    builder = _Builder()
    compounds = [entry for entry in entries if _is_compound(entry)]
    for entry in compounds:
        builder.add_compound(entry)
    carried = {entry.symbol_id for entry in compounds}
    # Enums first, since the values of a scoped one go inside it.
    for entry in sorted(entries, key=lambda entry: entry.kind != "enum"):
        if not _is_compound(entry) and builder.add_inner(entry):
            carried.add(entry.symbol_id)
    indent(builder.root)
    text = tostring(builder.root, "unicode", short_empty_elements=False)
    header = '<?xml version="1.0" encoding="UTF-8"?>'
    return f"{header}\n{_NOT_IN_XML.sub('', text)}\n".encode(), carried


def _is_compound(entry: Entry) -> bool:
    is_java_enum = entry.kind == "enum" and not entry.anchor
    return is_java_enum or entry.kind in (*_CODE_COMPOUNDS, "file", "group", "page")


class _Builder:
    def __init__(self) -> None:
        self.root = Element("tagfile")
        self._code: dict[str, Element] = {}
        self._files: dict[str, Element] = {}
        self._by_page: dict[str, Element] = {}
        self._enums: dict[str, Element] = {}

    def add_compound(self, entry: Entry) -> None:
        if entry.kind in ("group", "page"):
            stem = urls.stem_of(entry.page)
            identifier = (
                page_names.decode(stem).removeprefix("group_") if entry.kind == "group" else stem
            )
            compound = self._compound(entry.kind, identifier, entry.page)
            SubElement(compound, "title").text = entry.name
        elif entry.kind == "file":
            compound = self._files[entry.qualified_name] = self._compound(
                "file", entry.name, entry.page
            )
        else:
            compound = self._compound(entry.kind, entry.qualified_name, entry.page)
            self._code.setdefault(entry.qualified_name, compound)
            if entry.anchor:  # an inlined class
                SubElement(compound, "anchor").text = entry.anchor
            for base in entry.bases:
                SubElement(compound, "base").text = base
        if not entry.anchor:
            self._by_page.setdefault(entry.page, compound)

    def add_inner(self, entry: Entry) -> bool:
        """Add a member or a section, if the format has a place for it."""
        if entry.kind == "section" and entry.page in self._by_page:
            attributes = {"file": entry.page, "title": entry.name}
            SubElement(self._by_page[entry.page], "docanchor", attributes).text = entry.anchor
            return True
        if entry.kind not in _MEMBER_KINDS:
            return False
        holder = entry.qualified_name.removesuffix(entry.name).removesuffix("::")
        if holder in self._enums and entry.kind == "enumvalue":
            attributes = {"file": entry.page, "anchor": entry.anchor}
            SubElement(self._enums[holder], "enumvalue", attributes).text = entry.name
            return True
        member = _member(self._holder(holder, entry), entry)
        if entry.kind == "enum":
            self._enums[entry.qualified_name] = member
        return True

    def _holder(self, scope: str, entry: Entry) -> Element:
        """The compound that lists a member. One with no page of its own borrows the member's."""
        if scope:
            if scope not in self._code:
                kind = entry.scope_kind if entry.scope_kind in CLASS_KINDS else "namespace"
                self._code[scope] = self._compound(str(kind), scope, entry.page)
            return self._code[scope]
        file = entry.file or entry.page
        if file not in self._files:
            self._files[file] = self._compound("file", file.rpartition("/")[2], entry.page)
        return self._files[file]

    def _compound(self, kind: str, name: str, page: str) -> Element:
        compound = SubElement(self.root, "compound", kind=kind)
        SubElement(compound, "name").text = name
        SubElement(compound, "filename").text = page
        return compound


def _member(compound: Element, entry: Entry) -> Element:
    member = SubElement(compound, "member", kind=_MEMBER_KINDS[entry.kind])
    if entry.access not in (None, "public"):
        member.set("protection", str(entry.access))
    if entry.is_static:
        member.set("static", "yes")
    if entry.is_virtual:
        member.set("virtualness", "virtual")
    # Where the arguments are unknown, `()` is what lets both `f` and `f()` resolve.
    arguments = entry.signature or ("()" if entry.kind == "function" else "")
    for tag, text in (
        ("type", entry.type or ""),
        ("name", entry.name),
        ("anchorfile", entry.page),
        ("anchor", entry.anchor),
        ("arglist", arguments),
    ):
        SubElement(member, tag).text = text
    return member
