"""`doxydb serve`, used in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import needs
from tests.support.commands import served


@pytest.fixture(scope="module")
def address():
    with served(*sorted(needs.ROOT.glob("examples/kettle/*/html"))) as address:
        yield address


def open_search(page, url):
    """Autofocus comes with the first paint, which can be after the load that `goto` waits for."""
    page.goto(url)
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_results_come_as_you_type_and_can_be_shared(page, address):
    """The address has the query, and nothing is loaded from elsewhere."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_search(page, address)
    page.keyboard.type("warm")
    expect(page.locator(".dx-results mark")).to_have_text(["Warm", "warms"])
    expect(page).to_have_url(f"{address}/?q=warm")
    page.reload()
    expect(page.locator(".dx-name").first).to_have_text("keepWarm")
    assert all(url.startswith(address) for url in requests)


def test_the_keyboard_chooses_and_opens_the_docs(page, address):
    """Arrow keys, then Enter."""
    open_search(page, f"{address}/?site=Kettle@2.0")
    page.keyboard.type("boil")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("li[aria-current=true] .dx-name")).to_have_text("boilAt")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/docs/Kettle@2.0/classkettle_1_1TimedKettle.html#a"))
    expect(page.locator(".title")).to_contain_text("TimedKettle")


def test_a_slash_returns_to_the_search_box(page, address):
    """From any page."""
    open_search(page, f"{address}/?q=urn")
    page.keyboard.press("Shift+Enter")
    expect(page.locator("h1")).to_have_text("class Urn")
    page.wait_for_load_state()
    page.keyboard.type("/pour\n")
    expect(page.locator(".dx-name").first).to_have_text("pour")


def test_it_works_without_javascript_at_phone_width(browser, address):
    """The form has a button, and nothing scrolls sideways."""
    phone = {"width": 360, "height": 640}
    with browser.new_context(java_script_enabled=False, viewport=phone) as context:
        page = context.new_page()
        page.goto(address)
        page.get_by_role("searchbox").fill("Kettle::fill")
        page.get_by_role("button", name="Search").click()
        page.locator(".dx-details").first.click()
        expect(page.locator("pre").last).to_have_text("bool fill(double litres)")
        assert page.evaluate("document.documentElement.scrollWidth") <= phone["width"]


def test_markup_in_a_name_is_text(page, hostile):
    """And a `javascript:` link is never followed."""
    with served(hostile) as address:
        open_search(page, address)
        page.keyboard.type("evil<")
        expect(page.locator(".dx-name").first).to_contain_text("evil<img src=x onerror=")
        expect(page.locator("main img")).to_have_count(0)
        page.get_by_role("searchbox").fill("evil_link")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("function evil_link")
        assert page.title() != "owned"


def test_a_click_lands_on_a_members_docs_in_mxnet(page):
    """On a published site."""
    with served(needs.shared("sites/mxnet-0.10.1")) as address:
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        open_search(page, address)
        page.keyboard.type("AndAlloc")
        page.locator(".dx-hit", has_text="NDArray::CheckAndAlloc").click()
        expect(page.locator(":target + .memitem .memname").first).to_contain_text("CheckAndAlloc")
        expect(page.locator(":target + .memitem")).to_be_in_viewport()
