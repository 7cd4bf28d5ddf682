"""Find a site's pages through its index, its lists and its links, and read each of them once."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from doxydb.core.errors import DoxydbError, Problem
from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.model import Page, Ref
from doxydb.core.prose import letters
from doxydb.doxygen import layout
from doxydb.doxygen.links import anchors, page_names, urls
from doxydb.doxygen.pages import lists
from doxydb.doxygen.pages.page import PageRecord, read_member_list, read_page
from doxydb.doxygen.records import Compound, Listed, Member
from doxydb.reading.expectations import Evidence, Expected
from doxydb.reading.fetching import Failure, read_each, read_one
from doxydb.reading.listings import Wanted
from doxydb.reading.progress import Progress, tracked
from doxydb.sources import limits
from doxydb.sources.tree import Tree
from doxydb.syntax import languages

_PAGES_WORTH_A_PROCESS = 100
_GLOBAL_SCOPE = "namespace_3globalScope_4"  # where a struct is inlined that nothing else holds
# The index names all that the other lists do.
_LISTS_BEYOND_THE_INDEX = ("hierarchy", "examples")


@dataclass
class Pages:
    """What the pages of a site say."""

    compounds: list[Compound] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)  # by the site's own lists
    hierarchy: list[lists.TreeRow] = field(default_factory=list)
    labelled: list[Compound] = field(default_factory=list)  # by the lists of all members of a class
    problems: list[Problem] = field(default_factory=list)
    extract_all: bool | None = None
    listings: dict[str, Wanted] = field(default_factory=dict)  # of its headers, by their paths

    @property
    def go_beyond_home(self) -> bool:
        """Whether any page but the home page was read."""
        return any(compound.page.stem != "index" for compound in self.compounds)


_IS_HOME = Failure("unreadable-page", "the home page stands in its place", may_not_exist=True)


class Crawl:
    """Reads the pages of one site. `has_index` says whether an index names them all."""

    def __init__(self, tree: Tree, has_index: bool, jobs: int, progress: Progress | None) -> None:
        self._tree = tree
        self._has_index = has_index
        self._jobs = jobs
        self._progress = progress
        self._pages = Pages()
        self._expected: dict[str, Expected] = {}
        self._waiting: list[str] = []
        self._member_lists: dict[str, Evidence] = {}
        self._failures: dict[str, Failure] = {}
        self._home = PageRecord()
        self._titles: set[str] = set()
        self._in_navigation: dict[str, str] = {}

    def expect_refs(self, refs: Iterable[Ref]) -> None:
        for ref in refs:
            is_class = ref.kind in CLASS_KINDS and not ref.anchor
            expected = self._expect(ref.page, Evidence.NAMED if is_class else _evidence(ref))
            if expected and anchors.is_member(ref.anchor):
                expected.anchors.add(ref.anchor)
            elif expected and not ref.anchor:
                expected.note_subject(ref.kind, ref.name)

    def expect_compounds(self, compounds: Iterable[Compound]) -> None:
        for compound in compounds:
            has_members = any(member.page == compound.page for member in compound.members)
            is_certain = has_members and not self._has_index
            self._expect(compound.page, Evidence.CERTAIN if is_certain else Evidence.GUESSED)

    def read(self, home_path: str | None) -> Pages:
        """Read all that can be found."""
        extension = (home_path or next(iter(self._expected), "index.html")).rpartition(".")[2]
        if home_path:
            self._read_home(home_path)
        self._read_lists(extension)
        if not (home_path or self._has_index) and self._pages.listed:
            self._expect(urls.page_at(f"../index.{extension}"), Evidence.CERTAIN)
        self._titles |= {one.title for one in self._expected.values() if one.title}
        self._read_all(read_page)
        self._pages.extract_all = _extracts_all(self._pages.compounds)
        # With EXTRACT_ALL every member has a full entry, which has all its labels.
        for path, evidence in () if self._pages.extract_all else self._member_lists.items():
            self._wait_for(path, Expected(evidence))
        self._read_all(read_member_list)
        if not self._pages.listings:
            self._pages.listings = dict(_guessed_listings(self._pages.compounds))
        lists_classes = any(item.kind in CLASS_KINDS for item in self._pages.listed)
        failures = sorted(self._failures.items())
        problems = (self._problem(path, failure, lists_classes) for path, failure in failures)
        self._pages.problems += filter(None, problems)
        return self._pages

    def _problem(self, path: str, failure: Failure, lists_classes: bool) -> Problem | None:
        """Return what it means that a page was not read; None if there may be no such page."""
        evidence = self._expected.get(path, Expected()).evidence
        if failure.may_not_exist and evidence == Evidence.GUESSED:
            return None
        if failure.may_not_exist and evidence == Evidence.NAMED and lists_classes:
            message = "Doxygen links to this page, but its lists show that it wrote none"
            return Problem(path, None, "dead-link", "warning", message)
        message = f"what the page shows is unknown: {failure.cause}"
        return Problem(path, None, failure.code, "error", message)

    def _read_all(self, read: Callable[[bytes, str], PageRecord]) -> None:
        while self._waiting:
            wave, self._waiting = sorted(self._waiting), []
            processes = min(self._jobs, len(wave) // _PAGES_WORTH_A_PROCESS)
            results = read_each(self._tree, wave, read, processes)
            for path, result in tracked(results, "Reading pages", wave, self._progress):
                self._take(path, result)

    def _expect(self, page: Page, evidence: Evidence) -> Expected | None:
        if page.external or page.link_type != "relative":
            return None
        for path in (page.main_path, page.path):
            if path not in self._expected:
                self._wait_for(path, Expected())
            self._expected[path].evidence = max(self._expected[path].evidence, evidence)
        return self._expected[page.path]

    def _wait_for(self, path: str, expected: Expected) -> None:
        if len(self._expected) == limits.PAGES:
            raise DoxydbError(
                f"{self._tree.label} links to more than the limit of {limits.PAGES:,} pages; "
                "convert it with --no-pages"
            )
        self._expected[path] = expected
        self._waiting.append(path)

    def _read_home(self, path: str) -> None:
        """Learn what the home page looks like, since a server may give it in place of another."""
        if expected := self._expect(urls.page_at(f"../{path}"), Evidence.GUESSED):
            record = self._read_now(path)
            self._home = record if isinstance(record, PageRecord) else self._home
            expected.title = letters(self._home.title)

    def _read_lists(self, extension: str) -> None:
        """Read the lists singly: most sites lack some, and a run of failures ends a download."""
        for data in map(self._tree.attempt, lists.NAVIGATION_FILES):
            self._in_navigation |= lists.in_navigation(data) if isinstance(data, bytes) else {}
        menu = {*self._in_navigation, *self._home.menu}
        failures = {}
        for stem, kind in lists.SITE_LISTS.items():
            result = self._read_now(f"{stem}.{extension}")
            if isinstance(result, PageRecord) and self._is_home(result):
                result = _IS_HOME
            elif isinstance(result, PageRecord) and any(c.kind != "page" for c in result.compounds):
                result = Failure("unreadable-page", "it is no list", may_not_exist=True)
            if isinstance(result, Failure):
                failures[stem] = result
                continue
            menu.update(result.menu)
            self._take_list(stem, kind, list(result.tree))
        if "topics" not in failures:
            menu.discard("modules")  # an older layout file still links to it
        for stem, failure in failures.items():
            is_needed = stem in _LISTS_BEYOND_THE_INDEX or not self._has_index
            if is_needed and stem not in menu and stem in lists.COMPANIONS:
                companion = self._read_now(f"{lists.COMPANIONS[stem]}.{extension}")
                if isinstance(companion, PageRecord) and not companion.compounds:
                    menu.add(stem)
            if (is_needed and stem in menu) or not failure.may_not_exist:
                self._failures[f"{stem}.{extension}"] = failure._replace(may_not_exist=False)

    def _take_list(self, stem: str, kind: str | None, rows: list[lists.TreeRow]) -> None:
        if kind is None:
            self._pages.hierarchy = rows
            return
        has_topics = any(item.kind == "group" for item in self._pages.listed)
        is_modules = stem == "modules" and has_topics  # which before 1.9.8 had the groups
        listed = list(lists.listed_in(rows, "module" if is_modules else kind))
        self._pages.listed += listed
        bare = {row.page for row in rows if row.is_bare_concept}
        self._follow(item for item in listed if item.page not in bare)
        self._follow(listed, Evidence.NAMED)
        for file, page in lists.listings_in(rows):
            if languages.is_header(file.rpartition("/")[2]):
                self._pages.listings[page.path] = Wanted(file, is_certain=True)

    def _read_now(self, path: str) -> PageRecord | Failure:
        return read_one(path, self._tree, read_page)

    def _is_home(self, record: PageRecord) -> bool:
        """Return whether a page is the home page over again. That may itself be a list's copy."""
        both = *record.compounds[:1], *self._home.compounds[:1]
        openings = {compound.facts.opening for compound in both if compound.facts}
        has_its_title = bool(record.title) and record.title == self._home.title
        return has_its_title and len(openings) <= 1 and not record.tree

    def _take(self, path: str, record: PageRecord | Failure) -> None:
        expected = self._expected[path]
        if isinstance(record, PageRecord):
            if fault := expected.fault(record, self._titles):
                record = Failure("unreadable-page", fault, self._is_home(record))
            elif expected.title is None and self._is_home(record):
                record = _IS_HOME
        if isinstance(record, Failure):
            self._failures[path] = record
            return
        if record.is_garbled:
            message = "bytes that are not in the page's encoding are stored as \ufffd"
            self._pages.problems.append(Problem(path, None, "bad-encoding", "warning", message))
        self._pages.compounds += record.compounds
        self._pages.labelled += [record.labelled] if record.labelled else []
        for compound in record.compounds:
            self._follow(compound.listed)
            # A class may show members of a base that has no page.
            is_class = compound.kind not in ("file", "namespace", "group")
            self._follow(compound.members, Evidence.NAMED if is_class else Evidence.CERTAIN)
        for page in record.mentions:
            # No list has the subpages of the main page.
            is_guide = page_names.may_be_guide(page.stem) and not self._has_index
            is_certain = is_guide and not layout.may_be_by_product(page.stem)
            self._expect(page, Evidence.CERTAIN if is_certain else Evidence.GUESSED)
        if record.member_list:
            linked = self._in_navigation.get(urls.stem_of(record.member_list))
            is_certain = bool(linked) or record.links_to_member_list
            evidence = Evidence.CERTAIN if is_certain else Evidence.GUESSED
            self._member_lists[linked or record.member_list] = evidence

    def _follow(self, items: Iterable[Listed | Member], most: Evidence = Evidence.CERTAIN) -> None:
        for page, item in {item.page: item for item in items}.items():
            if anchors.is_line(item.anchor):
                continue
            expected = self._expect(page, min(_evidence(item), most))
            if expected and not item.anchor:
                expected.note_subject(item.kind, item.name)


def _evidence(item: Ref | Listed | Member) -> Evidence:
    """Return how surely a link leads to a page. A site may be published without its listings."""
    may_be_listing = item.kind in (None, "file") and layout.may_be_by_product(item.page.stem)
    if item.page.stem == _GLOBAL_SCOPE:
        return Evidence.NAMED
    return Evidence.GUESSED if may_be_listing or anchors.is_line(item.anchor) else Evidence.CERTAIN


def _guessed_listings(compounds: list[Compound]) -> Iterator[tuple[str, Wanted]]:
    """Yield the listings that a site with no list of its files may have."""
    for compound in compounds:
        file, extension = compound.file, compound.page.path.rpartition(".")[2]
        stem = compound.page.stem if compound.kind == "file" else file and file.stem
        if file and stem and languages.is_header(name := file.name.rpartition("/")[2]):
            folder = compound.page.path.rpartition(stem)[0]
            yield f"{folder}{stem}_source.{extension}", Wanted(name, is_certain=False)


def _extracts_all(compounds: list[Compound]) -> bool | None:
    """Return whether most uncommented members have a full entry, as with EXTRACT_ALL."""
    has_entry = Counter(
        member.has_entry
        for compound in compounds
        for member in compound.members
        if member.kind not in ("enum", "friend", "section")
        and (member.has_entry or not member.is_linked)
        and (member.facts and member.facts.documented is False)
    )
    return None if has_entry[True] == has_entry[False] else has_entry[True] > has_entry[False]
