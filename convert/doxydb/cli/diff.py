"""The `diff` command."""

from typing import TYPE_CHECKING, Any

import click

import doxydb
from doxydb.cli import options, terminal

if TYPE_CHECKING:
    from doxydb.compare.records import Gate

_COLOURS = {"    -": "red", "    +": "green", "    ~": "yellow"}


@click.command(short_help="Report what changed in the API between two sites.")
@click.argument("old")
@click.argument("new")
@click.option("--old-site", metavar="SITE", help="The site to take from the database OLD.")
@click.option("--new-site", metavar="SITE", help="The site to take from the database NEW.")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "json", "markdown", "github", "notes"]),
    default="text",
    show_default=True,
    help="github prints workflow annotations, and notes prints release notes.",
)
@click.option(
    "--fail-on",
    type=click.Choice(["breaking", "binary", "removed", "changed"]),
    help="Exit 1 if code may no longer compile (breaking), or also if it needs a rebuild (binary);"
    " if a symbol is gone (removed), or also if a signature or type differs at all (changed).",
)
@click.option("--accept", metavar="FILE", help="Let the changes pass whose lines are in this file.")
@options.allow_unread
@click.option("--exclude", metavar="GLOB", multiple=True, help="Ignore these names: 'detail::*'.")
@click.option(
    "--include",
    type=click.Choice(["titles", "files", "external"]),
    multiple=True,
    help="Compare these too.",
)
@options.pages
@options.timeout
def diff(old: str, new: str, format_: str, fail_on: "Gate | None", **settings: Any) -> None:
    """Report what changed from OLD to NEW, each a database or a SOURCE, and what that breaks.

    \b
    Examples:
      doxydb diff https://example.org/docs build/html --fail-on breaking
      doxydb diff api.db api.db --old-site mylib@1.0 --new-site mylib@2.0
    """
    from doxydb.compare.reports import formats, outline

    if fail_on and settings["pages"] is None:
        settings["pages"] = True  # or else the gate would pass what it cannot see
    with terminal.progress_bar() as progress:
        found = doxydb.diff(old, new, jobs=options.JOBS, progress=progress, **settings)
    for warning in found.warnings:
        terminal.note(f"WARNING: {warning}")
    if format_ == "json":
        terminal.note(f"{outline.summary(found).capitalize()}. {found.basis}")
        terminal.print_json(found.as_json())
    elif format_ == "github":
        click.echo(formats.as_annotations(found))  # each line is a command, and only that one
    else:
        lines = formats.REPORTS[format_](found).split("\n")
        colours = _COLOURS if format_ == "text" else {}
        terminal.echo("\n".join(click.style(line, fg=colours.get(line[:5])) for line in lines))
    if fail_on and found.fails(fail_on):
        raise SystemExit(1)
