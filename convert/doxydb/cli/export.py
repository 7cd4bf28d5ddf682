"""The `export` command."""

from typing import Literal

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.printable import counted


@click.command(short_help="Write a tag file, a Sphinx inventory or a docset.")
@click.argument("db")
@click.argument("out")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["tagfile", "inventory", "docset"]),
    required=True,
    help="For Doxygen and doxylink, for intersphinx, or for Dash and Zeal.",
)
@options.site
@click.option("--docs", metavar="DIR", help="The site's HTML folder, which a docset includes.")
def export(
    db: str,
    out: str,
    format_: Literal["tagfile", "inventory", "docset"],
    site: str | None,
    docs: str | None,
) -> None:
    """Write a site of DB to OUT, in a format that other tools link through.

    \b
    Examples:
      doxydb export api.db objects.inv --format inventory
      doxydb export api.db mylib.docset --format docset --docs build/html
    """
    done = doxydb.export(db, out, format_, site=site, docs=docs)
    lost = f"{done.left_out:,} left out"
    if done.left_out:
        lost += " (external, with no page, or of a kind that the format cannot carry)"
    terminal.note(f"{out}: {counted(done.written, 'symbol')} of {done.site}; {lost}")
