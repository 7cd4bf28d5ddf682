"""The records that carry a site from the reader to the database."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from doxydb.core.errors import Problem
from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.params import Param

LinkType = Literal["relative", "absolute", "unplaced", "unusable"]
LinkRole = Literal["parameter", "type", "text", "example", "overrider"]
# What a listing's declaration is to the gate. `schema.sql` explains each.
Exposure = Literal["api", "private", "internal", "hidden", "unsure", "misread", "swallowed"]
Target = tuple[str, str]  # a page's stem, and an anchor in it or ""
Link = tuple[Target, LinkRole]  # in a declaration or its prose


@dataclass(slots=True, eq=False)
class Scope:
    """What holds symbols. A site has one instance of each, so they compare by identity."""

    name: str
    qualified_name: str
    kind: str | None
    parent: "Scope | None" = None


class Page(NamedTuple):
    """An HTML file that links lead to."""

    path: str
    href: str  # percent-encoded; from the site's root, unless absolute
    link_type: LinkType
    external: bool
    main_path: str  # differs from `path` where each member has a page of its own
    stem: str  # `main_path` without its directories and extension


NO_PAGE = Page("", "", "unusable", False, "", "")  # a tag file may give a namespace none


@dataclass(slots=True)
class Facts:
    """All that a page, a listing or a tag file says of a ref beyond its name and its link.

    This one record goes from the page to the INSERT. A field is named as its column is.
    """

    # Columns of `refs`
    signature: str | None = None
    type: str | None = None
    brief: str | None = None
    template: str | None = None
    access: str | None = None
    is_static: bool | None = None
    is_virtual: bool | None = None
    deprecated: bool | None = None
    value: str | None = None
    documented: bool | None = None
    first_sentence: str | None = None
    header: str | None = None
    specifiers: str | None = None
    position: int | None = None
    source_file: str | None = None
    source_line: int | None = None
    bit_width: str | None = None
    underlying_type: str | None = None
    from_listing: bool = False
    page_order: int | None = None
    # A column of `listing_declarations` alone
    alignment: str | None = None
    # Columns of `docs`
    text: str | None = None
    returns: str | None = None
    since: str | None = None
    deprecation: str | None = None
    member_groups: str | None = None
    # Rows of their own
    params: tuple[Param, ...] = ()
    links: tuple[Link, ...] = ()
    includes: tuple[str, ...] = ()  # the headers that a file includes
    # Not stored
    opening: str | None = None  # the first paragraph of `text`, as plain text

    def add_text(self, markdown: str) -> None:
        self.text = f"{self.text}\n\n{markdown}" if self.text else markdown

    def over(self, other: "Facts | None") -> "Facts":
        """Return a copy of these facts, with their gaps filled from `other`."""
        if other is None:
            return Facts(*_values(self))
        # A flag is set if either sets it: each misses some, such as silent overrides.
        pairs = zip(_values(self), _values(other), strict=True)
        facts = Facts(*[ours if ours or theirs is None else theirs for ours, theirs in pairs])
        facts.links = self.links + other.links
        if self.specifiers and other.specifiers and self.specifiers != other.specifiers:
            words = {*self.specifiers.split(), *other.specifiers.split()}
            facts.specifiers = " ".join(sorted(words))
        return facts

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the values without their names, since workers send many of these back."""
        return Facts, _values(self)


_values = attrgetter(*(one.name for one in fields(Facts)))


class Ref(NamedTuple):
    """One link from a symbol into the docs."""

    qualified_name: str
    kind: str
    name: str
    page: Page
    anchor: str
    scope: Scope | None = None
    opens: Scope | None = None  # the scope that this symbol itself is
    file: Scope | None = None
    topic: Scope | None = None
    signature: str | None = None  # as the index has it, until the sources are merged
    facts: Facts | None = None  # None where only the index knows it
    borrows_link: bool = False  # it has no anchor, so it links to what holds it

    @property
    def target(self) -> Target:
        return self.page.stem, self.anchor


class Base(NamedTuple):
    """A direct base class of `derived`. `target` is the base's own ref, if the site has one."""

    derived: Ref
    name: str
    target: Ref | None
    access: str | None = None
    is_virtual: bool | None = None


class DeclaredBase(NamedTuple):
    name: str
    access: str
    is_virtual: bool


@dataclass(slots=True, eq=False)
class Declared:
    """A declaration in a header. Its kind may also be "using", or "incomplete" for `class A;`."""

    kind: str
    name: str
    parent: "Declared | None"
    line: int  # of its name
    first_line: int
    facts: Facts = field(default_factory=Facts)
    last_line: int = 0  # where that is not its name's
    bases: tuple[DeclaredBase, ...] = ()
    is_unnamed: bool = False  # an unnamed struct has the name of its first variable, if any
    is_tagless: bool = False  # as `P` of `typedef struct {...} P`
    has_unnamed_type: bool = False
    is_unseen: bool = False  # Doxygen may miss it, since it knows fewer macros
    # What merging finds
    visibility: Exposure = "api"
    qualified_name: str = ""
    ref: Ref | None = None
    is_mended: bool = False  # Doxygen misread it, and its ref has been corrected

    @property
    def is_class(self) -> bool:
        return self.kind in CLASS_KINDS


@dataclass(slots=True, eq=False)
class Listing:
    """A header, as its site publishes it."""

    file: str  # as the site's list of files has it
    text: str
    page: Page
    whole_path: str  # as the page's title has it
    includes: list[str]
    unparsed: str | None
    declarations: list[Declared]
    parsed_words: frozenset[str]  # those that stand only in code that was parsed
    used_decorations: frozenset[str]  # the macros that decorate its declarations
    # What merging finds
    misread: list[Declared] = field(default_factory=list)  # the pages' refs that it belies
    header: str = ""

    @property
    def file_page(self) -> str:
        """The stem that the page of its file has, if there is one."""
        return self.page.stem.removesuffix("_source").removesuffix("-source")

    @property
    def base_name(self) -> str:
        return self.file.rpartition("/")[2]


@dataclass(frozen=True, kw_only=True)
class Site:
    """One build of one project's docs, read and ready to store."""

    project: str
    release: str
    refs: Sequence[Ref]
    bases: Sequence[Base] = ()
    problems: Sequence[Problem] = ()
    base_url: str | None = None
    doxygen_version: str | None = None
    has_index: bool = False
    has_tagfile: bool = False
    has_pages: bool = False
    has_docs: bool = False
    extract_all: bool | None = None
    listings: Sequence[Listing] = ()

    @property
    def has_listings(self) -> bool:
        return bool(self.listings)

    @property
    def name(self) -> str:
        return f"{self.project}@{self.release}" if self.release else self.project

    @property
    def has_details(self) -> bool:
        return self.has_pages or self.has_tagfile
