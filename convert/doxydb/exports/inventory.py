"""A Sphinx `objects.inv`, for intersphinx in the C++, C and Python domains."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator

from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.printable import printable
from doxydb.doxygen.links import page_names, urls
from doxydb.exports.links import ExportedRef
from doxydb.exports.output import DIGEST_MARK
from doxydb.query.sites import SiteInfo
from doxydb.syntax import languages

_Object = tuple[str, str, str]  # a name, a role and a display name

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
_PYTHON_TYPES = {
    **dict.fromkeys((*CLASS_KINDS, "enum"), "class"),
    **dict.fromkeys(("variable", "typedef"), "data"),
    "namespace": "module",
    "function": "function",
    "property": "property",
    "enumvalue": "attribute",
}
_PYTHON_TYPES_IN_A_CLASS = {"function": "method", "variable": "attribute"}
_IDENTIFIERS = re.compile(r"\w+(?:::\w+)*")
# Sphinx would take the number in `Arr< T, 3 >` for the line's priority field.
_LONE_NUMBER = re.compile(r"\s-?\d+\s")
_SPACE_BY_PUNCTUATION = re.compile(r"(?<!\w) | (?!\w)")


def render(site: SiteInfo, links: list[ExportedRef]) -> tuple[bytes, set[int]]:
    """Return the file's content, and the ids of the symbols in it."""
    structs = {link.qualified_name for link in links if link.kind in ("struct", "union")}
    lines: dict[tuple[str, str], str] = {}
    carried = set()
    in_python = _python_names(links)
    for link in links:
        is_python = _outermost(link) in in_python
        code = _python_objects(link) if is_python else _cpp_objects(link, structs)
        for name, role, title in (*code, *_documents(link)):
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
        f"# The remainder of this file is compressed using zlib. ({DIGEST_MARK})\n"
    )
    return header.encode() + zlib.compress("".join(lines.values()).encode(), 9), carried


def _python_names(links: list[ExportedRef]) -> set[str]:
    """Return the outermost names that are Python's, as the files in them or else all files say."""
    of_site = languages.of_most(link.name for link in links if link.kind == "file")
    files = defaultdict(list)
    for link in links:
        files[_outermost(link)].append(link.file or "")
    return {name for name in files if languages.of_most(files[name], of_site) == "Python"}


def _outermost(link: ExportedRef) -> str:
    return link.qualified_name.partition("::")[0]


def _python_objects(link: ExportedRef) -> Iterator[_Object]:
    in_class = _PYTHON_TYPES_IN_A_CLASS if link.scope_kind in CLASS_KINDS else {}
    if type_ := in_class.get(link.kind) or _PYTHON_TYPES.get(link.kind):
        yield link.qualified_name.replace("::", "."), f"py:{type_}", "-"


def _cpp_objects(link: ExportedRef, structs: set[str]) -> Iterator[_Object]:
    name = link.qualified_name
    if link.kind in _CPP_TYPES:
        yield name, f"cpp:{_CPP_TYPES[link.kind]}", "-"
    # The index does not name the language, so whatever could be C is in both domains.
    parent = name.rpartition("::")[0]
    is_field = link.kind == "variable" and parent in structs and "::" not in parent
    if link.kind in _C_TYPES and _IDENTIFIERS.fullmatch(name) and (is_field or not parent):
        yield name.replace("::", "."), f"c:{_C_TYPES[link.kind]}", "-"
    if link.kind == "enumvalue" and link.scope_kind == "enum" and link.scope != parent:
        yield f"{link.scope}::{link.name}", "cpp:enumerator", "-"
        if not parent:
            yield f"{link.scope}.{link.name}", "c:enumerator", "-"


def _documents(link: ExportedRef) -> Iterator[_Object]:
    name, stem = link.qualified_name, urls.stem_of(link.page)
    if link.kind == "page":
        yield stem, "std:doc", link.name
    elif link.kind == "file":
        yield name, "std:doc", link.name
    elif link.kind == "group":
        yield page_names.group_identifier(stem).lower(), "std:label", link.name
    elif link.kind == "section":
        yield link.anchor.lower(), "std:label", link.name
