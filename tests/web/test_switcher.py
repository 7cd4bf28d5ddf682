"""The release switcher of a web export, used in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import doxydb
from tests.support import doxygen, needs
from tests.support.rows import column
from tests.support.server import serving
from tests.web.test_static_search import no_script_fails  # noqa: F401

KETTLE = needs.ROOT / "examples/kettle"
BRANCH = "<img src=x> é"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A plain file server, with two releases and a branch under a sub-path."""
    root = tmp_path_factory.mktemp("host")
    docs = {"1.0": KETTLE / "1.0/html", "2.0": KETTLE / "2.0/html", BRANCH: KETTLE / "2.0/html"}
    for release, html in docs.items():
        doxydb.convert(root / "api.db", html, release=release)
    doxydb.export(root / "api.db", root / "some one", "web", docs=docs)
    with serving(root) as server:
        server.folder = root
        yield server


@pytest.fixture(params=["server", "file"])
def docs(request, host):
    return f"{host.url if request.param == 'server' else host.folder.as_uri()}/some%20one"


def address(host, release, name):
    sql = "SELECT release || '/' || path FROM api WHERE release = ? AND qualified_name = ?"
    sql += " ORDER BY ref_id DESC"
    return column(host.folder / "api.db", sql, [release, f"kettle::{name}"])[0]


def switch(page, release):
    page.locator("#dx-switcher:not([aria-busy]) summary").click()
    page.locator(".dx-choices a", has_text=release).click()


def test_the_switcher_stays_on_a_member_whose_anchor_moved(page, host, docs):
    """The root leads to the newest final release, and the others say what they are."""
    old, new = (address(host, release, "Kettle::fill") for release in ("1.0", "2.0"))
    assert old.partition("#")[2] != new.partition("#")[2]
    page.goto(f"{docs}/index.html", wait_until="commit")
    page.wait_for_url(f"{docs}/2.0/index.html")
    expect(page.locator("#dx-switcher summary")).to_have_text("2.0")
    expect(page.locator(".dx-warning")).to_have_count(0)
    page.goto(f"{docs}/{new.partition('#')[0]}")
    page.locator(f".memItemRight a[href$='{new.partition('#')[2]}']").first.click()
    switch(page, "1.0")
    expect(page).to_have_url(f"{docs}/{old}")
    expect(page.locator("#dx-switcher:not([aria-busy])")).to_contain_text("This release is old.")
    page.get_by_role("link", name="Go to 2.0").click()
    expect(page).to_have_url(f"{docs}/{new}")
    switch(page, BRANCH)
    expect(page.locator(".dx-warning")).to_contain_text("not a final release")
    expect(page.locator("#dx-switcher summary")).to_have_text(BRANCH)


def test_it_says_what_a_release_lacks_and_works_by_keyboard(page, host, docs):
    page.goto(f"{docs}/{address(host, '1.0', 'Kettle::whistle')}")
    page.locator("#dx-switcher:not([aria-busy]) summary").focus()
    for key in ("Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text("2.0 latest; lacks kettle::Kettle::whistle")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/2.0/classkettle_1_1Kettle.html\?"))
    expect(page.get_by_role("status")).to_contain_text("2.0 lacks kettle::Kettle::whistle.")


def test_the_box_searches_the_release_of_its_page(page, docs):
    page.goto(f"{docs}/1.0/index.html")
    page.keyboard.type("/Kettle::fill\n")
    expect(page).to_have_url(re.compile(f"^{docs}/1.0/classkettle_1_1Kettle.html#"))


def test_without_its_data_the_switcher_leads_to_main_pages(page, host):
    page.route("**/doxydb/pages/**", lambda route: route.fulfill(status=404))
    page.goto(f"{host.url}/some%20one/1.0/annotated.html")
    switch(page, "2.0")
    expect(page).to_have_url(f"{host.url}/some%20one/2.0/index.html")


@pytest.mark.parametrize(
    ("binary", "settings"),
    [
        ("doxygen-1.9.1", ["CREATE_SUBDIRS=YES"]),
        ("doxygen", ["HTML_FILE_EXTENSION=.xhtml", "HTML_DYNAMIC_MENUS=NO"]),
        ("doxygen-1.18.0", []),
    ],
)
def test_marks_and_the_switcher_on_a_phone(browser, db, tmp_path, binary, settings):
    """A member is marked in its row and in its heading, and a class in its title."""
    docs, settings = {}, [*settings, "ALWAYS_DETAILED_SEC=YES"]
    for release in ("1.0", "2.0"):
        sources, out = KETTLE / release, tmp_path / release
        docs[release] = doxygen.run(sources, out, *settings, binary=needs.program(binary))
        doxydb.convert(db, docs[release], release=release)
    doxydb.export(db, tmp_path / "out", "web", docs=docs)
    paths = "SELECT release || '/' || path FROM api WHERE name = ? ORDER BY release DESC, kind"
    with browser.new_context(viewport={"width": 360, "height": 640}, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(f"{tmp_path.as_uri()}/out/{column(db, paths, ['TimedKettle'])[0]}")
        expect(page.locator(".title .dx-added")).to_have_text("added in 2.0")
        expect(page.locator(".memtitle", has_text="boilAt")).to_contain_text("added in 2.0")
        expect(page.locator(".memItemRight", has_text="boilAt")).to_contain_text("added in 2.0")
        new, old = column(db, paths, ["temperature"])
        page.goto(f"{tmp_path.as_uri()}/out/{new}")
        expect(page.locator("#dx-switcher")).to_be_in_viewport(ratio=0.99)
        # Playwright's own click misses where a page is wider than the phone.
        for target in ("#dx-switcher:not([aria-busy]) summary", ".dx-choices a:last-child"):
            box = page.locator(target).bounding_box()
            page.mouse.click(box["x"] + 10, box["y"] + 10)
        expect(page).to_have_url(f"{tmp_path.as_uri()}/out/{old}")
