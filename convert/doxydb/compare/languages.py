"""Whose rules hold for a declaration. Pages do not say, but the names of their files do."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal

from doxydb.compare.surface import ApiSymbol

Language = Literal["C++", "Java", "C#", "Python", "another language"]

_EXTENSIONS: dict[Language, str] = {
    "C++": "h hh hpp hxx h++ inl ipp tcc c cc cpp cxx c++ cppm ixx cu cuh",
    "Java": "java",
    "C#": "cs",
    "Python": "py pyi pyw",
    "another language": "php php4 php5 phtml f for f90 f95 f03 f08 vhd vhdl ice idl odl m mm d js",
}
_BY_EXTENSION = {one: name for name, listed in _EXTENSIONS.items() for one in listed.split()}
# Fewer plain functions than this may as well be C++.
_FUNCTIONS_OF_A_C_LIBRARY = 20


def of_file(name: str) -> Language | None:
    return _BY_EXTENSION.get(name.rpartition(".")[2].lower())


def of_most(file_names: Iterable[str]) -> Language:
    counts = Counter(filter(None, map(of_file, file_names)))
    return max(counts, key=counts.__getitem__, default="C++")


def is_c(symbols: Collection[ApiSymbol]) -> bool:
    """Whether a library has many functions, and nothing that C lacks."""
    functions = [one for one in symbols if one.kind == "function"]
    return (
        len(functions) >= _FUNCTIONS_OF_A_C_LIBRARY
        and not any(one.kind in ("namespace", "class") or one.bases for one in symbols)
        and not any(
            one.scope or one.first.template or "&" in (one.first.signature or "")
            for one in functions
        )
    )
