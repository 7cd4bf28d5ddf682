"""The `search` command."""

import shutil
import sys
from itertools import groupby
from typing import Any

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.kinds import KINDS
from doxydb.core.printable import printable
from doxydb.ranking.passages import Passage
from doxydb.ranking.queries import signature
from doxydb.ranking.ranking import DEFAULT_LIMIT
from doxydb.syntax import declarations

_INDENT = " " * 4


@click.command(short_help="Find symbols by name, by words in their docs, or by type.")
@click.argument("db")
@click.argument("query", nargs=-1, metavar="[QUERY]")
@options.site
@click.option(
    "--kind", type=click.Choice(KINDS), metavar="KIND", help="One kind: class, function, macro..."
)
@click.option(
    "--text/--names",
    default=None,
    help="Search only the prose and the words of names, or only the names.",
)
@click.option(
    "--takes", multiple=True, metavar="TYPE", help="Functions with such a parameter. Repeatable."
)
@click.option("--returns", metavar="TYPE", help="Functions that return this type.")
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

    Or say in plain words what you want to do, or give the types that a function takes and returns.
    With --takes or --returns, QUERY may be left out.

    \b
    Examples:
      doxydb search api.db NDArray::Copy
      doxydb search api.db release the lock
      doxydb search api.db "Mat, int -> Mat"
      doxydb search api.db --takes "const char *" --returns Mat
    """
    by_type = bool(settings["takes"] or settings["returns"])
    if not (query or by_type):
        raise click.UsageError("Give a QUERY, or a type with --takes or --returns.")
    typed = " ".join(query)
    found = doxydb.search(db, typed, **settings)
    if as_json:
        terminal.print_json([hit.as_json() for hit in found])
    elif found:
        _print_hits(found, by_type or signature(typed.strip()) is not None)
    else:
        terminal.note(_advice(db, typed, settings))
    if not found:
        raise SystemExit(1)


def _advice(db: str, typed: str, settings: dict[str, Any]) -> str:
    """Return why there is nothing, and what to try."""
    sites = doxydb.sites(db)
    if settings["site"]:
        sites = [site for site in sites if settings["site"] in (site.name, site.project)]
    if settings["takes"] and not any(site.has_docs or site.has_tagfile for site in sites):
        return "The types of parameters are not known; convert the docs again, with --pages"
    if settings["returns"] and not any(site.has_pages or site.has_tagfile for site in sites):
        return "Return types are not known; convert the docs with --pages"
    if settings["text"] and not any(site.has_pages for site in sites):
        return "There are no descriptions to search; convert the docs with --pages"
    wanted = [f"takes {type_}" for type_ in settings["takes"]]
    wanted += [f"returns {settings['returns']}"] if settings["returns"] else []
    if wanted:
        return "No function " + " and ".join([f"matches {typed}"] * bool(typed) + wanted)
    return f"Nothing matches {typed}"


def _print_hits(found: list[doxydb.Hit], by_type: bool) -> None:
    has_sites = len({hit.site for hit in found}) > 1
    gist = _declaration if by_type else _gist
    rows = [[hit.kind, hit.qualified_name, *[hit.site] * has_sites, gist(hit)] for hit in found]
    site_style: list[dict[str, Any]] = [{"fg": "yellow"}] * has_sites
    styles: list[dict[str, Any]] = [{"fg": "cyan"}, {"bold": True}, *site_style, {"dim": True}]
    pairs = zip((hit.passage for hit in found), rows, strict=True)
    for is_by_name, run in groupby(pairs, key=lambda pair: pair[0] is None):
        if is_by_name:
            terminal.print_table([row for _, row in run], styles)
            continue
        for passage, row in run:
            terminal.print_table([row if by_type else [*row[:-1], ""]], styles)
            if passage and passage.text:
                _print_passage(passage)


def _print_passage(passage: Passage) -> None:
    marked = "".join(
        click.style(printable(piece), bold=True) if matched else printable(piece)
        for piece, matched in passage.pieces
    )
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    terminal.echo(click.wrap_text(marked, width, _INDENT, _INDENT))


def _declaration(hit: doxydb.Hit) -> str:
    first, *others = hit.declarations
    more = f"  (and {len(others)} more)" if others else ""
    return declarations.spelt(first.type, hit.name, first.signature) + more


def _gist(hit: doxydb.Hit) -> str:
    first = hit.declarations[0]
    return ("(external) " if first.external else "") + (hit.summary or first.signature or "")
