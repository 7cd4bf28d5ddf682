"""Read one site from its sources."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from doxydb.core.errors import DoxydbError
from doxydb.core.model import CATEGORY_KINDS, Problem, Ref, Severity, Site
from doxydb.doxygen.index import naming
from doxydb.doxygen.pages.home import HOME_PAGES, Home, read_home
from doxydb.doxygen.scopes import Scopes
from doxydb.doxygen.tagfile import TagFile, looks_like_tagfile, read_tagfile
from doxydb.reading.crawl import Crawl, Pages
from doxydb.reading.found import SiteFolder
from doxydb.reading.locate import Located, Source, locate
from doxydb.reading.merging import Merged, merge
from doxydb.reading.progress import Progress
from doxydb.reading.search_index import SearchIndex
from doxydb.sources.limits import TIMEOUT_SECONDS
from doxydb.sources.tree import AbsentError, ForbiddenError, UnreadableError


@dataclass(frozen=True, kw_only=True)
class Options:
    """As the arguments of `doxydb.convert`."""

    project: str | None = None
    release: str | None = None
    base_url: str | None = None
    category: str | None = None
    tagfile: Source | None = None
    pages: bool | None = None
    timeout: float = TIMEOUT_SECONDS
    jobs: int = 1
    progress: Progress | None = None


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
    problems += search_index.hits.problems + unnamed + _tagfile_problems(tagfile, has_index)

    tagged = tagfile.compounds if tagfile else []
    pages = Pages()
    wants_pages = bool(folder and not folder.base_url) if options.pages is None else options.pages
    if folder and wants_pages:
        crawl = Crawl(folder.tree, options.jobs, options.progress)
        crawl.expect_refs(refs)
        crawl.expect_compounds(tagged)
        pages = crawl.read(home_path, "warning" if has_index or tagfile else "error")
        pages = _unless_absent(pages, bool(options.pages), is_whole=bool(refs))
    merged = Merged(refs, [], [])
    if pages.compounds or tagged:
        merged = merge(refs, scopes, pages, tagged)
    problems += pages.problems + merged.problems + _unsure_kinds(merged.refs)
    if not merged.refs:
        raise DoxydbError(_why_empty(located, home, search_index, problems, wants_pages))
    return Site(
        project=options.project or home.project or _fallback_name(located),
        release=(home.release or "") if options.release is None else options.release,
        base_url=base_url or (folder.base_url if folder else None),
        doxygen_version=home.doxygen_version or (tagfile.doxygen_version if tagfile else None),
        has_index=has_index,
        has_pages=bool(pages.compounds),
        has_tagfile=tagfile is not None,
        refs=merged.refs,
        bases=merged.bases,
        problems=problems,
        has_docs=bool(pages.compounds),
        extract_all=pages.extract_all,
    )


@contextmanager
def collector_paused() -> Iterator[None]:
    """A site is millions of small records and no cycles: looking for some doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _check(options: Options) -> None:
    if options.category not in (None, *CATEGORY_KINDS):
        raise DoxydbError(
            f"there is no category {options.category}; use one of {', '.join(CATEGORY_KINDS)}"
        )


def _clean_base_url(text: str) -> str:
    """The directory that a base URL names, percent-encoded and without credentials."""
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


def _tagfile_problems(tagfile: TagFile | None, has_index: bool) -> list[Problem]:
    severity: Severity = "warning" if has_index else "error"
    problems = [
        Problem(None, None, "bad-tag", severity, f"skipped in the tag file: {what}")
        for what in (tagfile.skipped if tagfile else ())
    ]
    if tagfile and tagfile.is_garbled:
        message = "bytes of the tag file that are not UTF-8 are stored as \ufffd"
        problems.append(Problem(None, None, "bad-encoding", "warning", message))
    return problems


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


def _unless_absent(pages: Pages, were_asked_for: bool, is_whole: bool) -> Pages:
    """Where only the index and the home page were published or copied, that is one fact."""
    has_more = any(compound.page.stem != "index" for compound in pages.compounds)
    codes = {problem.code for problem in pages.problems}
    if has_more or codes - {"missing-page"}:
        return pages
    if not codes:
        return pages if is_whole else Pages()
    message = f"none of the site's {len(pages.problems)} pages is there, so only names are known"
    is_worth_saying = were_asked_for or pages.problems[0].severity == "error"
    summary = Problem(None, None, "missing-page", pages.problems[0].severity, message)
    return Pages(problems=[summary] if is_worth_saying else [])


def _fallback_name(located: Located) -> str:
    if located.site:
        return located.site.name or "docs"
    first = located.files[0]
    name = first.name.partition(".")[0] if looks_like_tagfile(first.data) else first.folder_name
    return name or "docs"


def _unsure_kinds(refs: list[Ref]) -> list[Problem]:
    unsure = sum(naming.has_unsure_kind(ref) and ref.details is None for ref in refs)
    message = f"{unsure} of kind class may be structs or unions: SHORT_NAMES hides which"
    return [Problem(None, None, "unsure-kind", "warning", message)] if unsure else []


def _why_empty(
    located: Located, home: Home, index: SearchIndex, problems: list[Problem], pages_were_read: bool
) -> str:
    label = located.site.tree.label if located.site else located.files[0].label
    lost = [problem for problem in problems if problem.severity == "error"]
    if index.met_html:
        return (
            f"{label} answers with an HTML page in place of its search index (a login or "
            "catch-all page?); check the address, or download the docs"
        )
    if lost:
        return f"nothing in {label} could be read ({lost[0]}); use a whole copy of the site"
    if located.site is None:
        return f"{label} has no entries; give Doxygen's HTML folder"
    if home.search == "none" and home.doxygen_version is None:
        return f"{label} holds no Doxygen search index (search/*.js); give Doxygen's HTML folder"
    cause = {
        "client": "it lacks the search/ folder that its pages load",
        "server": "it uses server-side or external search",
        "none": "SEARCHENGINE=NO",
    }[home.search]
    remedy = (
        "and its pages show no symbol"
        if pages_were_read
        else "so only its pages can tell; pass --pages"
    )
    return f"{label} has no client-side search index ({cause}), {remedy}"
