"""The `history` command."""

from collections.abc import Iterator

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.printable import printable

_COLOURS = {"added": "green", "changed": "yellow", "deprecated": "yellow", "removed": "red"}


@click.command(short_help="Tell when a symbol came, changed, was deprecated and went.")
@click.argument("db")
@click.argument("name")
@click.option("--site", metavar="PROJECT", help="The project, where several have this name.")
@options.as_json
def history(db: str, name: str, site: str | None, as_json: bool) -> None:
    """Tell what each release in DB did to the symbol NAME, oldest first.

    \b
    Example:
      doxydb history api.db kettle::Kettle::fill
    """
    entries = doxydb.history(db, name, site=site)
    if as_json:
        terminal.print_json([entry.as_json() for entry in entries])
    elif entries:
        width = max(len(entry.site) for entry in entries)
        for entry in entries:
            status = click.style(entry.status, fg=_COLOURS.get(entry.status))
            terminal.echo(f"{printable(entry.site):{width}}  {status}")
            for line in _details(entry):
                terminal.echo(f"    {printable(line)}")
    if not entries:
        terminal.note(f"No release has the whole name {name}; `doxydb search` finds near ones.")
        raise SystemExit(1)


def _details(entry: "doxydb.HistoryEntry") -> Iterator[str]:
    yield from (f"- {code}" for code in entry.old)
    new = entry.declarations if entry.status in ("added", "unknown") else entry.new
    yield from (f"+ {code}" for code in new)
    yield from entry.reasons
    if entry.successor:
        yield f"use {entry.successor}"
