"""Learn the macros of a site from all its headers, and preprocess each header with them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from posixpath import basename
from typing import NamedTuple

from doxydb.syntax import macros, tokens
from doxydb.syntax.headers.directives import Branches, Directive, HeaderSource, Named, decide
from doxydb.syntax.headers.expansion import Expander, Invocation, Macro, TooLargeError

_CPLUSPLUS = {"__cplusplus": Macro(None, "201703L")}  # the default of today's compilers
_STANDARD_C = {"__STDC__": Macro(None, "1"), "__STDC_VERSION__": Macro(None, "201710L")}
_ROUNDS = 5  # a `#define` may depend on one of another header, which depends on a third
_DEEPEST = 20
_MACRO_BUDGET = 20_000
_ONLY_CPP = re.compile(
    r"^[ \t]*+(?:namespace\s|template\s*<|class\s+\w|(?:public|private)\s*:)", re.M
)
_TELLING = ("deprecated", "noexcept", "throw", "constexpr", "override", "final", "explicit")
_SPECIFIERS = frozenset(
    {*_TELLING, "extern", "static", "inline", "virtual", "thread_local", "register", "_Noreturn"}
    | {"restrict", "__restrict", "__restrict__", "__inline", "__inline__", "__forceinline"}
    | {"__cdecl", "__stdcall", "__fastcall", "__extension__", "consteval", "constinit"}
)
_OF_A_DECLARATION = frozenset(
    {*_SPECIFIERS, *macros.ATTRIBUTES, "const", "typedef", "namespace", "using", "template"}
    | {"public", "protected", "private", "friend", "class", "struct", "enum", ";", "}", "{", "="}
)
_OPERATORS = tuple("=[|+-~?/%^!")
_LINKAGE = re.compile(r'\bextern\s*"C(?:\+\+)?"\s*\{?|^}$')


class Preprocessed(NamedTuple):
    """The code that a compiler would see of a header, on the lines where it was."""

    code: str
    definitions: list[Directive]  # of the macros that it leaves defined
    skipped: set[int]  # the lines under a false condition
    hidden: set[int]  # those that its authors keep from Doxygen
    unseen: set[int]  # those that Doxygen, which knows fewer macros, may skip or not expand
    used_decorations: set[str]


class SiteMacros:
    """What the headers of one site define. Any other macro is taken to be undefined."""

    def __init__(self, files: Sequence[tuple[str, HeaderSource]]) -> None:
        sources = [source for _, source in files]
        is_cpp = any(
            not name.lower().endswith((".h", ".inc")) or _ONLY_CPP.search("\n".join(source.code))
            for name, source in files
        )
        predefined = _CPLUSPLUS if is_cpp else _STANDARD_C
        self._defined = dict(predefined)
        for _ in range(_ROUNDS):
            defined = _defined_in(files, self._defined.get)
            if self._defined == (defined | predefined):
                break
            self._defined = defined | predefined
        self._alternatives: dict[str, dict[Macro, None]] = defaultdict(dict)
        for definition in (one for source in sources for one in source.definitions):
            self._alternatives[definition.name][definition.macro] = None
        self._decorations: dict[str, Macro | None] = {}
        self._depth = 0

    def is_decoration(self, name: str, *, is_used: bool = False) -> bool:
        """Return whether a macro only decorates declarations, or opens or closes their scope.

        One that is always empty does so only if code uses it.
        """
        macro = self._decoration(name) or self._defined.get(name)
        is_scope = macro and ("namespace" in macro.body or _LINKAGE.search(macro.body))
        bodies = "".join(one.body for one in self._alternatives.get(name, ()))
        if re.search(r"[;{]|assert", bodies):  # a statement, which may be empty here: `LIB_ASSERT`
            return bool(is_scope)
        return bool(is_scope or (self._decoration(name) and (bodies or is_used)))

    def preprocess(self, source: HeaderSource, budget: int) -> Preprocessed:
        """Raises TooLargeError if the macros expand to more characters than `budget`."""
        branches = _decide(source, self._defined.get)
        unseen = _decide(source, lambda _: None).skipped - branches.skipped
        hidden: set[int] = set()
        if any("DOXY" in one.text.upper() for one in source.directives):
            hidden = _decide(source, self._as_doxygen).skipped - branches.skipped
        lines = ["" if n in branches.skipped else line for n, line in enumerate(source.code, 1)]
        own: dict[str, Macro | None] = {
            one.name: None for one in branches.changes if one.keyword == "define"
        }

        def named(name: str) -> Macro | None:
            macro = own[name] if name in own else self._defined.get(name)
            return self._decoration(name) or macro if name in self._alternatives else None

        expander, pieces, passed, used = Expander(named, budget), [], 0, set[str]()
        for change in (*branches.changes, Directive(len(lines), "undef", "")):
            text = "".join(f"{line}\n" for line in lines[passed : change.line])
            uses = list(expander.uses(text))
            pieces.append(_expanded(text, uses, passed + 1, unseen))
            used.update(use.name for use in uses if self.is_decoration(use.name, is_used=True))
            own[change.name] = change.macro if change.keyword == "define" else None
            passed = change.line
        lasting = {one.name: one for one in branches.changes if branches.macros[one.name]}
        code = "".join(pieces)
        return Preprocessed(code, [*lasting.values()], branches.skipped, hidden, unseen, used)

    def _as_doxygen(self, name: str) -> Macro | None:
        return self._defined.get(name) or (Macro(None, "1") if "DOXY" in name.upper() else None)

    def _decoration(self, name: str) -> Macro | None:
        """Return the most telling definition of a macro that is only specifiers and attributes.

        `LIB_DEPRECATED` is empty for an unknown compiler, and means the same for all.
        """
        if name in self._decorations or name not in self._alternatives or self._depth > _DEEPEST:
            return self._decorations.get(name)
        self._decorations[name] = None  # which ends a circle
        self._depth += 1
        expander = Expander(self._decoration, _MACRO_BUDGET)
        active = self._defined.get(name) or next(iter(self._alternatives[name]))
        with suppress(TooLargeError):
            texts = {one: expander.expanded(one.body) for one in self._alternatives[name]}
            # `#define const` and `#define std` are for the compilers that lack them.
            is_meant = name in self._defined or "_" in name or not name.islower()
            if is_meant and _only_decorates(texts.get(active, "?")):
                self._decorations[name] = max(
                    (one for one, text in texts.items() if _only_decorates(text)),
                    key=lambda one: ([word in texts[one] for word in _TELLING], one == active),
                )
        self._depth -= 1
        return self._decorations[name]


def _defined_in(files: Sequence[tuple[str, HeaderSource]], outside: Named) -> dict[str, Macro]:
    """Return the macros of all headers. Those of another platform's, such as `win.h`, give way."""
    decided = [(name, source, _decide(source, outside)) for name, source in files]
    is_included: dict[str, bool] = {}
    for _, source, branches in decided:
        for line, name in source.include_lines:
            is_included[basename(name)] = (
                is_included.get(basename(name)) or line not in branches.skipped
            )
    decided.sort(key=lambda file: not is_included.get(basename(file[0]), True))
    return {name: one for *_, own in reversed(decided) for name, one in own.macros.items() if one}


def _decide(source: HeaderSource, outside: Named) -> Branches:
    return decide(source.directives, len(source.code), outside)


def _only_decorates(text: str) -> bool:
    """Return whether a text has only specifiers and attributes, as an empty one has."""
    nodes = macros.without_attributes(tokens.parse(re.sub(r'(?<=extern) ?"C"', "", text)))
    rest = (node for node in nodes if tokens.inside(node, "(") is None or node is nodes[0])
    return _SPECIFIERS.issuperset(rest)


def _expanded(text: str, uses: Iterable[Invocation], line: int, unseen: set[int]) -> str:
    """Return a text with the macros expanded that shape its declarations. Lines stay as they are.

    A macro that stands for a value or a type stays as it is written, as it does on the pages.
    """
    pieces, passed, counted = list[str](), 0, 0
    for use in uses:
        before = text[max(use.start - 80, 0) : use.start].rstrip()
        if before.endswith(_OPERATORS) or not _shapes_a_declaration(use):
            continue
        line, counted = line + text.count("\n", counted, use.start), use.start
        breaks = text.count("\n", use.start, use.end)
        if re.search("[;,]", use.expansion) and not _only_decorates(use.expansion):
            unseen.add(line)
        expansion = use.expansion.replace("\n", " ")
        pieces += text[passed : use.start], f" {expansion} ", "\n" * breaks
        passed = use.end
    return "".join(pieces) + text[passed:]


def _shapes_a_declaration(use: Invocation) -> bool:
    is_call = use.end - use.start > len(use.name)
    if is_call and not use.name.islower():
        return True
    words = [token[0] for token in tokens.scan(use.expansion)]
    is_list = "," in tokens.parse(use.expansion) or words[:2] == ["[", "["]
    return not words or is_list or not _OF_A_DECLARATION.isdisjoint(words)
