"""Write to a terminal or a pipe. Whatever came from the input passes through `printable`."""

import json
import os
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from doxydb.core.errors import Problem
from doxydb.core.printable import printable

if TYPE_CHECKING:
    from doxydb.reading.progress import Progress

_MOST_PROBLEMS_SHOWN = 5
_SECONDS_BEFORE_A_BAR = 0.3
_WIDEST_ALIGNED_CELL = 64
# GitHub Actions obeys these at the start of a line. C++ such as `::std::string` is left alone.
_WORKFLOW_COMMAND = re.compile(
    r"^((?:[^\S\n]|\x1b\[[\d;]*m)*+)"
    r"(?=::(?:debug|notice|warning|error|echo|(?:end)?group|\w+-[\w-]+)(?: |::))",
    re.MULTILINE | re.IGNORECASE,
)
_LOG_COMMAND = re.compile(r"##(?=(?:vso|teamcity)?\[)")  # which counts anywhere in a line


def echo(text: str, *, err: bool = False) -> None:
    """Print lines, none of which a CI system takes for a command."""
    click.echo(_WORKFLOW_COMMAND.sub(r"\1\\", _LOG_COMMAND.sub("## ", text)), err=err)


def page(text: str) -> None:
    """Print lines; through the user's pager, if they go to a terminal that is too short."""
    is_interactive = sys.stdout.isatty() and sys.stdin.isatty() and "CI" not in os.environ
    if is_interactive and text.count("\n") + 2 > shutil.get_terminal_size().lines:
        click.echo_via_pager(text)
    else:
        echo(text)


def note(text: str) -> None:
    echo(printable(text), err=True)


def print_json(value: Any) -> None:
    click.echo(_LOG_COMMAND.sub(r"#\\u0023", json.dumps(value, indent=2)))


def note_problems(problems: Sequence[Problem], rest: str = "") -> None:
    for problem in sorted(problems, key=lambda problem: problem.severity)[:_MOST_PROBLEMS_SHOWN]:
        note(f"{problem.severity}: {problem}")
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        note(f"... and {len(problems) - _MOST_PROBLEMS_SHOWN:,} more{rest}")


def print_table(
    rows: Sequence[Sequence[str]], styles: Sequence[dict[str, Any]], *, cut: bool = True
) -> None:
    """Align columns. On a terminal, style them and `cut` the last one to fit."""
    cells = [[printable(cell) for cell in row] for row in rows]
    columns = list(zip(*cells, strict=True))
    widths = [min(max(map(_width, column)), _WIDEST_ALIGNED_CELL) for column in columns[:-1]]
    screen_width = shutil.get_terminal_size().columns
    for *first, last in cells:
        padded = [
            cell + " " * (width - _width(cell)) for cell, width in zip(first, widths, strict=True)
        ]
        room = screen_width - sum(_width(cell) + 2 for cell in padded)
        if cut and sys.stdout.isatty() and _width(last) > room:
            last = last[: room - 1] + "…" if room > 10 else ""
        line = [*padded, last] if last or not padded else [*padded[:-1], padded[-1].rstrip()]
        styled = (click.style(cell, **style) for cell, style in zip(line, styles, strict=False))
        echo("  ".join(styled))


@contextmanager
def progress_bar(wanted: bool = True) -> Iterator["Progress | None"]:
    """Draw a bar for each step, on a terminal only, once the work has proved to be long."""
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    start = time.monotonic()
    bars = {}
    with ExitStack() as current:

        def advance(step: str, done: int, total: int) -> None:
            if time.monotonic() - start < _SECONDS_BEFORE_A_BAR:
                return
            if step not in bars:
                bar = click.progressbar(length=total, label=step, file=sys.stderr)
                bars[step] = current.enter_context(bar)
            bars[step].update(done - bars[step].pos)
            if done == total:
                current.close()
                bars.clear()

        yield advance


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)
