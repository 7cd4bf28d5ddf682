"""Say which header to include for each symbol, spelt as the site's own #include lines are."""

import re
from functools import cache

from doxydb.core.model import CLASS_LIKE_KINDS, Scope
from doxydb.reading.merging.compounds import Holder
from doxydb.reading.merging.drafts import Drafts
from doxydb.syntax import languages

_DEFINED_IN_FILES = (*CLASS_LIKE_KINDS, "concept")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:")


def assign(drafts: Drafts, holders: list[Holder]) -> None:
    files = [holder for holder in holders if holder.kind == "file"]
    spellings = _Spellings(drafts, files)
    spelt = cache(spellings.of)
    for draft in drafts:
        if draft.ref.file and not draft.said.header and draft.ref.kind in _DEFINED_IN_FILES:
            draft.amend(header=spelt(draft.ref.file))
    classes = [holder for holder in holders if holder.is_class]
    for holder in (*classes, *files):
        scope = holder.draft.ref.opens
        header = holder.draft.said.header if holder.is_class else scope and spelt(scope)
        for member, draft in holder.placed if header else ():
            if not (draft.said.header or member.part.startswith("related")):
                draft.amend(header=header)
        if not holder.is_class:
            holder.draft.amend(header=header)


class _Spellings:
    """A file's page has its path on the author's machine. The classes show what to leave out."""

    def __init__(self, drafts: Drafts, files: list[Holder]) -> None:
        self._paths = {h.draft.ref.opens: h.compound.file.name for h in files if h.compound.file}
        shown = [(draft.ref.file, draft.said.header) for draft in drafts if draft.ref.opens]
        shown += ((h.draft.ref.opens, d.said.header) for h in files for _, d in h.placed)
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

    def of(self, file: Scope) -> str | None:
        if file in self._known or not languages.is_header(file.name):
            return self._known.get(file)
        if self._known and not self._has_folders:
            return file.name
        path = self._paths.get(file, file.qualified_name)
        path = path.removeprefix(next(filter(path.startswith, self._roots), ""))
        return file.qualified_name if _ABSOLUTE.match(path) else path
