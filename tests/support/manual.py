"""Bring the manual's generated parts up to date: the commands, the reasons, and all shown output.

    python -m tests.support.manual

A test fails when that would change a page.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from doxydb.cli import cli
from doxydb.compare.rules.reasons import IMPACTS, REASON_TYPES
from tests.support.commands import COMMANDS
from tests.support.interface import FORMAT_1
from tests.support.needs import ROOT

REFERENCE = ROOT / "docs/commands.md"
REASONS = ROOT / "docs/diff.md"
# The `console` blocks of each of these are one session in a shell, in a folder of its own.
SESSIONS = [ROOT / "README.md", ROOT / "docs/static-hosts.md"] + [
    ROOT / f"docs/{name}.md"
    for name in ("tutorial", "converting", "searching", "recipes", "diff", "exports", "upgrading")
]
_BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.DOTALL | re.MULTILINE)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.MULTILINE)
_DURATION = re.compile(r"\b\d+\.\d s\b")
# `make test ARGS=-q` hands its variables down, both in MAKEFLAGS and under their own names.
_OF_MAKE = {"MAKEFLAGS", *re.findall(r"(?m)^(\w+) [?:]=", (ROOT / "Makefile").read_text())}


def shell(script, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {name: value for name, value in os.environ.items() if name not in _OF_MAKE}
    environment |= {"PATH": path} | variables
    command = ["bash", "-ec", script]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def reference():
    """The page's introduction, followed by the help of each command."""
    top = click.Context(cli, info_name="doxydb", terminal_width=96, **cli.context_settings)
    contexts = [top, *(click.Context(each, top, name) for name, each in COMMANDS.items())]
    sections = [f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in contexts]
    return "\n".join([REFERENCE.read_text("utf-8").partition("\n## ")[0], *sections])


def with_reasons():
    """The page on comparing, with a table of the reasons of each impact at its end."""
    tables = [
        f"### `{impact}`\n\n| Code | When |\n|---|---|\n"
        + "".join(f"| `{c}` | {r.when} |\n" for c, r in REASON_TYPES.items() if r.impact == impact)
        for impact in IMPACTS
    ]
    return "\n".join([REASONS.read_text("utf-8").partition("\n### `")[0], *tables])


def replayed(page, folder):
    """The page with what its commands print now. Only a command before `echo $?` may fail."""
    (folder / "examples").symlink_to(ROOT / "examples")
    shutil.copy(FORMAT_1, folder / "old.db")
    status = 0

    def replay(command):
        nonlocal status
        if command == "echo $?\n":
            printed, status = f"{status}\n", 0
        else:
            assert status == 0, f"the command before `{command.strip()}` failed"
            result = shell(f"exec 2>&1; {command}", folder, PYTHONUNBUFFERED="1", COLUMNS="100")
            printed, status = result.stdout, result.returncode
        return f"$ {command}" + re.sub(r" +\n", "\n", printed)

    text = page.read_text("utf-8")
    text = _BLOCK.sub(lambda block: "".join(map(replay, _COMMAND.findall(block[0]))), text)
    assert status == 0, "the last command failed"
    return text


def timeless(text):
    return _DURATION.sub("some seconds", text)


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
    REASONS.write_text(with_reasons(), "utf-8")
    for session in SESSIONS:
        with tempfile.TemporaryDirectory() as scratch:
            fresh = replayed(session, Path(scratch))
        if timeless(fresh) != timeless(session.read_text("utf-8")):
            session.write_text(fresh, "utf-8")
