"""Build the docs of a revision and of the working tree, alike, from copies of their sources."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doxydb.building.copies import Copies, copy_sides
from doxydb.building.doxyfile import Doxyfile, for_headers, read_doxyfile
from doxydb.building.repository import Repository
from doxydb.core.errors import DoxydbError
from doxydb.core.printable import some_of
from doxydb.sources.code import source_files
from doxydb.sources.tree import as_text

_USUAL_PLACES = ("Doxyfile", "docs/Doxyfile", "doc/Doxyfile", "include")
_TEMPLATES = ("Doxyfile.in", "docs/Doxyfile.in", "doc/Doxyfile.in")
_PROSE = (".md", ".dox", ".txt", ".markdown")
_MOST_NAMED = 3


class Built(NamedTuple):
    against: str
    old: Path  # an HTML folder
    new: Path
    files: list[str]  # of both sides, from the repository's root
    warnings: list[str]


def build_sides(path: Path | None, against: str | None, release: str | None, work: Path) -> Built:
    """Build both sides in the folder `work`. `path` is a Doxyfile or a folder of headers."""
    if path and not path.exists():
        raise DoxydbError(f"{path} does not exist; give a Doxyfile, or the folder of your headers")
    repository = Repository(Path.cwd() if path is None else path if path.is_dir() else path.parent)
    root, against = repository.root, against or repository.last_release(release)
    path, commit = (path or _usual_place(root)).resolve(), repository.commit(against)
    doxyfile = None if path.is_dir() else _doxyfile(path, root)
    inputs = _inputs(doxyfile, path, repository, commit) if doxyfile else [path]
    needed = (*inputs, *(doxyfile.paths("INCLUDE_PATH") if doxyfile else ()))
    inside = [one.relative_to(root).as_posix() for one in needed if one.is_relative_to(root)]
    copies = copy_sides(repository, commit, inside, work)
    files = _files(copies, against, inside or list(map(str, inputs)))
    settings = doxyfile or for_headers(path, root.name, files)

    def build(side: Path) -> Path:
        return settings.build(root, side, work / f"{side.name}-docs", inputs)

    with ThreadPoolExecutor(2) as pool:
        before, after = pool.map(build, (copies.old, copies.new))
    return Built(against, before, after, files, list(_warnings(copies)))


def _usual_place(root: Path) -> Path:
    places = (top / name for top in (Path.cwd(), root) for name in (*_USUAL_PLACES, *_TEMPLATES))
    if found := next(filter(Path.exists, places), None):
        return found
    raise DoxydbError("the repository has no Doxyfile and no include/; give the path of either")


def _doxyfile(path: Path, root: Path) -> Doxyfile:
    doxyfile = read_doxyfile(as_text(path.read_bytes()), [path.parent, root, Path.cwd()])
    for one in doxyfile.paths("INPUT"):
        if not one.exists() and one.suffix not in _PROSE:
            raise DoxydbError(
                f"the Doxyfile's INPUT has {one}, which does not exist; correct it, or first "
                "build what generates it"
            )
    return doxyfile


def _inputs(doxyfile: Doxyfile, path: Path, repository: Repository, commit: str) -> list[Path]:
    """Return the inputs of a Doxyfile, with those that it had in a commit and are now deleted."""
    inputs = doxyfile.paths("INPUT")
    if not path.is_relative_to(repository.root):  # where a symbolic link may lead
        return inputs
    with suppress(DoxydbError):
        text = repository.text(commit, path.relative_to(repository.root).as_posix())
        earlier = read_doxyfile(text, [doxyfile.folder]).paths("INPUT") if text else []
        inputs += [one for one in earlier if not one.exists() and one not in inputs]
    return inputs


def _files(copies: Copies, against: str, inputs: list[str]) -> list[str]:
    files: set[str] = set()
    for side, label in (copies.old, against), (copies.new, "the working tree"):
        own = {file.relative_to(side).as_posix() for file in source_files(side)}
        if own <= set(copies.untracked):
            raise DoxydbError(
                f"{label} has no source file under {some_of(inputs, _MOST_NAMED)} that git "
                "tracks; give the folder of your headers, or build both sides' docs and use "
                "`doxydb diff`"
            )
        files |= own
    return sorted(files)


def _warnings(copies: Copies) -> Iterator[str]:
    if copies.untracked:
        names = some_of(copies.untracked, _MOST_NAMED)
        yield f"git does not track {names}, so a change there is not seen"
    if templates := sorted(file.name for file in copies.new.rglob("*.h*.in")):
        names = some_of(templates, _MOST_NAMED)
        yield f"your build makes a header of {names}, so a change there is not seen"
