"""What could not be read of a site, and so what no gate may pass over."""

from collections.abc import Sequence
from functools import cached_property
from sqlite3 import Connection

from doxydb.core.errors import DoxydbError, Problem
from doxydb.core.printable import some_of
from doxydb.doxygen.links.urls import stem_of
from doxydb.doxygen.pages.lists import SITE_LISTS

_MOST_NAMED = 3
_OF_A_WHOLE_PAGE = ("missing-page", "unreadable-page")
_WITHOUT_FILE = {"missing-page": "the pages", "bad-tag": "the tag file"}
_OF_GUIDES = ("index", "pages", "examples")


class Losses:
    """The problems of one site that cost it declarations, or with `of_guides` any rows."""

    def __init__(self, db: Connection, site_id: int, *, of_guides: bool = False) -> None:
        # In doxydb 0.2 a lost page was only a warning, if the index named its symbols.
        rows = db.execute(
            "SELECT file, line, code, severity, message FROM problems"
            " WHERE site_id = ? AND (severity = 'error' OR code GLOB '*-page') ORDER BY id",
            [site_id],
        ).fetchall()
        paths = _paths(db, site_id) if rows else {}
        self._known_pages = {path.partition("#")[0] for path in paths}
        self.problems = [
            problem
            for problem in (Problem(*row) for row in rows)
            if of_guides or not _is_of_guides(problem.file or "", paths)
        ]

    @cached_property
    def pages(self) -> set[str]:
        """The paths of the pages that were not read at all."""
        return {one.file for one in self.problems if one.file and one.code in _OF_A_WHOLE_PAGE}

    def covers(self, path: str) -> bool:
        """Return whether what another release has at a path may be here too, and unread."""
        page = path.partition("#")[0]
        return page in self.pages or (self._lacks_a_list and page not in self._known_pages)

    @cached_property
    def _lacks_a_list(self) -> bool:
        return any(SITE_LISTS.get(stem_of(page)) for page in self.pages)


def named(problems: Sequence[Problem]) -> str:
    """Return the files of some problems, as words for a message."""
    files = (one.file or _WITHOUT_FILE.get(one.code, "the index") for one in problems)
    return some_of(list(dict.fromkeys(files)), _MOST_NAMED)


def no_verdict(causes: Sequence[str]) -> DoxydbError:
    """Return the error of a gate that lacks what it needs."""
    return DoxydbError(
        f"there is no verdict, since {', and '.join(causes)}; "
        "use a whole copy of the docs with its pages, or pass --allow-unread to judge the rest"
    )


def _paths(db: Connection, site_id: int) -> dict[str, bool]:
    """Return each link of a site, and whether only guides and examples have it."""
    rows = db.execute(
        "SELECT path, min(kind IN ('page', 'example')) FROM refs"
        " JOIN symbols ON symbols.id = symbol_id WHERE site_id = ? GROUP BY path",
        [site_id],
    )
    return dict(rows)


def _is_of_guides(page: str, paths: dict[str, bool]) -> bool:
    stem = stem_of(page)
    return paths.get(page) or stem in _OF_GUIDES or stem.endswith("-example")
