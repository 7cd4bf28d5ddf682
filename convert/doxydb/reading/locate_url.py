"""Find the site that a URL belongs to."""

import re
import tempfile
from contextlib import ExitStack

import httpx

from doxydb.core.errors import DoxydbError
from doxydb.doxygen import layout
from doxydb.doxygen.pages.home import looks_like_html, read_home
from doxydb.doxygen.tagfile import looks_like_tagfile
from doxydb.reading.found import LooseFile, SiteFolder
from doxydb.reading.locate_local import site_in_archive
from doxydb.sources import archive, limits
from doxydb.sources.remote import ForbiddenError, Remote, Server
from doxydb.sources.tree import AbsentError, UnreadableError, as_text, gunzipped

_IN_SEARCH_FOLDER = re.compile(r"(?<=/)search(?:/(?:\w+\.(?:js|x?html))?)?$")


def locate_url(url: str, timeout: float, cleanup: ExitStack) -> SiteFolder | LooseFile:
    server = Server(url, timeout)
    cleanup.callback(server.close)
    try:
        if server.url.path.endswith(archive.SUFFIXES):
            file = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            server.download(server.url, file, limits.DOWNLOAD_BYTES)
            file.seek(0)
            return site_in_archive(file, server.label, cleanup)
        return _site_or_tagfile(server)
    except UnreadableError as error:
        raise DoxydbError(f"cannot read {server.label}: {error}; check the URL") from None


def _site_or_tagfile(server: Server) -> SiteFolder | LooseFile:
    start = server.url.copy_with(path=_IN_SEARCH_FOLDER.sub("", _path(server.url)))
    try:
        url, data = server.get(start)
    except (AbsentError, ForbiddenError):  # object stores serve no directories
        if _names_a_file(start):
            raise
        url, data = server.get(start.copy_with(path=_path(start).rstrip("/") + "/index.html"))
    data = gunzipped(data, server.label)
    if looks_like_tagfile(data) or not looks_like_html(as_text(data)):
        name = url.path.rpartition("/")[2]
        return LooseFile(server.label, name, _folder_name(url.join(".")), data)
    home = read_home(as_text(data))
    if home.root is None and (target := _on_same_server(url, home.forwards_to)):
        url, data = server.get(target)
        home = read_home(as_text(data))
    if url.path == start.path and not home.root and not _names_a_file(url):
        url = url.copy_with(
            path=_path(url).rstrip("/") + "/"
        )  # a directory, served without a slash
    root = _on_same_server(url, home.root) or url.join(layout.way_to_root(url.path))
    root = root.join(".").copy_with(query=None, fragment=None)
    return SiteFolder(Remote(server, root), _folder_name(root), str(root))


def _path(url: httpx.URL) -> str:
    """Still percent-encoded, unlike `url.path`."""
    return url.raw_path.partition(b"?")[0].decode()


def _names_a_file(url: httpx.URL) -> bool:
    return "." in url.path.rpartition("/")[2]


def _on_same_server(page: httpx.URL, link: str | None) -> httpx.URL | None:
    try:
        target = page.join(link) if link else None
    except httpx.InvalidURL:
        return None
    return (
        target if target and (target.scheme, target.netloc) == (page.scheme, page.netloc) else None
    )


def _folder_name(directory: httpx.URL) -> str:
    return directory.path.rstrip("/").rpartition("/")[2] or directory.host
