"""Time whole processes, in turn, so that a slow minute costs each of them alike."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

Command = Sequence[str | Path]
_Key = TypeVar("_Key")


class Figure(NamedTuple):
    seconds: float
    megabytes: float  # the peak resident memory of the largest process

    @property
    def cells(self) -> tuple[str, str]:
        return f"{self.seconds:.2f} s", f"{self.megabytes:,.0f} MB"


def run(command: Command) -> Figure:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        errors = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{errors.decode()}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Figure(time.perf_counter() - start, usage.ru_maxrss * unit / 1e6)


def race(
    commands: Mapping[_Key, Command], rounds: int, prepare: Callable[[_Key], object] = str
) -> dict[_Key, Figure]:
    """The median time and the highest peak of each command. `prepare` runs untimed before each."""
    runs: dict[_Key, list[Figure]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            prepare(name)
            runs[name].append(run(command))
    return {
        name: Figure(
            statistics.median(f.seconds for f in figures), max(f.megabytes for f in figures)
        )
        for name, figures in runs.items()
    }
