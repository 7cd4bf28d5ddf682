"""The parts of a run. Each gives the rows of a table, whose first cell says what is measured."""

import json
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from benchmarks import answering, debian, opencv, pages, searching
from benchmarks.bench import COPIES, Bench
from benchmarks.processes import Command, Figure, race, run
from benchmarks.releases import EARLIER, Release

Rows = Iterator[tuple[str, ...]]
Figures = Mapping[str, Figure]

HERE = Path(__file__).parent
LARGE = 1_000_000
SITES = 20


def converting(bench: Bench) -> Rows:
    html, this, geos = bench.html, bench.this, debian.geos(bench.work)

    def commands(release: Release) -> dict[str, Command]:
        old = shutil.copyfile(release.converted("pages", html), release.db("old"))
        return {
            "index": release.converting("index", html, "--no-pages"),
            "pages": release.converting("pages", html),
            "geos": release.converting("geos", geos),
            "diff": release.command("diff", old, opencv.next_release(old, release.db("new"))),
            "export": release.command("export", old, release.output("export"), "--format", "web"),
        }

    peers: dict[str, Command] = {
        "baseline": [sys.executable, HERE / "baseline.py", this.db("baseline"), html],
        "pagefind": [
            *(sys.executable, "-m", "pagefind_bin", "--silent"),
            *("--site", bench.symbol_pages(), "--output-path", this.output("pagefind")),
        ],
    }
    now, then = _race_both(bench, commands, bench.rounds, peers)

    def row(title: str, name: str, **beside: str) -> tuple[str, ...]:
        size = f"{this.db(name).stat().st_size / 1e6:.1f} MB" if this.db(name).exists() else ""
        ratios = [f"{_ratio(now[name], now[other])} of {said}" for other, said in beside.items()]
        ratios += [f"{_ratio(now[name], then[name])} of {EARLIER}"] if name in then else []
        return title, *now[name].cells, size, ", ".join(ratios)

    baseline = "the baseline"
    yield row("The baseline script", "baseline")
    yield row("`convert --no-pages`", "index", baseline=baseline)
    yield row(
        "`convert`, with all members and prose", "pages", baseline=baseline, pagefind="Pagefind"
    )
    yield row("Pagefind, on the same pages", "pagefind")
    yield row("`convert` of GEOS, with its listings", "geos")
    yield row("`diff` of two databases of OpenCV", "diff", pages="converting one")
    yield row("`export --format web`", "export", pages="converting")


def other_tools(bench: Bench) -> Rows:
    db = bench.this.db("zeal")
    commands: dict[str, Command] = {
        "doxytag2zealdb, on the tag file": [
            bench.this.python.with_name("doxytag2zealdb"),
            *("--tag", opencv.tagfile(bench.html, bench.work), "--db", db),
            *("--include-parent-scopes", "--include-function-signatures"),
            "--dont-update-info-plist",
        ]
    }
    if node := shutil.which("node"):
        commands["node, merely evaluating the shards"] = [node, HERE / "evaluate.js", bench.html]
    for title, figure in race(commands, 1, lambda _: db.unlink(missing_ok=True)).items():
        yield title, *figure.cells, "", ""


def tenfold(bench: Bench) -> Rows:
    sites = {"pages": bench.html, "tenfold": bench.tenfold()}
    yield _growth(bench, f"Converting {COPIES} times OpenCV, with pages", sites, 1)


def million(bench: Bench) -> Rows:
    sites = {"tenth": bench.generated(LARGE // 10), "large": bench.generated(LARGE)}
    yield _growth(bench, f"Converting an index of {LARGE:,} refs", sites, min(bench.rounds, 3))


def many_sites(bench: Bench) -> Rows:
    this, index = bench.this, (bench.html, "--no-pages", "--release")
    this.db("many").unlink(missing_ok=True)
    for release in range(SITES):
        run(this.converting("many", *index, str(release)))

    def prepare(name: str) -> None:
        this.db(name).unlink(missing_ok=True)
        if name != "empty":
            run(["sh", "-c", 'cp "$0" "$1" && sync', this.db("many"), this.db(name)])

    commands = {
        "empty": this.converting("empty", *index, "new"),
        "Adding": this.converting("Adding", *index, "new"),
        "Replacing": this.converting("Replacing", *index, str(SITES // 2), "--replace"),
    }
    figures = race(commands, bench.rounds, prepare)
    empty = figures.pop("empty")
    for verb, figure in figures.items():
        beside = f"{_ratio(figure, empty)} times the time into an empty file"
        yield f"{verb} OpenCV's index, in a file of {SITES} sites", *figure.cells, beside


def start_up(bench: Bench) -> Rows:
    def commands(release: Release) -> dict[str, Command]:
        db = release.converted("pages", bench.html)
        return {"search": release.command("search", db, "Mat::create")}

    peers = {"import": [sys.executable, "-c", "import sqlite_utils"]}
    now, then = _race_both(bench, commands, 8 * bench.rounds, peers)
    search = now["search"]
    beside = f"{_ratio(search, now['import'])} of `import sqlite_utils`"
    beside += f", {_ratio(search, then['search'])} of {EARLIER}"
    yield "`doxydb search` on OpenCV, as a process", *search.cells, beside


def web(bench: Bench) -> Rows:
    load = pages.load(bench.this, bench.this.converted("large", bench.generated(LARGE)))
    slowest = f"the slowest takes {load.slowest[0]:.1f} s"
    yield "One at a time", f"{len(load.failures)} of {load.pages} hit a time limit; {slowest}"
    crowd = f"{len(load.crowd_failures)} errors in {load.crowd_requests} requests"
    yield f"From {pages.CLIENTS} clients at once", crowd
    for path in {*load.failures, *load.crowd_failures}:
        print(f"failed: {path}", file=sys.stderr)


def queries(bench: Bench) -> Rows:
    dbs = {release: release.converted("tenfold", bench.tenfold()) for release in bench.both}
    titles = {"show": "`show`", "page": "A symbol's page"}
    for way, asked in answering.timed_queries(dbs[bench.this]).items():
        (median, slow), (_, then) = _timed(dbs, way, asked)
        title, beside = titles.get(way, f"`--{way}`"), f"{slow / then:.2f} of {EARLIER}"
        yield title, f"{COPIES} times OpenCV", f"{median:.1f} ms", f"{slow:.1f} ms", beside


def name_speed(bench: Bench) -> Rows:
    dbs = {release: release.converted("large", bench.generated(LARGE)) for release in bench.both}
    db, site = dbs[bench.this], f"{LARGE:,} refs"
    asked = searching.timed_queries(db)
    (median, slow), (_, then) = _timed(dbs, "name", asked["name"])
    ((scan_median, scan),) = _timed({bench.this: db}, "scan", asked["scan"])
    beside = f"{slow / scan:.3f} of the scan, {slow / then:.2f} of {EARLIER}"
    yield "A search by name", site, f"{median:.1f} ms", f"{slow:.1f} ms", beside
    yield "A `LIKE '%…%'` scan", site, f"{scan_median:.1f} ms", f"{scan:.1f} ms", ""


def quality(bench: Bench) -> Rows:
    for form, (ours, theirs) in searching.quality(bench.opencv_db()).items():
        place = "first" if form.top == 1 else f"in the top {form.top}"
        yield form.title, place, f"{ours:g}%", f"{theirs:g}%"
    share = 100 * answering.answered(bench.opencv_db()) / len(answering.questions())
    yield "A plain question, with `--text`", f"in the top {answering.TOP}", f"{share:g}%", ""


def short_questions(bench: Bench) -> Rows:
    dbs = {
        name: bench.this.converted(name, debian.fetch(bench.work, name))
        for name in ("sfml", "glfw")
    }
    for half, title in (("held-out", "Held out"), ("tuning", "Used for tuning")):
        found = answering.short_answered(dbs | {"opencv": bench.opencv_db()}, half)
        yield title, f"{sum(found)} of {len(found)} ({sum(found) / len(found):.0%})"


def web_export(bench: Bench) -> Rows:
    from benchmarks import static_search

    return static_search.rows(bench.opencv_db(), bench.work / "web")


def _race_both(
    bench: Bench,
    commands: Callable[[Release], Mapping[str, Command]],
    rounds: int,
    peers: Mapping[str, Command] | None = None,
) -> tuple[Figures, Figures]:
    """Return the figures of this release, with those of the peers, and of the earlier one.

    What a command writes has the command's name, and is deleted before each run.
    """
    this, earlier = bench.both
    ours, theirs = commands(this), commands(earlier)
    runs = {(this, name): command for name, command in (peers or {}).items()}
    for name in ours:
        runs |= {(this, name): ours[name], (earlier, name): theirs[name]}

    def prepare(key: tuple[Release, str]) -> None:
        release, name = key
        release.db(name).unlink(missing_ok=True)
        shutil.rmtree(release.output(name), ignore_errors=True)

    figures: dict[Release, dict[str, Figure]] = {this: {}, earlier: {}}
    for (release, name), figure in race(runs, rounds, prepare).items():
        figures[release][name] = figure
    return figures[this], figures[earlier]


def _growth(bench: Bench, title: str, sites: Mapping[str, Path], rounds: int) -> tuple[str, ...]:
    """Return the row for the second of two sites, which is ten times the first."""
    now, then = _race_both(
        bench,
        lambda one: {name: one.converting(name, html) for name, html in sites.items()},
        rounds,
    )
    small, large = sites
    growth, before = (_ratio(figures[large], figures[small]) for figures in (now, then))
    beside = f"{growth} times the time for a tenth ({before} in {EARLIER})"
    return title, *now[large].cells, f"{beside}, {_ratio(now[large], then[large])} of {EARLIER}"


def _ratio(figure: Figure, other: Figure) -> str:
    return f"{figure.seconds / other.seconds:.2f}"


def _timed(dbs: Mapping[Release, Path], way: str, asked: list[str]) -> list[tuple[float, float]]:
    """Return each release's median and 95th percentile, of the least of three times of a query."""
    runs: dict[Release, list[list[float]]] = {release: [] for release in dbs}
    for release, db in [*dbs.items()] * 3:
        program: Command = [release.python, HERE / "timing.py", db, way]
        printed = subprocess.check_output(program, input=json.dumps(asked), text=True)
        runs[release].append(json.loads(printed))
    least = (list(map(min, *own)) for own in runs.values())
    return [(statistics.median(times), statistics.quantiles(times, n=20)[-1]) for times in least]


# Those that measure memory come first, while this process is small.
PARTS: dict[str, Callable[[Bench], Rows]] = {
    part.__name__: part
    for part in (
        *(start_up, converting, other_tools, tenfold, million, many_sites),
        *(web, queries, name_speed, quality, short_questions, web_export),
    )
}
