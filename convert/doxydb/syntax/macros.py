"""The macros and attributes that decorate a declaration, and are no part of its type."""

import re

from doxydb.syntax.tokens import Node, Nodes, inside

_MACRO = re.compile(r"[A-Z_][A-Z\d_]+|_[A-Z]\w+_|__\w+")
_DECORATION = re.compile(
    r"API|EXPORT|EXTERN|IMPORT|DLL|PUBLIC|VISIB|DEPRECATED|INLINE|CALL|DECL|NODISCARD|CONSTEXPR"
)
# Libraries hide these keywords in macros, such as `CV_OVERRIDE` and `Q_DECL_NOTHROW`.
_KEYWORD = re.compile(r"(?:\w*_)?(OVERRIDE|FINAL|NOEXCEPT|NOTHROW|CONSTEXPR|EXPLICIT)\w*")
_ATTRIBUTE = re.compile(
    r"NORETURN|NO_RETURN|UNUSED|MUST_USE|PRINTF|FORMAT|NONNULL|MALLOC|PURE|ATTR"
    r"|^__(?:\w*inline|cdecl|host|device|nonnull|nullable)|^_Null"
)
# The words that take arguments, and that may stand almost anywhere in a declaration.
ATTRIBUTES = (
    *("__attribute__", "__attribute", "__declspec", "alignas", "_Alignas"),
    *("_Pragma", "__pragma", "__asm__", "__asm", "asm"),
)


def may_be_macro(word: str) -> bool:
    """Return whether a word is spelt as macros are. So are some types, such as `HANDLE`."""
    return _MACRO.fullmatch(word) is not None


def is_decoration(node: Node) -> bool:
    """Return whether a node is a macro whose name says that it only decorates, as `LIB_API`."""
    return isinstance(node, str) and may_be_macro(node) and bool(_DECORATION.search(node))


def is_attribute(node: Node) -> bool:
    """Return whether a word that is no type has a name that says that it changes no call."""
    return isinstance(node, str) and (is_decoration(node) or bool(_ATTRIBUTE.search(node)))


def with_keywords(text: Nodes) -> Nodes:
    """Return the nodes, with its keyword for each macro that stands for one."""
    matches = (_KEYWORD.fullmatch(node) if isinstance(node, str) else None for node in text)
    return tuple(
        match[1].lower().replace("nothrow", "noexcept") if match else node
        for node, match in zip(text, matches, strict=True)
    )


def without_attributes(text: Nodes) -> Nodes:
    """Return the nodes less their attributes, and less each decoration that takes arguments."""
    kept: list[Node] = []
    for node in text:
        content, arguments = inside(node, "["), inside(node, "(")
        is_call = arguments is not None and arguments[:1] not in (("*",), ("&",))
        if kept and kept[-1] in ATTRIBUTES:
            kept.pop()
        elif kept and is_call and is_decoration(kept[-1]):
            # `API(int) f()` wraps the type, and `DEPRECATED("why") int f()` does not.
            kept[-1:] = (arguments or ()) if len(text) == 2 else ()
        elif not (content and inside(content[0], "[")):
            kept.append(node)
    return tuple(kept)
