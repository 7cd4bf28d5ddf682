"""The `convert` command."""

import time
from typing import Any

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.kinds import CATEGORY_KINDS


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
