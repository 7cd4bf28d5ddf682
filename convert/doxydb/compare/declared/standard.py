"""What the rules know of the types that languages and their standard libraries supply."""

import re

FUNDAMENTAL = frozenset(
    {"bool", "char", "signed char", "wchar_t", "char8_t", "char16_t", "char32_t", "float"}
    | {"double", "long double", "unsigned char", "__int128"}
    | {
        f"{sign}{size}"
        for sign in ("", "unsigned ")
        for size in ("short", "int", "long", "long long")
    }
)
# Each of these is one of the fundamental types, but which one depends on the platform.
_PLATFORM_INTEGERS = frozenset(
    {"size_t", "ssize_t", "ptrdiff_t", "off_t", "time_t", "mode_t", "pid_t", "streamsize"}
    | {f"{sign}int{size}_t" for sign in ("", "u") for size in ("64", "ptr", "max")}
)
ARITHMETIC = FUNDAMENTAL | _PLATFORM_INTEGERS
PROMOTED = {"float": "double"} | dict.fromkeys(
    ("bool", "char", "signed char", "unsigned char", "short", "unsigned short"), "int"
)
_SAME_EVERYWHERE = {
    "int8_t": "signed char",
    "uint8_t": "unsigned char",
    "int16_t": "short",
    "uint16_t": "unsigned short",
    "int32_t": "int",
    "uint32_t": "unsigned int",
}

_CLASSES = """string wstring u8string u16string u32string string_view wstring_view vector array list
    deque forward_list map set multimap multiset unordered_map unordered_set queue stack pair tuple
    optional variant any expected span initializer_list function unique_ptr shared_ptr weak_ptr
    filesystem::path complex bitset byte mutex recursive_mutex shared_mutex condition_variable
    atomic thread future promise error_code ostream istream"""
CLASSES = frozenset({"FILE", *(f"std::{name}" for name in _CLASSES.split())})
NOT_COPYABLE = frozenset(
    name
    for name in CLASSES
    if re.search("unique_ptr|mutex|condition_variable|atomic|thread|future|promise|stream", name)
)
# The classes that can be made from a C string or from one another, without saying so.
MADE_FROM = {
    "std::string": ("char *", "std::filesystem::path"),
    "std::wstring": ("wchar_t *",),
    "std::string_view": ("char *", "std::string"),
    "std::wstring_view": ("wchar_t *", "std::wstring"),
    "std::filesystem::path": ("char *", "wchar_t *", "std::string", "std::string_view"),
}

# Java's and C#'s numbers, each of which converts to those after it.
_WIDENING = (
    ("byte", "short", "int", "long", "float", "double"),
    ("sbyte", "short", "int", "long", "decimal"),
    ("byte", "ushort", "uint", "ulong", "float", "double"),
    ("char", "ushort", "int", "long", "float", "double"),
    ("uint", "long"),
)
MANAGED_PRIMITIVES = frozenset({"bool", "boolean", "void", "string"}.union(*_WIDENING))
# Boxes, and the names that .NET has for C#'s keywords.
PRIMITIVE_OF = {name.title(): name for name in MANAGED_PRIMITIVES | {"object"}} | {
    "Integer": "int",
    "Character": "char",
    "Int32": "int",
    "Int64": "long",
}
MANAGED_SUPERTYPES = {
    "string": ("CharSequence",),
    "ArrayList": ("List", "Collection", "Iterable"),
    "List": ("Collection", "Iterable", "IList", "IReadOnlyList", "ICollection", "IEnumerable"),
    "Set": ("Collection", "Iterable"),
    "Collection": ("Iterable",),
    "IList": ("ICollection", "IEnumerable"),
    "ICollection": ("IEnumerable",),
    "IReadOnlyList": ("IEnumerable",),
    "HashMap": ("Map",),
    "Dictionary": ("IDictionary", "IReadOnlyDictionary"),
}
CHECKED_EXCEPTIONS = re.compile(
    r"Throwable|(IO|SQL|Interrupted|Timeout|Execution|Parse|FileNotFound|ClassNotFound|)Exception"
)
UNCHECKED_EXCEPTIONS = re.compile(
    r"\w*Error|(Runtime|Illegal(Argument|State)|NullPointer|UnsupportedOperation|\w*OutOfBounds"
    r"|Arithmetic|NumberFormat|NoSuchElement|ClassCast|Security|UncheckedIO)Exception"
)


def usual_name(name: str) -> str:
    """Return one name for `std::size_t` and `size_t`, and for `string` and `std::string`."""
    bare = name.removeprefix("::").removeprefix("std::")
    if bare in _SAME_EVERYWHERE or bare in _PLATFORM_INTEGERS:
        return _SAME_EVERYWHERE.get(bare, bare)
    return f"std::{bare}" if f"std::{bare}" in CLASSES else name.removeprefix("::")


def may_be_one_type(one: str, other: str) -> bool:
    """Return whether two names of integers mean the same on some platform, as `size_t` may."""
    wide = {name for name in FUNDAMENTAL if name.endswith(("int", "long"))}
    return {one, other} <= wide | _PLATFORM_INTEGERS and not {one, other} <= wide


def widens(source: str, target: str) -> bool:
    return any(source in row and target in row[row.index(source) :] for row in _WIDENING)
