"""The search of a web export in Chromium: what it loads, how fast it is, and what it finds."""

import gzip
import random
import shutil
import statistics
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Page, sync_playwright

import doxydb
from benchmarks.searching import SPEED_FORMS
from doxydb.core import words
from doxydb.store.database import open_readonly
from doxydb.syntax import names

QUERIES = 500
_TYPED_NAMES = 60
_FIRST_VISITS = 20
_MORE_FORMS: tuple[Callable[[str, str], str], ...] = (
    lambda name, qualified: qualified.removesuffix(name),
    lambda name, qualified: ".".join(names.split(qualified)[-2:]).lower(),
    lambda name, qualified: qualified[:1] + qualified[2:],
    lambda name, qualified: f"static void {qualified}(const std::vector<int> &a, int b = 0);",
    lambda name, qualified: f"if (auto x = image->{name}<float>(1, 2))",
    lambda name, qualified: f"`{name}()`",
    lambda name, qualified: f"#include <some/{qualified}>",
    lambda name, qualified: name.upper(),
    lambda name, qualified: " ".join(w[:4] for w in words.split(name)[-3:] if w.isalnum()),
    lambda name, qualified: f"API(int) {name}(void);",
)
# Puts a query in the box. Gives the milliseconds until names were drawn and until all was, and
# the results.
_TYPE = """query => new Promise((resolve) => {
  const [box, results] = ["dx-query", "dx-results"].map((id) => document.getElementById(id));
  const start = performance.now();
  let first;
  const watcher = new MutationObserver((changes) => {
    if (changes.some((change) => change.type === "childList")) {
      results.offsetHeight;
      first ??= performance.now() - start;
    }
    if (results.hasAttribute("aria-busy")) return;
    watcher.disconnect();
    const text = (row, part) => row.querySelector(part).textContent;
    const rows = [...results.querySelectorAll(".dx-results > li")];
    const named = (row) => [text(row, ".dx-prefix") + text(row, ".dx-name"), text(row, ".dx-kind")];
    resolve([first, performance.now() - start, rows.map(named)]);
  });
  watcher.observe(results, { childList: true, attributes: true });
  box.value = query;
  box.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def seeded_queries(db: Path, count: int) -> list[str]:
    """Queries of every form, each made from one of the database's symbols."""
    forms = [*(form.query for form in SPEED_FORMS), *_MORE_FORMS]
    return [forms[at % len(forms)](*row) for at, row in enumerate(_sample(db, count))]


def first_ten(page: Page, query: str) -> list[tuple[str, str]]:
    return [(name, kind) for name, kind in page.evaluate(_TYPE, query)[2][:10]]


def rows(db: Path, out: Path) -> Iterator[tuple[str, str]]:
    """What was measured, and the figure."""
    doxydb.export(db, out, "web")
    queries = seeded_queries(db, QUERIES)
    with _serving(out) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        most = max(
            _first_visit(browser.new_page(), address, out, q) for q in queries[:_FIRST_VISITS]
        )
        page = browser.new_page()
        page.goto(address)
        page.wait_for_selector(".dx-hints")
        typed = [
            text[:end]
            for text in seeded_queries(db, _TYPED_NAMES)
            for end in range(1, min(len(text), 25) + 1)
        ]
        times = zip(*(page.evaluate(_TYPE, text)[:2] for text in typed), strict=True)
        until_names, until_summaries = (statistics.quantiles(one, n=20)[-1] for one in times)
        differing = [query for query in queries if first_ten(page, query) != _expected(db, query)]
    yield "Loaded for a first search, gzipped", f"{most / 1000:.0f} KB"
    keystroke = "A keystroke, 95th percentile, until"
    yield f"{keystroke} names show", f"{until_names:.0f} ms"
    yield f"{keystroke} summaries show too", f"{until_summaries:.0f} ms"
    figure = f"{QUERIES - len(differing)} of {QUERIES}"
    yield "Queries with the same first ten results as `doxydb search --names`", figure
    for query in differing:
        print(f"differs: {query}", file=sys.stderr)


def _expected(db: Path, query: str) -> list[tuple[str, str]]:
    found = doxydb.search(db, query, text=False, limit=10)
    return [(one.qualified_name, one.kind) for one in found]


def _first_visit(page: Page, address: str, out: Path, query: str) -> int:
    """The gzipped size of all that a new visitor loads until the results are whole."""
    files = []
    page.on("request", lambda request: files.append(out / urlsplit(request.url).path[1:]))
    page.goto(f"{address}/index.html?{urlencode({'q': query})}")
    page.wait_for_selector("#dx-results:not([aria-busy]) > *")
    page.close()
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def _sample(db: Path, count: int) -> list[tuple[str, str]]:
    with open_readonly(db) as handle:
        rows = handle.execute("SELECT name, qualified_name FROM symbols ORDER BY 2, 1").fetchall()
    return random.Random(1).choices(rows, k=count)


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _serving(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
