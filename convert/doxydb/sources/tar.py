"""Unpack a tar's stream, checking it on the way. `tarfile` then reads the members."""

import bz2
import gzip
import lzma
import re
import tarfile
from collections.abc import Callable
from typing import IO, cast

_BLOCK = tarfile.BLOCKSIZE
_CHUNK = 1 << 20
_OCTAL = re.compile(rb" *([0-7]+)")
_WITHOUT_DATA = b"123456"  # links, devices, folders and pipes
_ABOUT_THE_NEXT = b"xXgLK"  # long names and attributes


def decompressed(file: IO[bytes]) -> IO[bytes]:
    magic = file.read(6)
    file.seek(0)
    for start, module in ((b"\x1f\x8b", gzip), (b"BZh", bz2), (b"\xfd7zXZ\0", lzma)):
        if magic.startswith(start):
            return cast(IO[bytes], module.open(file))
    return file


def check_start(file: IO[bytes]) -> None:
    """Raise unless the file begins as a tar does, compressed or not."""
    tarfile.TarInfo.frombuf(decompressed(file).read(_BLOCK), "utf-8", "surrogateescape")


def unpack(file: IO[bytes], into: IO[bytes], check_size: Callable[[int, int], None]) -> int:
    """Write the plain tar, and return where its members end.

    `tarfile` alone would stop before a compressed file's checksum, take a file that is cut off
    between two members for a whole one, and need half a minute to count a million members.
    """
    stream = decompressed(file)
    members = total = 0
    while (header := stream.read(_BLOCK)) != bytes(_BLOCK):
        if len(header) < _BLOCK:
            raise EOFError("it is cut off")
        stated = header[156] not in _WITHOUT_DATA and _OCTAL.match(header, 124, 136)
        size = int(stated[1], 8) if stated else 0
        members += header[156] not in _ABOUT_THE_NEXT
        total += size or _BLOCK
        check_size(members, total)
        into.write(header)
        size += -size % _BLOCK
        while size and (chunk := stream.read(min(size, _CHUNK))):
            size -= into.write(chunk)
    while padding := stream.read(_CHUNK):
        total += len(padding)
        check_size(members, total)
    return into.tell()
