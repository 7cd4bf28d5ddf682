"""`doxydb.export`: write a site in a format that other tools or a static host take."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from doxydb.core.errors import DoxydbError
from doxydb.exports import docset, inventory, output, tagfile
from doxydb.exports.html_folder import HtmlFolder
from doxydb.exports.links import read_links
from doxydb.exports.web import folder
from doxydb.exports.web.docs_copy import READ_BY_SERVERS
from doxydb.query.sites import SiteInfo, matching_sites, one_site, site_info
from doxydb.store.database import DatabasePath, open_readonly

_FILE_FORMATS = {"tagfile": tagfile.render, "inventory": inventory.render}


@dataclass(frozen=True, slots=True)
class Export:
    """How many of a site's symbols an export holds, and how many it could not carry."""

    site: str
    written: int
    left_out: int
    not_copied: tuple[str, ...] = ()  # hidden files of the docs, and links that lead out of them


def export(
    db: DatabasePath,
    out: str | os.PathLike[str],
    format: Literal["tagfile", "inventory", "docset", "web"],
    *,
    site: str | None = None,
    docs: str | os.PathLike[str] | None = None,
) -> Export:
    """Write a Doxygen tag file, a Sphinx `objects.inv`, a docset, or a folder for a static host.

    `docs` is the site's HTML folder, which a docset needs, and a web export can be put into.
    """
    html = None
    if docs is not None and format in ("web", "docset"):
        html = HtmlFolder(Path(docs), Path(out), READ_BY_SERVERS if format == "web" else ())
    not_copied = tuple(html.not_copied if html else ())
    if format == "web":
        infos = _web(db, Path(out), site, html)
        symbols = sum(info.symbols for info in infos)
        return Export(", ".join(info.name for info in infos), symbols, 0, not_copied)
    with open_readonly(db) as handle:
        site_id = one_site(handle, site)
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


def _web(db: DatabasePath, out: Path, site: str | None, docs: HtmlFolder | None) -> list[SiteInfo]:
    with open_readonly(db) as handle:
        site_ids = matching_sites(handle, site) or [one_site(handle, site)]
        folder.write(handle, out, site_ids, docs)
        return [site_info(handle, site_id) for site_id in site_ids]
