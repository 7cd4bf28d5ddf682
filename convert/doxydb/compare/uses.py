"""Find the lines of a user's code that a change may touch. A use too many beats one missed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from posixpath import basename
from typing import NamedTuple

from doxydb.compare.declared.comparison import Comparison
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.records import Change, Use
from doxydb.query.lookup import TYPE_KINDS
from doxydb.syntax import names, tokens
from doxydb.syntax.headers.directives import read_source

_BASES = re.compile(
    r"\b(?:class|struct)\s+\w+(?:\s+final)?\s*(?::|extends|implements)([^{};()]*)\{"
)
_VARIABLE = re.compile(r"([\w:]+(?:<[^;(){}]*>)?)(?:\s+const)?[\s*&]+(\w+)\s*(?=[=;,(){\[:])")
_OF_SUBCLASSES = ("abstract-added", "virtual-table-changed", "final-added", "override-broken")


class _Mention(NamedTuple):
    use: Use
    link: str | None  # the `::`, `.` or `->` before the name
    before: str | None  # the word before that


class UserCode:
    """The names in some source files, and the classes of the library that those lead to."""

    def __init__(self, files: Mapping[str, str], sides: Comparison) -> None:
        self._api = sides.old
        self._mentions: dict[str, list[_Mention]] = defaultdict(list)
        self._includes: dict[str, list[Use]] = defaultdict(list)
        self._derivations: dict[str, list[Use]] = defaultdict(list)
        self._variables: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._lines: dict[str, list[str]] = {}
        for file, text in files.items():
            self._read(file, text)
        self._reached = self._classes_reached()

    def uses(self, change: Change) -> tuple[Use, ...]:
        return tuple(sorted(set(self._uses(change))))

    def _read(self, file: str, text: str) -> None:
        for line, name in read_source(text).include_lines:
            self._includes[basename(name)].append(Use(file, line))
        code = tokens.without_comments(text, or_literals=True)
        code = re.sub(r"(?m)^[ \t]*#[ \t]*include.*", "", code)
        self._lines[file] = code.split("\n")
        line, passed = 1, 0
        for word in tokens.WORD.finditer(code):
            line, passed = line + code.count("\n", passed, word.start()), word.start()
            lead = re.search(r"(\w*)\s*(::|\.|->)\s*$", code[max(passed - 60, 0) : passed])
            mention = _Mention(Use(file, line), lead and lead[2], lead and lead[1])
            self._mentions[word[0]].append(mention)
        for found in _BASES.finditer(code):
            use = Use(file, code.count("\n", 0, found.start()) + 1)
            for base in self._classes_in(tokens.WORD.findall(found[1])):
                self._derivations[base].append(use)
        for type_, name in _VARIABLE.findall(code):
            if type_ not in ("return", "delete", "else", "throw", "case", "new"):
                self._variables[file, name].update(tokens.WORD.findall(type_))

    def _classes_in(self, words: Iterable[str]) -> set[str]:
        """Return the classes that some words may name, with their bases."""
        named = (one for word in words for one in self._api.called(word) if one.kind in TYPE_KINDS)
        classes = [self._api.unaliased(one) for one in named]
        return {one.qualified_name for own in classes for one in (own, *self._api.ancestors(own))}

    def _classes_reached(self) -> set[str]:
        """Return the classes that the code names, and those of what it calls, as with `auto`."""
        words, reached = set(self._mentions), set[str]()
        used = [one for word in words for one in self._api.called(word)]
        while fresh := self._classes_in(words) - reached or (set() if reached else {""}):
            reached |= fresh
            used += (
                m for name in fresh for one in self._api.at(name) for m in self._operators(one)
            )
            used += (
                one for word in words for one in self._api.called(word) if one.kind == "typedef"
            )
            usable = (one for one in used if not self._api.class_of(one) or one.scope in reached)
            declared = (f"{o.type} {o.signature}" for one in usable for o in one.overloads)
            words |= set(tokens.WORD.findall(" ".join(declared)))
        return reached

    def _operators(self, parent: ApiSymbol) -> Iterator[ApiSymbol]:
        """Yield the members that code uses without naming them."""
        members = self._api.members(parent)
        return (one for one in members if names.is_operator(one.name) or one.name == "begin")

    def _uses(self, change: Change) -> Iterator[Use]:
        scope, name = change.scope or "", names.bare(change.name)
        parent = self._api.class_at(scope)
        if change.kind == "file":
            yield from self._includes.get(change.name, ())
        elif change.status == "added" and parent and change.impact != "compatible":
            yield from self._derivations.get(scope, ())
            if not any(map(change.has, _OF_SUBCLASSES)):
                yield from self._naming(parent.bare_name, parent.scope or "")
        elif names.is_operator(change.name):
            yield from self._operator_uses(change)
        elif parent and names.is_constructor_or_destructor(scope, change.name):
            yield from self._naming(parent.bare_name, parent.scope or "")
        elif parent and change.kind not in (*TYPE_KINDS, "enumvalue"):
            yield from self._member_uses(name, scope)
            if any(map(change.has, ("abstract-added", "final-added"))):
                yield from self._derivations.get(scope, ())
        elif change.status != "added":
            yield from self._naming(name, scope)

    def _naming(self, name: str, scope: str) -> Iterator[Use]:
        """Yield where the code names what is no member of an object, also by an alias."""
        outer = {*names.split(scope), "", None}
        for use, link, before in self._mentions.get(name, ()):
            is_elsewhere = before == "std" or (
                self._api.called(before or "")
                and before not in outer
                and scope not in self._classes_in([before or ""])
            )
            if link not in (".", "->") and not is_elsewhere:
                yield use
        own = names.join(scope, name)
        for word in self._mentions:
            aliases = (one for one in self._api.called(word) if one.kind == "typedef")
            if any(
                self._api.unaliased(one).qualified_name == own != one.qualified_name
                for one in aliases
            ):
                yield from (mention.use for mention in self._mentions[word])

    def _member_uses(self, name: str, scope: str) -> Iterator[Use]:
        for use, link, before in self._mentions.get(name, ()) if scope in self._reached else ():
            words = (
                {before or ""}
                if link == "::"
                else self._variables.get((use.file, before or ""), set())
            )
            classes = self._classes_in(words)
            if link is None or before == "this":
                is_used = scope in self._derivations
            elif classes and link != "->":
                is_used = scope in classes
            else:  # `->` may lead anywhere, and `.` on a standard class to that class alone
                is_used = link == "->" or "std" not in words
            yield from [use] * is_used

    def _operator_uses(self, change: Change) -> Iterator[Use]:
        """Yield the lines with the operator's sign, and an object of one of its classes."""
        sign = change.name.removeprefix("operator")[:2].replace("()", "(").replace("[]", "[")
        words = tokens.WORD.findall(
            " ".join([change.scope or "", *change.old, *change.declarations])
        )
        classes = {
            one.qualified_name for word in words for one in self._api.called(word) if one.is_class
        }
        for (file, variable), types in self._variables.items():
            if classes & (self._reached if "auto" in types else self._classes_in(types)):
                for use, _, _ in self._mentions[variable]:
                    if use.file == file and sign in self._lines[file][use.line - 1]:
                        yield use
