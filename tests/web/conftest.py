import pytest
from playwright.sync_api import expect, sync_playwright

import doxydb
from tests.support import needs, shards
from tests.support.shards import anchor, entry, member
from tests.support.visitor import Visitor

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=30_000)  # a busy machine is no failure


@pytest.fixture(scope="module")
def browser():
    """For one module only, since no other event loop can run beside Playwright's."""
    chromium = needs.program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def visitor(kettle):
    return Visitor(kettle)


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """A site whose names are markup and whose links are scripts."""
    folder = tmp_path_factory.mktemp("hostile")
    markup = "<img src=x onerror=document.title='owned'>"
    shards.site(
        folder,
        functions=[
            member(f"evil{markup}::evil{markup}"),
            entry("evil_link", (f"javascript:document.title='owned'#{anchor('a')}", "lib.h")),
            f"['{markup}",
        ],
    )
    db = folder / "hostile.db"
    for release in (markup, "2"):
        doxydb.convert(db, folder, project="evil", release=release, base_url="https://example.org")
    return db
