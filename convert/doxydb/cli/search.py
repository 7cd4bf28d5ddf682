"""The `search` command."""

from typing import Any

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.model import KINDS
from doxydb.ranking.ranking import DEFAULT_LIMIT


@click.command(short_help="Find symbols by any part of their names.")
@click.argument("db")
@click.argument("query", nargs=-1, required=True, metavar="QUERY")
@options.site
@click.option(
    "--kind", type=click.Choice(KINDS), metavar="KIND", help="One kind: class, function, macro..."
)
@click.option("--text", is_flag=True, help="Search descriptions in place of names.")
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=DEFAULT_LIMIT,
    show_default=True,
    help="The most results.",
)
@options.as_json
def search(db: str, query: tuple[str, ...], as_json: bool, **settings: Any) -> None:
    """Find symbols by any part of their names, by scope, by initials, or despite a typo.

    \b
    Examples:
      doxydb search api.db NDArray::Copy
      doxydb search api.db "release the lock" --text
    """
    found = doxydb.search(db, " ".join(query), **settings)
    if as_json:
        terminal.print_json([symbol.as_json() for symbol in found])
    elif found:
        _print_symbols(found)
    elif settings["text"] and not any(site.has_pages for site in doxydb.sites(db)):
        terminal.note("There are no descriptions to search; convert the docs with --pages")
    else:
        terminal.note(f"Nothing matches {' '.join(query)}")
    if not found:
        raise SystemExit(1)


def _print_symbols(found: list[doxydb.Symbol]) -> None:
    has_sites = len({symbol.site for symbol in found}) > 1
    rows = [[s.kind, s.qualified_name, *[s.site] * has_sites, _gist(s)] for s in found]
    site_style: list[dict[str, Any]] = [{"fg": "yellow"}] * has_sites
    terminal.print_table(rows, [{"fg": "cyan"}, {"bold": True}, *site_style, {"dim": True}])


def _gist(symbol: doxydb.Symbol) -> str:
    first = symbol.declarations[0]
    return ("(external) " if first.external else "") + (symbol.brief or first.signature or "")
