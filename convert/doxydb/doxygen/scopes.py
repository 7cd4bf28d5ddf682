"""The tree of a site's scopes, and which of them each page documents."""

import re

from doxydb.core.model import Page, Scope
from doxydb.doxygen.links import page_names
from doxydb.syntax import names

_FILE_NAME = re.compile(r"[^:<>\[{]*\.(?!__unnamed)[\w+]+")
# Each scope stores its whole name, so an absurd depth would take quadratic space.
_DEEPEST = 100


def name_in(scope: Scope | None, name: str) -> str:
    """Return the qualified name of what lies in a scope, or in none."""
    return names.join(scope.qualified_name, name) if scope else name


class Scopes:
    """Makes each scope once. Declare a scope before asking for what lies inside it."""

    def __init__(self) -> None:
        self._code: dict[str, Scope] = {}
        self._named: dict[tuple[str, str], Scope] = {}
        self._files: dict[str, list[Scope]] = {}
        self._owners: dict[tuple[str, bool], Scope | None] = {}

    def code(self, qualified_name: str, kind: str | None = None) -> Scope:
        """Return a namespace, class or enum. The kind counts when the scope is first met."""
        if known := self._code.get(qualified_name):
            return known
        parent = None
        *outer, last = names.split(qualified_name)
        for part in outer if len(outer) < _DEEPEST else ():
            prefix = name_in(parent, part)
            parent = self._code.get(prefix) or self._add(Scope(part, prefix, None, parent))
        return self._add(Scope(last, qualified_name, kind, parent))

    def find_code(self, qualified_name: str) -> Scope | None:
        return self._code.get(qualified_name)

    def declare(self, page: Page, name: str, kind: str, parent: Scope | None = None) -> Scope:
        """Return the file, group or guide that a page documents.

        Namesakes are scopes of their own.
        """
        scope = self._new(name, kind, parent)
        self.set_owner(page, scope)
        return scope

    def titled(self, title: str, kind: str) -> Scope:
        """Return a group or a guide that is only mentioned."""
        return self._named.get((title, kind)) or self._new(title, kind)

    def file(self, path: str) -> Scope:
        return self.titled(path, "file")

    def file_named(self, base_name: str) -> Scope:
        """Return the file that a label names, with its directories if its name is unique."""
        files = self._files.get(base_name, [])
        if len(files) == 1:
            return files[0]
        return self._named.setdefault((base_name, "any file"), Scope(base_name, base_name, "file"))

    def is_file_name(self, label: str) -> bool:
        """Return whether a container's label names a file, and not a namespace or class."""
        if label in self._code:
            return False
        return label in self._files or _FILE_NAME.fullmatch(label) is not None

    def spelling(self, lower_case_name: str) -> str:
        """Return how the site spells the name of a scope that is known only in lower case."""
        spellings = {s.name for s in self._code.values() if s.name.lower() == lower_case_name}
        return spellings.pop() if len(spellings) == 1 else lower_case_name

    def set_owner(self, page: Page, scope: Scope) -> None:
        self._owners[page.main_path, page.external] = scope

    def owner(self, page: Page) -> Scope | None:
        """Return what a page documents, if the index has an entry for it."""
        return self._owners.get((page.main_path, page.external))

    def owner_by_name(self, page: Page, label: str) -> Scope | None:
        """Return what a page with no entry documents, where its name and a member's label agree."""
        compound = page_names.compound(page.stem)
        if compound and label and compound.qualified_name == label:
            return self.code(label, compound.kind)
        path = page_names.decode(page.stem)
        base_name = path.rpartition("/")[2]
        if label and base_name == label:
            return self.file(path)
        if page.stem.startswith("group__"):
            return self.titled(page_names.group_identifier(page.stem), "group")
        if compound is None and _FILE_NAME.fullmatch(base_name):
            return self.file(path)
        return None

    def _new(self, name: str, kind: str, parent: Scope | None = None) -> Scope:
        scope = Scope(name.rpartition("/")[2] if kind == "file" else name, name, kind, parent)
        self._named.setdefault((name, kind), scope)
        if kind == "file":
            self._files.setdefault(scope.name, []).append(scope)
        return scope

    def _add(self, scope: Scope) -> Scope:
        self._code[scope.qualified_name] = scope
        return scope
