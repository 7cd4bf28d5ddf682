"""A symbol's whole entry: what `show`, the symbol page and the Markdown of it all render."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from doxydb.doxygen.links.urls import has_scheme, is_web
from doxydb.query import spelling
from doxydb.query.lookup import Step
from doxydb.query.members import MemberGroup, MemberSummary
from doxydb.query.relatives import Uses
from doxydb.query.symbols import BaseClass, Declaration, Name, Symbol
from doxydb.query.usage import Example
from doxydb.syntax import names

_AFTER_PARAMETERS = re.compile(
    r"^\*\*(?:See [Aa]lso|Return values|Exceptions):?\*\*$", re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class Parameter:
    """A row of `params`. The description is Markdown."""

    name: str | None
    type: str | None
    default_value: str | None
    direction: str | None
    description: str | None

    @property
    def label(self) -> str:
        name = self.name or self.type or "..."
        return f"{name} [{self.direction}]" if self.direction else name


@dataclass(frozen=True, kw_only=True)
class Overload(Declaration):
    """A declaration with all that is said of it. Its prose is Markdown, as in `docs`."""

    code: str | None
    remarks: tuple[str, ...]
    params: tuple[Parameter, ...]
    types: tuple[Name, ...]  # what its code links to
    text: str | None
    returns: str | None
    since: str | None
    deprecation: str | None

    @property
    def described_params(self) -> list[Parameter]:
        """The parameters of which more is known than the code shows."""
        return [param for param in self.params if param.description or param.direction]

    @property
    def text_around_params(self) -> tuple[str, str]:
        """The text that goes before the parameters, and that which goes after what it returns."""
        text = self.text or ""
        cut = found.start() if (found := _AFTER_PARAMETERS.search(text)) else len(text)
        return text[:cut].rstrip(), text[cut:]


class Destination(NamedTuple):
    """Where a link in an entry leads."""

    path: str  # from the site's root, unless it is a whole URL
    url: str | None  # None if the site has no base URL, or if a browser must not follow it
    symbol: Name | None  # if the database has what it leads to


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry(Symbol):
    """A symbol with its prose, its members and its relatives."""

    declarations: tuple[Overload, ...] = field(kw_only=False)
    via: tuple[Step, ...]
    base_url: str | None
    alias_of: Name | None
    base_classes: tuple[BaseClass, ...]
    subclasses: tuple[Name, ...]
    members: tuple[MemberSummary, ...]
    inherited: tuple[MemberGroup, ...]
    enums: tuple[MemberGroup, ...]  # the short ones that its parameters have or speak of
    taken_by: Uses
    returned_by: Uses
    targets: Mapping[str, Name] = field(compare=False, repr=False)  # of its links, by path
    overloads: tuple[Overload, ...]  # the declarations, in the order of the docs
    overriders: tuple[Name, ...]
    overridden: tuple[Name, ...]
    examples: tuple[Example, ...]
    sections: tuple[Name, ...]  # of its text, in order; a section has those of its guide
    parents: Mapping[str, Name] = field(compare=False)  # each declaration's group or guide, by path
    member_groups: str | None  # what is said of groups of its members, as Markdown
    is_unread: bool  # whether a page that documents it was not read
    namesakes: tuple["Entry", ...] = ()  # each alone, of several groups or guides of one title

    @property
    def apart(self) -> tuple["Entry", ...]:
        """The entries to show: groups and guides of one title have nothing else in common."""
        return self.namesakes or (self,)

    @property
    def related(self) -> list[tuple[str, tuple[Name, ...]]]:
        """The lists of names that it has, beside its bases and members, with their headings."""
        is_part = self.kind in ("page", "section")
        lists = {
            "Part of": tuple(self.parents.values()) if is_part else (),
            "Subclasses": self.subclasses,
            "Overrides": self.overridden,
            "Overridden by": self.overriders,
        }
        return [(heading, listed) for heading, listed in lists.items() if listed]

    @property
    def caveat(self) -> str | None:
        return "Its page was not read, so the docs may say more." if self.is_unread else None

    @property
    def header(self) -> str | None:
        return next(filter(None, (overload.header for overload in self.declarations)), None)

    @property
    def include_line(self) -> str | None:
        """The `#include` for all of its declarations, if they do not differ in that."""
        lines = set(map(spelling.include_line, self.declarations)) - {None}
        return lines.pop() if len(lines) == 1 else None

    @property
    def reached(self) -> str | None:
        """In words, how a name that is not this symbol's own led to it."""
        return f"Found because {', and '.join(map(str, self.via))}." if self.via else None

    def name_in_list(self, member: MemberSummary | Name) -> str:
        """Return the name of a member, with as much of its scope as is not this symbol."""
        if self.kind == "enum":
            return names.split(member.qualified_name)[-1]
        return member.qualified_name.removeprefix(f"{self.qualified_name}::")

    def heading_of(self, group: MemberGroup) -> str:
        """Return the words before the name of a group in `inherited`."""
        is_aliased = self.alias_of and self.alias_of.qualified_name == group.qualified_name
        return "Members of" if is_aliased else "Inherited from"

    def destination(self, target: str | Name | MemberSummary) -> Destination:
        if isinstance(target, str):
            path, symbol = target, self.targets.get(target) or self.targets.get(unquote(target))
        else:
            path, symbol = target.path, Name(target.qualified_name, target.kind, target.path)
        if is_web(path) or path.startswith("mailto:"):
            return Destination(path, path, symbol)
        if self.base_url and is_web(self.base_url) and not has_scheme(path):
            url = f"{self.base_url.rstrip('/')}/{quote(path, safe='%/#?=&')}"
            return Destination(path, url, symbol)
        return Destination(path, None, symbol)

    def as_json(self) -> dict[str, Any]:
        return Symbol.as_json(self) | {
            "header": self.header,
            "base_url": self.base_url,
            "via": list(map(asdict, self.via)),
            "alias_of": self.alias_of and asdict(self.alias_of),
            "base_classes": list(map(asdict, self.base_classes)),
            "subclasses": list(map(asdict, self.subclasses)),
            "members": list(map(asdict, self.members)),
            "inherited": list(map(asdict, self.inherited)),
            "enums": list(map(asdict, self.enums)),
            "taken_by": asdict(self.taken_by),
            "returned_by": asdict(self.returned_by),
            "examples": [{"title": one.title, "url": one.url} for one in self.examples],
        }
