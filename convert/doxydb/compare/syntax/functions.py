"""The parts of a function's declaration, and of a template's header, in C and C++."""

import re
from functools import lru_cache
from typing import NamedTuple

from doxydb.compare.syntax import nodes
from doxydb.compare.syntax.nodes import Group, Nodes, inside
from doxydb.compare.syntax.types import VOID, Type, read_declaration, read_type

# Libraries hide these keywords in macros, such as `CV_OVERRIDE` and `Q_DECL_NOTHROW`.
_KEYWORD_MACRO = re.compile(r"(?:\w*_)?(OVERRIDE|FINAL|NOEXCEPT|NOTHROW|CONSTEXPR|EXPLICIT)\w*")
_AUTO = re.compile(r"(?<![\w:])(?:(?!const\b)([\w:]+(?:<[^<>]*>)?) )?auto\b")
_AFTER_EQUALS = {"0": "abstract", "delete": "deleted", "default": "defaulted"}


class Parameter(NamedTuple):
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

    parameters: tuple[Parameter, ...] = ()
    constraints: tuple[Nodes, ...] = ()  # all of which must hold


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    result: Type | None
    words: frozenset[str]  # const, &&, abstract, deleted, final...
    noexcept: Nodes | None = None  # its condition; empty if it has none
    constraints: tuple[Nodes, ...] = ()
    throws: frozenset[str] = frozenset()


@lru_cache(maxsize=4096)
def read_signature(type_: str | None, signature: str) -> Signature | None:
    """None if `signature` is no parameter list, as where Doxygen took a macro for a function."""
    first, *rest = nodes.parse(signature) or ("",)
    if (listed := inside(first, "(")) is None or (rest and inside(rest[0], "(") is not None):
        return None
    head = _with_keywords(nodes.parse(type_ or ""))
    tail, ending = nodes.partition(_with_keywords(tuple(rest)), "=")
    tail, requires = nodes.partition(tail, "requires")
    tail, trailing = nodes.partition(tail, "->")
    words = {word for word in tail if word in ("const", "volatile", "&", "&&")}
    words |= {"override", "final", "constexpr", "explicit"} & {*head, *tail, *(trailing or ())}
    if ending and ending[0] in _AFTER_EQUALS:
        words.add(_AFTER_EQUALS[ending[0]])
    returned = tuple(node for node in trailing or head if node not in words - {"const", "&", "&&"})
    result, conditions = _without_enable_if(read_type(returned)) if returned else (None, ())
    parts = [] if listed == ("void",) else nodes.split(listed)
    return Signature(
        tuple(map(_parameter, parts)),
        result if result and result.name else None,
        frozenset(map(str, words)),
        _noexcept(tail),
        (*conditions, *_conjuncts(requires or ())),
    )


@lru_cache(maxsize=4096)
def read_template(header: str) -> Template:
    text, requires = nodes.partition(nodes.parse(header), "requires")
    lists = [listed for node in text if (listed := inside(node, "<")) is not None]
    parameters, constraints = [], _conjuncts(requires or ())
    for part in nodes.split(lists[-1] if lists else ()):
        declared, default = nodes.partition(part, "=")
        if "enable_if" in nodes.spelt(part):
            condition = declared if "enable_if" in nodes.spelt(declared) else default
            constraints += _without_enable_if(read_type(condition or ()))[1]
        else:
            parameters.append(_template_parameter(declared)._replace(default=default))
    return Template(tuple(parameters), tuple(constraints))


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


def _template_parameter(text: Nodes) -> Parameter:
    if text and text[0] in ("class", "typename", "template") and "::" not in text:
        sort = Type("template" if text[0] == "template" else "class")
        is_named = nodes.is_word(text[-1]) and text[-1] not in ("class", "typename")
        return Parameter(
            sort.wrapped(*["..."] * ("..." in text)), str(text[-1]) if is_named else None
        )
    return Parameter(*read_declaration(text))


def _parameter(text: Nodes) -> Parameter:
    declared, default = nodes.partition(text, "=")
    return Parameter(*read_declaration(declared), default)


def _with_keywords(text: Nodes) -> Nodes:
    matches = (_KEYWORD_MACRO.fullmatch(node) if isinstance(node, str) else None for node in text)
    return tuple(
        match[1].lower().replace("nothrow", "noexcept") if match else node
        for node, match in zip(text, matches, strict=True)
    )


def _noexcept(tail: Nodes) -> Nodes | None:
    if nodes.partition(tail, "throw")[1] == (Group("(", ()),):
        return ()
    _, rest = nodes.partition(tail, "noexcept")
    if rest is None:
        return None
    condition = (inside(rest[0], "(") if rest else None) or ()
    return () if condition == ("true",) else condition


def _without_enable_if(declared: Type) -> tuple[Type, tuple[Nodes, ...]]:
    if "enable_if" not in declared.name or not declared.arguments:
        return declared, ()
    condition, result, *_ = (*declared.arguments, VOID)
    return result.wrapped(*declared.layers), tuple(_conjuncts(nodes.parse(str(condition))))


def _conjuncts(condition: Nodes) -> list[Nodes]:
    if len(condition) == 1 and (bracketed := inside(condition[0], "(")):
        return _conjuncts(bracketed)
    parts = [condition] if "||" in condition else nodes.split(condition, "&&")
    return parts if len(parts) < 2 else [inner for part in parts for inner in _conjuncts(part)]
