"""The `mcp` command."""

import click

import doxydb


@click.command(short_help="Answer a coding assistant, as an MCP server.")
@click.argument("databases", metavar="DB...", nargs=-1, required=True)
def mcp(databases: tuple[str, ...]) -> None:
    """Serve each DB to a coding assistant, which starts this command and speaks MCP over stdio.

    Its tools are search, show, history, diff and sql. It needs the extra doxydb[mcp].

    \b
    Example:
      doxydb mcp /absolute/path/to/api.db
    """
    doxydb.mcp(*databases)
