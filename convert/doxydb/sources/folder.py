"""A folder on disk."""

# pathlib would double the time of reading thousands of small pages.
# ruff: noqa: PTH113, PTH114, PTH118

import os
from itertools import accumulate
from pathlib import Path

from doxydb.sources.tree import AbsentError, Tree, link_target, read_file


class Folder(Tree):
    is_portable = True

    def __init__(self, path: Path) -> None:
        self.label = str(path)
        self._root = os.path.join(path.resolve(), "")

    def _read(self, name: str) -> bytes:
        path = self._root + name
        parts = accumulate(name.split("/"), "{}/{}".format)
        if any(os.path.islink(self._root + part) for part in parts):
            path = self._root + link_target(os.path.realpath(path), self._root)
        if not os.path.isfile(path):
            raise AbsentError("there is no such file")
        return read_file(path, name)

    def names_in(self, directory: str) -> list[str]:
        _, _, files = next(os.walk(self._root + directory), ("", [], []))
        return sorted(files)
