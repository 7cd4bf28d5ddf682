"""`doxydb serve` keeps its data from other origins, the docs that it serves among them."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support import doxygen, needs
from tests.support.commands import served

PRYING = """<script>
window.leaks = Promise.all([
  fetch("/kettle/sites.json").then(() => "fetch", () => null),
  new Promise((done) => {
    const script = document.createElement("script");
    script.src = "/kettle.csv?_header=off&sql=select+'window.stolen=1'";
    script.onload = script.onerror = () => done(window.stolen ? "script" : null);
    document.head.append(script);
  }),
]);
</script>"""


def test_a_script_in_the_docs_reads_no_database(page, kettle, html):
    home = html / "index.html"
    home.write_text(home.read_text().replace("</head>", f"{PRYING}</head>"))
    with served(kettle, "--docs", f"Kettle@2.0={html}") as address:
        page.goto(f"{address}/-/doxydb/kettle/docs/Kettle@2.0/")
        assert page.evaluate("window.leaks") == [None, None]


@pytest.mark.parametrize("program", ["doxygen-1.9.1", "doxygen", "doxygen-1.18.0"])
def test_the_search_and_the_tree_of_served_docs_work(page, tmp_path, program):
    """They keep their state in cookies and in storage, which a sandbox takes away."""
    sources, binary = doxygen.SPECIMEN / "weir", needs.program(program)
    html = doxygen.run(sources, tmp_path, "GENERATE_TREEVIEW=YES", binary=binary)
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    with served(html) as address:
        page.goto(f"{address}/-/doxydb/pond/docs/Pond@2.5/classweir_1_1Gate.html")
        page.locator("#nav-tree").get_by_role("link", name="A tour").click()
        expect(page.locator(".headertitle")).to_contain_text("A tour")
        page.wait_for_load_state()
        page.locator("#MSearchField").press_sequentially("geared")
        has_frame = page.locator("iframe#MSearchResults").count()
        results = page.frame_locator("#MSearchResults") if has_frame else page
        results.locator("a.SRSymbol:visible").first.click()
        expect(page).to_have_url(re.compile("Geared"))
    assert errors == []


def test_a_server_on_loopback_answers_only_to_its_own_names(kettle):
    own = ["localhost", "LOCALHOST:1", "127.0.0.1:80", "[::1]:8001", "docs.example.org"]
    others = ["other.example", "localhost.other.example", "127.0.0.1.other.example:8001", "["]
    with served(kettle, "--allow-host", "docs.example.org") as address:
        statuses = [
            httpx.get(f"{address}/kettle/sites.json", headers={"Host": host}).status_code
            for host in own + others
        ]
    assert statuses == [200] * len(own) + [421] * len(others)
