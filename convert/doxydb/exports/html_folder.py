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
        self._add_folder(self._root, "", {self._root})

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

    def _add_folder(self, folder: Path, prefix: str, enclosing: set[Path]) -> None:
        """Add what is in a folder, given by its real path, under names that start with `prefix`."""
        for path in sorted(folder.iterdir()):
            name, real = prefix + path.name, self._followed(path)
            if not (real and self._is_public(path.name)) or real in enclosing:
                self.not_copied += [name] if name != MANIFEST else []
            elif path.is_dir():
                self._add_folder(real, f"{name}/", enclosing | {real})
            elif path.is_file():
                self.names.add(name)
            if len(self.names) + len(self.not_copied) > limits.ARCHIVE_MEMBERS:
                raise DoxydbError(
                    f"{self.path} has more than the limit of {limits.ARCHIVE_MEMBERS:,} files; "
                    "check its symbolic links"
                )

    def _followed(self, path: Path) -> Path | None:
        """Return where a path leads, unless it is a link to what is missing, hidden or outside."""
        if not path.is_symlink():
            return path
        if not (path.exists() and (real := path.resolve()).is_relative_to(self._root)):
            return None
        return real if all(map(self._is_public, real.relative_to(self._root).parts)) else None

    def _is_public(self, name: str) -> bool:
        return name in self._public or not name.startswith(".")


def _narrow_mode(copy: Path, original: Path) -> None:
    copy.chmod(copy.stat().st_mode & (original.stat().st_mode | 0o700))
