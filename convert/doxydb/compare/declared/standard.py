"""What the rules know of the types that languages and their standard libraries supply."""

import re
from collections.abc import Iterator

from doxydb.syntax.types import Type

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
    atomic thread future promise error_code ostream istream iostream ostringstream istringstream
    stringstream ofstream ifstream fstream unordered_multimap unordered_multiset priority_queue
    exception runtime_error logic_error type_info locale regex atomic_flag timed_mutex"""
# What C has too, and C++ has both inside `std` and outside.
_OF_C = frozenset(
    {"FILE", "va_list", "tm", "clock_t", "fpos_t", "wint_t", "mbstate_t", "nullptr_t", "timespec"}
    | {"max_align_t", "jmp_buf", "sig_atomic_t", "div_t"}
    | {
        f"{u}int_{how}{n}_t"
        for u in ("", "u")
        for how in ("least", "fast")
        for n in (8, 16, 32, 64)
    }
)
_DEFAULT_ARGUMENTS = frozenset(
    f"std::{name}"
    for name in ("allocator", "char_traits", "less", "hash", "equal_to", "default_delete")
)
_CHARACTERS = {"char": "", "wchar_t": "w", "char8_t": "u8", "char16_t": "u16", "char32_t": "u32"}
CLASSES = frozenset({"FILE", "tm", *(f"std::{name}" for name in _CLASSES.split())})
_DERIVED_FROM = {
    "exception": "runtime_error logic_error bad_alloc bad_cast",
    "runtime_error": "range_error overflow_error underflow_error system_error",
    "logic_error": "invalid_argument domain_error length_error out_of_range",
    "ostream": "ostringstream ofstream iostream",
    "istream": "istringstream ifstream iostream",
    "iostream": "stringstream fstream",
}
# A base that only declares typedefs, and that code does not convert to.
TYPEDEFS_OF = {
    "std::iterator": ("iterator_category", "value_type", "difference_type", "pointer", "reference"),
    "std::unary_function": (),
    "std::binary_function": (),
}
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


def usual_type(name: str, arguments: tuple[Type, ...]) -> Type:
    """Return a type with its usual name, and without the template arguments that are default."""
    name = _usual_name(name)
    while name.startswith("std::") and arguments[1:] and _is_default(arguments[-1], arguments[0]):
        arguments = arguments[:-1]
    if name.startswith("std::basic_") and len(arguments) == 1 and not arguments[0].layers:
        prefix = _CHARACTERS.get(arguments[0].name)
        if prefix is not None:
            return Type(name.replace("basic_", prefix))
    return Type(name, arguments)


def _is_default(argument: Type, first: Type) -> bool:
    is_usual = argument.name in _DEFAULT_ARGUMENTS and not argument.layers
    return is_usual and (argument.name == "std::allocator" or argument.arguments == (first,))


def _usual_name(name: str) -> str:
    """Return one name for `std::size_t` and `size_t`, and for `string` and `std::string`."""
    bare = name.removeprefix("::").removeprefix("std::")
    if bare in _SAME_EVERYWHERE or bare in _PLATFORM_INTEGERS:
        return _SAME_EVERYWHERE.get(bare, bare)
    if bare in _OF_C:
        return bare
    return f"std::{bare}" if f"std::{bare}" in CLASSES else name.removeprefix("::")


def ancestors(name: str) -> Iterator[str]:
    """Yield the standard classes that one derives from."""
    for base, derived in _DERIVED_FROM.items():
        if name.removeprefix("std::") in derived.split():
            yield from (f"std::{base}", *ancestors(base))


def may_be_one_type(one: str, other: str) -> bool:
    """Return whether two names of integers mean the same on some platform, as `size_t` may."""
    wide = {name for name in FUNDAMENTAL if name.endswith(("int", "long"))}
    both = {one, other}
    if both & {"int64_t", "uint64_t"}:
        wide -= {"int", "unsigned int"}
    if len({name.startswith(("u", "size_t", "mode_t")) for name in both}) > 1:
        return False  # only one is signed
    return both <= wide | _PLATFORM_INTEGERS and not both <= wide


def widens(source: str, target: str) -> bool:
    return any(source in row and target in row[row.index(source) :] for row in _WIDENING)
