"""What one source, a page or a tag file, says on its own. `reading.merging` joins them."""

from typing import NamedTuple

from doxydb.core.model import Facts, Page, Target


class Member(NamedTuple):
    """A member, enum value or section, as its parent lists it."""

    name: str
    kind: str
    page: Page  # where it is documented; the parent's own page if it is not linked
    anchor: str  # "" for an enum value that has none
    facts: Facts | None = None  # None where they are left to the page that documents it
    qualifier: str = ""  # the scope that a file or a group writes before the name
    is_linked: bool = True
    part: str = ""  # the part of the parent's summary that has it
    values: tuple["Member", ...] = ()
    has_entry: bool = False  # a full one, with its labels


class Listed(NamedTuple):
    """A compound that another one, or one of the site's lists, names."""

    name: str  # a namespace or a class leaves its own name out
    kind: str | None
    page: Page
    anchor: str = ""
    facts: Facts | None = None
    parent: str | None = None  # the stem of the page that a list puts it under

    @property
    def target(self) -> Target:
        return self.page.stem, self.anchor


class StatedBase(NamedTuple):
    name: str
    key: str | None = None  # as `Compound.key`, if the base is linked
    access: str | None = None
    is_virtual: bool | None = None


class Ancestry(NamedTuple):
    """What is shown of the bases of a class."""

    stated: tuple[StatedBase, ...] = ()  # the direct ones, in so many words
    boxes: tuple[tuple[int, StatedBase], ...] = ()  # of Doxygen's own diagram, with their rows
    ancestors: tuple[str, ...] = ()  # the keys of classes that a Graphviz diagram has above it
    inherits: tuple[tuple[str, str, str], ...] = ()  # a base's key, an access, a member's anchor
    shows_inherited: bool = False  # whether the page is of a Doxygen that lists inherited members


class FileMention(NamedTuple):
    name: str
    stem: str | None = None  # of the file's page, where the name is a link


class Compound(NamedTuple):
    """A class, namespace, file, group, page or example, with what it holds."""

    page: Page
    anchor: str  # only for a class that has no page of its own
    kind: str | None
    name: str | None  # None where the source does not state it plainly
    title: str = ""
    facts: Facts | None = None
    members: tuple[Member, ...] = ()
    listed: tuple[Listed, ...] = ()
    ancestry: Ancestry = Ancestry()
    file: FileMention | None = None  # where a class is defined; a file's own whole path
    parent: str | None = None  # the stem of the page that the breadcrumbs put before this one

    @property
    def target(self) -> Target:
        return self.page.stem, self.anchor

    @property
    def key(self) -> str:
        return self.anchor or self.page.stem
