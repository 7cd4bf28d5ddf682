"""The data of the release switcher, a file for each page. `static/switcher.js` reads it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from sqlite3 import Connection
from urllib.parse import quote

from doxydb.core.kinds import CODE_KINDS, TITLE_KINDS
from doxydb.exports.links import ExportedRef
from doxydb.exports.web.counterparts import ExportedRelease
from doxydb.exports.web.docs_copy import DocsCopy
from doxydb.exports.web.places import AROUND, FOLDER, SiteLocation
from doxydb.exports.web.search_page import data_script

_KINDS_WITH_A_PAGE = (*CODE_KINDS, *TITLE_KINDS, "concept", "module", "file")
_ROOT_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{forward}<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{folder}/search.css">
<body class="doxydb">
<main class="dx">
  <h1>{title}</h1>
  <ul class="dx-plain">{items}<li><a href="{folder}/index.html">Search</a></li></ul>
</main>
"""


def files(
    db: Connection, places: list[SiteLocation], copies: Mapping[int, DocsCopy]
) -> Iterator[tuple[str, str]]:
    for project in dict.fromkeys(place.project for place in places if place.is_copied):
        own = (place for place in places if place.project == project)
        releases = [ExportedRelease(db, place, copies.get(place.site_id)) for place in own]
        for release in releases:
            yield from _files_of(release, releases)


def root_page(places: list[SiteLocation]) -> str:
    """Return a list of the copied sites, which for one project leads to its newest final one."""
    copied = [place for place in places if place.is_copied]
    links = {one: escape(one.root.removeprefix(AROUND) + quote(one.home)) for one in copied}
    projects = dict.fromkeys(place.project for place in copied)
    newest = links[max(copied, key=lambda place: place.is_final)]
    forward = f'<meta http-equiv="refresh" content="0; url={newest}">\n'
    return _ROOT_PAGE.format(
        forward=forward if len(projects) == 1 else "",
        title=escape(", ".join(projects)),
        folder=FOLDER,
        items="".join(f'<li><a href="{links[one]}">{escape(one.name)}</a></li>' for one in copied),
    )


def _files_of(
    release: ExportedRelease, releases: list[ExportedRelease]
) -> Iterator[tuple[str, str]]:
    """Yield each page's file. `releases` has the newest first."""
    if not release.copy:
        return
    older = releases[: releases.index(release) : -1]
    shown: dict[str, dict[str, list[ExportedRef]]] = defaultdict(lambda: defaultdict(list))
    # A value may have the anchor of its enum, and a member the page of its class.
    for ref in sorted(release.refs, key=lambda r: (r.kind == "enumvalue", r.kind == "namespace")):
        if ref.anchor or ref.kind in _KINDS_WITH_A_PAGE:
            shown[ref.page][ref.anchor].append(ref)
    for page in sorted(release.copy.pages):
        rows = {"": _row_of_page(page, releases)}
        for anchor, refs in shown[page].items():
            links = (other.link_for(refs[0], release) for other in releases)
            rows[anchor] = {
                "name": refs[0].qualified_name,
                "href": refs[0].href,
                "links": [0 if link == (refs[0].href, None) else link for link in links],
                "marks": _marks(release, refs, older),
            }
        data = {"sites": [other.place.name for other in releases], "rows": list(rows.items())}
        yield f"pages/{release.copy.page_key(page)}.js", data_script(data)


def _row_of_page(page: str, releases: list[ExportedRelease]) -> dict[str, object]:
    """Return the row of a page that is about no symbol, such as the list of classes."""
    absence = None if page.startswith("index.") else "unshown"
    links = [0 if one.same_page(page) else (quote(one.place.home), absence) for one in releases]
    return {"name": "this page", "href": quote(page), "links": links, "marks": []}


def _marks(
    release: ExportedRelease, refs: list[ExportedRef], older: list[ExportedRelease]
) -> list[str]:
    """Return the labels of one anchor: its symbol's, and those of younger ones that share it."""
    own, *others = (release.added_in(ref, older) for ref in refs)
    younger = (
        f"{ref.name} added in {added}"
        for ref, added in zip(refs[1:], others, strict=True)
        if added and added != own
    )
    return [f"added in {own}", *younger] if own else [*younger]
