"""What `diff` and `check` share: their options, their report and their exit status."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from doxydb.cli import options, terminal
from doxydb.core.errors import DoxydbError

if TYPE_CHECKING:
    from doxydb.compare.records import Diff, Gate

_Command = TypeVar("_Command", bound=Callable[..., None])
_COLOURS = {"    -": "red", "    +": "green", "    ~": "yellow"}
_OPTIONS = (
    click.option(
        "--format",
        "format_",
        type=click.Choice(["text", "json", "markdown", "github", "notes"]),
        default="text",
        show_default=True,
        help="github prints workflow annotations, and notes prints release notes.",
    ),
    click.option(
        "--fail-on",
        type=click.Choice(["breaking", "binary", "version", "removed", "changed"]),
        help="Exit 1 if code may no longer compile (breaking), or also if it needs a rebuild"
        " (binary); if the release number promises less than the changes need (version); if a"
        " symbol is gone (removed), or also if a signature or type differs at all (changed).",
    ),
    click.option(
        "--accept", metavar="FILE", help="Let the changes pass whose lines are in this file."
    ),
    click.option(
        "--update-accept",
        is_flag=True,
        help="Write the lines of what fails into the file of --accept, and drop its stale ones.",
    ),
    click.option(
        "--used-by",
        metavar="DIR",
        multiple=True,
        help="Report only the changes that the code in this folder may touch.",
    ),
    click.option(
        "--summary", metavar="FILE", help="Also add the report to this file, as Markdown."
    ),
    options.allow_unread,
    click.option(
        "--exclude",
        metavar="GLOB",
        multiple=True,
        help="Ignore these names or headers: 'detail::*', 'src/*'.",
    ),
    click.option(
        "--include",
        type=click.Choice(["titles", "files", "external"]),
        multiple=True,
        help="Compare these too.",
    ),
)


def gate_options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def run(
    compare: Callable[..., "Diff"],
    format_: str,
    fail_on: "Gate | None",
    update_accept: bool,
    summary: str | None,
    **settings: Any,
) -> None:
    """Compare, print the report, and exit 1 if the gate objects."""
    from doxydb.compare.reports import formats

    if fail_on and settings["used_by"]:
        raise DoxydbError("--used-by is a guide and no proof, so it cannot gate; drop --fail-on")
    settings["update_accept"] = (fail_on or "breaking") if update_accept else None
    with terminal.progress_bar() as progress:
        found = compare(jobs=options.JOBS, progress=progress, **settings)
    for warning in found.warnings:
        terminal.note(f"WARNING: {warning}")
    _print(found, format_)
    if summary:
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(f"{formats.as_markdown(found)}\n")
    if fail_on and found.fails(fail_on):
        if fail_on == "version":
            step = f"{found.old.release} to {found.new.release}"
            terminal.note(f"These changes need a {found.bump} release, which {step} is not.")
        raise SystemExit(1)


def _print(found: "Diff", format_: str) -> None:
    from doxydb.compare.reports import formats, outline

    if format_ == "json":
        terminal.note(f"{outline.summary(found).capitalize()}. {found.basis}")
        terminal.print_json(found.as_json())
    elif format_ == "github":
        click.echo(formats.as_annotations(found))  # each line is a command, and only that one
    else:
        lines = formats.REPORTS[format_](found).split("\n")
        colours = _COLOURS if format_ == "text" else {}
        terminal.echo("\n".join(click.style(line, fg=colours.get(line[:5])) for line in lines))
