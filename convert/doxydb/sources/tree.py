"""The one interface that every source offers."""

import gzip
import io
import os
import stat
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from doxydb.core.errors import DoxydbError
from doxydb.sources import limits


class UnreadableError(DoxydbError):
    """One file cannot be read; the others may be fine.

    Unless it is an AbsentError the file may well exist, so its loss is always worth a report.
    """

    def __init__(self, cause: str, remedy: str = "check the URL") -> None:
        super().__init__(cause)
        self.remedy = remedy  # the next step, for a file without which the run cannot go on


class AbsentError(UnreadableError):
    """There is no such file."""


class ForbiddenError(UnreadableError):
    """The server will not show the file. Some say so of every file that they lack."""


def too_large(label: str, limit: int) -> DoxydbError:
    """Return the error for input past one of the limits, which is refused whole."""
    return DoxydbError(
        f"{label} is larger than the limit of {limit // limits.MB:,} MB; "
        "check that it is Doxygen's output"
    )


class Tree(ABC):
    """Files under one root, named by relative paths with `/`."""

    label: str  # for messages; holds no credentials
    is_portable = False  # whether a copy in another process can read it

    @abstractmethod
    def _read(self, name: str) -> bytes: ...

    @abstractmethod
    def names_in(self, directory: str) -> list[str] | None:
        """Return the files directly in a directory, or None if the source cannot list them."""

    def read(self, name: str) -> bytes:
        if "\0" in name or any(part in ("", "..") for part in name.replace("\\", "/").split("/")):
            raise UnreadableError("it lies outside the site")
        return self._read(name)

    def read_many(self, names: Iterable[str]) -> Iterator[tuple[str, bytes | UnreadableError]]:
        return map(self._named_attempt, names)

    def attempt(self, name: str) -> bytes | UnreadableError:
        try:
            return self.read(name)
        except UnreadableError as error:
            return error

    def _named_attempt(self, name: str) -> tuple[str, bytes | UnreadableError]:
        return name, self.attempt(name)


def as_text(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace")


def is_hidden(name: str) -> bool:
    """Return whether a file is no part of the docs, as the .git of a checkout is not."""
    return any(part.startswith(".") for part in name.split("/"))


def link_target(target: str, root: str) -> str:
    """Return the name in the site that a symbolic link leads to. `root` ends with a separator."""
    if not target.startswith(root):
        raise UnreadableError("it is a symbolic link that leads out of the site")
    name = target.removeprefix(root).replace(os.sep, "/")
    if is_hidden(name):
        raise UnreadableError("it is a symbolic link that leads to a hidden file")
    return name


def read_file(path: str | Path, label: str) -> bytes:
    """Read a file or a pipe, up to the limit."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 - a Path costs as much as the read
            status = os.fstat(file.fileno())
            if status.st_size > limits.FILE_BYTES:
                raise too_large(label, limits.FILE_BYTES)
            return file.read() if stat.S_ISREG(status.st_mode) else read_stream(file, label)
    except (FileNotFoundError, NotADirectoryError):
        raise AbsentError("there is no such file") from None
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None


def read_stream(stream: IO[bytes] | io.BufferedIOBase, label: str, start: bytes = b"") -> bytes:
    """Return all of a stream, of which `start` has been read already."""
    data = start + stream.read(max(limits.FILE_BYTES + 1 - len(start), 0))
    if len(data) > limits.FILE_BYTES:
        raise too_large(label, limits.FILE_BYTES)
    return data


def gunzipped(data: bytes, label: str) -> bytes:
    """Return the content of gzipped data; other data as it is."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return read_stream(gzip.GzipFile(fileobj=io.BytesIO(data)), label)
    except (OSError, EOFError, zlib.error) as error:
        raise DoxydbError(f"{label} is a damaged gzip file ({error}); fetch it again") from None
