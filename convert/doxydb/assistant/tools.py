"""What each tool answers. The docstrings and descriptions here are what an assistant reads."""

import heapq
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from doxydb.assistant import replies, sql
from doxydb.assistant.catalogue import Catalogue, StoredSite, listed
from doxydb.assistant.paging import page_of
from doxydb.compare.declared.snapshot import ApiSnapshot, read_snapshot
from doxydb.compare.diffs import compare
from doxydb.compare.history import read_history
from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import KINDS
from doxydb.query import entry_loader
from doxydb.query.entries import Entry
from doxydb.query.site_lookup import look_up
from doxydb.query.sites import one_site
from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.store.database import open_readonly

_MOST_RESULTS = 100
_GUESSES = 5


def _text(description: str, longest: int = 500) -> object:
    return Field(description=description, max_length=longest)


Name = Annotated[str, _text("A qualified name or the end of one, or the title of a guide.")]
SiteName = Annotated[
    str, _text("project@release, a project or a release. Default: each project's newest release.")
]
Kind = Annotated[str, _text(f"Only one kind: {', '.join(KINDS)}.")]
Page = Annotated[int, Field(description="Which page of a long reply.", ge=1)]


class Tools:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def search(
        self,
        query: Annotated[
            str, _text("Any part of a name, Class::member, or a plain question.")
        ] = "",
        site: SiteName = "",
        kind: Kind = "",
        takes: Annotated[str, _text("Only functions with parameters of these types: A, B.")] = "",
        returns: Annotated[str, _text("Only functions that return this type.")] = "",
        limit: Annotated[int, Field(description="The most results.", ge=1, le=_MOST_RESULTS)] = 10,
        page: Page = 1,
    ) -> str:
        """Find functions, types, macros and guides, by name or by a question in plain words.

        Names may be partial or misspelt. `Class::` lists members. To learn how to get a `T`, set
        `returns` to `T`, or in C `takes` to `T **`. Follow up with `show`.
        """
        found = []
        sites = self._catalogue.current(site)
        for one in sites:
            with open_readonly(one.db) as db:
                search = ranking.Search(db, one.name, kind, takes, returns)
                found.append(search.in_order(query, None, limit + 1))
        if hits := [hit for _, hit in heapq.merge(*found, key=lambda pair: pair[0])]:
            return page_of(replies.results(hits, limit, _MOST_RESULTS), page)
        nothing = f"Nothing matches in {listed(sites)}. Try other words, or part of a name."
        return page_of(nothing, page)

    def show(self, name: Name, site: SiteName = "", kind: Kind = "", page: Page = 1) -> str:
        """Read all that the docs say of a symbol or a guide, before you write code that uses it.

        Gives the header to include, every overload, parameters, return value, deprecation,
        members and link. A member may be named through a subclass or an alias.
        """
        if kind and kind not in KINDS:
            raise DoxydbError(f"there is no kind {kind}; use one of {', '.join(KINDS)}")
        sites = self._catalogue.current(site)
        if found := list(_entries(sites, name, kind)):
            return page_of("\n".join(map(replies.entry, found)), page)
        others = [one for one in self._catalogue.sites() if one not in sites]
        having = [one for one in others if _qualified_name(one, name, kind)]
        raise DoxydbError(replies.unknown(name, kind, sites, _near(sites, name), having))

    def history(self, name: Name, site: SiteName = "", page: Page = 1) -> str:
        """Tell in which release a symbol came, changed, was deprecated or went, oldest first."""
        sites = self._catalogue.sites(site)
        projects = {one.project for one in sites}
        stories = {}
        for one in self._catalogue.sites():
            story = one.project, one.db
            is_open = one.project in projects and story not in stories
            if is_open and (qualified_name := _qualified_name(one, name)):
                with open_readonly(one.db) as db:
                    releases = read_history(db, qualified_name, one.project)
                stories[story] = replies.history(qualified_name, releases)
        if not stories:
            near = _near(self._catalogue.current(site), name)
            raise DoxydbError(replies.unknown(name, "", sites, near))
        return page_of("\n\n".join(stories.values()), page)

    def diff(
        self,
        old: Annotated[str, _text("The earlier site. Default: the release before `new`.")] = "",
        new: Annotated[str, _text("The later site. Default: the newest release.")] = "",
        name: Annotated[str, _text("Only changes whose qualified name contains this.")] = "",
        site: Annotated[str, _text("The project, where there are several.")] = "",
        page: Page = 1,
    ) -> str:
        """List what was removed, changed and added between two releases, as for an upgrade."""
        before, after = self._catalogue.pair(old, new, site)
        diff = compare(_snapshot(before), _snapshot(after))
        return page_of(replies.changes(diff, name), page)

    def sql(
        self,
        query: Annotated[str, _text("One SELECT, in SQLite's dialect.", 20_000)],
        site: Annotated[str, _text("Chooses the database, where there are several.")] = "",
    ) -> str:
        return sql.answer(self._catalogue.database(site), query)


def _entries(sites: list[StoredSite], name: str, kind: str) -> Iterator[Entry]:
    for site in sites:
        with open_readonly(site.db) as db:
            yield from (
                entry_loader.load(db, one) for one in look_up(db, name, site.name, kind or None)
            )


def _qualified_name(site: StoredSite, name: str, kind: str = "") -> str | None:
    with open_readonly(site.db) as db:
        matches = look_up(db, name, site.name, kind or None)
    return next(
        (match.symbol.qualified_name for match in matches if not match.symbol.external), None
    )


def _snapshot(site: StoredSite) -> ApiSnapshot:
    with open_readonly(site.db) as db:
        return read_snapshot(db, one_site(db, site.name))


def _near(sites: list[StoredSite], name: str) -> list[Symbol]:
    """Find names near one that an assistant made up, which may share only its words."""
    near: list[Symbol] = []
    for site in sites:
        with open_readonly(site.db) as db:
            found = ranking.suggestions(db, name, site.name)
            near += found or ranking.Search(db, site.name).hits(name, text=True, limit=_GUESSES)
    return near
