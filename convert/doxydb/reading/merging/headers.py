"""Say which header to include for each symbol, spelt as the site's own #include lines are."""

import re
from functools import cache

from doxydb.core.kinds import CLASS_LIKE_KINDS
from doxydb.core.model import Scope
from doxydb.reading.merging.builders import RefBuilders
from doxydb.reading.merging.compounds import Parent
from doxydb.syntax import languages

_DEFINED_IN_FILES = (*CLASS_LIKE_KINDS, "concept")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:")


def assign(builders: RefBuilders, parents: list[Parent]) -> "Spellings":
    files = [parent for parent in parents if parent.kind == "file"]
    spellings = Spellings(builders, files)
    spelt = cache(spellings.of)
    for builder in builders:
        if builder.ref.file and not builder.said.header and builder.ref.kind in _DEFINED_IN_FILES:
            builder.update(header=spelt(builder.ref.file))
    classes = [parent for parent in parents if parent.is_class]
    for parent in (*classes, *files):
        scope = parent.builder.ref.opens
        header = parent.builder.said.header if parent.is_class else scope and spelt(scope)
        for member, builder in parent.placed if header else ():
            if not (builder.said.header or member.part.startswith("related")):
                builder.update(header=header)
        if not parent.is_class:
            parent.builder.update(header=header)
    return spellings


class Spellings:
    """A file's page has its path on the author's machine. The classes show what to leave out."""

    def __init__(self, builders: RefBuilders, files: list[Parent]) -> None:
        self._paths = {
            parent.builder.ref.opens: parent.compound.file.name
            for parent in files
            if parent.compound.file
        }
        shown = [
            (builder.ref.file, builder.said.header) for builder in builders if builder.ref.opens
        ]
        shown += (
            (parent.builder.ref.opens, builder.said.header)
            for parent in files
            for _, builder in parent.placed
        )
        self._known = {
            file: header
            for file, header in shown
            if file and header and header.rpartition("/")[2] == file.name
        }
        self._has_folders = any("/" in header for header in self._known.values())
        roots = {
            path.removesuffix(header)
            for file, header in self._known.items()
            if (path := self._paths.get(file, "")).endswith(header)
        }
        self._roots = sorted(roots, key=len, reverse=True)

    def of(self, file: Scope, path: str | None = None) -> str | None:
        """Return what to include for a file. `path` is its whole one, if it has no page to tell."""
        if file in self._known or not languages.is_header(file.name):
            return self._known.get(file)
        if self._known and not self._has_folders:
            return file.name
        path = path or self._paths.get(file, file.qualified_name)
        path = path.removeprefix(next(filter(path.startswith, self._roots), ""))
        return file.qualified_name if _ABSOLUTE.match(path) else path
