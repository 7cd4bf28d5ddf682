"""A Doxygen tag file, for `TAGFILES` and doxylink."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from doxydb.core.model import CLASS_KINDS
from doxydb.doxygen.links import page_names, urls
from doxydb.exports.links import Link
from doxydb.query.sites import SiteInfo

_CODE_COMPOUNDS = (*CLASS_KINDS, "namespace", "concept", "module")
_MEMBER_KINDS = {
    "macro": "define",
    "enum": "enumeration",
    **{kind: kind for kind in ("enumvalue", "function", "variable", "typedef")},
    **{kind: kind for kind in ("friend", "property", "event")},
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def render(site: SiteInfo, links: list[Link]) -> tuple[bytes, set[int]]:
    """The file's content, and the ids of the symbols in it."""
    builder = _Builder()
    compounds = [link for link in links if _is_compound(link)]
    for link in compounds:
        builder.add_compound(link)
    carried = {link.symbol_id for link in compounds}
    # Enums first, since the values of a scoped one go inside it.
    for link in sorted(links, key=lambda link: link.kind != "enum"):
        if not _is_compound(link) and builder.add_inner(link):
            carried.add(link.symbol_id)
    indent(builder.root)
    text = tostring(builder.root, "unicode", short_empty_elements=False)
    header = '<?xml version="1.0" encoding="UTF-8"?>'
    return f"{header}\n{_NOT_IN_XML.sub('', text)}\n".encode(), carried


def _is_compound(link: Link) -> bool:
    is_java_enum = link.kind == "enum" and not link.anchor
    return is_java_enum or link.kind in (*_CODE_COMPOUNDS, "file", "group", "page")


class _Builder:
    def __init__(self) -> None:
        self.root = Element("tagfile")
        self._code: dict[str, Element] = {}
        self._files: dict[str, Element] = {}
        self._by_page: dict[str, Element] = {}
        self._enums: dict[str, Element] = {}

    def add_compound(self, link: Link) -> None:
        if link.kind in ("group", "page"):
            stem = urls.stem_of(link.page)
            identifier = page_names.group_identifier(stem) if link.kind == "group" else stem
            compound = self._compound(link.kind, identifier, link.page)
            SubElement(compound, "title").text = link.name
        elif link.kind == "file":
            compound = self._files[link.qualified_name] = self._compound(
                "file", link.name, link.page
            )
        else:
            compound = self._compound(link.kind, link.qualified_name, link.page)
            self._code.setdefault(link.qualified_name, compound)
            if link.anchor:  # an inlined class
                SubElement(compound, "anchor").text = link.anchor
            for base in link.bases:
                SubElement(compound, "base").text = base
        if not link.anchor:
            self._by_page.setdefault(link.page, compound)

    def add_inner(self, link: Link) -> bool:
        """Add a member or a section, if the format has a place for it."""
        if link.kind == "section" and link.page in self._by_page:
            attributes = {"file": link.page, "title": link.name}
            SubElement(self._by_page[link.page], "docanchor", attributes).text = link.anchor
            return True
        if link.kind not in _MEMBER_KINDS:
            return False
        holder = link.qualified_name.removesuffix(link.name).removesuffix("::")
        if holder in self._enums and link.kind == "enumvalue":
            attributes = {"file": link.page, "anchor": link.anchor}
            SubElement(self._enums[holder], "enumvalue", attributes).text = link.name
            return True
        member = _member(self._holder(holder, link), link)
        if link.kind == "enum":
            self._enums[link.qualified_name] = member
        return True

    def _holder(self, scope: str, link: Link) -> Element:
        """The compound that lists a member. One with no page of its own borrows the member's."""
        if scope:
            if scope not in self._code:
                kind = link.scope_kind if link.scope_kind in CLASS_KINDS else "namespace"
                self._code[scope] = self._compound(str(kind), scope, link.page)
            return self._code[scope]
        file = link.file or link.page
        if file not in self._files:
            self._files[file] = self._compound("file", file.rpartition("/")[2], link.page)
        return self._files[file]

    def _compound(self, kind: str, name: str, page: str) -> Element:
        compound = SubElement(self.root, "compound", kind=kind)
        SubElement(compound, "name").text = name
        SubElement(compound, "filename").text = page
        return compound


def _member(compound: Element, link: Link) -> Element:
    member = SubElement(compound, "member", kind=_MEMBER_KINDS[link.kind])
    if link.access not in (None, "public"):
        member.set("protection", str(link.access))
    if link.is_static:
        member.set("static", "yes")
    if link.is_virtual:
        member.set("virtualness", "virtual")
    # Where the arguments are unknown, `()` is what lets both `f` and `f()` resolve.
    arguments = link.signature or ("()" if link.kind == "function" else "")
    for tag, text in (
        ("type", link.type or ""),
        ("name", link.name),
        ("anchorfile", link.page),
        ("anchor", link.anchor),
        ("arglist", arguments),
    ):
        SubElement(member, tag).text = text
    return member
