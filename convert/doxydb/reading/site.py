"""Read one site from its sources."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from urllib.parse import quote, urlsplit

from doxydb.core.errors import DoxydbError, Problem
from doxydb.core.kinds import CATEGORY_KINDS
from doxydb.core.model import Site
from doxydb.doxygen.index import naming
from doxydb.doxygen.pages.home import HOME_PAGES, Home, read_home
from doxydb.doxygen.scopes import Scopes
from doxydb.doxygen.tagfile import TagFile, looks_like_tagfile, read_tagfile
from doxydb.reading import losses
from doxydb.reading.found import SiteFolder
from doxydb.reading.locate import Located, Source, locate
from doxydb.reading.options import Options
from doxydb.reading.search_index import SearchIndex
from doxydb.sources.tree import AbsentError, ForbiddenError, UnreadableError


def read_site(sources: Sequence[Source], options: Options) -> Site:
    with ExitStack() as cleanup:
        return read_located(locate(sources, options.timeout, cleanup), options)


def read_located(located: Located, options: Options) -> Site:
    _check(options)
    base_url = _clean_base_url(options.base_url) if options.base_url else None
    folder = located.site
    tagfile = _tagfile(located, options)
    home_path, home, problems = _home(folder) if folder else (None, Home(), [])
    search_index = SearchIndex(options.category, options.progress)
    if folder:
        search_index.add_site(folder.tree, home)
    search_index.add_loose([file for file in located.files if not looks_like_tagfile(file.data)])
    has_index, scopes = bool(search_index.hits), Scopes()
    refs, unnamed = naming.resolve(search_index.hits.drain(), search_index.categories_cover, scopes)
    problems += search_index.hits.problems + unnamed + losses.in_tagfile(tagfile, has_index)

    site = Site(
        project=options.project or home.project or _fallback_name(located),
        release=(home.release or "") if options.release is None else options.release,
        base_url=base_url or (folder.base_url if folder else None),
        doxygen_version=home.doxygen_version or (tagfile.doxygen_version if tagfile else None),
        has_index=has_index,
        has_tagfile=tagfile is not None,
        refs=refs,
        problems=problems,
    )
    wants_pages = bool(folder and not folder.base_url) if options.pages is None else options.pages
    if tagfile or wants_pages:
        from doxydb.reading.details import with_details  # which is most of the package

        tree = folder.tree if folder and wants_pages else None
        site = with_details(site, scopes, tree, home_path, tagfile, options)
    if not site.refs:
        raise DoxydbError(losses.why_empty(located, home, search_index, site.problems, wants_pages))
    return replace(site, problems=[*site.problems, *losses.unsure_kinds(site.refs)])


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the search for cycles, which would double the time of a site's millions of records."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()  # which with `unfreeze` spares what is left a search at once
            gc.enable()
            gc.unfreeze()


def _check(options: Options) -> None:
    if options.category not in (None, *CATEGORY_KINDS):
        raise DoxydbError(
            f"there is no category {options.category}; use one of {', '.join(CATEGORY_KINDS)}"
        )


def _clean_base_url(text: str) -> str:
    """Return the directory that a base URL names, percent-encoded and without credentials."""
    try:
        url = urlsplit(text.strip())
    except ValueError:
        url = urlsplit("")
    if not (url.scheme == "file" or (url.scheme in ("http", "https") and url.netloc)):
        raise DoxydbError("the base URL is not absolute; give one like https://example.org/docs/")
    directory, _, last = url.path.rpartition("/")
    path = (directory if last in HOME_PAGES else url.path).rstrip("/")
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{quote(path, safe='%/:@+,;=')}/"


def _tagfile(located: Located, options: Options) -> TagFile | None:
    files = [file for file in located.files if looks_like_tagfile(file.data)]
    if options.tagfile is not None:
        with ExitStack() as cleanup:
            given = locate([options.tagfile], options.timeout, cleanup)
        if len(given.files) != 1:
            raise DoxydbError(
                "--tagfile names no tag file; use the one that GENERATE_TAGFILE names"
            )
        files += [file for file in given.files if file not in files]
    if len(files) > 1:
        raise DoxydbError(f"{files[0].label} and {files[1].label} are two tag files; give one")
    return read_tagfile(files[0].data, files[0].label) if files else None


def _home(folder: SiteFolder) -> tuple[str | None, Home, list[Problem]]:
    for name in HOME_PAGES:
        try:
            return name, read_home(folder.tree.read(name)), []
        except (AbsentError, ForbiddenError):
            continue
        except UnreadableError as error:
            message = f"the project's name and release are unknown: {error}"
            return None, Home(), [Problem(name, None, "unreadable-page", "warning", message)]
    return None, Home(), []


def _fallback_name(located: Located) -> str:
    if located.site:
        return located.site.name or "docs"
    first = located.files[0]
    name = first.name.partition(".")[0] if looks_like_tagfile(first.data) else first.folder_name
    return name or "docs"
