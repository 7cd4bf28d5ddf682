"""`doxydb.diff`: compare two sites, each from a database or from any source."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack

from doxydb.compare.acceptance import Acceptance
from doxydb.compare.declared.snapshot import OPTIONAL_KINDS, ApiSnapshot, read_snapshot
from doxydb.compare.diffs import DiffOptions, compare
from doxydb.compare.records import Diff, Gate
from doxydb.core.errors import DoxydbError
from doxydb.query.sites import one_site
from doxydb.reading.locate import Source, is_url
from doxydb.reading.options import Options
from doxydb.reading.progress import Progress
from doxydb.reading.site import collector_paused, read_site
from doxydb.sources.code import read_code
from doxydb.sources.limits import TIMEOUT_SECONDS
from doxydb.store import database, write


def diff(
    old: Source,
    new: Source,
    *,
    old_site: str | None = None,
    new_site: str | None = None,
    exclude: Iterable[str] = (),
    include: Iterable[str] = (),
    accept: str | os.PathLike[str] | None = None,
    update_accept: Gate | None = None,
    used_by: Iterable[str | os.PathLike[str]] = (),
    allow_unread: bool = False,
    pages: bool | None = None,
    timeout: float = TIMEOUT_SECONDS,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Diff:
    """Return what changed in the documented API from `old` to `new`, each a database or a source.

    `exclude` has globs of names or headers; `include` any of "titles", "files" and "external".
    `accept` names a file in which each line accepts one change, as `Change.accept` spells it.
    `update_accept` is a condition of `Diff.fails`, and has the file accept just what meets that.
    `used_by` has folders of code, and leaves only the changes that this code may touch.
    With `allow_unread`, `Diff.fails` judges what was read, though a side lacks something.
    `pages=None` reads the pages of both sources unless either is a URL. The rest is as `convert`.
    """
    wanted = comparison_options(exclude, include, accept, update_accept, used_by, allow_unread)
    if pages is None:
        pages = not (is_url(old) or is_url(new))
    options = Options(pages=pages, timeout=timeout, jobs=jobs, progress=progress)
    with collector_paused():
        before = snapshot(old, options, wanted.include, old_site, "--old-site")
        after = snapshot(new, options, wanted.include, new_site, "--new-site")
        return compare(before, after, wanted)


def comparison_options(
    exclude: Iterable[str],
    include: Iterable[str],
    accept: str | os.PathLike[str] | None,
    update_accept: Gate | None,
    used_by: Iterable[str | os.PathLike[str]],
    allow_unread: bool,
) -> DiffOptions:
    """Check the options and read their files, before the long work of reading the sites."""
    include, places = _as_list(include), _as_list(used_by)
    if unknown := set(include) - {*OPTIONAL_KINDS, "external"}:
        raise DoxydbError(f"cannot include {min(unknown)}; choose titles, files or external")
    if update_accept and (accept is None or update_accept == "version"):
        raise DoxydbError(
            "--update-accept needs --accept, and no line can accept a version; "
            "name a file, and fail on breaking or binary"
        )
    return DiffOptions(
        exclude=_as_list(exclude),
        include=include,
        accept=None if accept is None else Acceptance(accept, may_be_new=bool(update_accept)),
        update_accept=update_accept,
        used_by=read_code(places) if places else None,
        allow_unread=allow_unread,
    )


def snapshot(
    source: Source,
    options: Options,
    include: Sequence[str],
    site: str | None = None,
    option: str = "",
) -> ApiSnapshot:
    with ExitStack() as cleanup:
        if database.is_sqlite(source):
            db = cleanup.enter_context(database.open_readonly(source))
        else:
            db = database.in_memory()
            cleanup.callback(db.close)
            write.add_site(db, read_site([source], options), searchable=False)
        return read_snapshot(db, one_site(db, site, option), include)


def _as_list(texts: Iterable[str | os.PathLike[str]]) -> list[str]:
    return [os.fspath(one) for one in ([texts] if isinstance(texts, str | os.PathLike) else texts)]
