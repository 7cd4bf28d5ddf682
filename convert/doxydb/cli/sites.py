"""The `sites` command."""

from dataclasses import asdict

import click

import doxydb
from doxydb.cli import options, terminal


@click.command(short_help="List the sites of a database.")
@click.argument("db")
@options.as_json
def sites(db: str, as_json: bool) -> None:
    """List the sites of DB.

    \b
    Example:
      doxydb sites api.db
    """
    found = doxydb.sites(db)
    if as_json:
        terminal.print_json([asdict(site) for site in found])
        return
    rows = [["site", "symbols", "refs", "problems", "doxygen", "read", "base url"]]
    for site in found:
        read = ["index"] * site.has_index + ["pages"] * site.has_pages + ["tags"] * site.has_tagfile
        counts = (
            f"{number:,}" for number in (site.symbols, site.refs, site.errors + site.warnings)
        )
        rows.append(
            [site.name, *counts, site.doxygen_version or "", "+".join(read), site.base_url or ""]
        )
    terminal.print_table(rows, [{"bold": True}, *[{}] * 6])
