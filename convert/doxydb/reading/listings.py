"""Fetch the listings of a site's headers, and parse each with the macros of them all."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from doxydb.core.errors import Problem
from doxydb.core.model import Listing, Page
from doxydb.core.parallel import map_in_processes
from doxydb.doxygen.links import urls
from doxydb.doxygen.pages.listing import read_listing
from doxydb.doxygen.pages.page import NotAPageError
from doxydb.reading.fetching import Failure, read_each
from doxydb.reading.progress import Progress, tracked
from doxydb.sources import limits
from doxydb.sources.tree import Tree
from doxydb.syntax.headers.directives import HeaderSource, read_source
from doxydb.syntax.headers.expansion import TooLargeError
from doxydb.syntax.headers.header import Header, read_header
from doxydb.syntax.headers.preprocessor import SiteMacros

_WORTH_A_PROCESS = 40
_PROBES = 5  # a site that lacks this many, spread over its list, was published without any
_OBJECTIVE_C = re.compile(r"^[ \t]*+@(?:interface|protocol|class)\b", re.MULTILINE)


class Wanted(NamedTuple):
    """A listing that the site may have."""

    file: str
    is_certain: bool  # whether a link leads to it


class Listings(NamedTuple):
    parsed: list[Listing]
    problems: list[Problem]


class _Fetched(NamedTuple):
    path: str | None
    text: str
    gaps: frozenset[int]
    source: HeaderSource


def read_listings(
    tree: Tree, wanted: Mapping[str, Wanted], jobs: int, progress: Progress | None
) -> Listings:
    """Read the listings at some paths."""
    paths = sorted(wanted)
    probes = map(tree.attempt, paths[:: -(-len(paths) // _PROBES) or 1])
    if not any(isinstance(data, bytes) for data in probes):
        return Listings([], [])
    processes = min(jobs, len(paths) // _WORTH_A_PROCESS)
    results = read_each(tree, paths, _fetch, processes)
    read = dict(tracked(results, "Reading headers", paths, progress))
    fetched = {path: one for path, one in read.items() if isinstance(one, _Fetched)}
    problems = [
        Problem(path, None, one.code, "error", f"what the header declares is unknown: {one.cause}")
        for path, one in read.items()
        if isinstance(one, Failure)
        if not one.may_not_exist or (fetched and wanted[path].is_certain)
    ]
    macros = SiteMacros([(wanted[path].file, one.source) for path, one in fetched.items()])
    headers = map_in_processes(partial(_parse, macros), fetched.values(), processes)
    parsed = []
    for (path, one), (header, fault) in zip(fetched.items(), headers, strict=True):
        page = urls.page_at(f"../{path}")
        parsed.append(_listing(wanted[path].file, page, one, header))
        problems += _unparsed(path, header, fault)
    return Listings(parsed, problems)


def _fetch(data: bytes, _: str) -> _Fetched:
    lines = read_listing(data)
    numbers = range(1, max(lines.by_number, default=0) + 1)
    if len(numbers) > limits.HEADER_LINES:
        cause = f"it is longer than the limit of {limits.HEADER_LINES:,} lines"
        raise NotAPageError(cause, is_damaged=True)
    text = "".join(f"{lines.by_number.get(number, '')}\n" for number in numbers)
    gaps = frozenset({*numbers, len(numbers) + 1} - lines.by_number.keys())  # the end may be one
    return _Fetched(lines.path, text, gaps, read_source(text, gaps))


def _parse(macros: SiteMacros, fetched: _Fetched) -> tuple[Header, str | None]:
    """Return what a header declares, and what kept it from being parsed."""
    whole = Header([], [(1, "\n".join(fetched.source.code))])
    if _OBJECTIVE_C.search(fetched.text):
        return whole, None
    try:
        header = read_header(
            fetched.text, fetched.gaps, fetched.source, macros, limits.MACRO_CHARACTERS
        )
    except TooLargeError:
        limit = f"{limits.MACRO_CHARACTERS // limits.MB} MB"
        return whole, f"its macros nest too deeply, or expand to more than the limit of {limit}"
    except (RecursionError, ValueError, LookupError) as error:  # no header may sink a conversion
        return whole, f"doxydb failed on it ({type(error).__name__})"
    return (
        header,
        "it is not C or C++ that doxydb can parse, perhaps for a macro of another library",
    )


def _listing(file: str, page: Page, fetched: _Fetched, header: Header) -> Listing:
    return Listing(
        file=file,
        text=fetched.text,
        page=page,
        whole_path=fetched.path or file,
        includes=fetched.source.includes,
        unparsed="\n".join(text for _, text in header.unparsed) if header.unparsed else None,
        declarations=header.declarations,
        parsed_words=header.parsed_words,
        used_decorations=header.used_decorations,
    )


def _unparsed(path: str, header: Header, fault: str | None) -> Iterator[Problem]:
    if header.unparsed and fault:
        message = f"only the pages tell what is declared here: {fault}"
        yield Problem(path, header.unparsed[0][0], "unparsed-header", "warning", message)
