"""Read the full entries of members, further down a page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Element

from doxydb.core import prose
from doxydb.core.model import Facts
from doxydb.core.params import Param
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages import comments
from doxydb.doxygen.pages.markdown import code_in
from doxydb.doxygen.pages.markup import Place, anchor_in, anchor_name, elements, lines, plain
from doxydb.doxygen.records import Member
from doxydb.syntax import tokens
from doxydb.syntax.declarations import read_head, read_tail, specifiers, squeeze
from doxydb.syntax.parameters import read_parameters

ACCESS = ("public", "protected", "private", "package")
_ADDED = ":scope > :is(table, div, p):not(.memname, .mlabels, .memtemplate)"
_LABEL = re.compile(r"[\w#+ ]+:(?=\s)")
_VIRTUAL = ("virtual", "pure virtual", "abstract")


class MemberDocs(NamedTuple):
    """A member's full entry. Its summary row has the rest: the type, signature and brief."""

    anchor: str
    heading: str  # the declaration up to its parameters
    qualifiers: str | None  # what follows those; None if it has no list of them
    facts: Facts
    labels: frozenset[str]
    template: str | None  # the innermost header, which may be the class's
    values: tuple[Member, ...]  # those of an enum's values that have a comment


def anchor_before(block: Element) -> str:
    before = next((e for e in elements(block.previous_siblings) if e.tag in ("a", "div")), None)
    return anchor_name(before) if before and before.tag == "a" else ""


def labels_in(element: Element) -> frozenset[str]:
    if labels := element.select("span.mlabel"):
        return frozenset(map(plain, labels))
    # Before 1.8.1 they are a list in brackets.
    listing = plain(element.select_one("td:not(.paramname) > code:last-child"))
    is_list = listing.startswith("[")
    return frozenset(listing.strip("[]").split(", ") if is_list else ())


def with_labels(facts: Facts, labels: frozenset[str]) -> Facts:
    """Add what the labels beside a member say. With none for access, it is public."""
    facts.access = next(filter(labels.__contains__, ACCESS), "public")
    facts.is_static = "static" in labels or None
    facts.is_virtual = not labels.isdisjoint(_VIRTUAL) or None
    facts.specifiers = specifiers(labels) if labels else None
    return facts


def read_entry(block: Element, anchor: str, place: Place) -> MemberDocs | None:
    prototype, docs = block.select_one("div.memproto"), block.select_one("div.memdoc")
    if prototype is None or docs is None:
        return None
    name = plain(prototype.select_one("td.memname"))
    is_objective_c = name.startswith(("- (", "+ ("))
    params, signature = _parameters(prototype, name.startswith("#define"), is_objective_c)
    first = next(elements(docs.children), None)
    if (header := comments.included_file(first)) and first:
        first.decompose()
    value = _take_value(docs)
    values = tuple(_take_enum_values(docs, anchor, place)) if "enum" in name else ()
    labels = labels_in(prototype)
    own_name = name.rpartition(" ")[2].rpartition(":")[2].rpartition(".")[2]
    source = comments.take_source(docs, place, own_name, is_virtual=not labels.isdisjoint(_VIRTUAL))
    facts = comments.read_comment(docs, place, _as_declared(params, docs, anchor))
    facts.signature, facts.value, facts.header = signature, value, header
    facts.source_file, facts.source_line, relatives = source
    _keep_additions(facts, prototype)
    facts.links += relatives + place.links(prototype.select("td.paramtype a[href]"), "parameter")
    with_labels(facts, labels)
    headers = prototype.select("div.memtemplate")
    template = " ".join(lines(headers[-1])) if headers else None
    after_the_name = plain(prototype.select_one("table.memname"))[len(name) :]
    _, closer, qualifiers = after_the_name.rpartition(")")
    return MemberDocs(anchor, name, qualifiers if closer else None, facts, labels, template, values)


def take_fields(docs: Element, place: Place) -> Iterator[Member]:
    """Yield the fields of a struct that INLINE_SIMPLE_STRUCTS puts in one table."""
    for type_cell in docs.select("table.fieldtable td.fieldtype"):
        cells = list(elements(type_cell.next_siblings))
        if len(cells) < 2:
            continue
        declared = plain(cells[0])
        end = next((n for n, char in enumerate(declared) if char in "[:)( "), len(declared))
        signature, value, width = read_tail(declared[end:], "variable")
        head = read_head(type_cell.text, "variable", None)
        facts = Facts(signature=signature, type=head.type, value=value, bit_width=width)
        facts.access, facts.is_static = "public", head.is_static
        facts.links = place.links(type_cell.select("a[href]"), "type")
        facts = _cell_comment(cells[-1], place).over(facts)
        yield Member(declared[:end], "variable", place.page, anchor_in(type_cell), facts)
    docs.remove("table.fieldtable")


def _as_declared(params: tuple[Param, ...], docs: Element, anchor: str) -> tuple[Param, ...]:
    """Rename the definition's parameters as the declaration does, where the comment uses those."""
    described = set(map(plain, docs.select("td.paramname"))) if params else set()
    body = docs.closest("body") if described - {param.name for param in params} else None
    cell = body and body.select_one(f'tr[class^="memitem:{anchor}"] > td[class$=ItemRight]')
    declared = read_parameters("".join(plain(cell).partition("(")[1:]))
    if len(declared) != len(params):
        return params
    return tuple(
        param._replace(name=other.name) if other.name in described else param
        for param, other in zip(params, declared, strict=True)
    )


def _take_enum_values(docs: Element, enum_anchor: str, place: Place) -> Iterator[Member]:
    tables = set()
    for mark in docs.select("td a[id], td a[name]"):
        anchor, cell = anchor_name(mark), mark.closest("td")
        if cell and anchors.enum_of(anchor) == enum_anchor:
            tables.add(cell.closest("table"))
            *_, last = cell, *elements(cell.next_siblings)
            facts = _cell_comment(last, place)
            _keep_additions(facts, cell)
            yield Member(plain(cell), "enumvalue", place.page, anchor, facts)
    for table in filter(None, tables):
        context = table.closest("dl")  # before 1.8.3
        (context if context and context.parent == docs else table).decompose()


def _keep_additions(facts: Facts, declaration: Element) -> None:
    """Move what a site puts beside a declaration, such as its name in Python, to the text's end."""
    for block in declaration.select(_ADDED):
        if block.select_one("td.memname"):  # a theme may wrap the declaration itself
            continue
        said = "\n".join(map(plain, block.extract().select("tr") or [block]))
        label = found[0] if (found := _LABEL.match(said)) else ""
        code = [prose.code_span(line.strip()) for line in said[len(label) :].split("\n") if line]
        if code:
            title = f"**{prose.from_text(label)}** " if label else ""
            facts.add_text(title + "\\\n".join(code))


def _cell_comment(cell: Element, place: Place) -> Facts:
    """Read a cell's comment. It does not set its brief apart, so the first paragraph is that."""
    facts = comments.read_comment(cell, place)
    facts.brief = facts.opening
    return facts


def _take_value(docs: Element) -> str | None:
    """Take out a value too long for the summary, which stands first in the docs, under "Value:"."""
    title = next(elements(docs.children), None)
    code = next(elements(title.next_siblings), None) if title and title.tag == "b" else None
    if title is None or code is None or not code.has_class("fragment"):
        return None
    title.decompose()
    value = tokens.squeezed(code_in(code.extract()).replace("\\\n", " ").removesuffix("\\"))
    return value.removeprefix("=").lstrip() or None


def _parameters(
    prototype: Element, is_macro: bool, is_objective_c: bool
) -> tuple[tuple[Param, ...], str | None]:
    """Return the parameters, and for Objective-C the signature that its summary lacks."""
    if is_macro:  # its summary is plainer
        return _macro_parameters(prototype), None
    params = [_parameter(cell) for cell in prototype.select("table.memname td.paramtype")]
    if not is_objective_c:
        is_empty = len(params) == 1 and set(params[0][:2]) <= {None, "void"}
        return () if is_empty else tuple(params), None
    params = [param._replace(type=(param.type or "")[1:-1].strip() or None) for param in params]
    keys = ["", *(plain(key).rstrip(":") for key in prototype.select("td.paramkey"))]
    written = (
        f"{f'[{key}] ' if key else ''}{param.type or ''} {param.name or ''}".strip()
        for key, param in zip(keys, params, strict=False)
    )
    return tuple(params), f"({','.join(written)})"


def _macro_parameters(prototype: Element) -> tuple[Param, ...]:
    cells = prototype.select("table.memname td.paramname")
    found = (plain(cell).partition(")")[0].strip(", ") for cell in cells)
    return tuple(Param(name, None) for name in found if name)


def _parameter(type_cell: Element) -> Param:
    type_ = plain(type_cell)
    cell = next(elements(type_cell.next_siblings), None)
    if cell is None:
        return Param(None, type_ or None)
    name = _take_text(cell, "em")
    default = _take_text(cell, "span.paramdefval, code") if "=" in cell.text else None
    # What is left is the bounds of an array or the like, and then the list's punctuation.
    rest = cell.text
    ends_the_list = rest.count(")") > (type_ + rest).count("(") - type_.count(")")
    closer = "\xa0" if "\xa0" in rest else ")" if ends_the_list else None
    rest = rest.rpartition(closer)[0] if closer else rest
    type_ += squeeze(rest).rstrip(", ").removesuffix("=").rstrip()
    if name == "...":
        type_, name = f"{type_}...", None
    return Param(name, type_ or None, default)


def _take_text(cell: Element, selector: str) -> str | None:
    found = cell.select_one(selector)
    return tokens.squeezed(found.extract().text) or None if found else None
