"""The `export` command."""

from typing import Literal

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.printable import counted, some_of


@click.command(short_help="Write a tag file, a Sphinx inventory, a docset or a static search.")
@click.argument("db")
@click.argument("out")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["tagfile", "inventory", "docset", "web"]),
    required=True,
    help="For Doxygen and doxylink, for intersphinx, for Dash and Zeal, or for a static host.",
)
@options.site
@click.option(
    "--docs",
    metavar="[SITE=]DIR",
    multiple=True,
    help="A site's HTML folder, to copy into a docset or a web export.",
)
def export(
    db: str,
    out: str,
    format_: Literal["tagfile", "inventory", "docset", "web"],
    site: str | None,
    docs: tuple[str, ...],
) -> None:
    """Write a site of DB to OUT, in a format that other tools link through.

    A web export is a folder with a search page, lasting links and Markdown. It may hold several
    sites. With --docs, OUT is a copy of the docs whose search box uses it. With SITE=, each
    release lies in a folder of its own, and its pages get a release switcher.

    \b
    Examples:
      doxydb export api.db objects.inv --format inventory
      doxydb export api.db mylib.docset --format docset --docs build/html
      doxydb export api.db public --format web --docs build/html
      doxydb export api.db public --format web --docs 1.0=old/html --docs 2.0=build/html
    """
    folders = options.docs_folders(docs)
    done = doxydb.export(db, out, format_, site=site, docs=folders, jobs=options.JOBS)
    if done.not_copied:
        names = some_of(done.not_copied, 20)
        terminal.note(f"Not copied, as hidden or as links that lead out of the docs: {names}")
    if done.dead_links:
        links = f"{counted(len(done.dead_links), 'link')} of the database"
        terminal.note(f"The docs lack the target of {links}: {some_of(done.dead_links, 5)}")
    lost = f"{done.left_out:,} left out"
    if done.left_out:
        lost += " (external, with no page, or of a kind that the format cannot carry)"
    terminal.note(f"{out}: {counted(done.written, 'symbol')} of {done.site}; {lost}")
