"""Read a Doxygen tag file, whether Doxygen wrote it or another tool did."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import quote
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import CLASS_LIKE_KINDS, CODE_KINDS, KINDS
from doxydb.core.model import NO_PAGE, Facts, Page
from doxydb.doxygen.links import anchors, page_names, urls
from doxydb.doxygen.records import Ancestry, Compound, Member, StatedBase
from doxydb.syntax import names
from doxydb.syntax.declarations import read_head, specifiers
from doxydb.syntax.parameters import read_parameters

_KINDS = {
    **{kind: kind for kind in KINDS},
    "define": "macro",
    "enumeration": "enum",
    "package": "namespace",
    "signal": "function",
    "slot": "function",
    "prototype": "function",
    "dcop": "function",
    "service": "interface",
    "singleton": "interface",
}
_NOT_SYMBOLS = ("dir", "requirement")
_ON_THE_BUILD_MACHINE = re.compile(r"/|[A-Za-z]:[/\\]")
_FRIEND_QUALIFIER = re.compile(r"^(?:\w*::)+")
_CLAIMS_UTF_8 = re.compile(rb"""(?:\xef\xbb\xbf)?<\?xml[^>]*encoding=["'](?i:utf-8)|<tagfile""")


@dataclass
class TagFile:
    doxygen_version: str | None
    is_garbled: bool
    compounds: list[Compound] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # what could not be read, in words


def looks_like_tagfile(data: bytes) -> bool:
    return (
        re.search(rb"<(?:!DOCTYPE )?tagfile[\s>\[/]", data[:1000].replace(b"\0", b"")) is not None
    )


def read_tagfile(data: bytes, label: str) -> TagFile:
    # Doxygen declares UTF-8, but copies the bytes of its input whatever they are.
    text = data.decode("utf-8-sig", "replace") if _CLAIMS_UTF_8.match(data) else None
    root = _parse(text or data, label)
    tagfile = TagFile(root.get("doxygen_version"), is_garbled="\ufffd" in (text or ""))
    for node in root:
        name = _text(node, "name")
        if node.get("kind") in _NOT_SYMBOLS:
            continue
        if node.get("kind") not in _KINDS:
            tagfile.skipped.append(f"{name}, of unknown kind {node.get('kind')}")
        elif not name:
            tagfile.skipped.append(f"a {node.get('kind')} with no name: {_text(node, 'filename')}")
        elif not _is_instance(name, _text(node, "filename")):
            tagfile.compounds.append(_compound(node, name, tagfile.skipped))
    return tagfile


def _parse(xml: str | bytes, label: str) -> Element:
    try:
        root: Element = ElementTree.fromstring(xml)
    except DefusedXmlException:
        raise DoxydbError(
            f"{label} declares XML entities, which a tag file never does; use the one Doxygen wrote"
        ) from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise DoxydbError(
            f"{label} is not well-formed XML ({error}); use the whole file that Doxygen wrote"
        ) from None
    if root.tag != "tagfile":
        raise DoxydbError(f"{label} is not a tag file; use the one that GENERATE_TAGFILE names")
    return root


def _text(node: Element, tag: str) -> str:
    return (node.findtext(tag) or "").strip()


def _is_instance(name: str, file: str) -> bool:
    """Return whether this repeats a class template for an instance, as some versions do."""
    compound = page_names.compound(_page(file).stem) if "<" in name else None
    return compound is not None and "<" not in (compound.qualified_name or "<")


def _compound(node: Element, name: str, skipped: list[str]) -> Compound:
    kind = _KINDS[node.attrib["kind"]]
    page, anchor = _link(_text(node, "filename"), _text(node, "anchor"))
    if kind in ("group", "page"):
        name = _text(node, "title") or name
    elif kind in CODE_KINDS and "\\" in name:
        name = names.with_colons(name)
    hint = page_names.compound(anchor or page.stem)
    if kind == "class" and hint and hint.qualified_name == name:
        kind = hint.kind  # a Java enum, for one
    members = []
    for member in node.iterfind("member"):
        if _text(member, "name") or member.get("name"):
            members.append(_member(member, page, in_class=kind in CLASS_LIKE_KINDS))
        elif member.get("kind") not in ("enumeration", "variable"):  # which may be unnamed
            skipped.append(f"a member of {name} with no name: {_text(member, 'anchor')}")
    bases = tuple(_base(base) for base in node.iterfind("base") if base.text)
    members = [*_values_in_enums(members), *_sections(node, page)]
    return Compound(page, anchor, kind, name, name, Facts(), tuple(members), (), Ancestry(bases))


def _base(node: Element) -> StatedBase:
    access, is_virtual = node.get("protection", "public"), node.get("virtualness") == "virtual"
    return StatedBase((node.text or "").strip(), None, access, is_virtual)


def _member(node: Element, parent_page: Page, in_class: bool) -> Member:
    # An older qdoc gives an enum value no kind, and its name as an attribute.
    stated = node.get("kind", "enumvalue" if node.get("name") else "")
    kind, name = _KINDS.get(stated, "member"), _text(node, "name") or node.get("name", "")
    page, anchor = _link(_text(node, "anchorfile"), _text(node, "anchor"), parent_page)
    if kind == "friend":
        name = _FRIEND_QUALIFIER.sub("", name)
    values = tuple(
        Member(value.text, "enumvalue", *_link(value.get("file", ""), value.get("anchor"), page))
        for value in node.iterfind("enumvalue")
        if value.text
    )
    facts = _facts(node, kind, has_access=in_class and kind != "friend")
    # The made-up name of an anonymous enum or union starts with `@`.
    return Member("" if name[0] == "@" else name, kind, page, anchor, facts, values=values)


def _facts(node: Element, kind: str, has_access: bool) -> Facts:
    signature = _text(node, "arglist") or None
    head = read_head(_text(node, "type") or node.get("type", ""), kind, signature)
    virtualness = node.get("virtualness", "non")
    words = (*head.words, node.get("kind", ""), f"{virtualness} virtual")
    facts = Facts(
        signature=signature,
        type=head.type,
        access=node.get("protection", "public") if has_access else None,
        is_static=None if head.is_static is None else node.get("static") == "yes",
        is_virtual=None if head.is_virtual is None else head.is_virtual or virtualness != "non",
        specifiers=specifiers(words),
    )
    facts.params = read_parameters(signature) if signature and kind == "function" else ()
    return facts


def _values_in_enums(members: list[Member]) -> Iterator[Member]:
    """Put a plain enum's values, whose anchors extend or equal the enum's, inside it."""
    enums = {(member.page, member.anchor) for member in members if member.kind == "enum"}
    values: dict[tuple[Page, str], list[Member]] = {}
    others: list[Member] = []
    for member in members:
        enum = member.page, anchors.enum_of(member.anchor) or member.anchor
        is_value = member.kind == "enumvalue" and member.anchor and enum in enums
        (values.setdefault(enum, []) if is_value else others).append(member)
    for member in others:
        own = values.pop((member.page, member.anchor), []) if member.kind == "enum" else []
        yield member._replace(values=(*member.values, *own)) if own else member


def _sections(compound: Element, page: Page) -> Iterator[Member]:
    for node in compound.iterfind("docanchor[@title]"):
        if node.text and (title := node.attrib["title"]):
            yield Member(title, "section", *_link(node.get("file", ""), node.text, page))


def _link(file: str, anchor: str | None, default: Page = NO_PAGE) -> tuple[Page, str]:
    file, own_anchor = urls.split_anchor(file)
    return _page(file) if file else default, anchor or own_anchor


@lru_cache(maxsize=1024)
def _page(file: str) -> Page:
    """Return the page of a name, to which `.html` is added if it has no extension."""
    if "." not in file.rpartition("/")[2] and not file.endswith("/"):
        file += ".html"
    if _ON_THE_BUILD_MACHINE.match(file):
        return urls.page_at("..//" + re.split(r"[/\\]", file)[-1])
    if urls.has_scheme(file):
        return urls.page_at(file)._replace(external=False, stem=file)
    path = file if file.endswith("/") else posixpath.normpath(file)
    page = urls.page_at(f"../{path}")
    return Page(path, quote(path), "relative", False, path, path) if page.external else page
