"""What each side of a comparison shows, so that a change of settings is no change of the API."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename

from doxydb.compare.declared.index import ApiIndex
from doxydb.compare.declared.refs import ComparedRef
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Fact, Phrase

# When at least this many of a sort vanish and none is left, a setting is the likelier cause.
_MANY = 5
_MEMBER_KINDS = ("function", "variable", "typedef", "macro", "enum", "property", "event")
# The sorts of member that a site can leave out, and the setting that decides it.
_SETTINGS = {
    "uncommented": "HIDE_UNDOC_MEMBERS",
    "private": "EXTRACT_PRIVATE",
    "file-static": "EXTRACT_STATIC",
}


class Visibility:
    """What the side `api` shows less of than the side `other`."""

    def __init__(self, side: str, api: ApiIndex, other: ApiIndex) -> None:
        self.side, self._api, self._other = side, api, other

    def never_lists(self, symbol: ApiSymbol, overload: ComparedRef) -> bool:
        """Return whether the other side's declaration is of a sort that was not read here."""
        if overload.is_listed:
            return False
        is_uncommented = overload.documented == 0
        parent = self._other.class_of(symbol)
        if any(
            self._api.losses.covers(one.path)
            for one in (overload, *(parent.overloads if parent else ()))
        ):
            return is_uncommented or not self._api.site.has_index
        if not is_uncommented:
            return False
        if "-members." in overload.path and self.lacks_labels(symbol):
            return True
        # With EXTRACT_ALL the index lists all but the values of enums.
        is_indexed = self._other.site.extract_all and symbol.kind != "enumvalue"
        return not self._api.site.has_docs and not is_indexed

    def lacks_labels(self, member: ApiSymbol) -> bool:
        """Return whether only the other side has read the list of all members of a member's class.

        That list alone has the labels of uncommented members, and an inlined class has none.
        """

        def has_list(api: ApiIndex) -> bool:
            parent = api.class_of(member)
            page, _, anchor = parent.first.path.partition("#") if parent else ("", "", "")
            return not anchor and "-members.".join(page.rsplit(".", 1)) not in api.losses.pages

        return not (member.first.is_listed or has_list(self._api)) and has_list(self._other)

    def why_hidden(self, symbol: ApiSymbol, overload: ComparedRef) -> Fact | None:
        """Return why this side may have the other side's declaration, and not show it."""
        if overload.is_listed:
            return Phrase.NOT_PARSED() if symbol.bare_name in self._unparsed_words else None
        if self._other.site.has_docs and not self._api.site.has_docs:
            return Phrase.UNCOMMENTED_UNREAD()
        for sort in _sorts(symbol, overload):
            if sort in self._missing_sorts:
                return Phrase.SHOWS_NONE(sort)
        if not self._api.site.has_docs or self._api.site.extract_all:
            return None
        for parent in self._other.around(symbol):
            ours = self._api.at(parent.qualified_name)
            is_left_out = not ours and self._is_left_out(parent, symbol)
            if is_left_out or any(map(self.is_closed, ours)):
                return Phrase.NO_COMMENT(parent.qualified_name)
        file = overload.file or ""
        is_global = not (symbol.scope and symbol.kind != "enumvalue") and not symbol.is_class
        if is_global and self._is_closed_file(file):
            return Phrase.NO_COMMENT(file)
        return Phrase.NO_COMMENT(Phrase.IT()) if self._is_left_out(symbol, symbol) else None

    def is_closed(self, parent: ApiSymbol) -> bool:
        """Return whether this side names a class or a namespace, and hides what is in it."""
        if parent.first.is_listed:
            return False
        if self._api.losses.covers(parent.first.path):
            return True
        is_bare = not (parent.first.documented or self._api.has_page(parent))
        return self._api.site.has_docs and is_bare

    @property
    def shows_uncommented(self) -> bool:
        return self._api.site.has_docs and (
            self._is_listed or "uncommented" not in self._missing_sorts
        )

    @property
    def shows_private(self) -> bool:
        return bool(self._api.headers) or self._counts["private"] > 0

    @property
    def may_hide_uncommented(self) -> bool:
        """Whether it shows no uncommented member, which may be because it hides them."""
        return self._api.site.has_docs and not (self._is_listed or self._counts["uncommented"])

    def warnings(self) -> Iterator[str]:
        ours, theirs = self._api.site, self._other.site
        if self._is_listed:
            return
        if theirs.has_listings and ours.has_docs and not ours.has_listings:
            yield (
                f"the {self.side} site has no listings, so the two are compared by their pages "
                "alone; convert it again, from docs with VERBATIM_HEADERS=YES"
            )
        if theirs.has_docs and not ours.has_docs:
            yield (
                f"the {self.side} site was read without its uncommented members, so those are "
                "not compared; convert it again with --pages"
            )
        if theirs.extract_all and ours.extract_all is False:
            yield (
                f"the {self.side} site was built without EXTRACT_ALL and the other with it, so it "
                "hides what is in an uncommented class, namespace or file; build both alike"
            )
        for sort in self._missing_sorts:
            yield (
                f"the {self.side} site seems to hide its {sort} members, which the other shows; "
                f"build both with the same {_SETTINGS[sort]}"
            )

    @cached_property
    def _is_listed(self) -> bool:
        """Whether listings tell of this side's code, which is all C or C++."""
        unlisted = (one for one in self._api.symbols.values() if not one.first.is_listed)
        languages = (self._api.language(one) for one in unlisted if one.kind in _MEMBER_KINDS)
        return bool(self._api.headers) and all(one == "C++" for one in languages)

    @cached_property
    def _unparsed_words(self) -> set[str]:
        """The names that this side's headers may declare where they could not be parsed."""
        listed = (one for header in self._api.headers for one in header.declarations)
        swallowed = {one.name for one in listed if one.visibility == "swallowed"}
        shared = {header.unparsed for header in self._other.headers}
        unparsed = (one.unparsed for one in self._api.headers if one.unparsed not in shared)
        return swallowed | set(re.findall(r"\w+", " ".join(filter(None, unparsed))))

    @cached_property
    def _counts(self) -> Counter[str]:
        return _count_sorts(self._api)

    @cached_property
    def _missing_sorts(self) -> list[str]:
        theirs = _count_sorts(self._other)
        sorts = _SETTINGS if self._api.site.has_docs else ()
        return [sort for sort in sorts if theirs[sort] >= _MANY and not self._counts[sort]]

    def _is_closed_file(self, name: str) -> bool:
        name = basename(name)
        if name in self._api.files_by_base_name or name not in self._other.files_by_base_name:
            return False
        is_mentioned = name in self._api.files_without_page or name in self._api.included_files
        return is_mentioned or self._has_less_extracted

    @property
    def _has_less_extracted(self) -> bool:
        is_without = self._api.site.extract_all is False or "uncommented" in self._missing_sorts
        return bool(self._other.site.extract_all) and is_without

    def _is_left_out(self, parent: ApiSymbol, member: ApiSymbol) -> bool:
        """Return whether this side lacks a member's class or namespace for want of a comment."""
        if parent.kind == "namespace" and self._api.members(parent):  # its classes still show
            return not any(one.is_class for one in (member, *self._other.around(member)))
        is_parent = parent.is_class or parent.kind in ("namespace", "concept")
        return is_parent and self._has_less_extracted and not parent.first.documented


def _count_sorts(api: ApiIndex) -> Counter[str]:
    return Counter(
        sort
        for symbol in api.symbols.values()
        for overload in symbol.overloads
        if not (overload.is_listed and overload.from_listing)
        for sort in _sorts(symbol, overload)
    )


def _sorts(symbol: ApiSymbol, overload: ComparedRef) -> Iterator[str]:
    if symbol.kind not in _MEMBER_KINDS:
        return
    if overload.documented == 0:
        yield "uncommented"
    if overload.access == "private":
        yield "private"
    if overload.is_static and overload.access is None:
        yield "file-static"
