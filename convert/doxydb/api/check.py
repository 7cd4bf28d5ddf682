"""`doxydb.check`: compare the working tree of a git repository with one of its revisions."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from doxydb.api.diff import comparison_options, snapshot
from doxydb.building.sides import build_sides
from doxydb.compare.diffs import compare
from doxydb.compare.records import Diff, Gate
from doxydb.reading.options import Options
from doxydb.reading.progress import Progress
from doxydb.reading.site import collector_paused


def check(
    path: str | os.PathLike[str] | None = None,
    *,
    against: str | None = None,
    release: str | None = None,
    exclude: Iterable[str] = (),
    include: Iterable[str] = (),
    accept: str | os.PathLike[str] | None = None,
    update_accept: Gate | None = None,
    used_by: Iterable[str | os.PathLike[str]] = (),
    allow_unread: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Diff:
    """Return what changed in the API since the revision `against`, or else since the last release.

    `path` is a Doxyfile or a folder of headers. `release` is the number that the working tree is to
    have. A change's `header` is its path in the repository. The rest is as in `diff`.
    """
    wanted = comparison_options(exclude, include, accept, update_accept, used_by, allow_unread)
    options = Options(pages=True, jobs=jobs, progress=progress)
    with TemporaryDirectory(prefix="doxydb-") as work, collector_paused():
        built = build_sides(
            None if path is None else Path(path), against, release, Path(work).resolve()
        )
        # Both sides have the working tree's PROJECT_NUMBER, so only a tag tells the old one.
        old = snapshot(built.old, replace(options, release=built.against), wanted.include)
        new = snapshot(built.new, replace(options, release=release), wanted.include)
        found = compare(old, new, wanted._replace(paths=_by_ending(built.files)))
    return replace(found, warnings=[*built.warnings, *found.warnings])


def _by_ending(files: list[str]) -> dict[str, str]:
    """Return each file by every ending of its path. Of files that share one, the shortest."""
    found: dict[str, str] = {}
    for file in sorted(files, key=len):
        parts = file.split("/")
        for start in range(len(parts)):
            found.setdefault("/".join(parts[start:]), file)
    return found
