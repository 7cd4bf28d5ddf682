"""Say what a site as a whole lacks, where no one shard or page is at fault."""

from collections.abc import Sequence

from doxydb.core.errors import Problem, Severity
from doxydb.core.model import Ref
from doxydb.doxygen.index import naming
from doxydb.doxygen.pages.home import Home
from doxydb.doxygen.tagfile import TagFile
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


def unsure_kinds(refs: Sequence[Ref]) -> list[Problem]:
    unsure = sum(naming.has_unsure_kind(ref) and ref.facts is None for ref in refs)
    message = f"{unsure} of kind class may be structs or unions: SHORT_NAMES hides which"
    return [Problem(None, None, "unsure-kind", "warning", message)] if unsure else []


def why_empty(
    located: Located,
    home: Home,
    index: SearchIndex,
    problems: Sequence[Problem],
    pages_were_read: bool,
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
