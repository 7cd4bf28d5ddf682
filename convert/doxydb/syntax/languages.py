"""The language of a declaration. Pages do not say it, but the names of their files do."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

Language = Literal["C++", "Java", "C#", "Python", "another language"]  # as the rules tell them

_HEADERS = (
    "h",
    "hh",
    "hp",
    "hpp",
    "hxx",
    "h++",
    "cuh",
    "inc",
    "inl",
    "ipp",
    "ixx",
    "tcc",
    "tpp",
    "txx",
)
_SOURCES = ("c", "cc", "cpp", "cxx", "c++")
# By the names that Markdown and Pygments know.
_EXTENSIONS = {
    "cpp": (*_HEADERS, *_SOURCES, "cppm", "cu"),
    "csharp": ("cs",),
    "d": ("d",),
    "fortran": ("f", "for", "f90", "f95", "f03", "f08"),
    "java": ("java",),
    "javascript": ("js",),
    "objective-c": ("m", "mm"),
    "omg-idl": ("idl", "odl"),
    "php": ("php", "php4", "php5", "phtml"),
    "python": ("py", "pyi", "pyw"),
    "slice": ("ice",),
    "tcl": ("tcl",),
    "vhdl": ("vhd", "vhdl"),
}
_LEXERS = {extension: name for name, listed in _EXTENSIONS.items() for extension in listed}
_WITH_RULES: dict[str, Language] = {
    "cpp": "C++",
    "java": "Java",
    "csharp": "C#",
    "python": "Python",
}


def of_file(name: str) -> Language | None:
    known = _LEXERS.get(_extension(name))
    return _WITH_RULES.get(known, "another language") if known else None


def of_most(file_names: Iterable[str], default: Language = "C++") -> Language:
    counts = Counter(filter(None, map(of_file, file_names)))
    return max(counts, key=counts.__getitem__, default=default)


def lexer(file_name: str) -> str:
    """Return the language to highlight a file as. An unknown one is taken for C or C++."""
    return _LEXERS.get(_extension(file_name), "cpp")


def has_untyped_parameters(file_name: str) -> bool:
    """Return whether a lone word in a parameter list is a name, as in Python, and not a type."""
    return lexer(file_name) in ("python", "javascript", "php", "fortran", "tcl")


def is_header(file_name: str) -> bool:
    return "." not in file_name or _extension(file_name) in _HEADERS


def is_never_included(file_name: str) -> bool:
    """Return whether a file is one of definitions or of prose."""
    return _extension(file_name) in (*_SOURCES, "m", "mm", "dox", "md")


def _extension(file_name: str) -> str:
    return file_name.rpartition(".")[2].lower() if "." in file_name else ""
