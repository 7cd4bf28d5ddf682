"""The `coverage` command."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.printable import printable

if TYPE_CHECKING:
    from doxydb.query.coverage import Coverage, Share

_NO_HEADER = "(no header)"


@click.command(short_help="Measure how much of the public API has a comment.")
@click.argument("db")
@options.site
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Exit 1 if a smaller share than this has a comment.",
)
@options.allow_unread
@click.option("--exclude", metavar="GLOB", multiple=True, help="Ignore these names: 'detail::*'.")
@options.as_json
def coverage(db: str, fail_under: float | None, as_json: bool, **settings: Any) -> None:
    """List the public declarations in DB that have no comment, then the share that have one.

    \b
    Example:
      doxydb coverage api.db --exclude 'detail::*' --fail-under 90
    """
    found = doxydb.coverage(db, **settings)
    if as_json:
        terminal.print_json(found.as_json())
    else:
        terminal.echo("\n".join(map(printable, _report(found))))
    for warning in found.warnings:
        terminal.note(f"WARNING: {warning}")
    if fail_under is not None and found.fails(fail_under):
        terminal.note(f"{_percent(found)} is under {fail_under:g}%.")
        raise SystemExit(1)


def _report(found: "Coverage") -> Iterator[str]:
    """Yield the report's lines, longest part first, so that the total stays on the screen."""
    missing = sorted(found.missing, key=lambda one: one.header or "")
    for header, group in groupby(missing, lambda one: one.header):
        yield f"No comment in {header}" if header else "No comment"
        yield from (f"  {one.kind} {one.qualified_name}{one.signature or ''}" for one in group)
        yield ""
    for heading, shares in ("By header", found.by_header), ("By kind", found.by_kind):
        yield heading
        width = len(f"{found.total:,}")
        for name, share in shares.items():
            counts = f"{share.documented:{width},} of {share.total:{width},}"
            yield f"  {_percent(share):>6}  {counts}  {name or _NO_HEADER}"
        yield ""
    if found.unknown:
        yield (
            f"{found.unknown:,} more are not counted: only a listing shows them, so any comment "
            "that they have is not published. Give their headers a \\file comment."
        )
    counts = f"{found.documented:,} of {found.total:,}"
    yield f"{found.site}: {counts} public declarations have a comment ({_percent(found)})"


def _percent(share: "Share") -> str:
    """Return a share in percent, rounded down so that 100% means all."""
    return f"{math.floor(round(share.percent * 10, 6)) / 10:.1f}%"
