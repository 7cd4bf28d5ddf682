"""A zip or tar archive, read in place."""

import copy
import errno
import io
import lzma
import posixpath
import stat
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
from doxydb.sources import limits, tar
from doxydb.sources.tree import AbsentError, Tree, UnreadableError, as_text, link_target, too_large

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
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_MOST_LINKS_IN_A_ROW = 8

_Member = tuple[int, Callable[[], bytes]]  # its size, and how to read it


def is_archive(file: IO[bytes]) -> bool:
    """Return whether the content is a zip or a tar. Its first megabyte is enough to tell."""
    try:
        if not _is_zip(file):
            tar.check_start(file)
        return True
    except _DAMAGE:
        return False
    finally:
        file.seek(0)


class Archive(Tree):
    def __init__(self, file: IO[bytes], label: str, cleanup: ExitStack) -> None:
        self.label = label
        self._prefix = ""
        self._members: dict[str, _Member] = {}
        self._links: dict[str, str] = {}  # symbolic ones, and where they lead
        self._cleanup = cleanup
        self._total_bytes = 0
        self._lock = threading.Lock()
        try:
            self._add_zip(file) if _is_zip(file) else self._add_tar(file)
        except _DAMAGE as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
                raise DoxydbError(f"no room to read {label}; set TMPDIR to a larger disk") from None
            raise DoxydbError(f"{label} is a damaged archive ({error}); fetch it again") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._members | self._links)

    def below(self, directory: str) -> Self:
        """Return the same archive, with another root."""
        view = copy.copy(self)
        view._prefix = f"{directory}/" if directory else ""
        return view

    def names_in(self, directory: str) -> list[str]:
        parent = f"{self._prefix}{directory}".rstrip("/")
        places = map(posixpath.split, self)
        return sorted(name for folder, name in places if folder == parent)

    def _read(self, name: str) -> bytes:
        for _ in range(_MOST_LINKS_IN_A_ROW):
            if target := self._links.get(self._prefix + name):
                name = link_target(target, self._prefix)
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
        self._check_size(_stated_zip_members(file), 0)
        archive = self._cleanup.enter_context(zipfile.ZipFile(file))
        files = [info for info in archive.infolist() if not info.is_dir()]
        # GitHub Pages wraps the site in a tar, and the download wraps that in a zip.
        if len(files) == 1 and is_archive(inner := archive.open(files[0])) and not _is_zip(inner):
            self._add_tar(inner)
            return
        for info in files:
            read = partial(_read_zipped, archive, info)
            if stat.S_ISLNK(info.external_attr >> 16) and info.file_size < 4096:
                self._add_link(info.filename, as_text(read()))
            else:
                self._add(info.filename, info.file_size, read)

    def _add_tar(self, file: IO[bytes]) -> None:
        """Unpack a tar into one nameless scratch file, since a compressed one cannot seek back."""
        tar.check_start(file)
        file.seek(0)
        scratch = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        end = tar.unpack(file, scratch, self._check_size)
        scratch.seek(0)
        archive = tarfile.TarFile(fileobj=scratch, encoding="utf-8")
        for info in archive:
            if info.isfile():
                self._add(info.name, info.size, partial(_read_tarred, archive, info))
            elif info.issym():
                self._add_link(info.name, info.linkname)
            elif info.islnk() and (original := self._members.get(_tidy(info.linkname))):
                self._members[_tidy(info.name)] = original
        if archive.offset < end:  # `tarfile` takes a bad header for the end
            raise tarfile.ReadError("the header of a member is unreadable")

    def _add(self, name: str, size: int, read: Callable[[], bytes]) -> None:
        self._total_bytes += size
        self._members[_tidy(name)] = size, read
        self._check_size(len(self._members), self._total_bytes)

    def _add_link(self, name: str, target: str) -> None:
        folder = posixpath.dirname(_tidy(name))
        self._links[_tidy(name)] = posixpath.normpath(posixpath.join(folder, target))

    def _check_size(self, members: int, total_bytes: int) -> None:
        if members > limits.ARCHIVE_MEMBERS:
            raise DoxydbError(
                f"{self.label} has more than {limits.ARCHIVE_MEMBERS:,} members; pack only docs"
            )
        if total_bytes > limits.ARCHIVE_BYTES:
            raise too_large(f"{self.label}, unpacked,", limits.ARCHIVE_BYTES)


def _tidy(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/")).lstrip("/")


def _is_zip(file: IO[bytes]) -> bool:
    start = file.read(4)
    file.seek(0)
    return start in _ZIP_STARTS


def _stated_zip_members(file: IO[bytes]) -> int:
    """Return the count in the closing record that a zip of over 65,535 members has, or else 0."""
    file.seek(max(file.seek(0, io.SEEK_END) - 98, 0))
    record = file.read()
    return int.from_bytes(record[32:40], "little") if record.startswith(b"PK\x06\x06") else 0


def _read_tarred(archive: tarfile.TarFile, info: tarfile.TarInfo) -> bytes:
    member = archive.extractfile(info)
    return member.read() if member else b""


def _read_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size)  # bounded, even if the header lies
