"""A declaration as the rules read it: as a page shows it, or as its listing has it."""

import re
from dataclasses import dataclass, field
from typing import ClassVar

from doxydb.core.model import Exposure
from doxydb.query.symbols import BaseClass, openness_of
from doxydb.syntax import languages

_DIGEST = re.compile(r"#.*([0-9a-f]{32})$")
_DEPRECATION = re.compile(r"[\[(] ?deprecated\b|DEPRECATED|@Deprecated")


@dataclass(slots=True)
class ComparedRef:
    """What the rules read of a row of `api`. None is "not known", and "" is "known to have none".

    It is no `Declaration`, whose dict would take most of the memory of a diff. A flag is 1 or 0.
    Two are equal if they differ only in what is their site's own.
    """

    is_listed: ClassVar = False
    ref_id: int = field(compare=False)
    symbol_id: int = field(compare=False)
    qualified_name: str
    name: str
    kind: str
    scope: str | None
    signature: str | None
    type: str | None
    template: str | None
    access: str | None
    is_static: int | None
    is_virtual: int | None
    specifiers: str | None
    value: str | None
    position: int | None
    bit_width: str | None
    underlying_type: str | None
    alignment: str | None
    deprecated: int | None
    deprecation: str | None
    documented: int | None
    summary: str | None
    file: str | None
    header: str | None
    path: str
    url: str | None = field(compare=False)
    from_listing: int

    def has(self, specifier: str) -> bool:
        return specifier in (self.specifiers or "").split()

    @property
    def openness(self) -> int:
        return openness_of(self.access)

    @property
    def is_api(self) -> bool:
        """Whether it is meant for users, if its access lets them at it."""
        return True

    @property
    def is_reported(self) -> bool:
        return True

    @property
    def as_shown(self) -> "ComparedRef":
        """The row that reports quote."""
        return self

    @property
    def is_field(self) -> bool:
        return self.kind == "variable" and bool(self.access) and not self.is_static

    @property
    def declaration(self) -> tuple[object, ...]:
        """All that the source says, as against the docs."""
        sizes = self.bit_width, self.underlying_type, self.alignment
        return (*self.outline, self.specifiers, sizes, self.header)

    @property
    def outline(self) -> tuple[object, ...]:
        """As much of `declaration` as a site that has no docs knows."""
        flags = self.is_static, self.is_virtual, self.deprecated
        return self.type, self.signature, self.template, self.access, flags, self.value

    @property
    def digest(self) -> str | None:
        """Doxygen's hash of the declaration, which a move to another file or group leaves alone."""
        match = _DIGEST.search(self.path)
        return match[1] if match else None

    @property
    def is_in_source_file(self) -> bool:
        return languages.is_never_included(self.file or "")

    @property
    def is_deprecated(self) -> bool:
        """Whether its comment says so, or an attribute or a macro that Doxygen left in its type."""
        return bool(self.deprecated or _DEPRECATION.search(self.type or ""))


@dataclass(slots=True)
class ListedRef(ComparedRef):
    """A row of `listing_declarations`, with what the pages say of it."""

    is_listed: ClassVar = True
    visibility: Exposure
    shown: ComparedRef | None
    line: int
    enum_id: int | None  # for an enum and its values
    bases: tuple[BaseClass, ...]
    is_unnamed: bool
    is_tagless: bool
    is_mended: bool
    brought_from: str | None  # the qualified name of what a `using` names

    @property
    def is_api(self) -> bool:
        return self.visibility in ("api", "unsure") and not self.is_unnamed

    @property
    def is_reported(self) -> bool:
        return self.is_api or self.shown is not None

    @property
    def as_shown(self) -> ComparedRef:
        return self.shown if self.shown and self.shown.kind == self.kind else self

    @property
    def digest(self) -> str:
        """What tells it from any other declaration, as Doxygen's hash does."""
        flags = self.is_static, self.is_virtual
        name = self.brought_from or self.qualified_name
        return f"{name} {self.template} {self.type} {self.signature} {flags}"
