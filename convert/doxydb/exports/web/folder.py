"""Put the parts of a web export together."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from sqlite3 import Connection

from doxydb.core.errors import DoxydbError
from doxydb.exports import output
from doxydb.exports.html_folder import HtmlFolder
from doxydb.exports.web import llms, search_page, switcher
from doxydb.exports.web.docs_copy import DocsCopy
from doxydb.exports.web.places import FOLDER, read_locations, release_folders
from doxydb.query.sites import SiteName, called


def write(
    db: Connection,
    out: Path,
    sites: list[SiteName],
    docs: Mapping[str | None, HtmlFolder],
    jobs: int,
) -> list[str]:
    """Write a web export, and return the links of the named `docs` that those lack.

    With `docs`, `out` is a copy of them which has the export inside it. Those under the key None
    lie in its root, and each that is named in a folder of its own.
    """
    dead: list[str] = []
    if None in docs:
        copy = DocsCopy(docs[None])
        copies = {copy.site_among(db, sites).id: copy}
    else:
        named = _by_site(sites, docs)
        folders = release_folders([site for site in sites if site in named])
        copies = {site.id: DocsCopy(html, folders[site.id]) for site, html in named.items()}
        for site in named:
            lacking = copies[site.id].dead_links(db, site, sites)
            dead += [folders[site.id] + path for path in lacking]
    places = read_locations(db, sites, {id_: (c.folder, c.home) for id_, c in copies.items()})
    named_copies = {id_: copy for id_, copy in copies.items() if copy.folder}
    inside = f"{FOLDER}/" if docs else ""
    with output.writing_folder(out) as draft:
        guide = llms.Guide(db, places, named_copies)
        _put(draft / inside, search_page.files(db, places))
        _put(draft / inside, guide.files(db, jobs))
        if docs:
            # Jekyll, which GitHub Pages runs on a branch, would drop Doxygen's `_*.html`.
            _put(draft, [(".nojekyll", ""), ("llms.txt", guide.contents(inside))])
        if named_copies:
            _put(draft / inside, switcher.files(db, places, named_copies))
            _put(draft, [("index.html", switcher.root_page(places))])
        for copy in copies.values():
            copy.write(draft)
    return dead


def _by_site(
    sites: list[SiteName], docs: Mapping[str | None, HtmlFolder]
) -> dict[SiteName, HtmlFolder]:
    named = {}
    for name, html in docs.items():
        site, *others = called(sites, name, loosely=True)
        if others:
            raise DoxydbError(f"{name} names several sites; give one, as in {site.name}=DIR")
        if site in named:
            raise DoxydbError(f"--docs names {site.name} twice; give it one folder")
        named[site] = html
    return named


def _put(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
