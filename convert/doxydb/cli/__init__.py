"""The command line: a thin layer over the functions of `doxydb`."""

import gc
import io
import signal
import sys
from importlib import import_module
from typing import Any

import click

from doxydb.cli import terminal
from doxydb.core.errors import DoxydbError

# In the order of the help. Each is in the module of its name, which is imported only to run it.
_COMMANDS = (
    *("convert", "serve", "search", "show", "sql", "sites", "remove"),
    *("diff", "check", "history", "coverage", "export", "mcp"),
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DoxydbError as error:
            terminal.note(f"Error: {error}")
        except UnicodeError:
            terminal.note("Error: an argument or a file name is not valid UTF-8; rename it")
        except MemoryError:
            terminal.note("Error: out of memory; free some, or leave out the pages with --no-pages")
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            terminal.note(f"Error: {error}; check the disk's free space, and the permissions")
        except KeyboardInterrupt:
            terminal.note("Interrupted.")
            sys.exit(128 + signal.SIGINT)
        sys.exit(2)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a name that is unknown, click suggests one of the commands that it holds.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            self.add_command(getattr(import_module(f"doxydb.cli.{name}"), name))
        return self.commands.get(cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="doxydb")
def cli() -> None:
    """Turn a published Doxygen site into a SQLite database to search, query and compare.

    \b
    Example:
      doxydb convert api.db build/html
      doxydb serve api.db

    The exit status is 0 when done; 1 for no match, or when --strict, --fail-on or --fail-under
    objects; 2 for an error.
    """


def main() -> None:
    gc.set_threshold(100_000)  # imports and sites are many objects that all stay
    # Unwind on SIGTERM as on Ctrl-C, so that no draft file is left behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # on Windows a pipe is not UTF-8 by itself
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        cli(prog_name="doxydb")
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(2)  # a fault of ours must not pass for the verdict that 1 stands for
    finally:
        gc.freeze()  # spares the exit a search for cycles in all that was imported
