"""A folder on disk."""

import os
from pathlib import Path

from doxydb.sources.tree import AbsentError, Tree, UnreadableError, read_file


class Folder(Tree):
    def __init__(self, path: Path) -> None:
        self.label = str(path)
        self._root = path.resolve()

    def _read(self, name: str) -> bytes:
        path = Path(os.path.realpath(self._root / name))
        if not path.is_relative_to(self._root):
            raise UnreadableError("it is a symbolic link that leads out of the site")
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name too long
            raise AbsentError("there is no such file")
        return read_file(path, name)

    def names_in(self, directory: str) -> list[str]:
        _, _, files = next(os.walk(self._root / directory), ("", [], []))
        return sorted(files)
