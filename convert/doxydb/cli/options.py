"""Options that several commands share."""

import os

import click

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
