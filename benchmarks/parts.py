"""The parts of a run. Each gives the rows of a table, whose first cell says what is measured."""

import shutil
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import debian, opencv, pages, searching
from benchmarks.bench import COPIES, Bench
from benchmarks.processes import DOXYDB, Command, race, run

Rows = Iterator[tuple[str, ...]]

HERE = Path(__file__).parent
LARGE = 1_000_000
SITES = 20


def converting(bench: Bench) -> Rows:
    html, work = bench.html, bench.work
    old = shutil.copyfile(bench.opencv_db(), bench.db("old"))
    commands: dict[str, Command] = {
        "baseline": [sys.executable, HERE / "baseline.py", bench.db("baseline"), html],
        "index": bench.converting("index", html, "--no-pages"),
        "pages": bench.converting("pages", html),
        "pagefind": [
            *(sys.executable, "-m", "pagefind_bin", "--silent"),
            *("--site", bench.symbol_pages(), "--output-path", work / "pagefind"),
        ],
        "diff": [DOXYDB, "diff", old, opencv.next_release(old, bench.db("new"))],
    }

    def prepare(name: str) -> None:
        bench.clear(name)
        shutil.rmtree(work / "pagefind", ignore_errors=True)

    figures = race(commands, bench.rounds, prepare)

    def ratio(name: str, other: str) -> str:
        return f"{figures[name].seconds / figures[other].seconds:.2f}"

    def row(title: str, name: str, beside: str = "") -> tuple[str, ...]:
        size = f"{bench.db(name).stat().st_size / 1e6:.1f} MB" if bench.db(name).exists() else ""
        return title, *figures[name].cells, size, beside

    yield row("The baseline script", "baseline")
    yield row("`convert --no-pages`", "index", f"{ratio('index', 'baseline')} of the baseline")
    beside = (
        f"{ratio('pages', 'baseline')} of the baseline, {ratio('pages', 'pagefind')} of Pagefind"
    )
    yield row("`convert`, with all members and prose", "pages", beside)
    yield row("Pagefind, on the same pages", "pagefind")
    yield row("`diff` of two such databases", "diff", f"{ratio('diff', 'pages')} of converting one")


def other_tools(bench: Bench) -> Rows:
    commands: dict[str, Command] = {
        "doxytag2zealdb, on the tag file": [
            DOXYDB.with_name("doxytag2zealdb"),
            *("--tag", opencv.tagfile(bench.html, bench.work), "--db", bench.db("zeal")),
            *("--include-parent-scopes", "--include-function-signatures"),
            "--dont-update-info-plist",
        ]
    }
    if node := shutil.which("node"):
        commands["node, merely evaluating the shards"] = [node, HERE / "evaluate.js", bench.html]
    for title, figure in race(commands, 1, lambda _: bench.clear("zeal")).items():
        yield title, *figure.cells, "", ""


def tenfold(bench: Bench) -> Rows:
    sites = {"pages": bench.html, "tenfold": bench.tenfold()}
    commands = {name: bench.converting(name, html) for name, html in sites.items()}
    one, ten = race(commands, min(bench.rounds, 3), bench.clear).values()
    beside = f"{ten.seconds / one.seconds:.1f} times OpenCV's time"
    yield f"Converting {COPIES} times OpenCV, with pages", *ten.cells, beside


def million(bench: Bench) -> Rows:
    sizes = {"tenth": LARGE // 10, "large": LARGE}
    commands = {name: bench.converting(name, bench.generated(n)) for name, n in sizes.items()}
    tenth, large = race(commands, min(bench.rounds, 3), bench.clear).values()
    beside = f"{large.seconds / tenth.seconds:.1f} times the time for {LARGE // 10:,}"
    yield f"Converting an index of {LARGE:,} refs", *large.cells, beside


def many_sites(bench: Bench) -> Rows:
    index = bench.html, "--no-pages", "--release"
    bench.clear("many")
    for release in range(SITES):
        run(bench.converting("many", *index, str(release)))

    def prepare(name: str) -> None:
        bench.clear(name)
        if name != "empty":
            run(["sh", "-c", 'cp "$0" "$1" && sync', bench.db("many"), bench.db(name)])

    commands = {
        "empty": bench.converting("empty", *index, "new"),
        "Adding": bench.converting("Adding", *index, "new"),
        "Replacing": bench.converting("Replacing", *index, str(SITES // 2), "--replace"),
    }
    figures = race(commands, bench.rounds, prepare)
    empty = figures.pop("empty").seconds
    for verb, figure in figures.items():
        beside = f"{figure.seconds / empty:.2f} times the time into an empty file"
        yield f"{verb} OpenCV's index, in a file of {SITES} sites", *figure.cells, beside


def start_up(bench: Bench) -> Rows:
    commands: dict[str, Command] = {
        "import": [sys.executable, "-c", "import sqlite_utils"],
        "search": [DOXYDB, "search", bench.opencv_db(), "Mat::create"],
    }
    bare, search = race(commands, 4 * bench.rounds).values()
    beside = f"{search.seconds / bare.seconds:.2f} times `import sqlite_utils`"
    yield "`doxydb search` on OpenCV, as a process", *search.cells, beside


def web(bench: Bench) -> Rows:
    load = pages.load(bench.converted("large", bench.generated(LARGE)))
    slowest = f"the slowest takes {load.slowest[0]:.1f} s"
    yield "One at a time", f"{len(load.failures)} of {load.pages} hit a time limit; {slowest}"
    crowd = f"{len(load.crowd_failures)} errors in {load.crowd_requests} requests"
    yield f"From {pages.CLIENTS} clients at once", crowd
    for path in {*load.failures, *load.crowd_failures}:
        print(f"failed: {path}", file=sys.stderr)


def queries(bench: Bench) -> Rows:
    from benchmarks import answering  # only now, as a child would inherit Datasette's memory

    for title, times in answering.speed(bench.converted("tenfold", bench.tenfold())).items():
        yield title, f"{COPIES} times OpenCV", *_percentiles(times)


def name_speed(bench: Bench) -> Rows:
    times, scans = searching.speed(bench.converted("large", bench.generated(LARGE)))
    yield "A search by name", f"{LARGE:,} refs", *_percentiles(times)
    yield "A `LIKE '%…%'` scan, for comparison", f"{LARGE:,} refs", *_percentiles(scans)


def quality(bench: Bench) -> Rows:
    from benchmarks import answering

    for form, (ours, theirs) in searching.quality(bench.opencv_db()).items():
        place = "first" if form.top == 1 else f"in the top {form.top}"
        yield form.title, place, f"{ours:g}%", f"{theirs:g}%"
    share = 100 * answering.answered(bench.opencv_db()) / len(answering.questions())
    yield "A plain question, with `--text`", f"in the top {answering.TOP}", f"{share:g}%", ""


def short_questions(bench: Bench) -> Rows:
    from benchmarks import answering

    dbs = {name: bench.converted(name, debian.fetch(bench.work, name)) for name in ("sfml", "glfw")}
    for half, title in (("held-out", "Held out"), ("tuning", "Used for tuning")):
        found = answering.short_answered(dbs | {"opencv": bench.opencv_db()}, half)
        yield title, f"{sum(found)} of {len(found)} ({sum(found) / len(found):.0%})"


def web_export(bench: Bench) -> Rows:
    from benchmarks import static_search

    return static_search.rows(bench.opencv_db(), bench.work / "web")


def _percentiles(times: list[float]) -> tuple[str, str]:
    return f"{statistics.median(times):.1f} ms", f"{statistics.quantiles(times, n=20)[-1]:.1f} ms"


# Those that measure memory come first, while this process is small.
PARTS: dict[str, Callable[[Bench], Rows]] = {
    part.__name__: part
    for part in (
        *(converting, other_tools, tenfold, million, many_sites, start_up),
        *(web, queries, name_speed, quality, short_questions, web_export),
    )
}
