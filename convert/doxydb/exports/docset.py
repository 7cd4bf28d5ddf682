"""A docset for Dash and Zeal."""

import os
import plistlib
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from doxydb.errors import DoxydbError
from doxydb.exports import output
from doxydb.exports.entries import Entry
from doxydb.model import CLASS_KINDS
from doxydb.printable import printable
from doxydb.query.sites import SiteInfo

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
    "friend": "Function",
    "member": "Entry",
}


def write(out: Path, site: SiteInfo, entries: list[Entry], docs: Path) -> set[int]:
    """Write the docset, and return the ids of the symbols in it."""
    if out.exists() and not (out / _INDEX).is_file():
        raise DoxydbError(f"{out} exists and is not a docset; name a new folder, such as x.docset")
    if docs.resolve().is_relative_to(out.resolve()) or out.resolve().is_relative_to(docs.resolve()):
        raise DoxydbError(
            f"one of {out} and {docs} lies inside the other; write the docset elsewhere"
        )
    files = _files(docs)
    present = [entry for entry in entries if entry.page in files]
    # Any site has an index.html, so that page alone proves nothing.
    if not present or (
        len(present) < len(entries) and all(e.page.startswith("index.") for e in present)
    ):
        raise DoxydbError(f"{docs} has none of the pages of {site.name}; give its HTML folder")
    with output.drafting(out) as draft:
        for name in files:
            (draft / _DOCUMENTS / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(docs / name, draft / _DOCUMENTS / name)
        (draft / "Contents/Info.plist").write_bytes(_plist(site, files))
        _write_index(draft / _INDEX, present)
    return {entry.symbol_id for entry in present}


def _files(docs: Path) -> set[str]:
    """The files of a site, less any link that leads out of it."""
    root = docs.resolve()
    paths = (Path(folder, name) for folder, _, names in os.walk(root) for name in names)
    return {
        path.relative_to(root).as_posix()
        for path in paths
        if path.is_file() and path.resolve().is_relative_to(root)
    }


def _plist(site: SiteInfo, files: set[str]) -> bytes:
    keyword = re.sub(r"\W+", "-", site.project.lower()).strip("-") or "docs"
    keys = {
        "CFBundleIdentifier": keyword,
        "CFBundleName": printable(f"{site.project} {site.release}").strip(),
        "DocSetPlatformFamily": keyword,
        "DashDocSetFamily": "doxy",
        "isDashDocset": True,
        "isJavaScriptEnabled": True,
        "dashIndexFilePath": min(files & {"index.html", "index.xhtml"}, default=None),
        "DashDocSetFallbackURL": site.base_url and printable(site.base_url),
    }
    return plistlib.dumps({key: value for key, value in keys.items() if value})


def _write_index(path: Path, entries: list[Entry]) -> None:
    rows = [
        (entry.name if entry.kind == "section" else entry.qualified_name, _type(entry), entry.href)
        for entry in entries
    ]
    try:
        with closing(sqlite3.connect(path)) as index, index:
            index.executescript(_SCHEMA)
            index.executemany("INSERT OR IGNORE INTO searchIndex VALUES (NULL, ?, ?, ?)", rows)
    except sqlite3.Error as error:
        raise OSError(str(error)) from error


def _type(entry: Entry) -> str:
    if entry.kind == "function" and re.match(r"operator\b", entry.name):
        return "Operator"
    if entry.scope_kind in CLASS_KINDS and entry.kind == "function":
        is_constructor = f"::{entry.scope}".endswith(f"::{entry.name}")
        return "Constructor" if is_constructor else "Method"
    if entry.scope_kind in CLASS_KINDS and entry.kind == "variable":
        return "Field"
    return _TYPES.get(entry.kind, entry.kind.capitalize())
