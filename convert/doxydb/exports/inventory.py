"""A Sphinx `objects.inv`, for intersphinx in the C++ and C domains."""

import re
import zlib
from collections.abc import Iterator

from doxydb.core.model import CLASS_KINDS
from doxydb.core.printable import printable
from doxydb.doxygen.links import page_names, urls
from doxydb.exports.links import Link
from doxydb.query.sites import SiteInfo

# Sphinx has no cpp:struct, cpp:var or cpp:namespace objects; its roles of those names find these.
_CPP_TYPES = {
    **dict.fromkeys(CLASS_KINDS, "class"),
    **dict.fromkeys(("variable", "property", "event"), "member"),
    **dict.fromkeys(("typedef", "namespace", "sequence", "dictionary"), "type"),
    **{kind: kind for kind in ("union", "enum", "function", "concept")},
    "enumvalue": "enumerator",
}
_C_TYPES = {
    **{kind: kind for kind in ("struct", "union", "enum", "function", "macro")},
    "enumvalue": "enumerator",
    "typedef": "type",
    "variable": "member",
}
_IDENTIFIERS = re.compile(r"\w+(?:::\w+)*")
# Sphinx would take the number in `Arr< T, 3 >` for the line's priority field.
_LONE_NUMBER = re.compile(r"\s-?\d+\s")
_SPACE_BY_PUNCTUATION = re.compile(r"(?<!\w) | (?!\w)")


def render(site: SiteInfo, links: list[Link]) -> tuple[bytes, set[int]]:
    """The file's content, and the ids of the symbols in it."""
    structs = {link.qualified_name for link in links if link.kind in ("struct", "union")}
    lines: dict[tuple[str, str], str] = {}
    carried = set()
    for link in links:
        for name, role, title in _objects(link, structs):
            name = printable(name)
            if _LONE_NUMBER.search(name):
                name = _SPACE_BY_PUNCTUATION.sub("", name)
            if (name, role) not in lines and not _LONE_NUMBER.search(name):  # first overload wins
                priority = -1 if role.startswith("std:") else 1
                lines[name, role] = f"{name} {role} {priority} {link.href} {printable(title)}\n"
                carried.add(link.symbol_id)
    header = (
        "# Sphinx inventory version 2\n"
        f"# Project: {printable(site.project)}\n"
        f"# Version: {printable(site.release)}\n"
        "# The remainder of this file is compressed using zlib.\n"
    )
    return header.encode() + zlib.compress("".join(lines.values()).encode(), 9), carried


def _objects(link: Link, structs: set[str]) -> Iterator[tuple[str, str, str]]:
    """The name, role and display name of each object that stands for a link."""
    name, stem = link.qualified_name, urls.stem_of(link.page)
    if link.kind in _CPP_TYPES:
        yield name, f"cpp:{_CPP_TYPES[link.kind]}", "-"
    # The index does not name the language, so whatever could be C is in both domains.
    holder = name.rpartition("::")[0]
    is_field = link.kind == "variable" and holder in structs and "::" not in holder
    if link.kind in _C_TYPES and _IDENTIFIERS.fullmatch(name) and (is_field or not holder):
        yield name.replace("::", "."), f"c:{_C_TYPES[link.kind]}", "-"
    if link.kind == "enumvalue" and link.scope_kind == "enum" and link.scope != holder:
        yield f"{link.scope}::{link.name}", "cpp:enumerator", "-"
        if not holder:
            yield f"{link.scope}.{link.name}", "c:enumerator", "-"
    if link.kind == "page":
        yield stem, "std:doc", link.name
    elif link.kind == "file":
        yield name, "std:doc", link.name
    elif link.kind == "group":
        yield page_names.group_identifier(stem).lower(), "std:label", link.name
    elif link.kind == "section":
        yield link.anchor.lower(), "std:label", link.name
