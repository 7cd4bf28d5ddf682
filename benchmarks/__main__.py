"""Run the benchmarks, and print the rows of the tables in docs/benchmarks.md."""

import argparse
import compileall
import re
import sys
import time
from pathlib import Path

import doxydb
from benchmarks import debian
from benchmarks.bench import Bench
from benchmarks.parts import PARTS

PAGE = Path(__file__).parents[1] / "docs/benchmarks.md"


def record(title: str, line: str) -> None:
    """Put a line in the place of the page's row of the same title."""
    old = re.compile(rf"^\| {re.escape(title)} \|.*", re.MULTILINE)
    text, count = old.subn(lambda _: line, PAGE.read_text(encoding="utf-8"))
    if count != 1:
        raise SystemExit(f"{PAGE} needs one row for: {title}")
    PAGE.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    parser.add_argument("--opencv", type=Path, help="OpenCV's HTML folder; else it is downloaded")
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="needs 6 GB")
    parser.add_argument("--rounds", type=int, default=5, help="the runs behind each median")
    parser.add_argument("--keep", action="store_true", help="search the last run's databases")
    parser.add_argument("--record", action="store_true", help="write the figures into the docs")
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    # As pip does on installing; an editable install may have no bytecode.
    compileall.compile_dir(Path(doxydb.__file__).parent, quiet=1)
    for stale in () if arguments.keep else (*work.glob("*.db"), *work.glob("doxydb-*/*.db")):
        stale.unlink()
    bench = Bench(arguments.opencv or debian.fetch(work, "opencv"), work, arguments.rounds)
    for part in arguments.only:
        start = time.monotonic()
        for title, *cells in PARTS[part](bench):
            line = f"| {' | '.join([title, *cells])} |"
            print(line, flush=True)
            if arguments.record:
                record(title, line)
        print(f"({part} took {time.monotonic() - start:.0f} s)\n", file=sys.stderr)


if __name__ == "__main__":
    main()
