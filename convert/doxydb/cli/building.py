"""The commands that write: convert, remove and export."""

import time
from typing import Any, Literal

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.model import CATEGORY_KINDS
from doxydb.printable import counted


@click.command(short_help="Write one Doxygen site into a database.")
@click.argument("db")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--project", metavar="NAME", help="The project.  [default: as index.html says]")
@click.option("--release", metavar="TEXT", help="The release.  [default: as index.html says]")
@click.option("--base-url", metavar="URL", help="Where the docs are published, for absolute links.")
@click.option(
    "--category",
    type=click.Choice(list(CATEGORY_KINDS)),
    metavar="NAME",
    help="What loose shards hold, if their names do not say: functions, variables, typedefs...",
)
@click.option("--tagfile", metavar="FILE|URL", help="Add what a Doxygen tag file knows.")
@options.pages
@click.option("--replace", is_flag=True, help="Replace the site of the same name.")
@click.option("--strict", is_flag=True, help="Write nothing and exit 1 if any rows would be lost.")
@options.timeout
@click.option("-q", "--quiet", is_flag=True, help="Report only what was lost.")
def convert(db: str, sources: tuple[str, ...], quiet: bool, **settings: Any) -> None:
    """Write one Doxygen site into the database DB, which may be new.

    A SOURCE is the HTML folder, a folder above it, its search/ folder, a zip or tar archive, the
    URL of any of its pages, a tag file, or a loose shard file.

    \b
    Examples:
      doxydb convert api.db build/html
      doxydb convert api.db https://example.org/docs/ --release 2.0 --pages
    """
    start = time.monotonic()
    try:
        with terminal.progress_bar(not quiet) as progress:
            done = doxydb.convert(db, *sources, jobs=options.JOBS, progress=progress, **settings)
    except doxydb.RowsLostError as error:
        terminal.note_problems(error.problems)
        terminal.note(f"--strict: {error}")
        raise SystemExit(1) from None
    shown = [problem for problem in done.problems if not quiet or problem.severity == "error"]
    terminal.note_problems(shown, " in the table `problems`")
    if quiet:
        return
    summary = f"{done.site.summary}, {time.monotonic() - start:.1f} s"
    if done.pages_skipped:
        summary += "; add --pages for signatures, types and descriptions"
    terminal.note(summary)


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
