"""Find the site that a URL belongs to."""

import re
import tempfile
from contextlib import ExitStack, suppress
from typing import IO

import httpx

from doxydb.core.errors import DoxydbError
from doxydb.doxygen import layout
from doxydb.doxygen.pages.home import looks_like_html, read_home
from doxydb.doxygen.tagfile import looks_like_tagfile
from doxydb.reading.found import LooseFile, SiteFolder
from doxydb.reading.locate_local import site_in_archive
from doxydb.sources import archive, limits
from doxydb.sources.remote import Remote, Server
from doxydb.sources.tree import (
    AbsentError,
    ForbiddenError,
    UnreadableError,
    as_text,
    gunzipped,
    read_stream,
)

_EXTENSION = re.compile(r"\.[A-Za-z]\w+$")  # which the folders 1.2 and 1.x do not have
_IN_EVERY_ROOT = ("search/searchdata.js", "search/search.js", "doxygen.css")


def locate_url(url: str, timeout: float, cleanup: ExitStack) -> SiteFolder | LooseFile:
    server = Server(url, timeout)
    cleanup.callback(server.close)
    file = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    try:
        found_at = _download(server, _out_of_search_folder(server), file)
        if archive.is_archive(file) or server.url.path.endswith(archive.SUFFIXES):
            return site_in_archive(file, server.label, cleanup)
        data = gunzipped(read_stream(file, server.label), server.label)
        if looks_like_tagfile(data) or not looks_like_html(as_text(data)):
            return LooseFile(server.label, _name(found_at), _folder_name(found_at.join(".")), data)
        root = _root(server, found_at, data).join(".").copy_with(query=None, fragment=None)
        return SiteFolder(Remote(server, root), _folder_name(root), str(root))
    except UnreadableError as error:
        raise DoxydbError(f"cannot read {server.label}: {error}; {error.remedy}") from None


def _out_of_search_folder(server: Server) -> httpx.URL:
    """Return the site that a `search/` stands for. But a site may be in a folder of that name."""
    url = server.url
    if _name(url) == "search" or url.path.endswith("/search/"):
        if _is_root(server, _as_folder(url)):
            return url
        return _as_folder(url).join("..").copy_with(query=url.query or None)
    if url.join(".").path.endswith("/search/") and layout.belongs_to_search(_name(url)):
        return url.join("..").copy_with(query=url.query or None)
    return url


def _download(server: Server, url: httpx.URL, into: IO[bytes]) -> httpx.URL:
    try:
        return server.download(url, into, limits.DOWNLOAD_BYTES)
    except (AbsentError, ForbiddenError):  # object stores serve no directories
        if not _EXTENSION.search(_name(url)):
            with suppress(AbsentError, ForbiddenError):
                home = url.copy_with(path=_as_folder(url).raw_path.decode() + "index.html")
                return server.download(home, into, limits.FILE_BYTES)
        raise


def _root(server: Server, url: httpx.URL, page: bytes) -> httpx.URL:
    home = read_home(page)
    if home.root is None and (target := _on_same_server(url, home.forwards_to)):
        url, page = server.get(target)
        home = read_home(page)
    way_up = home.root or layout.way_to_root(url.path)
    if way_up == "./" and _is_folder_without_slash(server, url):
        return _as_folder(url)
    return _on_same_server(url, way_up) or url


def _is_folder_without_slash(server: Server, url: httpx.URL) -> bool:
    """Return whether a URL is a folder's. Some servers answer `/html/classBox` with a page too."""
    if not _name(url) or _name(url).endswith(layout.PAGE_EXTENSIONS):
        return False
    return _is_root(server, _as_folder(url)) or not _is_root(server, url.join("."))


def _is_root(server: Server, folder: httpx.URL) -> bool:
    for name in _IN_EVERY_ROOT:
        with suppress(AbsentError, ForbiddenError):
            if not looks_like_html(as_text(server.get(folder.join(name))[1])):
                return True
    return False


def _as_folder(url: httpx.URL) -> httpx.URL:
    path = url.raw_path.partition(b"?")[0]  # still percent-encoded, unlike `url.path`
    return url.copy_with(raw_path=path.rstrip(b"/") + b"/")


def _on_same_server(page: httpx.URL, link: str | None) -> httpx.URL | None:
    try:
        target = page.join(link) if link else None
    except httpx.InvalidURL:
        return None
    return (
        target if target and (target.scheme, target.netloc) == (page.scheme, page.netloc) else None
    )


def _name(url: httpx.URL) -> str:
    return url.path.rpartition("/")[2]


def _folder_name(directory: httpx.URL) -> str:
    return directory.path.rstrip("/").rpartition("/")[2] or directory.host
