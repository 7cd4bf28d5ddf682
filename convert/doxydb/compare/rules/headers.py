"""A declaration that moves to another header."""

from collections.abc import Iterator
from posixpath import basename

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.syntax import languages

# With this many files and no #include in any, the site was built not to show them.
_MANY_FILES = 5


def compare_homes(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    is_member = sides.old.class_of(old) or old.kind in ("enumvalue", "namespace", "file")
    if is_member or sides.new.language(new) != "C++":
        return
    if all(one.is_listed for one in (*old.overloads, *new.overloads)):
        yield from _compare_listed(sides, old, new)
        return
    before, after = _headers(old), _headers(new)
    if not (before and after) or before.keys() <= after.keys():
        return
    for name in sorted(before.keys() - after.keys()):
        moved = {"old": before[name], "new": min(after.values())}
        included, is_complete = _included(sides.new, name)
        is_complete &= name in sides.old.files_by_base_name
        if included & after.keys():
            yield reason("header-included", new=moved["new"])
        elif is_complete and not before.keys() & after.keys():
            yield reason("header-changed", **moved)
        elif not is_complete:
            yield reason("includes-not-shown", **moved)


def _compare_listed(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    homes = {one.file: one.header or "" for one in new.overloads}
    before = {one.file or "": one.header for one in old.overloads if one.is_api}
    now = {file: sides.header_now.get(file) for file in before}
    left = [file for file, header in sorted(now.items()) if not (header and header.file in homes)]
    for file in left:
        reached = sides.new.includes.reached(header) if (header := now[file]) else ()
        if any(one.file in homes for one in reached):
            yield reason("header-included", new=min(homes.values()))
        elif len(left) == len(before):
            yield reason("header-changed", old=before[file], new=min(homes.values()))


def _headers(symbol: ApiSymbol) -> dict[str, str]:
    stated = (one.header for one in symbol.overloads if one.header)
    return {basename(name): name for name in stated if not languages.is_never_included(name)}


def _included(side: Release, header: str) -> tuple[set[str], bool]:
    """Return all that a header includes, and whether the site shows that for each file."""
    files = side.files_by_base_name
    is_shown = bool(files) and (len(files) < _MANY_FILES or bool(side.included_files))
    found, waiting = {header}, [header]
    for name in waiting:
        fresh = {basename(one) for file in files.get(name, ()) for one in file.includes} - found
        found |= fresh
        waiting += fresh
    return found, is_shown and found.isdisjoint(side.files_without_page)
