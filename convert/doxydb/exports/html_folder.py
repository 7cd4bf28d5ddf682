"""A site's HTML folder, for the exports that hold a copy of it."""

import shutil
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from doxydb.core.errors import DoxydbError
from doxydb.exports.output import MANIFEST
from doxydb.sources import limits


class HtmlFolder:
    """The files of a site, less hidden ones and any link that leads to one or out of the site.

    `public` names the hidden files and folders that do belong in the copy.
    """

    def __init__(self, path: Path, out: Path, public: Collection[str] = ()) -> None:
        self.path, self._root, self._public = path, path.resolve(), public
        if self._root.is_relative_to(out.resolve()) or out.resolve().is_relative_to(self._root):
            raise DoxydbError(
                f"one of {out} and {path} lies inside the other; write the copy elsewhere"
            )
        if not path.is_dir():
            raise DoxydbError(f"{path} is not a folder; give the site's HTML folder")
        self.names: set[str] = set()
        self.not_copied: list[str] = []
        self._add_folder(self._root, {self._root})

    def copy(self, names: Iterable[str], out: Path) -> None:
        """Copy files and their folders, none of them more open than its original."""
        folders: set[PurePosixPath] = set()
        for name in names:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.path / name, out / name)
            _narrow_mode(out / name, self.path / name)
            folders.update(PurePosixPath(name).parents[:-1])
        for folder in folders:
            _narrow_mode(out / folder, self.path / folder)

    def _add_folder(self, folder: Path, enclosing: set[Path]) -> None:
        for path in sorted(folder.iterdir()):
            name = path.relative_to(self._root).as_posix()
            real = path.resolve() if path.exists() else None
            if not (real and self._is_public(path) and self._is_public(real)) or real in enclosing:
                self.not_copied += [name] if name != MANIFEST else []
            elif path.is_dir():
                self._add_folder(path, enclosing | {real})
            elif path.is_file():
                self.names.add(name)
            if len(self.names) + len(self.not_copied) > limits.ARCHIVE_MEMBERS:
                raise DoxydbError(
                    f"{self.path} has more than the limit of {limits.ARCHIVE_MEMBERS:,} files; "
                    "check its symbolic links"
                )

    def _is_public(self, path: Path) -> bool:
        return path.is_relative_to(self._root) and all(
            part in self._public or not part.startswith(".")
            for part in path.relative_to(self._root).parts
        )


def _narrow_mode(copy: Path, original: Path) -> None:
    copy.chmod(copy.stat().st_mode & (original.stat().st_mode | 0o700))
