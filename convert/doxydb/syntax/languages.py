"""The language of a declaration. Pages do not say, but the names of their files do."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

Language = Literal["C++", "Java", "C#", "Python", "another language"]

_EXTENSIONS: dict[Language, str] = {
    "C++": "h hh hpp hxx h++ inl ipp tcc c cc cpp cxx c++ cppm ixx cu cuh",
    "Java": "java",
    "C#": "cs",
    "Python": "py pyi pyw",
    "another language": "php php4 php5 phtml f for f90 f95 f03 f08 vhd vhdl ice idl odl m mm d js",
}
_BY_EXTENSION = {one: name for name, listed in _EXTENSIONS.items() for one in listed.split()}


def of_file(name: str) -> Language | None:
    return _BY_EXTENSION.get(name.rpartition(".")[2].lower())


def of_most(file_names: Iterable[str], default: Language = "C++") -> Language:
    counts = Counter(filter(None, map(of_file, file_names)))
    return max(counts, key=counts.__getitem__, default=default)
