"""Find the site in a folder, a file or an archive."""

import io
import os
import posixpath
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from doxydb.core.errors import DoxydbError
from doxydb.doxygen import layout
from doxydb.doxygen.index import shards
from doxydb.doxygen.pages.home import HOME_PAGES
from doxydb.reading.found import LooseFile, SiteFolder
from doxydb.sources import limits
from doxydb.sources.folder import Folder
from doxydb.sources.tree import gunzipped, read_file, read_stream, too_large


def site_in_archive(file: IO[bytes], label: str, cleanup: ExitStack) -> SiteFolder:
    from doxydb.sources.archive import SUFFIXES, Archive

    archive = Archive(file, label, cleanup)
    root = _only_root((name for name in archive if not name.startswith("__MACOSX/")), label)
    name = label.replace("\\", "/").rpartition("/")[2]
    stem = next((name.removesuffix(end) for end in SUFFIXES if name.endswith(end)), name)
    return SiteFolder(archive.below(root), posixpath.basename(root) or stem)


def in_file(path: Path, cleanup: ExitStack) -> SiteFolder | LooseFile:
    if path.suffix in layout.PAGE_EXTENSIONS and not layout.belongs_to_search(path.name):
        root = Path(os.path.normpath(path.parent / layout.way_to_root(path.absolute().as_posix())))
        if (root / "search").is_dir() or any(
            _tells_of_a_site(file.name) for file in root.iterdir()
        ):
            return _site_at(root)
    folder = path.absolute().parent
    folder = folder.parent if folder.name == "search" else folder
    file = cleanup.enter_context(path.open("rb"))
    return in_stream(file, str(path), folder.resolve().name, cleanup)


def in_stream(
    file: IO[bytes], label: str, folder_name: str, cleanup: ExitStack
) -> SiteFolder | LooseFile:
    """Locate the site in an open file or pipe, which is known by its content alone."""
    from doxydb.sources.archive import SUFFIXES, is_archive

    start = file.read(limits.MB)
    is_packed = is_archive(io.BytesIO(start)) or label.endswith(SUFFIXES)
    if not is_packed:
        data = gunzipped(read_stream(file, label, start), label)
        return LooseFile(label, Path(label).name, folder_name, data)
    if not file.seekable():
        pipe, file = file, cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        file.write(start)
        while file.write(pipe.read(limits.MB)):
            if file.tell() > limits.DOWNLOAD_BYTES:
                raise too_large(label, limits.DOWNLOAD_BYTES)
    file.seek(0)
    return site_in_archive(file, label, cleanup)


def in_folder(path: Path) -> Iterator[SiteFolder | LooseFile]:
    own_shards = sorted(file for file in path.iterdir() if shards.is_file_name(file.name))
    # A site's own lists of members are named as old shards are: functions_b.html.
    is_site = (path / "search").is_dir() or any(_tells_of_a_site(f.name) for f in path.iterdir())
    if own_shards and path.resolve().name == "search":
        yield _site_at(path.parent if path.name == "search" else path.resolve().parent)
    elif own_shards and not is_site:
        for file in [*own_shards, *sorted(path.glob("search*.js"))]:
            data = read_file(file, str(file))
            yield LooseFile(str(file), file.name, path.resolve().name, data)
    else:
        yield _site_at(path / _only_root(_telling_files(path), str(path)))


def _site_at(path: Path) -> SiteFolder:
    return SiteFolder(Folder(path), path.resolve().name)


def _tells_of_a_site(name: str) -> bool:
    return name in HOME_PAGES or layout.is_hallmark(name)


def _telling_files(top: Path) -> Iterator[str]:
    """Yield the files under a folder, without going on below a site that has an index."""
    for directory, subdirectories, files in os.walk(top):
        relative = Path(directory).relative_to(top)
        _, _, searched = next(os.walk(Path(directory, "search")), ("", [], []))
        shard = next(filter(shards.is_file_name, searched), None)
        if shard:
            yield (relative / "search" / shard).as_posix()
        subdirectories[:] = [] if shard else [d for d in subdirectories if not d.startswith(".")]
        yield from ((relative / name).as_posix() for name in files if _tells_of_a_site(name))


def _only_root(files: Iterable[str], label: str) -> str:
    """Return the directory of the one site among these files."""
    indexed, with_lists, marked, homes = set(), set(), set(), set()
    for file in files:
        directory, name = posixpath.split(file)
        if posixpath.basename(directory) == "search" and shards.is_file_name(name):
            indexed.add(posixpath.dirname(directory))
        elif layout.is_hallmark(name):
            marked.add(directory)
            if not name.endswith(".css"):
                with_lists.add(directory)
        elif name in HOME_PAGES:
            homes.add(directory)
    # A stylesheet alone may be the source of a theme, beside the site that was made with it.
    # A site that has no index may hold one that has, in a folder of its own.
    around = {root for inner in indexed for root in _ancestors(inner)} & with_lists & homes
    sites = indexed | around or marked & homes or marked
    outermost = sorted(root for root in sites if sites.isdisjoint(_ancestors(root)))
    if len(outermost) > 1:
        listed = ", ".join(outermost)
        raise DoxydbError(f"{label} holds {len(outermost)} sites ({listed}); give one of them")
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
