"""Read one site from its sources."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from doxydb.core.errors import DoxydbError
from doxydb.core.model import CATEGORY_KINDS, Problem, Ref, Severity, Site
from doxydb.doxygen import facts
from doxydb.doxygen.index import naming
from doxydb.doxygen.pages import inheritance
from doxydb.doxygen.pages.home import HOME_PAGES, Home, read_home
from doxydb.doxygen.tagfile import TagFile, looks_like_tagfile, read_tagfile
from doxydb.reading.found import SiteFolder
from doxydb.reading.locate import Located, Source, locate
from doxydb.reading.progress import Progress
from doxydb.reading.search_index import SearchIndex
from doxydb.reading.site_pages import SitePages, read_pages
from doxydb.sources.limits import TIMEOUT_SECONDS
from doxydb.sources.tree import UnreadableError, as_text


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
    home = _home(folder) if folder else Home()
    search_index = SearchIndex(options.category, options.progress)
    if folder:
        search_index.add_site(folder.tree, home)
    search_index.add_loose([file for file in located.files if not looks_like_tagfile(file.data)])
    hits = search_index.hits
    has_index = bool(hits)
    if tagfile and not has_index:
        for url, hit in tagfile.hits:
            hits.add(url, hit)
    refs, problems = naming.resolve(hits.drain(), search_index.categories_cover)
    problems = hits.problems + problems
    for what in tagfile.skipped if tagfile else ():
        severity: Severity = "warning" if has_index else "error"
        problems.append(
            Problem(None, None, "bad-tag", severity, f"skipped in the tag file: {what}")
        )
    if not refs:
        raise DoxydbError(_why_empty(located, home, search_index, problems))

    pages = SitePages()
    if folder and (options.pages or (options.pages is None and folder.base_url is None)):
        pages = read_pages(folder.tree, refs, options.jobs, options.progress)
    problems += pages.problems + _unexplained(refs, pages, tagfile)
    if pages.facts or tagfile:
        tagged = tagfile.facts if tagfile else {}
        refs = [facts.enriched(ref, pages.facts, tagged) for ref in refs]
    return Site(
        project=options.project or home.project or _fallback_name(located),
        release=(home.release or "") if options.release is None else options.release,
        base_url=base_url or (folder.base_url if folder else None),
        doxygen_version=home.doxygen_version or (tagfile.doxygen_version if tagfile else None),
        has_index=has_index,
        has_pages=pages.were_read,
        has_tagfile=tagfile is not None,
        refs=refs,
        bases=inheritance.link_bases(refs, pages.bases, tagfile.bases if tagfile else {}),
        problems=problems,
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


def _home(folder: SiteFolder) -> Home:
    for name in HOME_PAGES:
        try:
            return read_home(as_text(folder.tree.read(name)))
        except UnreadableError:
            continue
    return Home()


def _fallback_name(located: Located) -> str:
    if located.site:
        return located.site.name or "docs"
    first = located.files[0]
    name = first.name.partition(".")[0] if looks_like_tagfile(first.data) else first.folder_name
    return name or "docs"


def _unexplained(refs: list[Ref], pages: SitePages, tagfile: TagFile | None) -> list[Problem]:
    """Warn of what the pages and the tag file were expected to settle, and did not."""
    problems = []
    tagged = tagfile.facts if tagfile else {}
    if tagfile:
        members = [facts.target_of(ref) for ref in refs if ref.anchor and not ref.page.external]
        if members and not any(map(tagged.__contains__, members)):
            message = "the tag file describes none of the site's members; is it from another build?"
            problems.append(Problem(None, None, "foreign-tagfile", "warning", message))
    unsure = 0
    for target in map(facts.target_of, filter(naming.has_unsure_kind, refs)):
        known = tagged.get(target) or pages.facts.get(target)
        unsure += not (known and known.kind)
    if unsure:
        message = f"{unsure} of kind class may be structs or unions: SHORT_NAMES hides which"
        problems.append(Problem(None, None, "unsure-kind", "warning", message))
    return problems


def _why_empty(located: Located, home: Home, index: SearchIndex, problems: list[Problem]) -> str:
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
    if home.search == "client":
        return f"{label} lacks the search/ folder that its pages load; use a whole copy of the site"
    if home.search == "none" and home.doxygen_version is None:
        return f"{label} holds no Doxygen search index (search/*.js); give Doxygen's HTML folder"
    cause = (
        "it uses server-side or external search" if home.search == "server" else "SEARCHENGINE=NO"
    )
    return f"{label} has no client-side search index ({cause}); give its tag file, if it has one"
