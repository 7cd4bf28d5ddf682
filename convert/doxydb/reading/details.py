"""Add to a site's index what its pages, its listings and its tag file say."""

from dataclasses import replace

from doxydb.core.errors import Problem
from doxydb.core.model import Site
from doxydb.doxygen.scopes import Scopes
from doxydb.doxygen.tagfile import TagFile
from doxydb.reading.crawl import Crawl, Pages
from doxydb.reading.listings import Listings, read_listings
from doxydb.reading.merging import merge
from doxydb.reading.options import Options
from doxydb.sources.tree import Tree


def with_details(
    site: Site,
    scopes: Scopes,
    tree: Tree | None,
    home_path: str | None,
    tagfile: TagFile | None,
    options: Options,
) -> Site:
    """Return the site with all its sources merged. `tree` has its pages, if they are wanted."""
    tagged = tagfile.compounds if tagfile else []
    pages, listings = Pages(), Listings([], [])
    if tree:
        crawl = Crawl(tree, site.has_index, options.jobs, options.progress)
        crawl.expect_refs(site.refs)
        crawl.expect_compounds(tagged)
        pages = crawl.read(home_path)
        listings = read_listings(tree, pages.listings, options.jobs, options.progress)
        if not listings.parsed:
            were_asked_for = bool(options.pages or (options.strict and home_path))
            pages = _unless_absent(pages, were_asked_for, site.has_index or site.has_tagfile)

    has_pages = bool(pages.compounds or listings.parsed)
    problems = [*site.problems, *pages.problems, *listings.problems]
    if pages.go_beyond_home:
        problems = _unless_index_is_gone(problems, site.has_index)
    if has_pages or tagged:
        merged = merge(site.refs, scopes, pages, tagged, listings.parsed)
        site = replace(site, refs=merged.refs, bases=merged.bases)
        problems += merged.problems
    return replace(
        site,
        has_pages=has_pages,
        has_docs=has_pages,
        extract_all=pages.extract_all,
        listings=listings.parsed,
        problems=problems,
    )


def _unless_absent(pages: Pages, were_asked_for: bool, has_names: bool) -> Pages:
    """Return the pages; or, where only the home page was published or copied, that one fact.

    `has_names` says whether an index or a tag file still names the symbols.
    """
    codes = {problem.code for problem in pages.problems}
    if pages.go_beyond_home or codes - {"missing-page"}:
        return pages
    if not codes:
        return pages if has_names else Pages()
    message = "none of the site's pages is there, so only names are known; --no-pages accepts that"
    summary = Problem(None, None, "missing-page", "error", message)
    return Pages(problems=[summary] if were_asked_for or not has_names else [])


def _unless_index_is_gone(problems: list[Problem], has_index: bool) -> list[Problem]:
    """Return the problems of a site whose pages were read. If no shard is there, that is one."""
    others = [problem for problem in problems if problem.code != "missing-shard"]
    if has_index or len(others) == len(problems):
        return problems
    message = "none of the shards that the site lists is there, so it was read from its pages"
    return [Problem("search/", None, "missing-shard", "warning", message), *others]
