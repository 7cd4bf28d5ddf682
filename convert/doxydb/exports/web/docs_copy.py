"""A copy of a site in which every page loads the export's script."""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from doxydb.core.errors import DoxydbError
from doxydb.doxygen.links.urls import split_anchor
from doxydb.doxygen.pages.home import HOME_PAGES, read_home
from doxydb.exports.html_folder import HtmlFolder
from doxydb.exports.links import read_paths
from doxydb.exports.web.places import FOLDER
from doxydb.query.sites import SiteName

READ_BY_SERVERS = (".htaccess", ".nojekyll", ".well-known")  # hidden, yet part of a site

_SCRIPT = f"{FOLDER}/box.js"
_PAGE_EXTENSIONS = (".html", ".xhtml", ".htm", ".php")
_TAG = '<script defer="defer" src="{}"{}></script>'  # spelt so for XHTML
_EARLIER_TAG = re.compile(_TAG.format(rf"(?:\.\./)*{_SCRIPT}", "[^<>]*").encode())
_END_OF_HEAD = re.compile(rb"</head\s*>|</body\s*>", re.IGNORECASE)
_ANCHOR = re.compile(rb' (?:id|name)="([^"]*)"')


class DocsCopy:
    """The files of a site, less an earlier export inside it, and their `folder` in the copy.

    That is empty for docs that lie in the root, and else ends in a slash.
    """

    def __init__(self, docs: HtmlFolder, folder: str = "") -> None:
        self._docs, self.folder = docs, folder
        earlier = {name for name in docs.names if name.partition("/")[0] == FOLDER}
        if _SCRIPT in earlier:
            earlier |= {".nojekyll", *filter(self._leads_in, docs.names & {"llms.txt"})}
        elif earlier:
            raise DoxydbError(f"{docs.path / FOLDER} is where the export would go; rename it")
        self._names = docs.names - earlier
        self.pages = set(filter(_is_page, self._names))
        homes = *HOME_PAGES, *sorted(self.pages)
        self.home = next(filter(self.pages.__contains__, homes), HOME_PAGES[0])
        self._anchors: dict[str, set[bytes]] = {}

    def has(self, path: str) -> bool:
        """Return whether the page of a link is there, and its anchor."""
        page, anchor = split_anchor(path)
        if not (anchor and page in self._names):
            return page in self._names
        if page not in self._anchors:
            self._anchors[page] = set(_ANCHOR.findall(self._read(page)))
        return anchor.encode() in self._anchors[page]

    def site_among(self, db: Connection, sites: list[SiteName]) -> SiteName:
        """Return which site this is: by its pages, and then by the release that it states."""
        stated = read_home(self._read(self.home)).release if self.pages else None
        fits = {}
        for site in sites:
            pages = [split_anchor(path)[0] for path in read_paths(db, site.id)]
            if (share := sum(map(self.has, pages)) / max(len(pages), 1)) > 0.5:
                fits[site] = site.release == stated, share
        if not fits:
            raise DoxydbError(
                f"{self._docs.path} lacks most pages of {sites[0].name}; give its HTML folder"
            )
        return max(fits, key=fits.__getitem__)

    def dead_links(self, db: Connection, site: SiteName, rivals: Iterable[SiteName]) -> list[str]:
        """Return the links of a site that this lacks. Refuse it if it is plainly of another."""
        self.site_among(db, [site])
        paths = read_paths(db, site.id)
        dead = [path for path in paths if not self.has(path)]
        for rival in rivals if dead else ():
            found = list(map(self.has, read_paths(db, rival.id)))
            if found.count(False) < len(dead) and found.count(True) >= len(paths) - len(dead):
                raise DoxydbError(
                    f"{self._docs.path} fits {rival.name} better than {site.name}, whose "
                    f"{dead[0]} it lacks; give each site its own HTML folder"
                )
        if 2 * len(dead) > len(paths):
            raise DoxydbError(
                f"{self._docs.path} lacks most anchors of {site.name}; give its HTML folder"
            )
        return list(dict.fromkeys(dead))

    def page_key(self, page: str) -> str:
        """Return what names a page's data for the release switcher."""
        return self.folder + sha256(page.encode(errors="replace")).hexdigest()[:16]

    def write(self, out: Path) -> None:
        self._docs.copy(self._names, out / self.folder)
        for page in self.pages:
            (out / self.folder / page).write_bytes(self._with_script(page))

    def _with_script(self, page: str) -> bytes:
        """Add the script to a page. Every other byte stays, whatever the page's encoding."""
        # A page is told which it is, since a host may serve it under another address.
        key = f' data-page="{quote(self.page_key(page))}"' if self.folder else ""
        tag = _TAG.format("../" * (self.folder + page).count("/") + _SCRIPT, key).encode()
        content = _EARLIER_TAG.sub(b"", self._read(page))
        end = _END_OF_HEAD.search(content)
        at = end.start() if end else len(content)
        return content[:at] + tag + content[at:]

    def _leads_in(self, name: str) -> bool:
        return f"]({FOLDER}/markdown/".encode() in self._read(name)

    def _read(self, name: str) -> bytes:
        try:
            return (self._docs.path / name).read_bytes()
        except OSError as error:
            raise DoxydbError(f"cannot read {error.filename} ({error.strerror})") from None


def _is_page(name: str) -> bool:
    """Return whether a file is a page, and no frame of Doxygen's results in `search/`."""
    return name.lower().endswith(_PAGE_EXTENSIONS) and "search" not in name.split("/")[:-1]
