"""What a release has in the place of another release's declaration, and which added it."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import cached_property
from sqlite3 import Connection
from typing import Literal
from urllib.parse import quote

from doxydb.core.kinds import TITLE_KINDS
from doxydb.doxygen.links.page_names import is_short
from doxydb.doxygen.links.urls import stem_of
from doxydb.exports.links import ExportedRef, read_links
from doxydb.exports.web.docs_copy import DocsCopy
from doxydb.exports.web.places import SiteLocation
from doxydb.query.losses import Losses
from doxydb.query.site_lookup import look_up
from doxydb.query.sites import site_info
from doxydb.syntax import names

# Why a link cannot stay on a symbol: the release has none, or its docs do not tell.
Absence = Literal["lacking", "unshown"]


class ExportedRelease:
    """One release of a project, as the pages of the others see it."""

    def __init__(self, db: Connection, place: SiteLocation, copy: DocsCopy | None) -> None:
        self._db, self.place, self.copy = db, place, copy
        self._info = site_info(db, place.site_id, with_sizes=False)
        self._losses = Losses(db, place.site_id, of_guides=True)
        self.refs = read_links(db, place.site_id)
        self._pages = copy.pages if copy else {ref.page for ref in self.refs}
        self._inline = sorted(
            {r.qualified_name for r in self.refs if r.kind == "namespace" and r.has("inline")},
            reverse=True,
        )
        self._named: dict[str, list[ExportedRef]] = defaultdict(list)
        for ref in self.refs:
            self._named[self._without_inline(ref.qualified_name)].append(ref)
        self._titled = {ref.path: ref for ref in self.refs if ref.kind in (*TITLE_KINDS, "file")}

    def link_for(self, ref: ExportedRef, of: "ExportedRelease") -> tuple[str, Absence | None]:
        """Return the link to what stands for a declaration, or else to what would hold it."""
        namesakes = self._namesakes(ref, of)
        if live := list(filter(self._is_live, namesakes or self._inherited(ref))):
            return _closest(ref, live, of._namesakes(ref, of)).href, None
        link = self.same_page(ref.page) or self._around(of._without_inline(ref.scope or ""))
        is_lacking = not namesakes and self._would_show(ref, of)
        return link or quote(self.place.home), "lacking" if is_lacking else "unshown"

    def same_page(self, page: str) -> str | None:
        """Return the link to the page of this name, if a name means the same in each release."""
        return quote(page) if page in self._pages and not is_short(stem_of(page)) else None

    def added_in(self, ref: ExportedRef, older: list["ExportedRelease"]) -> str | None:
        """Return the release that added a declaration of this one. `older` has the oldest first."""
        releases = [*older, self]
        having = [release._namesakes(ref, self) for release in releases]
        first = next(at for at, namesakes in enumerate(having) if namesakes)
        earliest = having[first][0]
        # An overload is new where it joined all the earlier ones, and so replaced none.
        for at in range(first + 1, len(releases)) if ref.kind == "function" else ():
            joined = [one for one in having[at] if _is_same(ref, one)]
            is_new = joined and not any(_is_among(ref, earlier) for earlier in having[:at])
            if is_new and all(_is_among(one, having[at]) for one in having[at - 1]):
                first, earliest = at, joined[0]
                break
        is_sure = all(one._would_show(earliest, releases[first]) for one in releases[:first])
        return releases[first].label if first and is_sure else None

    @property
    def label(self) -> str:
        return self.place.release or self.place.name

    def _namesakes(self, ref: ExportedRef, of: "ExportedRelease") -> list[ExportedRef]:
        named = self._named.get(of._without_inline(ref.qualified_name), [])
        if same := [one for one in named if one.kind == ref.kind]:
            return same
        if ref.kind not in (*TITLE_KINDS, "file"):
            # A class may become a struct, or a macro an enum's value; but `stat` may be two things.
            own = of._named[of._without_inline(ref.qualified_name)]
            others = {*TITLE_KINDS, "file", *(one.kind for one in own)}
            return [one for one in named if one.kind not in others]
        # A title may be reworded, and a file is named with as much of its path as sets it apart.
        if ref.path in self._titled and self.same_page(ref.page) and "autotoc" not in ref.anchor:
            return [self._titled[ref.path]]
        files = self._files.get(ref.name, []) if ref.kind == "file" else []
        return files if len(files) == len(of._files.get(ref.name, ())) == 1 else []

    def _inherited(self, ref: ExportedRef) -> list[ExportedRef]:
        """Return what the name of a member means here, through a base or an alias."""
        if not ref.scope or ref.scope not in self._named:
            return []
        found = look_up(self._db, ref.qualified_name, self.place.name, ref.kind, whole=True)
        meant = (self._without_inline(one.symbol.qualified_name) for one in found if one.via)
        return [one for name in meant for one in self._named.get(name, ()) if one.kind == ref.kind]

    def _around(self, scope: str) -> str | None:
        """Return the link to a scope, or to the nearest around it. No one line is a namespace."""
        for name in names.outwards(scope):
            for ref in filter(self._is_live, self._named.get(name, ())):
                if not (ref.kind == "namespace" and ref.from_listing):
                    return ref.href
        return None

    def _would_show(self, ref: ExportedRef, of: "ExportedRelease") -> bool:
        """Return whether this site would have a row for another's declaration, if it had that."""
        if self._losses.covers(ref.path) or (ref.from_listing and not self._info.has_listings):
            return False
        if of._info.has_docs and not self._info.has_docs and not ref.documented:
            return False
        return not {ref.qualified_name, ref.name}.intersection(self._hidden)

    def _is_live(self, ref: ExportedRef) -> bool:
        return self.copy.has(ref.path) if self.copy else True

    def _without_inline(self, name: str) -> str:
        """Return a name less its inline namespaces, which are often named for the release."""
        for namespace in self._inline:
            if name.startswith(f"{namespace}::"):
                name = names.join(namespace.rpartition("::")[0], name[len(namespace) + 2 :])
        return name

    @cached_property
    def _files(self) -> dict[str, list[ExportedRef]]:
        files = defaultdict(list)
        for ref in self.refs:
            if ref.kind == "file":
                files[ref.name].append(ref)
        return files

    @cached_property
    def _hidden(self) -> set[str]:
        """The names that the headers declare with no row, or may where they were not parsed."""
        rows = self._db.execute(
            "SELECT qualified_name FROM listing_declarations JOIN listings ON listings.id ="
            " listing_id WHERE site_id = ? AND ref_id IS NULL AND kind != 'incomplete'"
            " AND visibility != 'private'",
            [self.place.site_id],
        )
        sql = "SELECT group_concat(unparsed, ' ') FROM listings WHERE site_id = ?"
        (unparsed,) = self._db.execute(sql, [self.place.site_id]).fetchone()
        return {name for (name,) in rows}.union(re.findall(r"\w+", unparsed or ""))


def _is_same(ref: ExportedRef, other: ExportedRef) -> bool:
    """Return whether two overloads are one. Doxygen's anchor is a hash of the declaration."""
    if ref.anchor and ref.anchor == other.anchor and not ref.from_listing:
        return True
    return _spelt(ref) == _spelt(other)


def _is_among(ref: ExportedRef, others: list[ExportedRef]) -> bool:
    return any(_is_same(ref, other) for other in others)


def _closest(ref: ExportedRef, others: list[ExportedRef], own: list[ExportedRef]) -> ExportedRef:
    """Return the same overload, or else the most alike of those that no sibling has kept."""
    if same := [other for other in others if _is_same(ref, other)]:
        return max(same, key=lambda other: (other.anchor == ref.anchor, other.page == ref.page))
    free = [other for other in others if not _is_among(other, own)] or others
    return max(free, key=lambda other: SequenceMatcher(None, _spelt(ref), _spelt(other)).ratio())


def _spelt(ref: ExportedRef) -> str:
    return f"{ref.template or ''}{ref.signature or ''}".replace(" ", "")
