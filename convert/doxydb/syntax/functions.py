"""The parts of a function's declaration, and of a template's header, in C and C++."""

import re
from functools import lru_cache
from typing import NamedTuple

from doxydb.syntax import tokens
from doxydb.syntax.macros import is_attribute, with_keywords, without_attributes
from doxydb.syntax.parameters import split_list
from doxydb.syntax.tokens import Group, Nodes, inside
from doxydb.syntax.types import KEYWORDS, VOID, Type, read_declaration, read_type

_AUTO = re.compile(r"(?<![\w:])(?:(?!const\b)([\w:]+(?:<[^<>]*>)?) )?auto\b")
_OF_A_FUNCTION = (
    *("noexcept", "throw", "override", "final", "requires", "delete", "default"),
    *("std", "enable_if", "enable_if_t", "type"),
)
_AFTER_EQUALS = {"0": "abstract", "delete": "deleted", "default": "defaulted"}


class ParsedParameter(NamedTuple):
    type: Type
    name: str | None = None
    default: Nodes | None = None

    @property
    def is_variadic(self) -> bool:
        return "..." in (self.type.name, *self.type.layers)

    @property
    def is_required(self) -> bool:
        return self.default is None and not self.is_variadic


class Template(NamedTuple):
    """The type of a parameter is `class`, `template` or that of its value."""

    parameters: tuple[ParsedParameter, ...] = ()
    constraints: tuple[Nodes, ...] = ()  # all of which must hold


class Signature(NamedTuple):
    parameters: tuple[ParsedParameter, ...]
    result: Type | None
    words: frozenset[str]  # const, &&, abstract, deleted, final...
    noexcept: Nodes | None = None  # its condition; empty if it has none
    constraints: tuple[Nodes, ...] = ()
    throws: frozenset[str] = frozenset()


@lru_cache(maxsize=4096)
def read_signature(type_: str | None, signature: str) -> Signature | None:
    """Return the parts of a function; None if it is a macro that Doxygen took for one."""
    listed = split_list(signature)
    if listed is None or listed.rest.lstrip().startswith("("):
        return None
    head = with_keywords(tokens.parse(type_ or ""))
    tail, ending = tokens.partition(with_keywords(tokens.parse(listed.rest)), "=")
    tail, requires = tokens.partition(tail, "requires")
    tail, trailing = tokens.partition(tail, "->")
    words = {word for word in tail if word in ("const", "volatile", "&", "&&")}
    words |= {"override", "final", "constexpr", "explicit"} & {*head, *tail, *(trailing or ())}
    if ending and ending[0] in _AFTER_EQUALS:
        words.add(_AFTER_EQUALS[ending[0]])
    returned = tuple(node for node in trailing or head if node not in words - {"const", "&", "&&"})
    result, conditions = _without_enable_if(read_type(returned)) if returned else (None, ())
    return Signature(
        tuple(map(_parameter, listed.items)),
        result if result and result.name else None,
        frozenset(map(str, words)),
        _noexcept(tail),
        (*conditions, *_conjuncts(requires or ())),
    )


@lru_cache(maxsize=4096)
def read_template(header: str) -> Template:
    text, requires = tokens.partition(tokens.parse(header), "requires")
    lists = [listed for node in text if (listed := inside(node, "<")) is not None]
    parameters, constraints = [], _conjuncts(requires or ())
    for part in tokens.split(lists[-1] if lists else ()):
        declared, default = tokens.partition(part, "=")
        if "enable_if" in tokens.spelt(part):
            condition = declared if "enable_if" in tokens.spelt(declared) else default
            constraints += _without_enable_if(read_type(condition or ()))[1]
        else:
            parameters.append(_template_parameter(declared)._replace(default=default))
    return Template(tuple(parameters), tuple(constraints))


def unknown_words(type_: str | None, signature: str | None) -> set[tuple[int, str]]:
    """Return the words that a declaration's types leave out, as of a macro that is not known.

    Each comes with its place: 0 outside the parameters, and else that of its parameter, from 1.
    """
    signature = unabbreviated(None, signature or "")[1]
    read, listed = read_signature(type_, signature), split_list(signature)
    if not (read and listed):
        text = f"{type_ or ''} {signature}"
        return {(0, word) for word in _left_out(text, str(read_type(tokens.parse(text))))}
    conditions = " ".join(tokens.spelt(one or ()) for one in (*read.constraints, read.noexcept))
    parts = [_left_out(f"{type_ or ''} {listed.rest}", f"{read.result} {conditions}")]
    for item in listed.items:
        declared = tuple(
            n for n in tokens.partition(tokens.parse(item), "=")[0] if not is_attribute(n)
        )
        parts.append(_left_out(tokens.spelt(declared), "{} {}".format(*read_declaration(declared))))
    return {(place, word) for place, words in enumerate(parts) for word in words}


def _left_out(written: str, understood: str) -> set[str]:
    nodes = with_keywords(without_attributes(tokens.parse(written)))
    # The brackets of `throw(A)` or `LIB_PRINTF(1, 2)` go with the word before them.
    words = set(tokens.flattened([node for node in nodes if inside(node, "(") is None]))
    words -= {*tokens.flattened(tokens.parse(understood)), *KEYWORDS, *_OF_A_FUNCTION}
    return {word for word in words if tokens.is_word(word) and not is_attribute(word)}


def unabbreviated(header: str | None, signature: str) -> tuple[str | None, str]:
    """Respell `f(Sortable auto x)` as `template<Sortable auto_0> f(auto_0 x)`."""
    invented: list[str] = []

    def invent(match: re.Match[str]) -> str:
        invented.append(f"{match[1] or 'class'} auto_{len(invented)}")
        return f"auto_{len(invented) - 1}"

    listed, closer, rest = signature.rpartition(")")
    signature = _AUTO.sub(invent, listed) + closer + rest
    if not invented:
        return header, signature
    own, keyword, condition = (header or "template<>").partition("requires")
    opening = own.rstrip().removesuffix(">").rstrip()
    comma = "" if opening.endswith("<") else ", "
    return f"{opening}{comma}{', '.join(invented)}> {keyword}{condition}", signature


def _template_parameter(text: Nodes) -> ParsedParameter:
    if text and text[0] in ("class", "typename", "template") and "::" not in text:
        sort = Type("template" if text[0] == "template" else "class")
        is_named = tokens.is_word(text[-1]) and text[-1] not in ("class", "typename")
        return ParsedParameter(
            sort.wrapped(*["..."] * ("..." in text)), str(text[-1]) if is_named else None
        )
    return ParsedParameter(*read_declaration(text))


def _parameter(item: str) -> ParsedParameter:
    declared, default = tokens.partition(tokens.parse(item), "=")
    return ParsedParameter(*read_declaration(declared), default)


def _noexcept(tail: Nodes) -> Nodes | None:
    if tokens.partition(tail, "throw")[1] == (Group("(", ()),):
        return ()
    _, rest = tokens.partition(tail, "noexcept")
    if rest is None:
        return None
    condition = (inside(rest[0], "(") if rest else None) or ()
    return () if condition == ("true",) else condition


def _without_enable_if(declared: Type) -> tuple[Type, tuple[Nodes, ...]]:
    if "enable_if" not in declared.name or not declared.arguments:
        return declared, ()
    condition, result, *_ = (*declared.arguments, VOID)
    return result.wrapped(*declared.layers), tuple(_conjuncts(tokens.parse(str(condition))))


def _conjuncts(condition: Nodes) -> list[Nodes]:
    if len(condition) == 1 and (bracketed := inside(condition[0], "(")):
        return _conjuncts(bracketed)
    parts = [condition] if "||" in condition else tokens.split(condition, "&&")
    return parts if len(parts) < 2 else [inner for part in parts for inner in _conjuncts(part)]
