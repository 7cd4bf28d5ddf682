"""A docset for Dash and Zeal."""

import plistlib
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.printable import printable
from doxydb.doxygen.pages.home import HOME_PAGES
from doxydb.exports import output
from doxydb.exports.html_folder import HtmlFolder
from doxydb.exports.links import ExportedRef
from doxydb.query.sites import SiteInfo
from doxydb.syntax import names

_INDEX = Path("Contents/Resources/docSet.dsidx")
_DOCUMENTS = Path("Contents/Resources/Documents")
_SCHEMA = """
    CREATE TABLE searchIndex (id INTEGER PRIMARY KEY, name TEXT, type TEXT, path TEXT);
    CREATE UNIQUE INDEX anchor ON searchIndex (name, type, path);
"""
# Any other kind has an entry type of its own name.
_TYPES = {
    **dict.fromkeys(("typedef", "concept", "sequence", "dictionary"), "Type"),
    **dict.fromkeys(("group", "page"), "Guide"),
    "enumvalue": "Value",
    "example": "Sample",
    "friend": "Function",
    "member": "Entry",
}


def write(out: Path, site: SiteInfo, links: list[ExportedRef], docs: HtmlFolder) -> set[int]:
    """Write the docset, and return the ids of the symbols in it."""
    present = [link for link in links if link.page in docs.names]
    if 2 * len(present) <= len(links):
        raise DoxydbError(f"{docs.path} lacks most pages of {site.name}; give its HTML folder")
    with output.writing_folder(out) as draft:
        docs.copy(docs.names, draft / _DOCUMENTS)
        (draft / "Contents/Info.plist").write_bytes(_plist(site, docs.names))
        _write_index(draft / _INDEX, present)
    return {link.symbol_id for link in present}


def _plist(site: SiteInfo, files: set[str]) -> bytes:
    keyword = re.sub(r"\W+", "-", site.project.lower()).strip("-") or "docs"
    keys = {
        "CFBundleIdentifier": keyword,
        "CFBundleName": printable(f"{site.project} {site.release}").strip(),
        "DocSetPlatformFamily": keyword,
        "DashDocSetFamily": "doxy",
        "isDashDocset": True,
        "isJavaScriptEnabled": True,
        "dashIndexFilePath": next(filter(files.__contains__, HOME_PAGES), None),
        "DashDocSetFallbackURL": site.base_url and printable(site.base_url),
    }
    return plistlib.dumps({key: value for key, value in keys.items() if value})


def _write_index(path: Path, links: list[ExportedRef]) -> None:
    rows = [
        (link.name if link.kind == "section" else link.qualified_name, _type(link), link.href)
        for link in links
    ]
    try:
        with closing(sqlite3.connect(path)) as index, index:
            index.executescript(_SCHEMA)
            index.executemany("INSERT OR IGNORE INTO searchIndex VALUES (NULL, ?, ?, ?)", rows)
    except sqlite3.Error as error:
        raise OSError(str(error)) from error


def _type(link: ExportedRef) -> str:
    if link.kind == "function" and names.is_operator(link.name):
        return "Operator"
    if link.scope_kind in CLASS_KINDS and link.kind == "function":
        return "Constructor" if names.is_constructor(link.scope or "", link.name) else "Method"
    if link.scope_kind in CLASS_KINDS and link.kind == "variable":
        return "Field"
    return _TYPES.get(link.kind, link.kind.capitalize())
