"""Find a site's pages through its index, its lists and its links, and read each of them once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

from doxydb.core.errors import DoxydbError
from doxydb.core.model import CODE_KINDS, Page, Problem, Ref, Severity
from doxydb.core.parallel import map_in_processes
from doxydb.doxygen import layout
from doxydb.doxygen.links import anchors, urls
from doxydb.doxygen.pages import lists
from doxydb.doxygen.pages.page import NotAPageError, PageRecord, read_member_list, read_page
from doxydb.doxygen.pages.subject import is_titled
from doxydb.doxygen.testimony import Compound, Listed, Member
from doxydb.reading.progress import Progress, tracked
from doxydb.sources import limits
from doxydb.sources.tree import AbsentError, ForbiddenError, Tree, UnreadableError

_PAGES_WORTH_A_PROCESS = 200
_NAMED_IN_TITLES = (*CODE_KINDS, "concept", "file")


@dataclass
class Pages:
    """What the pages of a site say."""

    compounds: list[Compound] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)  # by the site's own lists
    hierarchy: list[lists.TreeRow] = field(default_factory=list)
    labelled: list[Compound] = field(default_factory=list)  # by the lists of all members of a class
    problems: list[Problem] = field(default_factory=list)
    extract_all: bool | None = None


@dataclass
class _Expected:
    """What is known of a page before it is read."""

    is_promised: bool = True  # or else it is only a guess, or a link in someone's prose
    is_member_list: bool = False
    name: str | None = None
    anchors: set[str] = field(default_factory=set)


class _Failure(NamedTuple):
    code: str
    cause: str
    may_not_exist: bool = False


class Crawl:
    def __init__(self, tree: Tree, jobs: int, progress: Progress | None) -> None:
        self._tree = tree
        self._jobs = jobs
        self._progress = progress
        self._pages = Pages()
        self._expected: dict[str, _Expected] = {}
        self._waiting: list[str] = []
        self._member_lists: set[str] = set()
        self._failures: dict[str, _Failure] = {}

    def expect_refs(self, refs: Iterable[Ref]) -> None:
        for ref in refs:
            if not (expected := self._expect(ref.page)):
                continue
            if anchors.is_member(ref.anchor):
                expected.anchors.add(ref.anchor)
            elif not ref.anchor and ref.kind in _NAMED_IN_TITLES:
                expected.name = ref.name

    def expect_compounds(self, compounds: Iterable[Compound]) -> None:
        for compound in compounds:
            self._expect(compound.page, is_promised=False)

    def read(self, home_path: str | None, loss: Severity) -> Pages:
        """Read all that can be found. `loss` is how grave it is when a page cannot be."""
        extension = (home_path or next(iter(self._expected), "index.html")).rpartition(".")[2]
        if home_path:
            self._expect(urls.page_at(f"../{home_path}"), is_promised=False)
        self._read_lists(extension)
        self._read_all()
        self._pages.extract_all = _extracts_all(self._pages.compounds)
        # With EXTRACT_ALL every member has a full entry, which has all its labels.
        for path in () if self._pages.extract_all else self._member_lists:
            self._wait_for(path, _Expected(is_promised=False, is_member_list=True))
        self._read_all()
        for path, (code, cause, may_not_exist) in sorted(self._failures.items()):
            expected = self._expected.get(path)
            if not may_not_exist or (expected and expected.is_promised):
                message = f"what the page shows is unknown: {cause}"
                self._pages.problems.append(Problem(path, None, code, loss, message))
        return self._pages

    def _read_all(self) -> None:
        while self._waiting:
            wave, self._waiting = sorted(self._waiting), []
            for path, result in tracked(self._read(wave), "Reading pages", wave, self._progress):
                self._take(path, result)

    def _expect(self, page: Page, *, is_promised: bool = True) -> _Expected | None:
        if page.external or page.link_type != "relative":
            return None
        for path in (page.main_path, page.path):
            if path not in self._expected:
                self._wait_for(path, _Expected(is_promised))
            self._expected[path].is_promised |= is_promised
        return self._expected[page.path]

    def _wait_for(self, path: str, expected: _Expected) -> None:
        if len(self._expected) == limits.PAGES:
            raise DoxydbError(
                f"{self._tree.label} links to more than the limit of {limits.PAGES:,} pages; "
                "convert it with --no-pages"
            )
        self._expected[path] = expected
        self._waiting.append(path)

    def _read_lists(self, extension: str) -> None:
        """One by one, as most sites lack some, and a run of failures would end a download."""
        for stem, kind in lists.SITE_LISTS.items():
            path = f"{stem}.{extension}"
            _, result = _read_one((path, self._tree.attempt(path), False))
            if isinstance(result, _Failure):
                self._failures[path] = result
            elif kind is None:
                self._pages.hierarchy = list(result.tree)
            else:
                has_topics = any(item.kind == "group" for item in self._pages.listed)
                is_modules = stem == "modules" and has_topics  # which before 1.9.8 had the groups
                listed = list(lists.listed_in(list(result.tree), "module" if is_modules else kind))
                self._pages.listed += listed
                self._follow(listed)

    def _read(self, paths: list[str]) -> Iterator[tuple[str, PageRecord | _Failure]]:
        tree = self._tree
        # Where it can, a worker reads its page itself: that is quicker than being sent it.
        contents = zip(paths, repeat(tree)) if tree.is_portable else tree.read_many(paths)
        work = ((path, data, self._expected[path].is_member_list) for path, data in contents)
        processes = min(self._jobs, len(paths) // _PAGES_WORTH_A_PROCESS)
        return map_in_processes(_read_one, work, processes)

    def _take(self, path: str, record: PageRecord | _Failure) -> None:
        if isinstance(record, PageRecord) and (fault := _fault(record, self._expected[path])):
            record = _Failure("unreadable-page", fault)
        if isinstance(record, _Failure):
            self._failures[path] = record
            return
        if record.is_garbled:
            message = "bytes that are not in the page's encoding are stored as \ufffd"
            self._pages.problems.append(Problem(path, None, "bad-encoding", "warning", message))
        self._pages.compounds += record.compounds
        self._pages.labelled += [record.labelled] if record.labelled else []
        for compound in record.compounds:
            self._follow(compound.listed)
            self._follow(compound.members)
        for page in record.mentions:
            if not layout.is_listing(page.stem):
                self._expect(page, is_promised=False)
        if record.member_list:
            self._member_lists.add(record.member_list)

    def _follow(self, items: Iterable[Listed | Member]) -> None:
        for page, item in {item.page: item for item in items}.items():
            expected = not layout.is_listing(page.stem) and self._expect(page)
            if expected and not item.anchor and item.kind in _NAMED_IN_TITLES:
                expected.name = expected.name or item.name


def _read_one(
    work: tuple[str, Tree | bytes | UnreadableError, bool],
) -> tuple[str, PageRecord | _Failure]:
    path, content, is_member_list = work
    if isinstance(content, Tree):
        content = content.attempt(path)
    if isinstance(content, UnreadableError):
        code = "missing-page" if isinstance(content, AbsentError) else "unreadable-page"
        return path, _Failure(code, str(content), isinstance(content, AbsentError | ForbiddenError))
    if len(content) > limits.PAGE_BYTES:
        cause = f"it is larger than the limit of {limits.PAGE_BYTES // limits.MB} MB"
        return path, _Failure("unreadable-page", cause)
    try:
        return path, (read_member_list if is_member_list else read_page)(content, path)
    except NotAPageError as error:
        return path, _Failure("unreadable-page", str(error), not error.is_damaged)
    except MemoryError:
        raise
    except Exception as error:  # no page may sink a conversion
        cause = f"doxydb failed on it ({type(error).__name__}: {error})"
        return path, _Failure("unreadable-page", cause)


def _fault(record: PageRecord, expected: _Expected) -> str | None:
    """Why this is not the page that the index links to, if it is not."""
    title = record.compounds[0].title if record.compounds else ""
    if expected.name and title and not is_titled(title, expected.name):
        return f"it is about something else ({title[:80]})"
    shown = (member.anchor for compound in record.compounds for member in compound.members)
    wanted = {anchors.enum_of(anchor) or anchor for anchor in expected.anchors}
    if wanted and wanted.isdisjoint(shown):
        return "it shows none of the members that the index finds on it"
    return None


def _extracts_all(compounds: list[Compound]) -> bool | None:
    """EXTRACT_ALL gives uncommented members a full entry. A few get one without it."""
    has_entry = Counter(
        member.has_entry
        for compound in compounds
        for member in compound.members
        if member.kind not in ("enum", "friend", "section")
        and (member.has_entry or not member.is_linked)
        and (member.facts and member.facts.details.documented is False)
    )
    return None if has_entry[True] == has_entry[False] else has_entry[True] > has_entry[False]
