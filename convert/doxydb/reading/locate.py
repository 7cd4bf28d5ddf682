"""Work out what each SOURCE is, and where in it the site lies."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from doxydb.doxygen import shards, urls
from doxydb.doxygen.home import HOME_PAGES
from doxydb.errors import DoxydbError
from doxydb.sources.folder import Folder
from doxydb.sources.tree import Tree, UnreadableError, gunzipped, read_file

Source = str | os.PathLike[str]


class SiteFolder(NamedTuple):
    """The directory that has `index.html` and `search/`."""

    tree: Tree
    name: str
    base_url: str | None = None


class LooseFile(NamedTuple):
    label: str  # as the user gave it
    name: str  # without directories, fit to store
    folder_name: str
    data: bytes


@dataclass(frozen=True)
class Located:
    site: SiteFolder | None = None
    files: list[LooseFile] = field(default_factory=list)


def is_url(source: Source) -> bool:
    return isinstance(source, str) and urls.is_web(source)


def locate(sources: Sequence[Source], timeout: float, cleanup: ExitStack) -> Located:
    """The one site that all the sources make up."""
    folders, files = _folders_and_files(sources, timeout, cleanup)
    if len(folders) > 1:
        first, second = (folder.tree.label for folder in folders[:2])
        raise DoxydbError(f"{first} and {second} are two sites; convert them one at a time")
    return Located(next(iter(folders), None), files)


def locate_each(sources: Sequence[Source], timeout: float, cleanup: ExitStack) -> list[Located]:
    """Every site among the sources. Loose files join the only site, or else are one more."""
    folders, files = _folders_and_files(sources, timeout, cleanup)
    if len(folders) == 1:
        return [Located(folders[0], files)]
    return [*map(Located, folders), *([Located(None, files)] if files else [])]


def _folders_and_files(
    sources: Sequence[Source], timeout: float, cleanup: ExitStack
) -> tuple[list[SiteFolder], list[LooseFile]]:
    found = [
        one for source in dict.fromkeys(sources) for one in locate_one(source, timeout, cleanup)
    ]
    folders = {one.tree.label: one for one in found if isinstance(one, SiteFolder)}
    return list(folders.values()), [one for one in found if isinstance(one, LooseFile)]


def locate_one(source: Source, timeout: float, cleanup: ExitStack) -> list[SiteFolder | LooseFile]:
    if is_url(source):
        from doxydb.reading.locate_url import locate_url  # httpx is slow to import

        return [locate_url(str(source), timeout, cleanup)]
    if scheme := re.match(r"([A-Za-z]{2,})://", str(source)):
        raise DoxydbError(f"{scheme[1]}:// URLs cannot be read; give a path or an http(s) URL")
    path = Path(source)
    try:
        if not str(source) or not path.exists():
            is_host = re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/", str(source))
            step = "start a URL with https://" if is_host else "give the folder of Doxygen's HTML"
            raise DoxydbError(f"{source} does not exist; {step}")
        return list(_in_folder(path)) if path.is_dir() else [_in_file(path, cleanup)]
    except (OSError, UnreadableError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise DoxydbError(f"cannot read {path} ({reason}); check its permissions") from None


def site_in_archive(file: IO[bytes], label: str, cleanup: ExitStack) -> SiteFolder:
    from doxydb.sources.archive import SUFFIXES, Archive

    archive = Archive(file, label, cleanup)
    root = _only_root((name for name in archive if not name.startswith("__MACOSX/")), label)
    name = label.replace("\\", "/").rpartition("/")[2]
    stem = next((name.removesuffix(end) for end in SUFFIXES if name.endswith(end)), name)
    return SiteFolder(archive.below(root), posixpath.basename(root) or stem)


def _in_file(path: Path, cleanup: ExitStack) -> SiteFolder | LooseFile:
    from doxydb.sources.archive import SUFFIXES, is_archive

    is_page = path.suffix in (".html", ".xhtml") and (path.parent / "search").is_dir()
    if is_page or path.name in HOME_PAGES:
        return _site_at(path.parent)
    if path.is_file():
        with path.open("rb") as file:
            packed = is_archive(file) or path.name.endswith(SUFFIXES)
        if packed:
            return site_in_archive(cleanup.enter_context(path.open("rb")), str(path), cleanup)
    folder = path.absolute().parent
    folder = folder.parent if folder.name == "search" else folder
    data = gunzipped(read_file(path, str(path)), str(path))
    return LooseFile(str(path), path.name, folder.resolve().name, data)


def _in_folder(path: Path) -> Iterator[SiteFolder | LooseFile]:
    own_shards = sorted(file for file in path.iterdir() if shards.is_file_name(file.name))
    if own_shards and path.resolve().name == "search":
        yield _site_at(path.parent if path.name == "search" else path.resolve().parent)
    elif own_shards and not (path / "search").is_dir():
        for file in [*own_shards, *sorted(path.glob("search*.js"))]:
            data = read_file(file, str(file))
            yield LooseFile(str(file), file.name, path.resolve().name, data)
    else:
        yield _site_at(path / _only_root(_telling_files(path), str(path)))


def _site_at(path: Path) -> SiteFolder:
    return SiteFolder(Folder(path), path.resolve().name)


def _telling_files(top: Path) -> Iterator[str]:
    """The files under a folder, without going on below a site that has an index."""
    for directory, subdirectories, files in os.walk(top):
        relative = Path(directory).relative_to(top)
        _, _, searched = next(os.walk(Path(directory, "search")), ("", [], []))
        shard = next(filter(shards.is_file_name, searched), None)
        if shard:
            yield (relative / "search" / shard).as_posix()
        subdirectories[:] = [] if shard else [d for d in subdirectories if not d.startswith(".")]
        yield from ((relative / name).as_posix() for name in files if name in HOME_PAGES)


def _only_root(files: Iterable[str], label: str) -> str:
    """The directory of the one site among these files."""
    indexed, homes = set(), set()
    for file in files:
        directory, name = posixpath.split(file)
        if posixpath.basename(directory) == "search" and shards.is_file_name(name):
            indexed.add(posixpath.dirname(directory))
        elif name in HOME_PAGES:
            homes.add(directory)
    outermost = sorted(
        root for root in indexed if not any(map(indexed.__contains__, _ancestors(root)))
    )
    if len(outermost) > 1:
        listed = ", ".join(outermost)
        raise DoxydbError(f"{label} holds {len(outermost)} sites ({listed}); give one of them")
    # A site with no index is still a site: its home page can tell why there is none.
    roots = outermost or sorted(homes, key=lambda home: (len(home), home))
    if not roots:
        raise DoxydbError(
            f"{label} holds no Doxygen site (no search/*.js, no index.html); "
            "give the HTML folder, or the shard files themselves"
        )
    return roots[0]


def _ancestors(directory: str) -> Iterator[str]:
    while directory:
        directory = posixpath.dirname(directory)
        yield directory
