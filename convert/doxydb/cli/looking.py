"""The commands that read: serve, search, show and sites."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import doxydb
from doxydb import lookup, names
from doxydb.cli import options, terminal
from doxydb.model import KINDS
from doxydb.printable import printable
from doxydb.query.ranking import DEFAULT_LIMIT


@click.command(short_help="Browse databases, or docs, in Datasette.")
@click.argument("inputs", metavar="DB|SOURCE...", nargs=-1, required=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8001, show_default=True, help="0 for any."
)
@click.option("--open", "open_browser", is_flag=True, help="Open the search page in a browser.")
@click.option("--docs", metavar="[SITE=]DIR", multiple=True, help="Serve a site's HTML folder too.")
@options.pages
@options.timeout
def serve(inputs: tuple[str, ...], docs: tuple[str, ...], **settings: Any) -> None:
    """Browse databases in Datasette. Docs given in their place are converted, and served too.

    \b
    Examples:
      doxydb serve build/html --open
      doxydb serve api.db --docs mylib@2.0=build/html
    """
    folders: dict[str | None, str] = {}
    for text in docs:
        site, _, folder = ("", "", text) if Path(text).is_dir() else text.partition("=")
        folders[site if site and folder else None] = folder or site
    with terminal.progress_bar() as progress:
        doxydb.serve(
            *inputs,
            docs=folders,
            jobs=options.JOBS,
            progress=progress,
            report=terminal.note,
            **settings,
        )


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


@click.command(short_help="Print a symbol's overloads, descriptions and links.")
@click.argument("db")
@click.argument("name")
@options.site
@options.as_json
def show(db: str, name: str, site: str | None, as_json: bool) -> None:
    """Print the overloads, types, descriptions and links of the symbol NAME.

    \b
    Example:
      doxydb show api.db cv::Mat::create
    """
    found = doxydb.show(db, name, site=site)
    if as_json:
        terminal.print_json([symbol.as_json() for symbol in found])
    elif found:
        texts = ("\n".join(_description(one, lookup.member_names(db, one))) for one in found)
        click.echo("\n\n".join(texts))
    if not found:
        near = lookup.suggest(db, name, site=site)
        terminal.note(f"No symbol has the whole name {name}.{' Did you mean:' if near else ''}")
        for symbol in near:
            terminal.note(f"  {symbol.qualified_name}")
        raise SystemExit(1)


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


def _print_symbols(found: list[doxydb.Symbol]) -> None:
    has_sites = len({symbol.site for symbol in found}) > 1
    rows = [[s.kind, s.qualified_name, *[s.site] * has_sites, _gist(s)] for s in found]
    site_style: list[dict[str, Any]] = [{"fg": "yellow"}] * has_sites
    terminal.print_table(rows, [{"fg": "cyan"}, {"bold": True}, *site_style, {"dim": True}])


def _gist(symbol: doxydb.Symbol) -> str:
    first = symbol.declarations[0]
    return ("(external) " if first.external else "") + (symbol.brief or first.signature or "")


def _description(symbol: doxydb.Symbol, members: list[str]) -> Iterator[str]:
    kind, name, site = map(printable, (symbol.kind, symbol.qualified_name, symbol.site))
    yield f"{click.style(kind, fg='cyan')} {click.style(name, bold=True)}  ({site})"
    for ref in symbol.declarations:
        yield ""
        if ref.template:
            yield f"  {printable(ref.template)}"
        if ref.type or ref.signature or ref.value:
            declared = names.declaration(ref.type, symbol.name, ref.signature)
            yield "  " + click.style(
                printable(declared + (f" = {ref.value}" if ref.value else "")), bold=True
            )
        places = [f"in {place}" for place in (ref.file, ref.topic) if place]
        for line in (ref.brief, ", ".join([*ref.labels, *places])):
            if line:
                yield f"    {printable(line)}"
        yield "    " + click.style(printable(ref.url or ref.path), dim=True)
    for heading, listed in (("Bases", symbol.bases), ("Members", members)):
        if listed:
            text = printable(f"{heading}: {', '.join(listed)}")
            yield "\n" + textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    ")
