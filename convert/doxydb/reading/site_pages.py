"""Read the pages that a site's refs lead to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import repeat

from doxydb.core.model import CLASS_KINDS, Problem, Ref
from doxydb.core.parallel import map_in_processes
from doxydb.doxygen.facts import Facts, Target
from doxydb.doxygen.links import urls
from doxydb.doxygen.pages import inheritance
from doxydb.doxygen.pages.inheritance import Ancestry, StatedBase
from doxydb.doxygen.pages.member_rows import Wanted
from doxydb.doxygen.pages.page import PageFacts, read_page
from doxydb.reading.progress import Progress, tracked
from doxydb.sources.tree import AbsentError, Tree, UnreadableError

_PAGES_WORTH_A_PROCESS = 200


@dataclass
class SitePages:
    were_read: bool = False
    facts: dict[Target, Facts] = field(default_factory=dict)
    bases: dict[str, list[StatedBase]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def read_pages(tree: Tree, refs: list[Ref], jobs: int, progress: Progress | None) -> SitePages:
    wanted = _wanted_by_page(refs)
    paths = sorted(wanted)
    # Where it can, a worker reads its page itself: that is quicker than being sent it.
    contents = zip(paths, repeat(tree)) if tree.is_portable else tree.read_many(paths)
    work = ((path, content, wanted[path]) for path, content in contents)
    results = map_in_processes(_read_one, work, min(jobs, len(paths) // _PAGES_WORTH_A_PROCESS))

    site = SitePages()
    listed: dict[Target, Facts] = {}
    titles: dict[str, str] = {}
    ancestries: dict[str, Ancestry] = {}
    for path, page in tracked(results, "Reading pages", paths, progress):
        if isinstance(page, Problem):
            site.problems.append(page)
            continue
        site.were_read = True
        stem = urls.page_at(f"../{path}").stem
        for anchor, facts in page.members.items():
            site.facts[stem, anchor] = facts.over(site.facts.get((stem, anchor)))
        listed.update({(other or stem, anchor): f for (other, anchor), f in page.listed.items()})
        if "" in page.members:
            titles[stem] = page.title
        if page.ancestry:
            ancestries[stem] = page.ancestry

    if not site.were_read and all(problem.code == "missing-page" for problem in site.problems):
        return SitePages()  # only the index was published or copied
    for target, facts in listed.items():
        site.facts[target] = site.facts[target].over(facts) if target in site.facts else facts
    site.bases = _bases(tree, next(iter(wanted)).rpartition(".")[2], titles, ancestries)
    return site


def _wanted_by_page(refs: Iterable[Ref]) -> dict[str, dict[str, Wanted]]:
    wanted: dict[str, dict[str, Wanted]] = {}
    for ref in refs:
        page = ref.page
        if page.external or page.link_type != "relative" or ref.kind in ("page", "section"):
            continue
        in_class = ref.scope is not None and ref.scope.kind in CLASS_KINDS
        for path in {page.path, page.main_path}:
            wanted.setdefault(path, {})[ref.anchor] = Wanted(ref.name, ref.kind, in_class)
    return wanted


def _read_one(
    work: tuple[str, Tree | bytes | UnreadableError, dict[str, Wanted]],
) -> tuple[str, PageFacts | Problem]:
    path, content, wanted = work
    if isinstance(content, Tree):
        content = content.attempt(path)
    if isinstance(content, bytes) and (page := read_page(content, wanted)):
        return path, page
    code = "missing-page" if isinstance(content, AbsentError) else "unreadable-page"
    cause = "it is not a whole Doxygen page" if isinstance(content, bytes) else str(content)
    return path, Problem(path, None, code, "warning", f"the page's details are unknown: {cause}")


def _bases(
    tree: Tree, extension: str, titles: dict[str, str], ancestries: dict[str, Ancestry]
) -> dict[str, list[StatedBase]]:
    """A class's own sentence is best; then the hierarchy page; then its diagram."""
    try:
        bases = inheritance.read_hierarchy(tree.read(f"hierarchy.{extension}"), titles)
    except UnreadableError:
        bases = {}
    return {
        stem: ancestry.sentence or bases.get(stem) or inheritance.bases_in_diagram(stem, ancestries)
        for stem, ancestry in ancestries.items()
    } | {stem: stated for stem, stated in bases.items() if stem not in ancestries}
