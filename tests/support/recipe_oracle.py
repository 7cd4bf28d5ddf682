"""What each recipe should give, worked out from Doxygen's XML with none of doxydb's code."""

import re
from collections import Counter
from typing import NamedTuple
from xml.etree import ElementTree

_SCOPES = ("namespace", "class", "struct", "union", "interface")


class Item(NamedTuple):
    name: str
    scope: str
    kind: str
    element: ElementTree.Element

    def text(self, path):
        return " ".join(" ".join(map(text_of, self.element.findall(path))).split())

    @property
    def comment(self):
        return f"{self.text('briefdescription')} {self.text('detaileddescription')}".strip()

    @property
    def parameters(self):
        found = self.element.findall("param")
        return [one for one in found if text_of(one).strip() not in ("", "void")]

    @property
    def is_deprecated(self):
        return "Deprecated" in self.text("detaileddescription//xreftitle")

    @property
    def has_undescribed_parameter(self):
        names = {one.findtext("declname") or one.findtext("defname") for one in self.parameters}
        for item in self.element.iter("parameteritem"):
            if text_of(item.find("parameterdescription")).strip():
                names -= set(map(text_of, item.iter("parametername")))
        return bool(names - {None})


def text_of(element):
    return "".join(element.itertext())


def read(folder):
    """Each class, namespace, overload and other member that is not private, once."""
    items = {}
    compounds = [
        compound
        for file in sorted(folder.glob("*.xml"))
        for compound in ElementTree.parse(file).findall("compounddef")
    ]
    for compound in sorted(compounds, key=lambda one: one.get("kind") not in _SCOPES):
        is_scope = compound.get("kind") in _SCOPES
        scope = compound.findtext("compoundname") if is_scope else ""
        if is_scope:
            outer = scope.rpartition("::")[0]
            items[compound.get("id")] = Item(scope, outer, compound.get("kind"), compound)
        for member in compound.findall("sectiondef/memberdef"):
            if member.get("prot") != "private":
                name = f"{scope}::{member.findtext('name')}".removeprefix("::")
                items.setdefault(member.get("id"), Item(name, scope, member.get("kind"), member))
    return list(items.values())


def is_type(written, name):
    return name in re.findall(r"\b\w+\b(?!::)", re.sub(r"<.*>", "", written))


def subclasses(items, base):
    direct = {
        item.name
        for item in items
        if base
        in (text_of(one).partition("<")[0] for one in item.element.findall("basecompoundref"))
        or base.replace("::", ".") in item.text("basecompoundref").split()
    }
    return direct.union(*(subclasses(items, name) for name in direct))


def expected(old, new, *, scope, name, base, type, words):
    """By recipe, how often each qualified name comes: as a row, or as a scope's members."""
    functions = [item for item in new if item.kind == "function"]
    public = [item for item in functions if item.element.get("prot") == "public"]
    overloads = [item for item in new if item.name == name]
    interfaces = {item.name for item in new if item.kind == "interface"}
    before, after = ({item.name for item in side} for side in (old, new))
    warned = {item.name for item in old if item.is_deprecated}
    found = {
        "members_of_a_class": [item for item in new if item.scope == scope],
        "overloads": overloads,
        "parameters_of_a_function": [item for item in overloads for _ in item.parameters],
        "largest_scopes": [
            outer for outer, _ in {(item.scope, item.name) for item in new} if outer
        ],
        "a_name_across_sites": [name],
        "everything_in_a_namespace": list({n for n in after if n.startswith(f"{scope}::")}),
        "subclasses": list(subclasses(new, base)),
        "functions_that_return_a_type": [f for f in functions if is_type(f.text("type"), type)],
        "functions_that_take_a_type": [
            item
            for item in functions
            if any(is_type(text_of(one.find("type")), type) for one in item.parameters)
        ],
        "pure_virtual_functions": [
            item
            for item in functions
            if item.element.get("virt") == "pure-virtual" or item.scope in interfaces
        ],
        "public_functions_with_no_description": [item for item in public if not item.comment],
        "parameters_with_no_description": [
            item for item in public if item.comment and item.has_undescribed_parameter
        ],
        "search_descriptions": [
            item
            for item in new
            if all(word in item.text("briefdescription").lower() for word in words.split())
        ],
        "a_phrase_in_the_prose": [item for item in new if words in item.comment.lower()],
        "deprecated": [item for item in new if item.is_deprecated],
        "added_and_removed": list(before ^ after),
        "new_in_this_release": list(after - before),
        "removed_with_no_deprecation": list(before - after - warned),
    }
    return {
        slug: Counter(getattr(row, "name", row) for row in rows) for slug, rows in found.items()
    }


def names(slug, rows):
    """The same, from the rows of a recipe."""
    if slug == "largest_scopes":
        return Counter({row["qualified_name"]: row["members"] for row in rows})
    if slug == "pure_virtual_functions":
        return Counter(f"{row['scope']}::{row['name']}" for row in rows)
    if slug == "public_functions_with_no_description":
        return Counter(
            f"{row['qualified_name']}::{name}".rpartition(".h::")[2]
            for row in rows
            for name in row["functions"].split(",")
        )
    return Counter(row["qualified_name"] for row in rows)
