"""A Doxygen tag file, for `TAGFILES` and doxylink."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from doxydb.core.kinds import CLASS_KINDS
from doxydb.doxygen.links import page_names, urls
from doxydb.exports.links import ExportedRef
from doxydb.exports.output import DIGEST_MARK
from doxydb.query.sites import SiteInfo

_COMPOUNDS = (*CLASS_KINDS, "namespace", "concept", "module", "file", "group", "page")
_MEMBER_KINDS = {
    "macro": "define",
    "enum": "enumeration",
    **{kind: kind for kind in ("enumvalue", "function", "variable", "typedef")},
    **{kind: kind for kind in ("friend", "property", "event")},
}
_PURE = re.compile(r"= ?0$")
_PROTOCOL = re.compile(r"^(\w+)-p$")  # as a base, Doxygen 1.13 would take it for a new class
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def render(site: SiteInfo, links: list[ExportedRef]) -> tuple[bytes, set[int]]:
    """Return the file's content, and the ids of the symbols in it."""
    builder = _Builder()
    pages = {link.page for link in links if link.kind in _COMPOUNDS}
    compounds = dict.fromkeys(link for link in links if _is_compound(link, pages))
    for link in compounds:
        builder.add_compound(link)
    carried = {link.symbol_id for link in compounds}
    # Values go inside their enum. Of a constructor and a friend class of one name, the first wins.
    for link in sorted(links, key=lambda link: (link.kind != "enum", link.kind == "friend")):
        if link not in compounds and builder.add_inner(link):
            carried.add(link.symbol_id)
    for enum, values in _plain_enums(links).items():
        builder.repeat_in_file(enum, values)
    indent(builder.root)
    text = tostring(builder.root, "unicode", short_empty_elements=False)
    header = '<?xml version="1.0" encoding="UTF-8"?>'
    opening, _, rest = _NOT_IN_XML.sub("", text).partition(">")
    return f"{header}\n{opening}><!-- {DIGEST_MARK} -->{rest}\n".encode(), carried


def _is_compound(link: ExportedRef, pages_of_compounds: set[str]) -> bool:
    is_java_enum = link.kind == "enum" and not link.anchor and link.page not in pages_of_compounds
    return is_java_enum or link.kind in _COMPOUNDS


def _plain_enums(links: list[ExportedRef]) -> dict[ExportedRef, list[ExportedRef]]:
    """Return the enums that are not scoped, each with its values."""
    enums = {link.qualified_name: link for link in links if link.kind == "enum"}
    values: dict[ExportedRef, list[ExportedRef]] = {}
    for link in links:
        if link.kind == "enumvalue" and link.scope in enums and link.scope != link.qualifier:
            values.setdefault(enums[link.scope], []).append(link)
    return values


class _Builder:
    def __init__(self) -> None:
        self.root = Element("tagfile")
        self._code: dict[str, Element] = {}
        self._files: dict[str, Element] = {}
        self._by_page: dict[str, Element] = {}
        self._enums: dict[str, Element] = {}

    def add_compound(self, link: ExportedRef) -> None:
        if link.kind in ("group", "page"):
            stem = urls.stem_of(link.page)
            identifier = page_names.group_identifier(stem) if link.kind == "group" else stem
            compound = self._compound(link.kind, identifier, link.page)
            SubElement(compound, "title").text = link.name
        elif link.kind == "file":
            compound = self._file(link.qualified_name, link.page)
        else:
            compound = self._compound(link.kind, link.qualified_name, link.page)
            self._code.setdefault(link.qualified_name, compound)
            # An inlined or a listed class. Doxygen warns of the anchor of anything else.
            if link.anchor and link.kind in CLASS_KINDS:
                SubElement(compound, "anchor").text = link.anchor
            if link.kind in ("protocol", "category"):
                compound.set("objc", "yes")
            for base in link.bases or ():
                traits = _traits(base.access, "virtual" if base.is_virtual else None)
                SubElement(compound, "base", traits).text = _PROTOCOL.sub(r"<\1>", base.name)
        if not link.anchor:
            self._by_page.setdefault(link.page, compound)

    def add_inner(self, link: ExportedRef) -> bool:
        """Add a member or a section, if the format has a place for it."""
        if link.kind == "section" and link.page in self._by_page:
            attributes = {"file": link.page, "title": link.name}
            SubElement(self._by_page[link.page], "docanchor", attributes).text = link.anchor
            return True
        if link.kind not in _MEMBER_KINDS:
            return False
        if link.kind == "enumvalue" and link.qualifier in self._enums:
            attributes = {"file": link.page, "anchor": link.anchor}
            SubElement(self._enums[link.qualifier], "enumvalue", attributes).text = link.name
            return True
        member = _member(self._parent(link), link)
        if link.kind == "enum":
            self._enums[link.qualified_name] = member
        return True

    def repeat_in_file(self, enum: ExportedRef, values: list[ExportedRef]) -> None:
        """List a plain enum under its file too, where alone Doxygen finds `lib::Colour::Red`.

        It does not mind which, so any will do where the site does not say.
        """
        parent = self._code.get(enum.qualifier)
        if parent is not None and parent.get("kind") == "namespace":
            files = [*filter(self._files.__contains__, [enum.file, enum.header]), *self._files]
            file = self._files[str(files[0])] if files else self._file(enum.page, enum.page)
            for link in (enum, *values):
                _member(file, link)

    def _parent(self, link: ExportedRef) -> Element:
        """Return the compound that lists a member.

        One with no page of its own borrows the member's.
        """
        if scope := link.qualifier:
            if scope not in self._code:
                kind = link.scope_kind if link.scope_kind in CLASS_KINDS else "namespace"
                self._code[scope] = self._compound(str(kind), scope, link.page)
            return self._code[scope]
        file = link.file or link.page
        return self._files[file] if file in self._files else self._file(file, link.page)

    def _file(self, path: str, page: str) -> Element:
        folder, slash, name = path.rpartition("/")
        compound = self._files[path] = self._compound("file", name, page)
        SubElement(compound, "path").text = folder + slash
        return compound

    def _compound(self, kind: str, name: str, page: str) -> Element:
        compound = SubElement(self.root, "compound", kind=kind)
        SubElement(compound, "name").text = name
        SubElement(compound, "filename").text = page
        return compound


def _member(compound: Element, link: ExportedRef) -> Element:
    words = (link.specifiers or "").split()
    kind = next((word for word in words if word in ("signal", "slot")), _MEMBER_KINDS[link.kind])
    is_pure = "abstract" in words or _PURE.search(link.signature or "")
    virtualness = ("pure" if is_pure else "virtual") if link.is_virtual else None
    member = SubElement(compound, "member", {"kind": kind} | _traits(link.access, virtualness))
    if link.is_static:
        member.set("static", "yes")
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


def _traits(access: str | None, virtualness: str | None) -> dict[str, str]:
    """Return the attributes of a member, less Doxygen's defaults: public, and not virtual."""
    traits = {"protection": access, "virtualness": virtualness}
    return {name: value for name, value in traits.items() if value and value != "public"}
