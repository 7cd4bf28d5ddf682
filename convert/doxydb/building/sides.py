"""Build the docs of a revision and of the working tree, alike, from copies of their sources."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doxydb.building.doxyfile import Doxyfile, for_headers, read_doxyfile
from doxydb.building.repository import Repository
from doxydb.core.errors import DoxydbError
from doxydb.core.printable import some_of
from doxydb.sources.code import source_files
from doxydb.sources.tree import as_text
from doxydb.syntax.languages import is_header

_USUAL_PLACES = ("Doxyfile", "docs/Doxyfile", "doc/Doxyfile", "include")
_TEMPLATES = ("Doxyfile.in", "docs/Doxyfile.in", "doc/Doxyfile.in")


class Built(NamedTuple):
    against: str
    old: Path  # an HTML folder
    new: Path
    files: list[str]  # of both sides, from the repository's root
    warnings: list[str]


def build_sides(path: Path | None, against: str | None, release: str | None, work: Path) -> Built:
    """Build both sides in the folder `work`. `path` is a Doxyfile or a folder of headers."""
    path = (path or _usual_place()).resolve()
    if not path.exists():
        raise DoxydbError(f"{path} does not exist; give a Doxyfile, or the folder of your headers")
    repository = Repository(path if path.is_dir() else path.parent)
    root, against = repository.root.resolve(), against or repository.last_release(release)
    commit = repository.commit(against)
    doxyfile, inputs = _settings(path, repository, commit)
    needed = (*inputs, *doxyfile.paths("INCLUDE_PATH"))
    inside = [one.relative_to(root).as_posix() for one in needed if one.is_relative_to(root)]
    old, new = work / "old", work / "new"
    own = repository.own_files(inside) if inside else []
    for name in own:
        _copy(root, name, new)
    if inside:
        repository.export(commit, inside, old)
    for side, label in (old, against), (new, "the working tree"):
        if not any(source_files(side)):
            raise DoxydbError(
                f"{label} has no source file under {some_of(inside or list(map(str, inputs)), 3)} "
                "that git tracks; give the folder of your headers, or build both sides' docs and "
                "use `doxydb diff`"
            )
    files = sorted(
        {file.relative_to(side).as_posix() for side in (old, new) for file in source_files(side)}
    )
    untracked = _copy_untracked(root, inside, {*own, *files}, (old, new))

    def build(side: Path) -> Path:
        return doxyfile.build(root, side, work / f"{side.name}-docs", inputs)

    with ThreadPoolExecutor(2) as pool:
        before, after = pool.map(build, (old, new))
    warning = f"git does not track {some_of(untracked, 3)}, so a change there is not seen"
    return Built(against, before, after, files, [warning] if untracked else [])


def _usual_place() -> Path:
    found = next(filter(Path.exists, map(Path, (*_USUAL_PLACES, *_TEMPLATES))), None)
    if found is None:
        raise DoxydbError("this folder has no Doxyfile and no include/; give the path of either")
    return found


def _settings(path: Path, repository: Repository, commit: str) -> tuple[Doxyfile, list[Path]]:
    """Return the settings and their inputs, with those of the revision that are now deleted."""
    root = repository.root.resolve()
    if path.is_dir():
        return for_headers(path, root.name), [path]
    folders = [path.parent, root, Path.cwd()]
    doxyfile = read_doxyfile(as_text(path.read_bytes()), folders)
    inputs = doxyfile.paths("INPUT")
    with suppress(DoxydbError):
        text = repository.text(commit, path.relative_to(root).as_posix())
        earlier = read_doxyfile(text, [doxyfile.folder]).paths("INPUT") if text else []
        inputs += [one for one in earlier if not one.exists() and one not in inputs]
    return doxyfile, inputs


def _copy_untracked(
    root: Path, inside: list[str], own: set[str], sides: tuple[Path, ...]
) -> list[str]:
    """Give both sides the generated headers and those of submodules, whose macros they may need."""
    places = (root / name for name in inside)
    found = (file for one in places for file in ([one] if one.is_file() else source_files(one)))
    names = sorted(
        {file.relative_to(root).as_posix() for file in found if is_header(file.name)} - own
    )
    for name in names:
        for side in sides:
            _copy(root, name, side)
    return names


def _copy(root: Path, name: str, side: Path) -> None:
    source, target = root / name, side / name
    if source.is_file() or source.is_symlink():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target, follow_symlinks=False)
