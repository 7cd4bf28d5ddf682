"""The `serve` command."""

from typing import Any

import click

import doxydb
from doxydb.cli import options, terminal


@click.command(short_help="Browse databases, or docs, in Datasette.")
@click.argument("inputs", metavar="DB|SOURCE...", nargs=-1, required=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8001, show_default=True, help="0 for any."
)
@click.option(
    "--allow-host", metavar="NAME", multiple=True, help="Answer to this name too, as a proxy's."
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
    folders = options.docs_folders(docs)
    with terminal.progress_bar() as progress:
        doxydb.serve(
            *inputs,
            docs=folders,
            jobs=options.JOBS,
            progress=progress,
            report=terminal.note,
            **settings,
        )
