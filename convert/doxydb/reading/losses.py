"""Say what a site as a whole lacks, where no one shard or page is at fault."""

from doxydb.core.model import Problem, Ref, Severity
from doxydb.doxygen.index import naming
from doxydb.doxygen.pages.home import Home
from doxydb.doxygen.tagfile import TagFile
from doxydb.reading.crawl import Pages
from doxydb.reading.locate import Located
from doxydb.reading.search_index import SearchIndex


def in_tagfile(tagfile: TagFile | None, has_index: bool) -> list[Problem]:
    severity: Severity = "warning" if has_index else "error"
    problems = [
        Problem(None, None, "bad-tag", severity, f"skipped in the tag file: {what}")
        for what in (tagfile.skipped if tagfile else ())
    ]
    if tagfile and tagfile.is_garbled:
        message = "bytes of the tag file that are not UTF-8 are stored as \ufffd"
        problems.append(Problem(None, None, "bad-encoding", "warning", message))
    return problems


def unless_absent(pages: Pages, were_asked_for: bool, has_names: bool) -> Pages:
    """Return the pages; or, where only the home page was published or copied, that one fact.

    `has_names` says whether an index or a tag file still names the symbols.
    """
    has_more = any(compound.page.stem != "index" for compound in pages.compounds)
    codes = {problem.code for problem in pages.problems}
    if has_more or codes - {"missing-page"}:
        return pages
    if not codes:
        return pages if has_names else Pages()
    message = "none of the site's pages is there, so only names are known; --no-pages accepts that"
    summary = Problem(None, None, "missing-page", "error", message)
    return Pages(problems=[summary] if were_asked_for or not has_names else [])


def unless_index_is_gone(problems: list[Problem], has_index: bool) -> list[Problem]:
    """Return the problems of a site whose pages were read. If no shard is there, that is one."""
    others = [problem for problem in problems if problem.code != "missing-shard"]
    if has_index or len(others) == len(problems):
        return problems
    message = "none of the shards that the site lists is there, so it was read from its pages"
    return [Problem("search/", None, "missing-shard", "warning", message), *others]


def unsure_kinds(refs: list[Ref]) -> list[Problem]:
    unsure = sum(naming.has_unsure_kind(ref) and ref.facts is None for ref in refs)
    message = f"{unsure} of kind class may be structs or unions: SHORT_NAMES hides which"
    return [Problem(None, None, "unsure-kind", "warning", message)] if unsure else []


def why_empty(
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
