"""`doxydb.convert`: write one site into a database."""

from dataclasses import dataclass
from pathlib import Path

from doxydb.core.errors import DoxydbError, Problem, RowsLostError
from doxydb.core.model import Site
from doxydb.core.printable import counted
from doxydb.query.sites import SiteInfo, site_info
from doxydb.reading.locate import Source, is_url
from doxydb.reading.options import Options
from doxydb.reading.progress import Progress
from doxydb.reading.site import collector_paused, read_site
from doxydb.sources.limits import TIMEOUT_SECONDS
from doxydb.store import database, write
from doxydb.store.database import DatabasePath


@dataclass(frozen=True, slots=True)
class Conversion:
    """What `convert` wrote."""

    site: SiteInfo
    problems: tuple[Problem, ...]
    pages_skipped: bool  # because the source is a URL, and `pages` was not given


@collector_paused()
def convert(
    db: DatabasePath,
    *sources: Source,
    project: str | None = None,
    release: str | None = None,
    base_url: str | None = None,
    category: str | None = None,
    tagfile: Source | None = None,
    pages: bool | None = None,
    replace: bool = False,
    strict: bool = False,
    timeout: float = TIMEOUT_SECONDS,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Conversion:
    """Write one site, read from all `sources`, into the database `db`, which may be new.

    The options are those of `doxydb convert`. `pages=None` reads pages unless the source is a URL.
    With `jobs` above 1, pages are parsed in that many processes; the calling script then needs
    multiprocessing's `if __name__ == "__main__"` guard. `progress` is called with a step's name,
    the items done and the items in all.
    """
    path = _destination(db, sources)
    options = Options(
        project=project,
        release=release,
        base_url=base_url,
        category=category,
        tagfile=tagfile,
        pages=pages,
        strict=strict,
        timeout=timeout,
        jobs=jobs,
        progress=progress,
    )
    site = read_site(sources, options)
    problems = tuple(site.problems)
    lost = sum(problem.severity == "error" for problem in problems)
    if strict and lost:
        message = f"rows were lost in {counted(lost, 'problem')}, so nothing was written"
        raise RowsLostError(message, problems)
    try:
        stored = store_site(path, site, replace)
    except FileExistsError:  # another process made the database first: join it
        stored = store_site(path, site, replace)
    return Conversion(
        stored, problems, pages is None and not site.has_details and any(map(is_url, sources))
    )


def store_site(path: Path, site: Site, replace: bool = False) -> SiteInfo:
    with database.writing(path) as db:
        taken = db.execute("SELECT id FROM sites WHERE name = ?", [site.name]).fetchone()
        if taken and not replace:
            raise DoxydbError(
                f"{path} already has the site {site.name}; "
                "pass --replace, or name this one with --release"
            )
        if taken:
            from doxydb.store.replacing import replace_site  # sqlite-utils is slow to import

            site_id = replace_site(db, taken[0], site)
        else:
            site_id = write.add_site(db, site)
        write.analyze(db)
        return site_info(db, site_id)


def _destination(db: DatabasePath, sources: tuple[Source, ...]) -> Path:
    if not sources:
        raise DoxydbError("there is no source; give the folder of Doxygen's HTML")
    path = Path(db)
    try:
        ends_in_db = str(sources[-1]).endswith((".db", ".sqlite", ".sqlite3"))
        if is_url(db) or (ends_in_db and path.exists() and not database.is_sqlite(path)):
            raise DoxydbError("the arguments look swapped; the order is `convert DB SOURCE...`")
        database.check_writable(path)
    except OSError as error:
        raise DoxydbError(f"cannot write {path} ({error.strerror}); choose another place") from None
    return path
