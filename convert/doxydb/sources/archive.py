"""A zip or tar archive, read in place."""

import copy
import errno
import lzma
import posixpath
import shutil
import tarfile
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO, Self

from doxydb.core.errors import DoxydbError
from doxydb.sources import limits
from doxydb.sources.tree import AbsentError, Tree, UnreadableError, too_large

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
# zipfile raises RuntimeError for a password, and NotImplementedError for an unknown method.
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)

_Member = tuple[int, Callable[[], bytes]]  # its size, and how to read it


def is_archive(file: IO[bytes]) -> bool:
    is_zip = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    file.seek(0)
    try:
        return is_zip or (tarfile.is_tarfile(file) and any(file.read(512)))
    except _DAMAGE:
        return False
    finally:
        file.seek(0)


class Archive(Tree):
    def __init__(self, file: IO[bytes], label: str, cleanup: ExitStack) -> None:
        self.label = label
        self._prefix = ""
        self._members: dict[str, _Member] = {}
        self._cleanup = cleanup
        self._total_bytes = 0
        self._lock = threading.Lock()
        try:
            is_zip = file.read(2) == b"PK"
            file.seek(0)
            self._add_zip(file) if is_zip else self._add_tar(file)
        except _DAMAGE as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
                raise DoxydbError(f"no room to read {label}; set TMPDIR to a larger disk") from None
            raise DoxydbError(f"{label} is a damaged archive ({error}); fetch it again") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def below(self, directory: str) -> Self:
        """The same archive, with another root."""
        view = copy.copy(self)
        view._prefix = f"{directory}/" if directory else ""
        return view

    def names_in(self, directory: str) -> list[str]:
        parent = f"{self._prefix}{directory}".rstrip("/")
        places = map(posixpath.split, self._members)
        return sorted(name for folder, name in places if folder == parent)

    def _read(self, name: str) -> bytes:
        if self._prefix + name not in self._members:
            raise AbsentError("there is no such file")
        size, read = self._members[self._prefix + name]
        if size > limits.FILE_BYTES:
            raise too_large(name, limits.FILE_BYTES)
        try:
            with self._lock:
                return read()
        except _DAMAGE as error:
            raise UnreadableError(f"the archive is damaged ({error})") from None

    def _add_zip(self, file: IO[bytes]) -> None:
        archive = self._cleanup.enter_context(zipfile.ZipFile(file))
        files = [info for info in archive.infolist() if not info.is_dir()]
        # GitHub Pages wraps the site in a tar, and the download wraps that in a zip.
        if len(files) == 1 and files[0].filename.endswith(SUFFIXES[1:]):
            self._add_tar(archive.open(files[0]))
            return
        for info in files:
            self._add(info.filename, info.file_size, partial(_read_zipped, archive, info))

    def _add_tar(self, file: IO[bytes]) -> None:
        """A compressed tar cannot seek back, so its files go to one nameless scratch file."""
        scratch = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115

        def read(offset: int, size: int) -> bytes:
            scratch.seek(offset)
            return scratch.read(size)

        with tarfile.open(fileobj=file) as archive:
            for info in archive:
                if not info.isfile():
                    self._check_count(len(archive.members))  # type: ignore[attr-defined]
                    continue
                self._add(info.name, info.size, partial(read, scratch.tell(), info.size))
                if info.size <= limits.FILE_BYTES and (content := archive.extractfile(info)):
                    shutil.copyfileobj(content, scratch)

    def _add(self, name: str, size: int, read: Callable[[], bytes]) -> None:
        self._total_bytes += size
        if self._total_bytes > limits.ARCHIVE_BYTES:
            raise too_large(f"{self.label}, unpacked,", limits.ARCHIVE_BYTES)
        self._members[posixpath.normpath(name.replace("\\", "/")).lstrip("/")] = size, read
        self._check_count(len(self._members))

    def _check_count(self, count: int) -> None:
        if count > limits.ARCHIVE_MEMBERS:
            raise DoxydbError(
                f"{self.label} has more than {limits.ARCHIVE_MEMBERS:,} members; pack only docs"
            )


def _read_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size)  # bounded, even if the header lies
