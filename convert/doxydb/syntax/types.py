"""C and C++ types, in one form for all the ways to write them."""

from functools import lru_cache
from typing import NamedTuple

from doxydb.syntax import tokens
from doxydb.syntax.macros import is_decoration, may_be_macro, without_attributes
from doxydb.syntax.tokens import Group, Nodes, inside, is_word

_FUNDAMENTAL = {
    *("void", "bool", "_Bool", "char", "wchar_t", "char8_t", "char16_t", "char32_t", "__int128"),
    *("short", "int", "long", "signed", "unsigned", "float", "double", "auto"),
}
_NO_PART_OF_A_TYPE = {
    *("struct", "class", "union", "enum", "typename", "template", "register", "inline", "static"),
    *("extern", "friend", "virtual", "explicit", "mutable", "constexpr", "consteval", "typedef"),
    *("restrict", "__restrict", "__restrict__", "_Nullable", "_Nonnull", "_Noreturn", "this"),
}
KEYWORDS = frozenset({*_FUNDAMENTAL, *_NO_PART_OF_A_TYPE, "const", "volatile"})
QUALIFIERS = ("const", "volatile")
REFERENCES = ("&", "&&")


class Call(NamedTuple):
    """The layer that makes a type a function."""

    parameters: tuple["Type", ...]
    is_noexcept: bool = False

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.parameters))}){' noexcept' * self.is_noexcept}"


class Type(NamedTuple):
    """`const char *` has the name `char`, and the layers `const` and `*`, innermost first."""

    name: str
    arguments: tuple["Type", ...] = ()
    layers: tuple[str | Call, ...] = ()

    def __str__(self) -> str:
        text = self.name + (f"<{', '.join(map(str, self.arguments))}>" if self.arguments else "")
        layers = list(self.layers)
        while layers and layers[0] in QUALIFIERS:
            text = f"{layers.pop(0)} {text}"
        declarator = ""
        for layer in reversed(layers):
            if isinstance(layer, str) and not layer.startswith("["):
                declarator = f"{layer}{' ' * (is_word(layer) and bool(declarator))}{declarator}"
                continue
            if declarator and declarator[0] not in "[(":
                declarator = f"({declarator})"
            declarator += str(layer)
        return f"{text}{' ' * (declarator[:1] not in '[')}{declarator}"

    @property
    def outermost(self) -> str:
        last = self.layers[-1] if self.layers else ""
        return "()" if isinstance(last, Call) else last

    @property
    def parameters(self) -> tuple["Type", ...]:
        """The parameters of a function type."""
        last = self.layers[-1] if self.layers else ""
        return last.parameters if isinstance(last, Call) else ()

    @property
    def is_array(self) -> bool:
        return self.outermost.startswith("[")

    @property
    def is_const(self) -> bool:
        if self.is_array or self.outermost == "volatile":
            return self.peeled().is_const
        return self.outermost == "const"

    def may_throw(self) -> "Type":
        """Return a function type without its `noexcept`; any other as it is."""
        return self.peeled().wrapped(Call(self.parameters)) if self.outermost == "()" else self

    def peeled(self) -> "Type":
        return Type(self.name, self.arguments, self.layers[:-1])

    def wrapped(self, *layers: str | Call) -> "Type":
        return Type(self.name, self.arguments, self.layers + layers)

    def unqualified(self) -> "Type":
        return self.peeled().unqualified() if self.outermost in QUALIFIERS else self

    def referent(self) -> "Type":
        return self.peeled() if self.outermost in REFERENCES else self

    def core(self) -> "Type":
        """Return the type without a reference or `const` around it."""
        return self.referent().unqualified()

    def decayed(self) -> "Type":
        """Return the type as a parameter's: an array is a pointer, and `const` means nothing."""
        if self.is_array:
            return self.peeled().wrapped("*")
        return self.wrapped("*") if self.outermost == "()" else self.unqualified()


VOID = Type("void")
_MOST_LAYERS = 40


def read_type(text: Nodes) -> Type:
    """Return a type that is written alone, so that none of its words is a parameter's name."""
    return read_declaration(text, may_have_name=False)[0]


@lru_cache(maxsize=4096)
def declared_type(type_: str | None, signature: str | None) -> Type:
    """Return the type of a variable or a typedef, of which Doxygen prints a part after the name."""
    return read_type(tokens.parse(f"{type_ or ''} {signature or ''}"))


def read_declaration(text: Nodes, *, may_have_name: bool = True) -> tuple[Type, str | None]:
    """Return the type of a parameter or variable, and its name if it has one."""
    text = _without_attributes(text)
    words, rest = _specifiers(text)
    qualifiers = tuple(word for word in QUALIFIERS if Type(word) in words)
    words = [word for word in words if word.name not in QUALIFIERS]
    layers, name = _declarator(rest)
    is_abstract = may_have_name and (not rest or inside(rest[0], "[") is not None)
    if is_abstract and len(words) > 1 and _is_parameter_name(words[-1], words[:-1]):
        name = words.pop().name
    if not words or len(layers) > _MOST_LAYERS:
        return Type(tokens.spelt(text)), None
    return _named(words).wrapped(*qualifiers, *layers), name


def read_parameter_types(text: Nodes) -> tuple[Type, ...]:
    parts = [] if text == ("void",) else tokens.split(text)
    return tuple(read_declaration(tokens.partition(part, "=")[0])[0].decayed() for part in parts)


def _without_attributes(text: Nodes) -> Nodes:
    return tuple(node for node in without_attributes(text) if node not in _NO_PART_OF_A_TYPE)


def _specifiers(text: Nodes) -> tuple[list[Type], Nodes]:
    """Return the names that a declaration starts with, each with its scopes and arguments."""
    words: list[Type] = []
    for place, node in enumerate(text):
        last = words[-1] if words else Type("")
        if node == "::":
            is_scope = last.name not in ("", *QUALIFIERS, *_FUNDAMENTAL)
            words[len(words) - is_scope :] = [Type(f"{last.name * is_scope}::", last.arguments)]
        elif isinstance(node, str) and is_word(node):
            is_scoped = last.name.endswith("::")
            joined = Type(last.name + node, last.arguments) if is_scoped else Type(node)
            words[len(words) - is_scoped :] = [joined]
        elif words and (arguments := inside(node, "<")) is not None:
            read = tuple(map(_template_argument, tokens.split(arguments)))
            words[-1] = Type(last.name, last.arguments + read)
        elif last.name == "decltype":
            words[-1] = Type(f"decltype{tokens.spelt([node])}")
        elif last.name.endswith("::"):  # a pointer to a member
            return words[:-1], (str(last), *text[place:])
        else:
            return words, text[place:]
    return words, ()


def _template_argument(text: Nodes) -> Type:
    marks = {node for node in text if isinstance(node, str) and not is_word(node)}
    is_type = marks <= {"::", "*", "&", "&&", "..."} and "sizeof" not in text
    declared, name = read_declaration(text)
    return declared if is_type and name is None else Type(tokens.spelt(text))


def _declarator(text: Nodes) -> tuple[list[str | Call], str | None]:
    before: list[str | Call] = []
    after: list[str | Call] = []
    innermost: list[str | Call] = []
    name = None
    for node in text:
        if node == "noexcept" and after and isinstance(after[0], Call):
            after[0] = after[0]._replace(is_noexcept=True)
        elif not isinstance(node, Group):
            if is_word(node) and node not in QUALIFIERS:
                name = name if after else node
            elif node != "::":
                before.append(node)
        elif node.bracket == "[":
            after.insert(0, tokens.spelt([node]))
        elif not (after or innermost) and _is_declarator(node.nodes):
            innermost, name = _declarator(_without_attributes(node.nodes))
        elif node.bracket == "(":
            after.insert(0, Call(read_parameter_types(node.nodes)))
    return before + after + innermost, name


def _is_declarator(text: Nodes) -> bool:
    """Return whether parentheses hold `*name` or `Class::*name`, and not parameters."""
    if text and (is_decoration(text[0]) or text[0] in ("__cdecl", "__stdcall")):
        text = text[1:]
    return text[:1] in (("*",), ("&",), ("&&",), ("^",)) or "::*" in tokens.spelt(text)


def _is_parameter_name(last: Type, others: list[Type]) -> bool:
    if last.name in _FUNDAMENTAL or last.arguments or "::" in last.name:
        return False
    return not all(is_decoration(word.name) for word in others)


def _named(words: list[Type]) -> Type:
    """Return the type that these words name. Where there are several, the others are macros."""
    if fundamental := [word.name for word in words if word.name in _FUNDAMENTAL]:
        sizes = [word for word in fundamental if word not in ("int", "signed", "unsigned")]
        sizes = sizes if "long" in sizes else list(set(sizes))  # Doxygen may repeat a `void`
        is_signed_char = "signed" in fundamental and "char" in fundamental
        sign = ["unsigned"] * ("unsigned" in fundamental) + ["signed"] * is_signed_char
        name = " ".join(sign + (sorted(sizes, reverse=True) or ["int"]))
        return Type(name.replace("_Bool", "bool"))

    def likelihood(word: Type) -> tuple[bool, bool, bool]:
        is_plain = not may_be_macro(word.name)
        return is_plain, not is_decoration(word.name), is_plain or "_" not in word.name

    return max(reversed(words), key=likelihood)
