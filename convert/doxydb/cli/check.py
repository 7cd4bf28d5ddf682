"""The `check` command."""

from typing import Any

import click

import doxydb
from doxydb.cli import gate


@click.command(short_help="Fail if the working tree breaks the API of the last release.")
@click.argument("path", required=False)
@click.option(
    "--against", metavar="REF", help="The git revision.  [default: the last release's tag]"
)
@click.option("--release", metavar="NUMBER", help="The number that the working tree is to have.")
@gate.gate_options
def check(**settings: Any) -> None:
    """Compare the API in a git repository's working tree with that of its last release.

    PATH is a Doxyfile or a folder of headers; by default Doxyfile, docs/Doxyfile or include. Both
    sides are built in a temporary folder, with git and Doxygen. Unless --fail-on says otherwise,
    the exit status is 1 if code that compiled may no longer compile.

    \b
    Examples:
      doxydb check include
      doxydb check --fail-on version --release 2.1.0
    """
    if not settings["used_by"]:
        settings["fail_on"] = settings["fail_on"] or "breaking"
    gate.run(doxydb.check, **settings)
