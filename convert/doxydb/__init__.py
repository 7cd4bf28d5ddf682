"""Turn a published Doxygen site into a SQLite database to search, query and compare."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from doxydb.compare.changes import Change, Diff
    from doxydb.comparison import diff
    from doxydb.conversion import Conversion, convert, remove
    from doxydb.errors import DoxydbError, RowsLostError
    from doxydb.exports import Export, export
    from doxydb.lookup import search, show, sites
    from doxydb.model import Problem
    from doxydb.query.sites import SiteInfo
    from doxydb.query.symbols import Declaration, Symbol
    from doxydb.serving import serve

__all__ = [
    "Change",
    "Conversion",
    "Declaration",
    "Diff",
    "DoxydbError",
    "Export",
    "Problem",
    "RowsLostError",
    "SiteInfo",
    "Symbol",
    "convert",
    "diff",
    "export",
    "remove",
    "search",
    "serve",
    "show",
    "sites",
]

# Each name is imported on first use, so that a search does not wait for Datasette or the reader.
_HOMES = {
    "compare.changes": ("Change", "Diff"),
    "comparison": ("diff",),
    "conversion": ("Conversion", "convert", "remove"),
    "errors": ("DoxydbError", "RowsLostError"),
    "exports": ("Export", "export"),
    "lookup": ("search", "show", "sites"),
    "model": ("Problem",),
    "query.sites": ("SiteInfo",),
    "query.symbols": ("Declaration", "Symbol"),
    "serving": ("serve",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"doxydb.{module}"), name)
        raise AttributeError(f"module 'doxydb' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
