"""A copy of a site in which every page loads the script that takes over its search box."""

import re
from pathlib import Path

from sqlite_utils import Database

from doxydb.core.errors import DoxydbError
from doxydb.doxygen.pages.home import HOME_PAGES, read_home
from doxydb.exports.html_folder import HtmlFolder
from doxydb.exports.links import read_links
from doxydb.exports.web.places import FOLDER
from doxydb.query.sites import site_info

READ_BY_SERVERS = (".htaccess", ".nojekyll", ".well-known")  # hidden, yet part of a site

_SCRIPT = f"{FOLDER}/box.js"
_PAGE_EXTENSIONS = (".html", ".xhtml", ".htm", ".php")
_TAG = '<script defer="defer" src="{}"></script>'  # spelt so for XHTML
_END_OF_HEAD = re.compile(rb"</head\s*>|</body\s*>", re.IGNORECASE)


def names_to_copy(docs: HtmlFolder) -> set[str]:
    """Return all files of the site, but for an earlier export inside it."""
    in_the_way = {name for name in docs.names if name.partition("/")[0] == FOLDER}
    if in_the_way and _SCRIPT not in in_the_way:
        raise DoxydbError(f"{docs.path / FOLDER} is where the export would go; rename it")
    return docs.names - in_the_way


def site_in(db: Database, site_ids: list[int], docs: Path, names: set[str]) -> int:
    """Return which site a folder holds: by its pages, and then by the release it states."""
    home = next(filter(names.__contains__, HOME_PAGES), None)
    stated = home and read_home((docs / home).read_bytes()).release
    fits = {}
    for site_id in site_ids:
        links = read_links(db, site_id)
        share = sum(link.page in names for link in links) / max(len(links), 1)
        if share > 0.5:
            fits[site_id] = site_info(db, site_id).release == stated, share
    if not fits:
        name = site_info(db, site_ids[0]).name
        raise DoxydbError(f"{docs} lacks most pages of {name}; give its HTML folder")
    return max(fits, key=fits.__getitem__)


def copy(docs: HtmlFolder, names: set[str], out: Path) -> None:
    docs.copy(names, out)
    for name in filter(_is_page, names):
        (out / name).write_bytes(_with_script((out / name).read_bytes(), name.count("/")))


def _is_page(name: str) -> bool:
    """Return whether a file is a page, and no frame of Doxygen's results in `search/`."""
    return name.lower().endswith(_PAGE_EXTENSIONS) and "search" not in name.split("/")[:-1]


def _with_script(page: bytes, depth: int) -> bytes:
    """Add the script to a page. Every other byte stays, whatever the page's encoding."""
    tag = _TAG.format("../" * depth + _SCRIPT).encode()
    if tag in page:
        return page
    end = _END_OF_HEAD.search(page)
    at = end.start() if end else len(page)
    return page[:at] + tag + page[at:]
