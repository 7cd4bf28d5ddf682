"""Run git or Doxygen."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from doxydb.core.errors import DoxydbError

_REMEDIES = {
    "git": "install it, or build both sides' docs and use `doxydb diff`",
    "doxygen": "install it, as with `apt-get install doxygen` or `brew install doxygen`",
}


class ProgramError(DoxydbError):
    """A program ended with an error."""


def run(
    program: str, *arguments: str, cwd: Path, stdin: str = "", env: Mapping[str, str] | None = None
) -> str:
    """Return what a program prints. No shell reads its arguments."""
    try:
        done = subprocess.run(
            [program, *arguments],
            cwd=cwd,
            input=os.fsencode(stdin),
            env=os.environ | dict(env or {}),
            capture_output=True,
        )
    except FileNotFoundError:
        raise DoxydbError(f"{program} is not on the PATH; {_REMEDIES[program]}") from None
    if done.returncode:
        lines = os.fsdecode(done.stderr).strip().splitlines() or [f"status {done.returncode}"]
        said = next((line for line in lines if line.startswith(("fatal", "error"))), lines[-1])
        raise ProgramError(f"{program} failed ({said[:300]})")
    return os.fsdecode(done.stdout)
