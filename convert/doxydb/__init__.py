"""Turn a published Doxygen site into a SQLite database to search, query and compare."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from doxydb.api.check import check
    from doxydb.api.convert import Conversion, convert
    from doxydb.api.coverage import coverage
    from doxydb.api.diff import diff
    from doxydb.api.export import Export, export
    from doxydb.api.history import history
    from doxydb.api.mcp import mcp
    from doxydb.api.remove import remove
    from doxydb.api.search import search
    from doxydb.api.serve import serve
    from doxydb.api.show import show
    from doxydb.api.sites import sites
    from doxydb.api.sql import QueryResult, sql
    from doxydb.compare.history import HistoryEntry
    from doxydb.compare.records import Change, Diff
    from doxydb.compare.rules.reasons import Reason
    from doxydb.core.errors import DoxydbError, Problem, RowsLostError
    from doxydb.query.coverage import Coverage
    from doxydb.query.entries import Entry
    from doxydb.query.sites import SiteInfo
    from doxydb.query.symbols import Declaration, Symbol
    from doxydb.ranking.passages import Passage
    from doxydb.ranking.ranking import Hit

__all__ = [
    "Change",
    "Conversion",
    "Coverage",
    "Declaration",
    "Diff",
    "DoxydbError",
    "Entry",
    "Export",
    "HistoryEntry",
    "Hit",
    "Passage",
    "Problem",
    "QueryResult",
    "Reason",
    "RowsLostError",
    "SiteInfo",
    "Symbol",
    "check",
    "convert",
    "coverage",
    "diff",
    "export",
    "history",
    "mcp",
    "remove",
    "search",
    "serve",
    "show",
    "sites",
    "sql",
]

# Each name is imported on first use, so that a search does not wait for Datasette or the reader.
# A function is in the module of its name under `api`, and these are the other homes.
_HOMES = {
    "api.convert": ("Conversion",),
    "api.export": ("Export",),
    "api.sql": ("QueryResult",),
    "compare.history": ("HistoryEntry",),
    "compare.records": ("Change", "Diff"),
    "compare.rules.reasons": ("Reason",),
    "core.errors": ("DoxydbError", "Problem", "RowsLostError"),
    "query.coverage": ("Coverage",),
    "query.entries": ("Entry",),
    "query.sites": ("SiteInfo",),
    "query.symbols": ("Declaration", "Symbol"),
    "ranking.passages": ("Passage",),
    "ranking.ranking": ("Hit",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'doxydb' has no attribute {name!r}")
        home = next((module for module, names in _HOMES.items() if name in names), f"api.{name}")
        return getattr(import_module(f"doxydb.{home}"), name)

    def __dir__() -> list[str]:
        return __all__
