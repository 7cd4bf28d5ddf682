"""The `sql` command."""

import csv
import io
import re
from collections.abc import Iterable

import click

import doxydb
from doxydb.cli import options, terminal
from doxydb.core.printable import inert_csv, printable
from doxydb.query.recipes import recipes


@click.command(short_help="Run a query or a recipe, read-only.")
@click.argument("db")
@click.argument("query", required=False, metavar="[QUERY|RECIPE]")
@click.option(
    "-p",
    "--param",
    type=(str, str),
    multiple=True,
    metavar="NAME VALUE",
    help="The value of :NAME. Repeatable.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@options.as_json
def sql(
    db: str, query: str | None, param: tuple[tuple[str, str], ...], as_csv: bool, as_json: bool
) -> None:
    """Run one SELECT on DB, or a recipe of the manual. With neither, list the recipes.

    \b
    Examples:
      doxydb sql api.db "select kind, count(*) from api group by kind"
      doxydb sql api.db subclasses -p base Heater --csv
    """
    if as_csv and as_json:
        raise click.UsageError("Give --csv or --json, not both.")
    if query is None:
        listed = tuple((one.slug, " ".join(one.parameters)) for one in recipes())
        result = doxydb.QueryResult(("recipe", "parameters"), listed)
    else:
        result = doxydb.sql(db, query, param=dict(param))
    if as_json:
        terminal.print_json(result.as_json())
        return
    rows = [result.columns, *(_texts(row.values()) for row in result.as_json())]
    if as_csv:
        csv.writer(file := io.StringIO(), lineterminator="\n").writerows(rows)
        text = re.sub(r"[^\t\n]+", lambda run: printable(run[0]), file.getvalue())
        terminal.echo(inert_csv(text.encode()).decode().removesuffix("\n"))
    elif result.rows:
        terminal.print_table(rows, [{}] * len(result.columns), cut=False)
    else:
        terminal.note("No rows.")


def _texts(values: Iterable[object]) -> tuple[str, ...]:
    return tuple("" if value is None else str(value) for value in values)
