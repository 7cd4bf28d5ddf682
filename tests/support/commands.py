"""Run the command line: in this process where that will do, else as a real one."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

from click.testing import CliRunner

from doxydb.cli import cli

DOXYDB = [sys.executable, "-m", "doxydb"]

COMMANDS = {name: cli.get_command(None, name) for name in cli.list_commands(None)}


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def refusal(*arguments):
    """The one line with which a command refuses bad input."""
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert re.fullmatch("Error: .+; .+", line), "it names the cause, and then the next step"
    return line


@contextmanager
def process(*command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes | options) as running:
        try:
            yield running
        finally:
            running.terminate()


@contextmanager
def served(*arguments, program=DOXYDB, **options):
    """Run `doxydb serve`, and give its address."""
    with process(*program, "serve", *arguments, "--port", "0", **options) as running:
        said = ""
        for line in running.stderr:
            said += line
            if address := re.search(r"Serving at (\S+)/", line):
                yield address[1]
                return
        raise AssertionError(said)


def killed_in_commit(command, db, *arguments):
    """Run a command that the system kills as it first enlarges `db`, which is then half written."""
    script = f"""
import resource, signal
from doxydb.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({db.stat().st_size},) * 2)
main()
"""
    before = db.read_bytes()
    result = subprocess.run([sys.executable, "-B", "-c", script, command, db, *arguments])
    assert result.returncode == -signal.SIGXFSZ
    assert db.read_bytes() != before
