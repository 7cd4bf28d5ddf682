"""Name the members: functions, variables, types, enums and their values, and macros."""

import re
from collections.abc import Callable, Container

from doxydb.core.errors import Problem
from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.model import Page, Ref, Scope
from doxydb.doxygen.index import labels
from doxydb.doxygen.index.escapes import key_terms
from doxydb.doxygen.index.hits import IndexHit, IndexTerm
from doxydb.doxygen.index.labels import Label
from doxydb.doxygen.links import anchors
from doxydb.doxygen.scopes import Scopes
from doxydb.syntax import names

_QUALIFIER = re.compile(r"\w+(?=::)")


class MemberNamer:
    """Turns hits into refs, once the compounds are declared. Enums must precede their values."""

    def __init__(
        self,
        scopes: Scopes,
        enum_anchors: Container[str | None],  # those that the anchors of values point to
        categories_cover: Callable[[str], bool],
    ) -> None:
        self.problems: list[Problem] = []
        self._scopes = scopes
        self._enum_anchors = enum_anchors
        self._categories_cover = categories_cover
        self._enums: dict[tuple[str, str], Scope] = {}

    def refs(self, page: Page, anchor: str, hits: tuple[IndexHit, ...]) -> list[Ref]:
        owner = self._scopes.owner(page)
        readings = []
        for hit in hits:
            if label := self._read(hit, owner):
                readings.append((hit, label))
        if not readings:
            return self._unlabelled(page, anchor, hits[0], owner)
        if owner is None:
            first = readings[0][1]
            owner = self._scopes.owner_by_name(page, first.scope or first.file or "")
        if len(readings) == 1:
            return [self._ref(page, anchor, owner, readings[0][1].scope, readings)]
        return [
            self._ref(page, anchor, owner, scope, readings)
            for scope in self._true_scopes(readings, owner)
        ]

    def _read(self, hit: IndexHit, owner: Scope | None) -> Label | None:
        term, text = hit.term, hit.label
        if term.labels_target:
            label = labels.parse(text, term.name)
        elif term.kind == "macro" or self._names_file(text, owner):
            label = Label("", term.name, "", text or None)
        else:
            label = Label(text, term.name, "", None)
        if label and term.key.startswith("operator_20") and not label.name.startswith("operator"):
            return label._replace(name=self._conversion_operator(term))
        return label

    def _names_file(self, label: str, owner: Scope | None) -> bool:
        if owner and owner.kind == "file" and owner.name == label:
            return True
        return self._scopes.is_file_name(label)

    def _conversion_operator(self, term: IndexTerm) -> str:
        """Return the whole name of `operator std::string`, which from 1.9.8 its key has."""
        for whole in key_terms(term.key):
            if whole.endswith(f"::{term.name.lower()}"):
                head = whole[: -len(term.name)]
                return _QUALIFIER.sub(lambda word: self._scopes.spelling(word[0]), head) + term.name
        return term.name

    def _unlabelled(self, page: Page, anchor: str, hit: IndexHit, owner: Scope | None) -> list[Ref]:
        """Place a member by its page alone, where that is a class's or a namespace's."""
        term = hit.term
        glued = hit.label.removeprefix(term.name)  # as 1.13 labels a value of a scoped enum
        if glued != hit.label and self._scopes.find_code(glued):
            return [
                self._ref(page, anchor, owner, glued, [(hit, Label(glued, term.name, "", None))])
            ]
        fault = f"the label {hit.label[:80]!r} does not name {term.name[:80]!r}"
        if owner is None or owner.kind in ("file", "group", "page"):
            message = f"skipped a link: {fault}"
            self.problems.append(Problem(term.file, term.line, "bad-label", "error", message))
            return []
        message = f"took the scope from the page: {fault}"
        self.problems.append(Problem(term.file, term.line, "bad-label", "warning", message))
        label = Label(owner.qualified_name, term.name, "", None)
        return [self._ref(page, anchor, owner, label.scope, [(hit, label)])]

    def _true_scopes(
        self, readings: list[tuple[IndexHit, Label]], owner: Scope | None
    ) -> list[str]:
        """Choose among the scopes under which Doxygen repeats one member."""
        stated = list(dict.fromkeys(label.scope for _, label in readings))
        if len(stated) == 1:
            return stated
        classes = [name for name in stated if self._is_class(name)]
        others = [name for name in stated if name not in classes]
        # A free function that \relates to a class is listed under the class too.
        is_friend = {hit.term.kind for hit, _ in readings} - {None} == {"friend"}
        stated = (classes if is_friend else others) or stated
        if owner and owner.qualified_name in stated:
            return [owner.qualified_name]
        return [name for name in stated if not _repeats_another(name, stated)] or stated[:1]

    def _is_class(self, qualified_name: str) -> bool:
        scope = self._scopes.find_code(qualified_name)
        return "<" in qualified_name or (scope is not None and scope.kind in CLASS_KINDS)

    def _ref(
        self,
        page: Page,
        anchor: str,
        owner: Scope | None,
        scope_name: str,
        readings: list[tuple[IndexHit, Label]],
    ) -> Ref:
        name, kind, signature, file_name = _merge(readings, scope_name)
        qualified_name = names.join(scope_name, name)
        if kind is None:
            kind = self._proved_kind(anchor, qualified_name, name, signature)
        elif kind == "variable" and anchors.enum_of(anchor):
            kind = "enumvalue"  # Doxygen files those of another project among the variables
        scope = self._scopes.code(scope_name) if scope_name else None
        topic = owner if owner and owner.kind == "group" else None
        file = opens = None
        if scope is None:
            # The label names the file with the body; the page names the file of this declaration.
            if owner and owner.kind == "file":
                file = owner
            elif file_name:
                file = self._scopes.file_named(file_name)
        if kind == "enum":
            opens = self._enums[page.main_path, anchor] = self._scopes.code(qualified_name, kind)
        elif kind == "enumvalue":
            enum = self._enums.get((page.main_path, anchors.enum_of(anchor) or ""))
            if anchors.proves_scoped_value(anchor, name):
                if enum:
                    qualified_name = names.join(enum.qualified_name, name)
                else:
                    self._warn_of_unknown_enum(qualified_name, readings[0][0].term)
            scope = enum or scope
        return Ref(qualified_name, kind, name, page, anchor, scope, opens, file, topic, signature)

    def _proved_kind(
        self, anchor: str, qualified_name: str, name: str, signature: str | None
    ) -> str:
        """Return the kind of a member that no category claims."""
        if anchors.enum_of(anchor):
            return "enumvalue"
        if signature:
            return "function"
        if anchor in self._enum_anchors or anchors.proves_enum(anchor, qualified_name, name):
            return "enum"
        if qualified_name == name and (
            anchors.proves_macro(anchor, name)
            # The macros of a group are the only members that Doxygen puts in no category.
            or (anchors.is_grouped(anchor) and self._categories_cover(name))
        ):
            return "macro"
        return "member"

    def _warn_of_unknown_enum(self, qualified_name: str, term: IndexTerm) -> None:
        message = f"{qualified_name} belongs to a scoped enum that the input does not name"
        self.problems.append(Problem(term.file, term.line, "unknown-enum", "warning", message))


def _repeats_another(scope: str, scopes: list[str]) -> bool:
    """Return whether a namespace only repeats an inline one, or a specialisation its template."""
    inside = f"{scope}::" if scope else ""
    is_parent = any(other != scope and other.startswith(inside) for other in scopes)
    return is_parent or ("<" in scope and names.without_arguments(scope) in scopes)


def _merge(
    readings: list[tuple[IndexHit, Label]], scope_name: str
) -> tuple[str, str | None, str | None, str | None]:
    """Return the most that the labels of one member say: its name, kind, signature and file."""
    name = ""
    kind = signature = file = None
    for hit, label in readings:
        if kind is None or (label.scope == scope_name and kind == "friend"):
            kind = hit.term.kind or kind
        if len(label.name) > len(name):
            name = label.name
        file = file or label.file
        if label.arguments and (label.arguments != "()" or hit.beside_overload):
            signature = signature or label.arguments
    if signature == "()" and kind != "function":
        signature = None
    return name, kind, signature, file
