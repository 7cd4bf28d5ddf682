"""The inputs and databases of a run. Each is made when a part first needs it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks import multiplied, opencv, releases
from benchmarks.processes import run
from benchmarks.releases import Release

COPIES = 10


@dataclass(frozen=True)
class Bench:
    html: Path  # OpenCV's
    work: Path
    rounds: int

    @property
    def this(self) -> Release:
        return releases.this(self.work)

    @property
    def both(self) -> tuple[Release, Release]:
        return self.this, releases.earlier(self.work)

    def opencv_db(self) -> Path:
        return self.this.converted("pages", self.html)

    def symbol_pages(self) -> Path:
        """The pages of OpenCV that have a row in the database, and no source listings."""
        return self._folder("same-pages", lambda to: opencv.copy(self.html, self.opencv_db(), to))

    def tenfold(self) -> Path:
        return self._folder("tenfold", lambda to: multiplied.write(self.html, to, COPIES))

    def generated(self, refs: int) -> Path:
        # In a process of its own: one that this one starts later would inherit its peak memory.
        program = sys.executable, "-m", "benchmarks.generated"
        return self._folder(
            f"generated-{refs}", lambda to: run([*program, to, str(refs), self.opencv_db()])
        )

    def _folder(self, name: str, write: Callable[[Path], object]) -> Path:
        """It is kept from run to run, and so gets its name only once it is whole."""
        folder, draft = self.work / name, self.work / f"{name}.draft"
        if not folder.exists():
            write(draft)
            draft.rename(folder)
        return folder
