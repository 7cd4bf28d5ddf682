"""A copy of a site in which every page loads the script that takes over its search box."""

import re
import shutil
from pathlib import Path

from sqlite_utils import Database

from doxydb.core.errors import DoxydbError
from doxydb.doxygen.pages.home import HOME_PAGES, read_home
from doxydb.exports import html_folder
from doxydb.exports.links import read_links
from doxydb.exports.web.places import FOLDER
from doxydb.query.sites import site_info

_SCRIPT = f"{FOLDER}/box.js"
_PAGE_EXTENSIONS = (".html", ".xhtml", ".htm", ".php")
_TAG = '<script defer="defer" src="{}"></script>'  # spelt so for XHTML
_END_OF_HEAD = re.compile(rb"</head\s*>|</body\s*>", re.IGNORECASE)


def names_to_copy(docs: Path) -> set[str]:
    """All files of the site, but for an earlier export inside it."""
    if not docs.is_dir():
        raise DoxydbError(f"{docs} is not a folder; give the site's HTML folder")
    names = html_folder.files(docs)
    in_the_way = {name for name in names if name.partition("/")[0] == FOLDER}
    if in_the_way and _SCRIPT not in in_the_way:
        raise DoxydbError(f"{docs / FOLDER} is where the export would go; rename it")
    return names - in_the_way


def site_in(db: Database, site_ids: list[int], docs: Path, names: set[str]) -> int:
    """Which of the sites the folder holds: by its pages, and then by the release that it states."""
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


def copy(docs: Path, names: set[str], out: Path) -> None:
    for name in names:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        if _is_page(name):
            (out / name).write_bytes(_with_script((docs / name).read_bytes(), name.count("/")))
        else:
            shutil.copyfile(docs / name, out / name)


def _is_page(name: str) -> bool:
    """Doxygen keeps the frames of its own results in `search/`."""
    return name.lower().endswith(_PAGE_EXTENSIONS) and "search" not in name.split("/")[:-1]


def _with_script(page: bytes, depth: int) -> bytes:
    """Every other byte stays, whatever the page's encoding."""
    tag = _TAG.format("../" * depth + _SCRIPT).encode()
    if tag in page:
        return page
    end = _END_OF_HEAD.search(page)
    at = end.start() if end else len(page)
    return page[:at] + tag + page[at:]
