"""The globs of `--exclude`."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from itertools import accumulate

from doxydb.syntax import names


class Exclusions:
    """A glob matches from any `::` on, unless it starts with `::`, and covers what is inside.

    One with a `/` or a `.` also matches the path of a header, from any `/` on.
    """

    def __init__(self, globs: Iterable[str]) -> None:
        self._globs = [globs] if isinstance(globs, str) else list(dict.fromkeys(globs))

    def cover(self, qualified_name: str, header: str | None) -> bool:
        return any(_covers(glob, qualified_name, header) for glob in self._globs)

    def warnings(self, names_and_headers: Iterable[tuple[str, str | None]]) -> list[str]:
        """Name each glob that matches none of these, since it is probably misspelt."""
        idle = self._globs
        for name, header in names_and_headers:
            if not idle:
                break
            idle = [glob for glob in idle if not _covers(glob, name, header)]
        return [f"--exclude {glob} matches no name" for glob in idle]


def _covers(glob: str, qualified_name: str, header: str | None) -> bool:
    if header and "::" not in glob and ("/" in glob or "." in glob):
        path = glob.replace("\\", "/").removeprefix("./").strip("/")
        if any(fnmatchcase(f"/{header}", f"*/{path}{inside}") for inside in ("", "/*")):
            return True
    return _matches(glob, qualified_name)


def _matches(glob: str, qualified_name: str) -> bool:
    if glob not in f"::{qualified_name}" and not fnmatchcase(f"::{qualified_name}::", f"*{glob}*"):
        return False  # most names, without taking them apart
    parts = names.split(qualified_name)
    for start in range(len(parts)):
        spans = [*accumulate(parts[start:], names.join), "::".join([*parts[start:], ""])]
        spans += [f"::{span}" for span in spans if start == 0]
        if any(span == glob or fnmatchcase(span, glob) for span in spans):
            return True
    return False
