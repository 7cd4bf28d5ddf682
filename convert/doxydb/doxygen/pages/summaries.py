"""Say what a summary row declares: a member, or a compound that is documented elsewhere."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from turbohtml import Element, Text

from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.model import Facts, Link, Page
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages.enums import enum_values
from doxydb.doxygen.pages.markup import Place, anchor_in, elements, plain
from doxydb.doxygen.pages.member_rows import Row
from doxydb.doxygen.records import Listed, Member
from doxydb.syntax import names
from doxydb.syntax.declarations import read_head, read_tail, specifiers, squeeze
from doxydb.syntax.parameters import parameters_of

_KIND_BY_SECTION = {
    "friends": "friend",
    "properties": "property",
    "events": "event",
    "signals": "function",
    "methods": "function",
    "slots": "function",
    "func-members": "function",
    "attribs": "variable",
    "var-members": "variable",
    "sequence-members": "sequence",
    "dictionary-members": "dictionary",
}
KIND_BY_KEYWORD = {
    "#define": "macro",
    "enum": "enum",
    "typedef": "typedef",
    "using": "typedef",
    "friend": "friend",
}
_LISTED_BY_SECTION = {
    "namespaces": "namespace",
    "groups": "group",
    "files": "file",
    "concepts": "concept",
}
_LISTED_BY_KEYWORD = {
    **{kind: kind for kind in (*CLASS_KINDS, "enum", "namespace", "concept", "module")},
    "type": "struct",
    "package": "namespace",
}
_ENUM_KEYWORDS = re.compile(r"enum(?: class| struct)?")
_OPERATOR = re.compile(r"(?:^|::|\.)(operator\b.*)")
_VHDL = "span.vhdlchar, span.vhdlkeyword, span.vhdllogic"


class PageContext(NamedTuple):
    """What a row's reading depends on."""

    place: Place
    is_class: bool
    has_untyped_parameters: bool
    is_vhdl: bool


class _Halves(NamedTuple):
    before: str
    name: Element | None  # None for an enum that has no name
    after: str
    lead: str = ""  # Objective-C's `-` or `+`


def read_summary(row: Row, context: PageContext, is_call: bool | None) -> Member | Listed | None:
    """Read a row. `is_call` says whether its full entry, if it has one, lists parameters."""
    halves = _halves(row, context.is_vhdl)
    if halves is None:
        return None
    place, name = context.place, halves.name
    link = name if name else row.left.select_one("a[href]")
    is_linked = link is not None and link.tag == "a"
    page, anchor = place.follow(link) if link and is_linked else (place.page, row.anchor)
    if not anchors.is_member(anchor):
        own_anchor = row.anchor if anchors.is_member(row.anchor) else anchor_in(row.left)
        if not anchors.is_member(own_anchor):
            # A class with no link is only declared, or only used: one that is defined has a page.
            return _listed(row, halves, page, anchor) if is_linked else None
        page, anchor, is_linked = place.page, own_anchor, False
    qualifier, own_name = split_name(plain(name))
    kind = _kind(row, halves)
    # A topic lists a member group that has no name under whichever heading comes last.
    if row.section == "var-members" and is_call and "(" not in halves.before:
        kind = "function"
    elif row.section == "func-members" and kind == "function" and "(" not in halves.after:
        kind = "variable" if is_call is False else kind
    values = tuple(enum_values(row, anchor, page, place)) if kind == "enum" else ()
    # A file repeats the members of its namespaces, whose own pages say more.
    is_repeat = page.stem != place.page.stem and not context.is_class
    facts = None if is_repeat else _facts(row, halves, kind, anchor, context)
    part = f"{row.section} {row.subgroup}" if row.subgroup else row.section
    return Member(own_name, kind, page, anchor, facts, qualifier, is_linked, part, values)


def brief_in(description: Element, anchor: str) -> str | None:
    """Return the text of a description, less its closing "More..." link to `anchor`."""
    links = description.select("a[href]:not([class])")
    if links and (links[-1].attr("href") or "").endswith((f"#{anchor}", "#details")):
        links[-1].decompose()
    for line_break in description.select("br, li"):
        line_break.insert_before(Text(" "))
    return plain(description) or None


def _halves(row: Row, is_vhdl: bool) -> _Halves | None:
    left, right = row.left, row.right
    if right is None:
        return _nested_halves(left)
    before, text = plain(left), right.text
    if row.middle or (is_vhdl and right.select_one(_VHDL)):  # the name comes first
        name = next(filter(_is_name, elements(left.children)), None)
        type_, _, value = squeeze(f"{plain(row.middle)} {text}").partition(":=")
        return _Halves(type_, name, f"= {value}") if name else None
    if text.lstrip().startswith("{") and before.startswith("enum"):
        return _Halves(before, None, text)
    name = next(filter(_is_name, elements(right.children)), None)
    if name is None:
        return None
    lead, _, after = text.partition(name.text or "\0")
    return _Halves(before, name, after, lead.strip())


def _nested_halves(cell: Element) -> _Halves | None:
    """Read the field of an unnamed struct, which is all in the left cell, indented."""
    names_shown = list(filter(_is_name, elements(cell.children)))
    text = cell.text
    if not names_shown or not text.lstrip(" \t\r\n").startswith("\xa0\xa0"):
        return None
    # Links follow the name too, in a bound or a value. A wide gap stands just before it.
    gapped = [n for n in names_shown if n.previous_sibling and "\xa0" in n.previous_sibling.text]
    name = (gapped or names_shown)[-1]
    before = "".join(node.text for node in reversed(list(name.previous_siblings)))
    return _Halves(squeeze(before), name, "".join(node.text for node in name.next_siblings))


def _is_name(element: Element) -> bool:
    return element.tag == "b" or (element.tag == "a" and element.attr("href") is not None)


@lru_cache(maxsize=1 << 14)
def split_name(shown: str) -> tuple[str, str]:
    if "operator" in shown and (operator := _OPERATOR.search(shown)):
        return names.with_colons(shown[: operator.start()]), operator[1]
    if "::" not in shown and "." not in shown and "\\" not in shown:
        return "", shown
    *scope, name = names.split_any(shown)
    return "::".join(scope), name


def _kind(row: Row, halves: _Halves) -> str:
    keyword = KIND_BY_KEYWORD.get(halves.before.partition(" ")[0])
    if keyword and (keyword != "enum" or _ENUM_KEYWORDS.fullmatch(halves.before)):
        return keyword if row.section != "friends" else "friend"
    section = row.section
    stated = _KIND_BY_SECTION.get(section) or _KIND_BY_SECTION.get(section.rpartition("-")[2])
    if stated:
        return stated
    if row.right and row.right.select_one(":scope > code"):
        return "property"
    is_call = halves.after.lstrip().startswith("(") and not halves.before.endswith("*)")
    return "function" if is_call or halves.lead else "variable"


def _facts(row: Row, halves: _Halves, kind: str, anchor: str, context: PageContext) -> Facts:
    before, _, after, lead = halves
    words = [word for word in ("signal", "slot") if row.section.endswith(f"{word}s")]
    if kind in ("property", "event") and row.right and (code := row.right.select_one("code")):
        after = after.rpartition(code.text)[0]
        words += plain(code).strip("[]").split(", ")
    signature, value, width = read_tail(after if kind != "enum" else "", kind)
    underlying_type = None
    if kind == "enum":
        underlying_type = squeeze(after.partition("{")[0]).removeprefix(":").strip() or None
        words += ["strong"] if before != "enum" else []
    elif before == "using":
        before, value = value or "", None
    type_, is_static, is_virtual, head_words = read_head(before, kind, signature)
    if lead in ("-", "+"):  # Objective-C: `(void) - dive:`
        type_, is_static, is_virtual = before[1:-1].strip() or None, lead == "+", None
    elif is_static is False and (context.has_untyped_parameters or not row.subgroup):
        is_static = "static" in row.section  # Python has no keyword for it
    links = tuple(_declaration_links(row, halves, kind, context.place))
    is_untyped = context.has_untyped_parameters or before == "def"
    brief = None
    if row.description:
        links += context.place.links(row.description.select("a.el[href]"), "text")
        brief = brief_in(row.description, anchor)
    return Facts(
        signature=signature,
        type=type_,
        brief=brief,
        template=row.template,
        access=row.access,
        is_static=is_static,
        is_virtual=is_virtual,
        deprecated=False,
        value=value,
        documented=brief is not None,
        specifiers=specifiers((*words, *head_words)),
        bit_width=width,
        underlying_type=underlying_type,
        params=parameters_of(signature, kind, untyped=is_untyped),
        links=links,
    )


def _declaration_links(row: Row, halves: _Halves, kind: str, place: Place) -> Iterator[Link]:
    if kind in ("enum", "macro") or halves.name is None:
        return
    for link in row.left.select("a[href]"):
        if link != halves.name:
            yield place.target(link), "type"
    if row.right is None or len(row.right.select("a[href]")) <= (halves.name.tag == "a"):
        return
    passed = ""
    for node in halves.name.next_siblings:
        if isinstance(node, Element) and node.tag == "a" and node.attr("href"):
            if halves.before == "using" or "->" in passed.rpartition(")")[2]:
                yield place.target(node), "type"
            elif "=" not in passed.rpartition(",")[2] and "(" in passed:  # or else it is a value
                yield place.target(node), "parameter"
        passed += node.text


def _listed(row: Row, halves: _Halves, page: Page, anchor: str) -> Listed | None:
    kind = _LISTED_BY_SECTION.get(row.section) or _LISTED_BY_KEYWORD.get(halves.before)
    if halves.name is None:
        return None
    brief = brief_in(row.description, anchor) if row.description else None
    facts = Facts(brief=brief, template=row.template, access=row.access)
    return Listed(plain(halves.name), kind, page, anchor, facts)
