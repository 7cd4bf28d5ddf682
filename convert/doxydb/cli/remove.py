"""The `remove` command."""

import click

import doxydb
from doxydb.cli import terminal
from doxydb.core.printable import counted


@click.command(short_help="Delete a site from a database.")
@click.argument("db")
@click.argument("site")
def remove(db: str, site: str) -> None:
    """Delete SITE from DB. Other sites and your own tables stay.

    \b
    Example:
      doxydb remove api.db mylib@1.0
    """
    removed = doxydb.remove(db, site)
    terminal.note(f"Removed {removed.name}: {counted(removed.symbols, 'symbol')}")
