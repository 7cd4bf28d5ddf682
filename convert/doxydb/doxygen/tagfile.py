"""Read a Doxygen tag file: as facts to add to an index, or as an index of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from doxydb.core import names
from doxydb.core.errors import DoxydbError
from doxydb.core.model import CLASS_LIKE_KINDS, KINDS, Details
from doxydb.doxygen.declarations import read_head
from doxydb.doxygen.facts import Facts, Target
from doxydb.doxygen.index.hits import Hit, Term
from doxydb.doxygen.links import page_names, urls
from doxydb.doxygen.pages.inheritance import StatedBase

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
_NOT_INDEXED = ("dir", "example", "requirement")
_HAS_EXTENSION = re.compile(r"\.\w+$")
_FRIEND_QUALIFIER = re.compile(r"^(?:\w*::)+")


@dataclass
class TagFile:
    doxygen_version: str | None
    facts: dict[Target, Facts] = field(default_factory=dict)
    bases: dict[str, list[StatedBase]] = field(default_factory=dict)
    hits: list[tuple[str, Hit]] = field(default_factory=list)  # as a search index would have them
    skipped: list[str] = field(default_factory=list)  # what could not be read, in words


def looks_like_tagfile(data: bytes) -> bool:
    return re.search(rb"<(?:!DOCTYPE )?tagfile[\s>\[/]", data[:1000]) is not None


def read_tagfile(data: bytes, label: str) -> TagFile:
    try:
        root = ElementTree.fromstring(data)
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
    tagfile = TagFile(root.get("doxygen_version"))
    compounds = []
    for node in root:
        if kind := _KINDS.get(node.get("kind", "")):
            compounds.append((node, kind))
        elif node.get("kind") not in _NOT_INDEXED:
            tagfile.skipped.append(f"{node.findtext('name')}, of unknown kind {node.get('kind')}")
    # A group lists members with no scope, so it has the last word on them.
    for compound, kind in sorted(compounds, key=lambda pair: pair[1] in ("group", "module")):
        _add_compound(tagfile, compound, kind)
    return tagfile


def _add_compound(tagfile: TagFile, compound: Element, kind: str) -> None:
    name = compound.findtext("name") or ""
    page = compound.findtext("filename") or ""
    if kind in CLASS_LIKE_KINDS and _is_instance(name, page):
        return
    if kind in ("group", "page"):
        name = compound.findtext("title") or name
    elif kind == "file":
        name = name.rpartition("/")[2]
    elif kind != "module":
        name = names.with_colons(name) if "\\" in name else name
    if page and name:
        is_code = kind in (*CLASS_LIKE_KINDS, "namespace", "concept")
        *outer, last = names.split(name) if is_code else [name]
        target = _add_hit(tagfile, page, "", Term(last, kind, False), "::".join(outer))
        tagfile.facts[target] = Facts(kind=kind)
        if bases := [StatedBase(base.text) for base in compound.iterfind("base") if base.text]:
            tagfile.bases[target[0]] = bases
    else:
        tagfile.skipped.append(f"a {kind} with no name or no file: {name or page}")
    for member in compound.iterfind("member"):
        _add_member(tagfile, member, page, name, kind)
    for section in compound.iterfind("docanchor[@title]"):
        term = Term(section.attrib["title"], "page", False)
        if section.text and term.name:
            _add_hit(tagfile, section.get("file") or page, section.text, term, "")


def _is_instance(name: str, page: str) -> bool:
    """Some versions repeat a class template, page and all, for each instance used as a base."""
    compound = page_names.compound(urls.stem_of(_url(page)))
    return "<" in name and compound is not None and "<" not in (compound.qualified_name or "<")


def _add_member(
    tagfile: TagFile, member: Element, page: str, holder: str, holder_kind: str
) -> None:
    kind = _KINDS.get(member.get("kind", ""), "member")
    name, anchor = member.findtext("name") or "", member.findtext("anchor") or ""
    page = member.findtext("anchorfile") or page
    if not (name and anchor and page):
        tagfile.skipped.append(f"a member of {holder} with no name or no link: {name or anchor}")
        return
    target = urls.page_at(_url(page)).stem, anchor
    is_scopeless = holder_kind in ("group", "module")
    if is_scopeless and target in tagfile.facts:
        return
    label = "" if is_scopeless else holder
    if kind == "friend":
        name = _FRIEND_QUALIFIER.sub("", name)
    facts = _member_facts(member, kind, name, in_class=holder_kind in CLASS_LIKE_KINDS)
    tagfile.facts[target] = facts.over(tagfile.facts.get(target))
    if not name.startswith("@"):  # the made-up name of an anonymous enum or union
        _add_hit(tagfile, page, anchor, Term(name, kind, False), label)
    for value_page, value_anchor, value in _scoped_values(member):
        _add_hit(tagfile, value_page, value_anchor, Term(value, "enumvalue", False), label)


def _scoped_values(enum: Element) -> Iterator[tuple[str, str, str]]:
    for value in enum.iterfind("enumvalue[@file][@anchor]"):
        if value.text:
            yield value.attrib["file"], value.attrib["anchor"], value.text


def _member_facts(member: Element, kind: str, name: str, in_class: bool) -> Facts:
    signature = (member.findtext("arglist") or "").strip() or None
    head = read_head(member.findtext("type") or "", kind, signature)
    has_access = in_class and kind != "friend"
    details = Details(
        head.type,
        access=member.get("protection", "public") if has_access else None,
        is_static=None if head.is_static is None else member.get("static") == "yes",
        is_virtual=None
        if head.is_virtual is None
        else head.is_virtual or "virtualness" in member.attrib,
    )
    return Facts(details, signature, name if name.startswith("operator ") else None, kind)


def _add_hit(tagfile: TagFile, page: str, anchor: str, term: Term, label: str) -> Target:
    url = _url(page)
    tagfile.hits.append((f"{url}#{anchor}" if anchor else url, Hit(term, label)))
    return urls.stem_of(url), anchor


def _url(page: str) -> str:
    """A page as a shard would link to it. A path on the build machine is cut to its last part."""
    if re.match(r"/|[A-Za-z]:[/\\]", page):
        page = "/" + re.split(r"[/\\]", page)[-1]
    return f"../{page}" if _HAS_EXTENSION.search(page) else f"../{page}.html"
