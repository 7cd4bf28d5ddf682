"""The `diff` command."""

from typing import Any

import click

import doxydb
from doxydb.cli import gate, options


@click.command(short_help="Report what changed in the API between two sites.")
@click.argument("old")
@click.argument("new")
@click.option("--old-site", metavar="SITE", help="The site to take from the database OLD.")
@click.option("--new-site", metavar="SITE", help="The site to take from the database NEW.")
@gate.gate_options
@options.pages
@options.timeout
def diff(**settings: Any) -> None:
    """Report what changed from OLD to NEW, each a database or a SOURCE, and what that breaks.

    \b
    Examples:
      doxydb diff https://example.org/docs build/html --fail-on breaking
      doxydb diff api.db api.db --old-site mylib@1.0 --new-site mylib@2.0
      doxydb diff mylib-1.0/html mylib-2.0/html --used-by src
    """
    needs_all = settings["fail_on"] or settings["update_accept"] or settings["used_by"]
    if needs_all and settings["pages"] is None:
        settings["pages"] = True  # or else the gate would pass what it cannot see
    gate.run(doxydb.diff, **settings)
