"""What is known of a page before it is read, and whether what came is that page."""

from dataclasses import dataclass, field
from enum import IntEnum

from doxydb.core.kinds import CODE_KINDS
from doxydb.core.prose import letters
from doxydb.doxygen.links import anchors
from doxydb.doxygen.pages.page import PageRecord
from doxydb.doxygen.pages.subject import is_titled
from doxydb.syntax import languages

_NAMED_IN_TITLES = (*CODE_KINDS, "concept", "file")
_TITLED = ("page", "group", "example")


class Evidence(IntEnum):
    """How sure it is that Doxygen wrote a page."""

    GUESSED = 0  # or linked to from prose, where Doxygen leaves links dead
    NAMED = 1  # as Doxygen names some that it never writes, such as a base that it does not know
    CERTAIN = 2


@dataclass
class Expected:
    """What the index, the lists and the other pages say of a page."""

    evidence: Evidence = Evidence.GUESSED
    names: set[str] = field(default_factory=set)  # of the code or the file that it documents
    title: str | None = None  # of a guide or a group, as `letters` gives it
    anchors: set[str] = field(default_factory=set)

    def note_subject(self, kind: str | None, name: str) -> None:
        if kind in _NAMED_IN_TITLES:
            self.names.add(name)
        elif kind in _TITLED:
            self.title = self.title or letters(name)

    def fault(self, record: PageRecord, titles: set[str]) -> str | None:
        """Return why a page is not this one, if it is not.

        `titles` are those of the site's home page and guides, which a server may redirect to.
        """
        title = letters(record.title)
        if self.names:  # several, where an alias links to the page of its class
            is_another = bool(title) and not any(is_titled(record.title, n) for n in self.names)
        else:
            is_code = any(one.kind in _NAMED_IN_TITLES for one in record.compounds[:1])
            is_code |= any(one.file for one in record.compounds[:1])
            is_another = self.title not in (None, title) and (title in titles or is_code)
        if is_another:
            return f"it is about something else ({record.title[:80]})"
        shown = (member.anchor for compound in record.compounds for member in compound.members)
        wanted = {anchors.enum_of(anchor) or anchor for anchor in self.anchors}
        files = (compound.file.name for compound in record.compounds if compound.file)
        is_vhdl = "vhdl" in map(languages.lexer, files)  # whose index has `library` and `use` too
        if wanted and wanted.isdisjoint(shown) and not is_vhdl:
            return "it shows none of the members that the index finds on it"
        return None
