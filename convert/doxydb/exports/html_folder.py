"""A site's HTML folder, for the exports that hold a copy of it."""

import os
from pathlib import Path

from doxydb.core.errors import DoxydbError
from doxydb.sources.tree import is_hidden


def files(docs: Path) -> set[str]:
    """The files of a site, less hidden ones and any link that leads to one, or out of the site."""
    root = docs.resolve()

    def is_public(path: Path) -> bool:
        return path.is_relative_to(root) and not is_hidden(path.relative_to(root).as_posix())

    paths = (Path(folder, name) for folder, _, names in os.walk(root) for name in names)
    return {
        path.relative_to(root).as_posix()
        for path in paths
        if is_public(path) and path.is_file() and is_public(path.resolve())
    }


def check_apart(out: Path, docs: Path) -> None:
    if docs.resolve().is_relative_to(out.resolve()) or out.resolve().is_relative_to(docs.resolve()):
        raise DoxydbError(
            f"one of {out} and {docs} lies inside the other; write the copy elsewhere"
        )
