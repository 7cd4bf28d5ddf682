"""Options that several commands share."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from doxydb.core.errors import DoxydbError
from doxydb.sources.limits import TIMEOUT_SECONDS

JOBS = min(os.cpu_count() or 1, 8)

site = click.option("--site", metavar="SITE", help="One site: project@release, or a project.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
pages = click.option(
    "--pages/--no-pages",
    default=None,
    help="Read the HTML pages for all members, types and prose.  [default: unless a URL]",
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=TIMEOUT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long a server may stay silent.",
)
allow_unread = click.option(
    "--allow-unread",
    is_flag=True,
    help="Judge what was read, where the gate would exit 2 because part of the docs was not.",
)


def docs_folders(values: Iterable[str]) -> dict[str | None, str]:
    """Return the folders of `--docs [SITE=]DIR` by site. Either part may have an `=` of its own."""
    folders: dict[str | None, str] = {}
    for text in values:
        splits = [(text[:at], text[at + 1 :]) for at, mark in enumerate(text) if mark == "="]
        readings = [("", text), *(split for split in splits if split[1])]
        existing = (reading for reading in readings if Path(reading[1]).is_dir())
        site, folder = next(existing, readings[:2][-1])
        if (site or None) in folders:
            raise DoxydbError("two --docs are of one site; give each its own, as in SITE=DIR")
        folders[site or None] = folder
    return folders
