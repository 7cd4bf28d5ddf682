"""`doxydb.export`: write a site in a format that other tools or a static host take."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from doxydb.core.errors import DoxydbError
from doxydb.exports import docset, inventory, output, tagfile
from doxydb.exports.html_folder import HtmlFolder
from doxydb.exports.links import read_links
from doxydb.exports.web import folder
from doxydb.exports.web.docs_copy import READ_BY_SERVERS
from doxydb.query.sites import all_sites, called, one_site, site_info
from doxydb.store.database import DatabasePath, open_readonly

_Folder = str | os.PathLike[str]
_FILE_FORMATS = {"tagfile": tagfile.render, "inventory": inventory.render}


@dataclass(frozen=True, slots=True)
class Export:
    """How many of a site's symbols an export holds, and how many it could not carry."""

    site: str
    written: int
    left_out: int
    not_copied: tuple[str, ...] = ()  # hidden files of the docs, and links that lead out of them
    dead_links: tuple[str, ...] = ()  # pages and anchors that the named docs of a web export lack


def export(
    db: DatabasePath,
    out: str | os.PathLike[str],
    format: Literal["tagfile", "inventory", "docset", "web"],
    *,
    site: str | None = None,
    docs: _Folder | Mapping[str | None, _Folder] | None = None,
    jobs: int = 1,
) -> Export:
    """Write a Doxygen tag file, a Sphinx `objects.inv`, a docset, or a folder for a static host.

    `docs` is the site's HTML folder, which a docset needs, and a web export can be put into.
    For a web export it may map the names of sites to their folders, which then lie side by side.
    `jobs` is the number of processes that write the Markdown of a large web export.
    """
    paths = dict(docs) if isinstance(docs, Mapping) else {} if docs is None else {None: docs}
    if len(paths) > 1 and format != "web":
        raise DoxydbError(f"the format {format} holds one site; give --docs once")
    if len(paths) > 1 and None in paths:
        raise DoxydbError(f"{paths[None]} is one of several docs; name its site, as in SITE=DIR")
    public = READ_BY_SERVERS if format == "web" else ()
    folders = {
        name: HtmlFolder(Path(path), Path(out), public)
        for name, path in paths.items()
        if format in ("web", "docset")
    }
    not_copied = tuple(
        str(html.path / file) if len(folders) > 1 else file
        for html in folders.values()
        for file in html.not_copied
    )
    if format == "web":
        with open_readonly(db) as handle:
            if not (sites := called(all_sites(handle), site)):
                one_site(handle, site)  # which says that there is none
            dead = folder.write(handle, Path(out), sites, folders, jobs)
            symbols = sum(site_info(handle, one.id).symbols for one in sites)
        return Export(", ".join(one.name for one in sites), symbols, 0, not_copied, tuple(dead))
    named, html = next(iter(folders.items()), (None, None))
    with open_readonly(db) as handle:
        site_id = one_site(handle, site or named)
        info, links = site_info(handle, site_id), read_links(handle, site_id)
    if format == "docset":
        if html is None:
            raise DoxydbError("a docset holds the HTML too; name its folder with --docs")
        carried = docset.write(Path(out), info, links, html)
    elif format in _FILE_FORMATS:
        content, carried = _FILE_FORMATS[format](info, links)
        output.write_file(Path(out), content)
    else:
        raise DoxydbError(f"there is no format {format}; use tagfile, inventory, docset or web")
    return Export(info.name, len(carried), info.symbols - len(carried), not_copied)
