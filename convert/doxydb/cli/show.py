"""The `show` command."""

import textwrap
from collections.abc import Iterator

import click

import doxydb
from doxydb.api.show import member_names, suggest
from doxydb.cli import options, terminal
from doxydb.core import names
from doxydb.core.printable import printable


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
        texts = ("\n".join(_description(one, member_names(db, one))) for one in found)
        click.echo("\n\n".join(texts))
    if not found:
        near = suggest(db, name, site=site)
        terminal.note(f"No symbol has the whole name {name}.{' Did you mean:' if near else ''}")
        for symbol in near:
            terminal.note(f"  {symbol.qualified_name}")
        raise SystemExit(1)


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
