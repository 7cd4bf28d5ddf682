"""`doxydb.serve`: run Datasette on databases, converting any docs that stand in their place."""

import ipaddress
import os
import re
import socket
import tempfile
import webbrowser
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

import uvicorn

from doxydb.api.convert import store_site
from doxydb.core.errors import DoxydbError
from doxydb.query.sites import one_site, site_names
from doxydb.reading.found import SiteFolder
from doxydb.reading.locate import Source, is_url, locate_each, locate_one
from doxydb.reading.options import Options
from doxydb.reading.progress import Progress
from doxydb.reading.site import collector_paused, read_located
from doxydb.sources.limits import TIMEOUT_SECONDS
from doxydb.sources.tree import Tree
from doxydb.store import database
from doxydb.web.server import Mounts, application


def serve(
    *inputs: Source,
    host: str = "127.0.0.1",
    port: int = 8001,
    allow_host: Sequence[str] = (),
    open_browser: bool = False,
    docs: Mapping[str | None, Source] | None = None,
    pages: bool | None = None,
    timeout: float = TIMEOUT_SECONDS,
    jobs: int = 1,
    progress: Progress | None = None,
    report: Callable[[str], None] | None = None,
) -> None:
    """Serve databases and sources until interrupted.

    `docs` maps a site's name, or None for the only site, to its HTML folder, which is then served
    too. `allow_host` has more names that the server answers to, such as a proxy's. `report` is
    given a line for each site converted, and one with the address. The rest is as `convert`.
    """
    if not inputs:
        raise DoxydbError(
            "there is nothing to serve; give a database or the folder of Doxygen's HTML"
        )
    report = report or (lambda line: None)
    databases = [Path(given) for given in inputs if _is_database(given)]
    sources = [given for given in inputs if not _is_database(given)]
    with ExitStack() as cleanup:
        for path in databases:
            with database.open_readonly(path):
                pass  # refuse a bad file before the long work of converting
        listener = cleanup.enter_context(_listen(host, port))
        mounts: Mounts = {}
        if sources:
            options = Options(pages=pages, timeout=timeout, jobs=jobs, progress=progress)
            converted, mounts = _convert(sources, options, report, cleanup)
            databases.append(converted)
        for site, folder in (docs or {}).items():
            mounts[_find_site(databases, site)] = _docs_tree(folder, cleanup)
        is_public = not ipaddress.ip_address(listener.getsockname()[0]).is_loopback
        others = [allow_host] if isinstance(allow_host, str) else allow_host
        app = application(databases, mounts, None if is_public and not others else [host, *others])
        shown_host = f"[{host}]" if ":" in host else host
        address = f"http://{shown_host}:{listener.getsockname()[1]}/"
        report(f"Serving at {address} (Ctrl-C to stop)")
        listener.listen()
        if open_browser:
            webbrowser.open(address)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="on")).run([listener])


def _is_database(given: Source) -> bool:
    return database.is_sqlite(given) or (not is_url(given) and str(given).endswith(".db"))


def _listen(host: str, port: int) -> socket.socket:
    try:
        # The protocol is named because asyncio turns off Nagle's delay only if it is.
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )[0]
        listener = socket.socket(family, kind, protocol)
        try:
            if os.name == "posix":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
        except OSError:
            listener.close()
            raise
    except OSError as error:
        raise DoxydbError(
            f"cannot listen on {host}:{port} ({error.strerror}); choose another --port or --host"
        ) from None
    return listener


def _convert(
    sources: Sequence[Source], options: Options, report: Callable[[str], None], cleanup: ExitStack
) -> tuple[Path, Mounts]:
    """Convert each site among the sources into one temporary database."""
    groups = locate_each(sources, options.timeout, cleanup)
    scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="doxydb-")))
    path = None
    mounts: Mounts = {}
    taken: set[str] = set()
    for located in groups:
        with collector_paused():
            site = read_located(located, options)
            if site.name in taken:  # two builds often state the same name and no release
                source = located.site.tree.label if located.site else located.files[0].name
                site = replace(site, release=f"{site.release} {Path(source).as_posix()}".strip())
            taken.add(site.name)
            slug = re.sub(r"[^a-z0-9]+", "-", site.project.lower())[:50].strip("-")
            path = path or scratch / f"{slug or 'docs'}.db"
            info = store_site(path, site)
        report(info.summary)
        if located.site and not site.base_url and (site.has_pages or options.pages is False):
            mounts[path, site.name] = located.site.tree
    assert path is not None
    return path, mounts


def _find_site(databases: list[Path], name: str | None) -> tuple[Path, str]:
    matches, errors = [], []
    for path in databases:
        with database.open_readonly(path) as db:
            try:
                matches.append((path, site_names(db)[one_site(db, name, "--docs SITE=DIR")]))
            except DoxydbError as error:
                errors.append(error)
    if not matches:
        raise errors[0]
    if len(matches) > 1 or (errors and name is None):
        raise DoxydbError("--docs fits sites of several databases; name one, or serve one database")
    return matches[0]


def _docs_tree(folder: Source, cleanup: ExitStack) -> Tree:
    found = [] if is_url(folder) else locate_one(folder, TIMEOUT_SECONDS, cleanup)
    if len(found) != 1 or not isinstance(found[0], SiteFolder):
        raise DoxydbError("--docs names no local site; give the folder of Doxygen's HTML")
    return found[0].tree
