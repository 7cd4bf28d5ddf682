"""The two doxydbs of a run: this one, and the earlier release that it is measured beside."""

import sys
import venv
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import Command, run

EARLIER = "0.2"
_COMMIT = "0d81f21"
_REPOSITORY = Path(__file__).resolve().parents[1]


class Release(NamedTuple):
    """An installed doxydb, and the folder for its databases."""

    python: Path
    folder: Path

    def db(self, name: str) -> Path:
        return self.folder / f"{name}.db"

    def output(self, name: str) -> Path:
        return self.folder / f"{name}.out"

    def command(self, *arguments: str | Path) -> Command:
        return [self.python.with_name("doxydb"), *arguments]

    def converting(self, name: str, *arguments: str | Path) -> Command:
        return self.command("convert", self.db(name), *arguments)

    def converted(self, name: str, *arguments: str | Path) -> Path:
        if not self.db(name).exists():
            run(self.converting(name, *arguments))
        return self.db(name)


def this(work: Path) -> Release:
    return Release(Path(sys.executable), work)


def earlier(work: Path) -> Release:
    """Install the earlier release from this repository's history, unless that is done."""
    folder = work / f"doxydb-{EARLIER}"
    python = folder / "bin/python"
    if not python.with_name("doxydb").exists():
        venv.create(folder, with_pip=True)
        run([python, "-m", "pip", "install", f"git+{_REPOSITORY.as_uri()}@{_COMMIT}"])
    return Release(python, folder)
