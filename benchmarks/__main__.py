"""Run the benchmarks, and print one Markdown table row for each target."""

import argparse
import compileall
import shutil
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

import doxydb
from benchmarks import opencv, pages, searching, static_search
from benchmarks.processes import DOXYDB, Command, race, run

HERE = Path(__file__).parent
LARGE = 1_000_000
SITES = 20


def row(what: str, figure: object, target: str = "", is_met: bool | None = None) -> None:
    verdict = "" if is_met is None else "met" if is_met else "**missed**"
    print(f"| {what} | {figure} | {target} | {verdict} |", flush=True)


def ratio_row(what: str, figure: object, ratio: float, most: float, of: str) -> None:
    row(what, f"{figure}; ratio {ratio:.2f}", f"at most {most:g} x {of}", ratio <= most)


class Bench:
    def __init__(self, html: Path, work: Path, rounds: int) -> None:
        self.html, self.work, self.rounds = html, work, rounds

    def db(self, name: str) -> Path:
        return self.work / f"{name}.db"

    def clear(self, name: str) -> None:
        self.db(name).unlink(missing_ok=True)

    def converting(self, name: str, *arguments: str | Path) -> Command:
        return [DOXYDB, "convert", self.db(name), *arguments]

    def converted(self, name: str, *arguments: str | Path) -> Path:
        """A database that this run needs, and another part may have made already."""
        if not self.db(name).exists():
            run(self.converting(name, *arguments))
        return self.db(name)

    def generated(self, refs: int) -> Path:
        folder = self.work / f"generated-{refs}"
        if not (folder / "search/searchdata.js").exists():
            vocabulary = self.converted("pages", self.html)
            run([sys.executable, "-m", "benchmarks.generated", folder, str(refs), vocabulary])
        return folder

    def peers(self) -> None:
        commands: dict[str, Command] = {
            "baseline": [sys.executable, HERE / "baseline.py", self.db("baseline"), self.html],
            "index": self.converting("index", self.html, "--no-pages"),
            "pages": self.converting("pages", self.html),
            "zeal": [
                DOXYDB.with_name("doxytag2zealdb"),
                *("--tag", opencv.tagfile(self.html, self.work), "--db", self.db("zeal")),
                *("--include-parent-scopes", "--include-function-signatures"),
                "--dont-update-info-plist",
            ],
        }
        if node := shutil.which("node"):
            commands["node"] = [node, HERE / "evaluate.js", self.html]
        figures = race(commands, self.rounds, self.clear)
        row("OpenCV, the baseline script", figures["baseline"])
        row("OpenCV, doxytag2zealdb", figures["zeal"])
        row("OpenCV, node evaluating the shards", figures.get("node", "node is not installed"))
        for name, title, most in (("index", "`--no-pages`", 0.33), ("pages", "with pages", 1)):
            ratio = figures[name].seconds / figures["baseline"].seconds
            ratio_row(f"OpenCV, doxydb {title}", figures[name], ratio, most, "the baseline")
        size = self.db("index").stat().st_size / 1e6
        row("Database of OpenCV, `--no-pages`", f"{size:.1f} MB", "at most 12 MB", size <= 12)

    def scale(self) -> None:
        sizes = {"tenth": LARGE // 10, "large": LARGE}
        commands = {name: self.converting(name, self.generated(n)) for name, n in sizes.items()}
        tenth, large = race(commands, min(self.rounds, 3), self.clear).values()
        row(f"A generated site of {LARGE // 10:,} refs", tenth)
        what = f"A generated site of {LARGE:,} refs"
        ratio_row(what, f"{large.seconds:.1f} s", large.seconds / tenth.seconds, 12, "the above")
        row("Its peak memory", f"{large.megabytes:.0f} MB", "at most 1 GB", large.megabytes <= 1000)

    def many_sites(self) -> None:
        index = self.html, "--no-pages", "--release"
        self.clear("many")
        for release in range(SITES):
            run(self.converting("many", *index, str(release)))

        def prepare(name: str) -> None:
            self.clear(name)
            if name != "empty":
                run(["sh", "-c", 'cp "$0" "$1" && sync', self.db("many"), self.db(name)])

        commands = {
            "empty": self.converting("empty", *index, "new"),
            "Adding": self.converting("Adding", *index, "new"),
            "Replacing": self.converting("Replacing", *index, str(SITES // 2), "--replace"),
        }
        figures = race(commands, self.rounds, prepare)
        empty = figures.pop("empty").seconds
        for verb, figure in figures.items():
            what, of = f"{verb} OpenCV in a database of {SITES}", f"{empty:.2f} s, an empty one"
            ratio_row(what, f"{figure.seconds:.2f} s", figure.seconds / empty, 1.5, of)

    def search_speed(self) -> None:
        times, scan = searching.speed(self.converted("large", self.generated(LARGE)))
        every = [duration for durations in times.values() for duration in durations]
        p95 = statistics.quantiles(every, n=20)[-1]
        what = f"Search at {LARGE:,} refs, 95th percentile"
        figure = f"{p95:.1f} ms (median {statistics.median(every):.1f} ms)"
        ratio_row(what, figure, p95 / scan, 0.25, f"{scan:.0f} ms, a `LIKE` scan")
        commands: dict[str, Command] = {
            "import": [sys.executable, "-c", "import sqlite_utils"],
            "search": [DOXYDB, "search", self.converted("pages", self.html), "Mat::create"],
        }
        bare, search = (figure.seconds for figure in race(commands, 4 * self.rounds).values())
        of = f"{bare:.2f} s, `import sqlite_utils`"
        ratio_row("`doxydb search` as a process", f"{search:.2f} s", search / bare, 1.5, of)

    def web(self) -> None:
        load = pages.load(self.converted("large", self.generated(LARGE)))
        slowest = f"the slowest takes {load.slowest[0]:.1f} s"
        figure = f"{len(load.failures)} of {load.pages} hit a limit; {slowest}"
        what = f"Table, facet, scope and canned-query pages at {LARGE:,} refs"
        row(what, figure, "none", not load.failures)
        figure = f"{len(load.crowd_failures)} errors in {load.crowd_requests} requests"
        row(
            f"The same from {pages.CLIENTS} clients at once",
            figure,
            "none",
            not load.crowd_failures,
        )
        for path in {*load.failures, *load.crowd_failures}:
            print(f"failed: {path}", file=sys.stderr)

    def search_quality(self) -> None:
        for form, (ours, theirs) in searching.quality(self.converted("pages", self.html)).items():
            place = "First" if form.top == 1 else f"In the top {form.top}"
            figure = f"{ours:g}%; by prefix {theirs:g}%"
            row(f"{place} for its {form.title}", figure, f"{form.target}%", ours >= form.target)

    def web_export(self) -> None:
        for cells in static_search.rows(self.converted("pages", self.html), self.work / "web"):
            row(*cells)


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part
    for part in (
        Bench.peers,
        Bench.scale,
        Bench.many_sites,
        Bench.search_speed,
        Bench.web,
        Bench.search_quality,
        Bench.web_export,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    parser.add_argument("--opencv", type=Path, help="OpenCV's HTML folder; else it is downloaded")
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="needs 3 GB")
    parser.add_argument("--rounds", type=int, default=5, help="the runs behind each median")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    # As pip does on installing; an editable install may have no bytecode.
    compileall.compile_dir(Path(doxydb.__file__).parent, quiet=1)
    for stale in arguments.work.glob("*.db"):
        stale.unlink()
    bench = Bench(
        arguments.opencv or opencv.fetch(arguments.work), arguments.work, arguments.rounds
    )
    print("| What | Figure | Target | |\n|---|---|---|---|")
    for part in arguments.only:
        PARTS[part](bench)


if __name__ == "__main__":
    main()
