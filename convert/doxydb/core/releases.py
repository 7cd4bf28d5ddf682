"""The order of releases, whose names are whatever a project wrote in `PROJECT_NUMBER`."""

import re
from enum import IntEnum
from typing import NamedTuple

from packaging.version import InvalidVersion, Version

# The numbers of `1.2`, `release-1.2`, `R_1_2`, `2024-05-17` or `2.x`, and whatever follows them.
_NUMBERED = re.compile(r"(?:\D*[-_ /.])?[vr]?(\d{4}(?:-\d\d)+|\d+(?:[._]\d+)*)(\.[x*](?!\w))?(.*)")
_COMMIT = re.compile(r"(?:\D*[-_ ])?g?(?=\d*[a-f])[0-9a-f]{7,40}")
_PRE_RELEASE = re.compile(r"(?<![a-z])(alpha|beta|rc|pre|dev|snapshot|nightly|git|m(?=\d))\W?(\d*)")
_LONGEST_NAME = 200
_LAST_OF_ITS_SERIES = 10**_LONGEST_NAME


class _Sort(IntEnum):
    UNNAMED = 0
    NUMBERED = 1
    BRANCH = 2


class VersionKey(NamedTuple):
    sort: _Sort
    version: Version = Version("0")
    suffix: tuple[str | int, ...] = ()  # what `Version` cannot read, such as `-14-g3fa9c1d`


def version_key(release: str) -> VersionKey:
    """Order releases as people do: 1.0, 1.1-dev, 1.1rc1, 1.1, 1.x, main. No name is lowest."""
    text = release.strip().lower()[:_LONGEST_NAME]
    match = _NUMBERED.fullmatch(text)
    if not match or _COMMIT.fullmatch(text):
        return VersionKey(_Sort.BRANCH if text else _Sort.UNNAMED)
    numbers = ".".join(str(int(number)) for number in re.findall(r"\d+", match[1]))
    if match[2]:
        return VersionKey(_Sort.NUMBERED, Version(f"{numbers}.{_LAST_OF_ITS_SERIES}.dev0"))
    try:
        return VersionKey(_Sort.NUMBERED, Version(numbers + match[3]))
    except InvalidVersion:
        if early := _PRE_RELEASE.search(match[3]):
            stage = early[1] if early[1] in ("alpha", "beta", "rc", "pre") else "dev"
            numbers += f"{stage}{int(early[2] or 0)}"
        parts = enumerate(re.split(r"(\d+)", match[3]))
        suffix = tuple(int(part) if place % 2 else part for place, part in parts)
        return VersionKey(_Sort.NUMBERED, Version(numbers), suffix)


def numbered(release: str) -> Version | None:
    """Return the version that a release's name states; None for a branch or a series, as 2.x."""
    key = version_key(release)
    is_series = _LAST_OF_ITS_SERIES in key.version.release
    return key.version if key.sort is _Sort.NUMBERED and not is_series else None


def is_final(release: str) -> bool:
    """Return whether this is a numbered release, and not a pre-release or a branch."""
    key = version_key(release)
    return key.sort is _Sort.NUMBERED and not key.version.is_prerelease
