"""`doxydb.diff`: compare two sites, each from a database or from any source."""

import os
from collections.abc import Iterable
from contextlib import ExitStack

from doxydb.compare.acceptance import Acceptance
from doxydb.compare.changes import compare
from doxydb.compare.declared.snapshot import OPTIONAL_KINDS, ApiSnapshot, read_snapshot
from doxydb.compare.records import Diff
from doxydb.core.errors import DoxydbError
from doxydb.query.sites import one_site
from doxydb.reading.locate import Source, is_url
from doxydb.reading.progress import Progress
from doxydb.reading.site import Options, collector_paused, read_site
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
    allow_unread: bool = False,
    pages: bool | None = None,
    timeout: float = TIMEOUT_SECONDS,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Diff:
    """Return what changed in the documented API from `old` to `new`, each a database or a source.

    `exclude` has globs of qualified names; `include` any of "titles", "files" and "external".
    `accept` names a file in which each line accepts one change, as `Change.accept` spells it.
    With `allow_unread`, `Diff.fails` judges what was read, though a side lacks something.
    `pages=None` reads the pages of both sources unless either is a URL. The rest is as `convert`.
    """
    exclude, include = _as_list(exclude), _as_list(include)
    if unknown := set(include) - {*OPTIONAL_KINDS, "external"}:
        raise DoxydbError(f"cannot include {min(unknown)}; choose titles, files or external")
    acceptance = None if accept is None else Acceptance(accept)
    if pages is None:
        pages = not (is_url(old) or is_url(new))
    options = Options(pages=pages, timeout=timeout, jobs=jobs, progress=progress)
    with collector_paused():
        sides = (
            _snapshot(old, old_site, "--old-site", options, include),
            _snapshot(new, new_site, "--new-site", options, include),
        )
        return compare(*sides, exclude, acceptance, allow_unread=allow_unread)


def _snapshot(
    source: Source, site: str | None, option: str, options: Options, include: list[str]
) -> ApiSnapshot:
    with ExitStack() as cleanup:
        if database.is_sqlite(source):
            db = cleanup.enter_context(database.open_readonly(source))
        else:
            db = database.in_memory()
            cleanup.callback(db.close)
            write.add_site(db, read_site([source], options), searchable=False)
        return read_snapshot(db, one_site(db, site, option), include)


def _as_list(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)
