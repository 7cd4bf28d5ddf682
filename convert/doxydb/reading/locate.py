"""Work out what each SOURCE is, and which site they make up."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from doxydb.core.errors import DoxydbError
from doxydb.doxygen.links import urls
from doxydb.reading.found import LooseFile, SiteFolder
from doxydb.reading.locate_local import in_file, in_folder, in_stream
from doxydb.sources.tree import UnreadableError

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Located:
    site: SiteFolder | None = None
    files: list[LooseFile] = field(default_factory=list)


def is_url(source: Source) -> bool:
    return isinstance(source, str) and urls.is_web(source)


def locate(sources: Sequence[Source], timeout: float, cleanup: ExitStack) -> Located:
    """Return the one site that all the sources make up."""
    folders, files = _folders_and_files(sources, timeout, cleanup)
    if len(folders) > 1:
        first, second = (folder.tree.label for folder in folders[:2])
        raise DoxydbError(f"{first} and {second} are two sites; convert them one at a time")
    return Located(next(iter(folders), None), files)


def locate_each(sources: Sequence[Source], timeout: float, cleanup: ExitStack) -> list[Located]:
    """Return every site among the sources. Loose files join the only site, or else are one more."""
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
    if source == "-":
        return [in_stream(sys.stdin.buffer, "stdin", "", cleanup)]
    if scheme := re.match(r"([A-Za-z]{2,})://", str(source)):
        raise DoxydbError(f"{scheme[1]}:// URLs cannot be read; give a path or an http(s) URL")
    path = Path(source)
    try:
        if not str(source) or not path.exists():
            is_host = re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/", str(source))
            step = "start a URL with https://" if is_host else "give the folder of Doxygen's HTML"
            raise DoxydbError(f"{source} does not exist; {step}")
        return list(in_folder(path)) if path.is_dir() else [in_file(path, cleanup)]
    except (OSError, UnreadableError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise DoxydbError(f"cannot read {path} ({reason}); check its permissions") from None
