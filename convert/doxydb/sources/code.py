"""The source files of a user's own code."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from doxydb.core.errors import DoxydbError
from doxydb.sources.tree import UnreadableError, as_text, read_file
from doxydb.syntax import languages

_DIRECTIVE = re.compile(rb'^#(?:include *[<"]|pragma once|ifndef )', re.MULTILINE)
_OPENING = 8192  # bytes


def read_code(places: Iterable[str | os.PathLike[str]]) -> dict[str, str]:
    """Return the text of each source file in some folders, by its path."""
    texts = {}
    for place in map(Path, places):
        files = [place] if place.is_file() else list(source_files(place))
        if not files:
            raise DoxydbError(f"{place} has no source files; give the folder of your own code")
        for file in files:
            try:
                texts[file.as_posix()] = as_text(read_file(file, str(file)))
            except UnreadableError as error:
                raise DoxydbError(f"cannot read {file} ({error}); leave it out") from None
    return texts


def source_files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from filter(_is_source, (Path(parent, name) for name in sorted(files)))


def _is_source(file: Path) -> bool:
    """Return whether a file is code: by its name, or as `Eigen/Core` is, by its directives."""
    if "." in file.name or not file.is_file():
        return bool(languages.of_file(file.name)) and file.is_file()
    with file.open("rb") as opened:
        return _DIRECTIVE.search(opened.read(_OPENING)) is not None
