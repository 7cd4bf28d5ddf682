"""Find the declarations in preprocessed code with tree-sitter, and take each apart."""

import re
import time
from bisect import bisect, bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from doxydb.core.model import Declared, DeclaredBase, Facts
from doxydb.syntax import names, tokens
from doxydb.syntax.headers.masking import mask
from doxydb.syntax.headers.parts import enum_values, read_facts

_TAGS = {f"{kind}_specifier": kind for kind in ("class", "struct", "union", "enum")}
_DECLARATIONS = ("declaration", "field_declaration", "function_definition", "type_definition")
_IGNORED = ("static_assert_declaration", "template_instantiation", ";", "{", "}", ":")
_BODIES = ("compound_statement", "field_initializer_list", "try_statement")
_DEEPEST = 50
_CHUNK = 512  # bytes
# Code takes a twentieth of this. To recover from a run of errors takes the square of its length.
_SECONDS, _SECONDS_FOR_A_BYTE = 2.0, 2e-5


class Parsed(NamedTuple):
    declarations: list[Declared]  # each after the one that holds it
    unparsed: list[tuple[int, str]]  # the first line and the text of what could not be parsed
    left_out: str  # the uses of unknown macros, which may declare anything


class _Context(NamedTuple):
    """Where a declaration stands."""

    parent: Declared | None = None
    access: str | None = None
    start: int = 0  # just after the declaration before, so that its attributes are part of it
    template: str | None = None
    is_friend: bool = False
    depth: int = 0


def parse(code: str) -> Parsed:
    outline, code, left_out = mask(code)
    root = _syntax_tree(outline.encode()) if outline.count("{") == outline.count("}") else None
    if root is None or root.is_error:
        return Parsed([], [(1, code)], left_out)  # no scope can be trusted
    walker = _Walker(code, outline)
    walker.scope(root, _Context())
    if any(text.count("{") != text.count("}") for _, text in walker.unparsed):
        return Parsed([], [(walker.unparsed[0][0], code)], left_out)
    return Parsed(walker.found, walker.unparsed, left_out)


def _syntax_tree(outline: bytes) -> Node | None:
    """Return the root of an outline; None if tree-sitter takes far too much processor time."""
    deadline = time.thread_time() + _SECONDS + _SECONDS_FOR_A_BYTE * len(outline)

    def read(start: int, _: object) -> bytes:
        return outline[start : start + _CHUNK] if time.thread_time() < deadline else b""

    tree = _parser().parse(read)
    return tree.root_node if time.thread_time() < deadline else None


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


class _Walker:
    def __init__(self, code: str, outline: str) -> None:
        self._code = code
        self._outline = outline
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", code))]
        self._access_of_nested: dict[tuple[Declared | None, str], str | None] = {}
        self._classes: dict[str, Declared] = {}
        self.found: list[Declared] = []
        self.unparsed: list[tuple[int, str]] = []

    def scope(self, body: Node, place: _Context) -> None:
        place = place._replace(start=body.start_byte if body.parent else 0, depth=place.depth + 1)
        for node in body.children:
            outlined = self._outline[node.start_byte : node.end_byte]
            if node.type == "access_specifier":
                place = place._replace(access=outlined)
            elif node.type not in _IGNORED and outlined != ";":
                self._item(node, place)
            place = place._replace(start=node.end_byte)

    def _item(self, node: Node, place: _Context) -> None:
        body = node.child_by_field_name("body")
        if place.depth > _DEEPEST or _has_own_error(node):
            self._skip(node)
        elif node.type == "linkage_specification" and body:
            read = self.scope if body.type == "declaration_list" else self._item
            read(body, place._replace(start=node.children[1].end_byte))
        elif node.type == "namespace_definition" and body:
            self._namespace(node, body, place)
        elif node.type == "template_declaration":
            *header, inner = (one for one in node.children if one.type != ";")
            text = tokens.spaced(tokens.parse(self._code[node.start_byte : header[-1].end_byte]))
            self._item(inner, place._replace(start=header[-1].end_byte, template=text))
        elif node.type == "friend_declaration":
            if node.named_children[-1].type in _DECLARATIONS:
                self._item(node.named_children[-1], place._replace(is_friend=True))
        elif node.type in _TAGS:
            self._tag(node, place, None)
        elif node.type in _DECLARATIONS:
            self._declaration(node, place)
        else:
            self._alias(node, place)

    def _namespace(self, node: Node, body: Node, place: _Context) -> None:
        name = node.child_by_field_name("name")
        inline = "inline " * (node.children[0].type == "inline")
        for part in (inline + (self._text(name) if name else "")).split("::"):
            facts = Facts(specifiers="inline" if "inline" in part.split() else None)
            own_name = part.strip().removeprefix("inline ").strip()
            namespace = self._add("namespace", own_name, node, place, facts)
            namespace.is_unnamed = not own_name
            place = _Context(namespace, depth=place.depth)
        self.scope(body, place)

    def _alias(self, node: Node, place: _Context) -> None:
        """Read a `using` of any sort, a namespace alias or a concept."""
        text, name = self._text(node).rstrip("; \n"), node.child_by_field_name("name")
        if node.type == "using_declaration":
            target = re.sub(r"^using\s+(?:(?:namespace|typename|enum)\b)?", "", text).strip()
            is_whole = re.match(r"using\s+(?:namespace|enum)\b", text)
            own_name = "" if is_whole else names.split(target)[-1].strip()
            self._add(
                "using", own_name, node, place, Facts(value=tokens.spelt(tokens.parse(target)))
            )
        elif name and node.type == "alias_declaration":
            before, _, aliased = self._code[place.start : node.end_byte - 1].partition("=")
            facts = read_facts("typedef", aliased, "", attributes=before)
            self._add("typedef", self._text(name), name, place, facts)
        elif name and node.type in ("namespace_alias_definition", "concept_definition"):
            facts = Facts(value=tokens.squeezed(text.partition("=")[2]))
            self._add(node.type.partition("_")[0], self._text(name), name, place, facts)
        else:
            self._skip(node)

    def _tag(self, node: Node, place: _Context, called: str | None) -> Declared | None:
        """Read a class or an enum. `called` is the name that it goes by if it has none."""
        kind, name, body = _TAGS[node.type], *map(node.child_by_field_name, ("name", "body"))
        *outer, own_name = names.split(self._name(name)) if name else [called or ""]
        if outer:
            parent = self._classes.get(names.bare(outer[-1]))
            if parent is None:
                return None  # a member of a class of another header, or of `std`
            place = place._replace(parent=parent)
        access = self._access_of_nested.setdefault((place.parent, own_name), place.access)
        head = self._code[place.start : body.start_byte if body else node.end_byte]
        facts = read_facts(kind, head, "")
        if body is None:
            if called is None:
                self._add("incomplete", own_name, node, place, facts)
            return None
        place = place._replace(access=access if own_name else place.access)
        declared = self._classes[own_name] = self._add(kind, own_name, name or node, place, facts)
        declared.is_unnamed = name is None
        if kind == "enum":
            for offset, value_name, own in enum_values(self._text(body)[1:-1]):
                line = self._line(body.start_byte + 1 + offset)
                own.access = place.access
                self.found.append(Declared("enumvalue", value_name, declared, line, line, own))
            return declared
        usual = "private" if kind == "class" else "public"
        clause = next((one for one in node.children if one.type == "base_class_clause"), None)
        declared.bases = tuple(_bases(self._text(clause)[1:], usual)) if clause else ()
        access = usual if own_name else place.access or usual
        self.scope(body, _Context(declared, access, depth=place.depth))
        return declared

    def _declaration(self, node: Node, place: _Context) -> None:
        declarators = node.children_by_field_name("declarator")
        named = [_name_in(one) for one in declarators]
        head = self._code[place.start : declarators[0].start_byte if declarators else place.start]
        type_, tag = node.child_by_field_name("type"), None
        if type_ and type_.type in _TAGS:
            first = self._name(named[0][0]) if named else None
            tag = self._tag(type_, place, first)
        if type_ and tag and declarators:
            between = self._code[type_.end_byte : declarators[0].start_byte]
            head = f"{self._code[place.start : type_.start_byte]} {tag.kind} {tag.name} {between}"
        ends = [one.start_byte for one in node.children if one.type in (",", ";", *_BODIES)]
        ends.append(node.end_byte)
        for declarator, (name, is_function) in zip(declarators, named, strict=True):
            is_typedef = node.type == "type_definition"
            if name.type == "qualified_identifier":
                continue  # the definition of what is declared elsewhere
            if tag and tag.is_unnamed and is_typedef and name == declarator == declarators[0]:
                tag.is_unnamed = False  # Doxygen, and C++, call it by its typedef
                tag.is_tagless = True
                continue
            name_end = _end_of_name(name)
            end = ends[bisect_left(ends, declarator.end_byte)]
            before = f"{head} {self._code[declarator.start_byte : name.start_byte]}"
            after = self._code[name_end:end]
            if before.rstrip().endswith("(") and after.lstrip().startswith(")"):  # `int (max)(int)`
                before, after = before.rpartition("(")[0], after.partition(")")[2]
            kind = "typedef" if is_typedef else "function" if is_function else "variable"
            own_name = self._name(name)
            if kind == "function" and not (type_ or (place.parent and place.parent.is_class)):
                continue  # a deduction guide, or a macro that is not known
            kind = "friend" if place.is_friend else kind
            declared = self._add(kind, own_name, name, place, read_facts(kind, before, after))
            declared.last_line = self._line(end)
            declared.has_unnamed_type = bool(tag and tag.is_unnamed)

    def _add(self, kind: str, name: str, node: Node, place: _Context, facts: Facts) -> Declared:
        facts.access, facts.template = None if place.is_friend else place.access, place.template
        lead = self._code[place.start : node.start_byte]
        first_line = self._line(place.start + len(lead) - len(lead.lstrip()))
        declared = Declared(
            kind, name, place.parent, self._line(node.start_byte), first_line, facts
        )
        self.found.append(declared)
        return declared

    def _skip(self, node: Node) -> None:
        self.unparsed.append((self._line(node.start_byte), self._text(node)))

    def _name(self, node: Node) -> str:
        text = self._code[node.start_byte : _end_of_name(node)]
        if re.match(r"operator\s*[^\w\s:]", text):
            return tokens.without_spaces(text)
        if node.type in ("template_function", "template_method"):
            return text.partition("<")[0].strip()
        return text if text.isidentifier() else tokens.spaced(tokens.parse(text))

    def _text(self, node: Node) -> str:
        return self._code[node.start_byte : node.end_byte]

    def _line(self, offset: int) -> int:
        return bisect(self._line_starts, offset)


def _has_own_error(node: Node) -> bool:
    """Return whether a node has an error outside the scopes in it, which are looked at singly."""
    waiting = [node]
    while waiting:
        part = waiting.pop()
        if part.is_error or (part.is_missing and part.type != "field_identifier"):  # `int : 2`
            return True
        if part.has_error and not part.type.endswith("declaration_list"):
            waiting += part.children
    return False


def _name_in(declarator: Node) -> tuple[Node, bool]:
    """Return the name in a declarator, and whether it is that of a function."""
    innermost = ""
    while declarator.type.endswith("_declarator") and declarator.named_children:
        if declarator.type not in ("parenthesized_declarator", "attributed_declarator"):
            innermost = declarator.type
        declarator = declarator.child_by_field_name("declarator") or declarator.named_children[-1]
    return declarator, innermost == "function_declarator" or declarator.type == "operator_cast"


def _end_of_name(name: Node) -> int:
    """Return where a name ends. To tree-sitter, that of `operator bool() const` is all of it."""
    part: Node | None = name if name.type == "operator_cast" else None
    while part and not part.child_by_field_name("parameters"):
        part = part.named_children[-1] if part.named_children else None
    return part.start_byte if part else name.end_byte


def _bases(clause: str, usual_access: str) -> Iterator[DeclaredBase]:
    accesses = ("public", "protected", "private")
    for base in tokens.split(tokens.parse(clause)):
        name = tokens.spaced([node for node in base if node not in (*accesses, "virtual")])
        access = next((word for word in accesses if word in base), usual_access)
        yield DeclaredBase(name, access, "virtual" in base)
