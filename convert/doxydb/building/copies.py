"""Copy the sources of a revision and of the working tree, each into a folder of its own."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from doxydb.building.repository import Repository
from doxydb.sources.code import source_files
from doxydb.syntax.languages import is_header


class Copies(NamedTuple):
    old: Path
    new: Path
    untracked: list[str]  # the headers that both have as they are now


def copy_sides(repository: Repository, commit: str, paths: Sequence[str], work: Path) -> Copies:
    """Copy what lies under some paths of a repository. It may not be read, or built, in place."""
    root, old, new = repository.root, work / "old", work / "new"
    _with_link_targets(root, old, paths, partial(repository.export, commit, target=old))

    def copy_own(some: Sequence[str]) -> None:
        for name in repository.own_files(some):
            _copy(root, name, new)

    _with_link_targets(root, new, paths, copy_own)
    # Generated headers, and those of submodules, have macros that the others may need.
    places = (root / name for name in paths)
    found = (file for one in places for file in ([one] if one.is_file() else source_files(one)))
    headers = {file.relative_to(root).as_posix() for file in found if is_header(file.name)}
    lacking = sorted(name for name in headers if not (new / name).exists())
    untracked = [name for name in lacking if not (old / name).exists()]
    for side, names in (new, lacking), (old, untracked):
        for name in names:
            _copy(root, name, side)
    return Copies(old, new, untracked)


def _with_link_targets(
    root: Path, side: Path, paths: Sequence[str], copy: Callable[[Sequence[str]], None]
) -> None:
    """Copy some paths, and then what the symbolic links among them lead to."""
    seen: set[Path] = set()
    while paths:
        copy(paths)
        links, paths = set(_links(side)) - seen, []
        seen |= links
        for link in links:
            target = Path(os.path.normpath(root / link.relative_to(side).parent / link.readlink()))
            if target.is_relative_to(root):
                name = target.relative_to(root)
                paths += [] if (side / name).exists() else [name.as_posix()]
                target = side / name
            link.unlink()
            link.symlink_to(target)


def _links(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        yield from filter(Path.is_symlink, (Path(parent, name) for name in (*folders, *files)))


def _copy(root: Path, name: str, side: Path) -> None:
    source, target = root / name, side / name
    if (source.is_file() or source.is_symlink()) and not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target, follow_symlinks=False)
