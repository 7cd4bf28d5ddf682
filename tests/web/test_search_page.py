"""The search page in a real Chromium, also when the server is slow or fails."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.commands import served
from tests.support.library import Library

LONG_SCOPE = "::".join(["a_namespace_with_a_long_name"] * 6)
PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def address(tmp_path_factory, kettle):
    library = Library()
    for depth in range(1, 7):
        library.add("::".join(LONG_SCOPE.split("::")[:depth]), "namespace")
    library.add(f"{LONG_SCOPE}::needle", takes=["const a_type_with_a_long_name &"] * 9)
    for number in range(120):
        library.add(f"many{number:03}")
    path = shutil.copy(kettle, tmp_path_factory.mktemp("search") / "api.db")
    with served(library.store(path, "Zoo")) as address:
        yield address


@pytest.fixture
def box(page, address):
    page.goto(address)
    expect(page.get_by_role("searchbox")).to_be_focused()
    return page.get_by_role("searchbox")


def test_a_symbol_comes_once_with_its_releases(page, box):
    """Each release leads to its own page of the symbol."""
    box.fill("Kettle::fill")
    expect(page.locator(".dx-results .dx-name")).to_have_text(["fill"])
    expect(page.locator(".dx-releases a")).to_have_text(["Kettle@2.0", "1.0"])
    page.get_by_role("link", name="1.0").click()
    expect(page).to_have_title("kettle::Kettle::fill - Kettle@1.0")


def test_the_site_menu_offers_a_whole_project(page, box):
    """Only the older release has `whistle`, and only the other project has `many`."""
    page.get_by_label("Site").select_option(label="Kettle, all releases")
    box.fill("whistle")
    expect(page.locator(".dx-releases")).to_have_text(["Kettle@1.0"])
    box.fill("many001")
    page.get_by_role("link", name="Search without filters").click()
    expect(page.locator(".dx-name").first).to_have_text("many001")


def test_each_example_of_the_home_page_finds_something(page, box):
    """They come from the database."""
    examples = page.locator(".dx-hints a").evaluate_all("links => links.map(link => link.href)")
    assert len(examples) >= 4
    for example in examples:
        page.goto(example)
        expect(page.locator(".dx-hit").first).to_be_visible()


def test_enter_waits_for_the_results_of_what_was_typed(page, box):
    """The rows of the query before are still shown, and must not be opened."""
    box.fill("pour")
    expect(page.locator(".dx-name")).to_have_text(["pour"])
    held = []
    page.route("**/search?*", lambda route: held.append(route))
    box.fill("limescal")
    page.keyboard.press("Shift+Enter")
    with page.expect_request("**/search?q=limescale&*"):
        page.keyboard.press("e")
    page.keyboard.press("Shift+Enter")
    while not any("limescale" in route.request.url for route in held):
        page.wait_for_timeout(10)
    expect(page).to_have_title("pour - Search api")
    held[-1].continue_()
    expect(page.locator("h1")).to_have_text("function limescale")


@pytest.mark.parametrize("retry", ["button", "Enter"])
def test_a_failed_search_can_be_tried_again(page, box, retry):
    """The page says that it failed, and does not leave the old rows."""
    page.route("**/search?*", lambda route: route.fulfill(status=502), times=1)
    box.fill("pour")
    expect(page.get_by_role("alert")).to_contain_text("the server answered 502")
    if retry == "button":
        page.get_by_role("button", name="Try again").click()
    else:
        page.keyboard.press("Enter")
    expect(page.locator(".dx-name")).to_have_text(["pour"])


def test_more_keeps_the_readers_place(page, box):
    """The first new row is in sight and chosen."""
    box.fill("many")
    page.get_by_role("link", name="More").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    page.get_by_role("link", name="More").click()
    expect(page.locator(".dx-hit")).to_have_count(120)
    assert page.evaluate("scrollY") == place > 0
    expect(page.locator("#dx-result-51 .dx-hit")).to_be_focused()
    expect(page.locator("#dx-result-51")).to_be_in_viewport()


def test_the_title_follows_the_query(page, box):
    """So does the address."""
    box.fill("urn")
    expect(page).to_have_title("urn - Search api")
    box.fill("")
    expect(page).to_have_title("Search api")
    expect(page).to_have_url(re.compile("/$"))


@pytest.mark.parametrize("size", [PHONE, {"width": 1000, "height": 700}], ids=["phone", "wide"])
def test_a_long_scope_leaves_the_name_in_sight(page, box, size):
    """The scope and the signature give way."""
    page.set_viewport_size(size)
    box.fill("needle")
    expect(page.locator(".dx-name mark")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_a_query_that_names_nothing_finds_prose(page, box):
    """With no box ticked, and with the passage that matched. Its JSON has the same results."""
    box.fill("drawing a cup")
    expect(page.locator(".dx-name").first).to_have_text("pour")
    expect(page.locator(".dx-passage").first).to_have_text("Draws one cup from the tap.")
    expect(page.locator(".dx-passage").first.locator("mark")).to_have_text(["Draws", "cup"])
    found = page.request.get(page.get_by_role("link", name="JSON").evaluate("a => a.href")).json()
    assert found[0]["name"] == "pour"


def test_the_prose_can_be_searched_for_a_word_that_is_a_name_too(page, box):
    """`temperature` is a function, and is in the description of `keepWarm`."""
    box.fill("temperature")
    expect(page.locator(".dx-name")).to_contain_text(["temperature", "keepWarm"])
    page.get_by_label("Only in descriptions").check()
    expect(page.locator(".dx-results > li").first.locator(".dx-passage")).to_be_visible()
    expect(page.locator(".dx-hit", has_text="keepWarm").locator("mark")).to_have_text("temperature")


def test_functions_are_found_by_type(page, box):
    """With or without a query, and in an address that can be shared."""
    page.get_by_label("Returns type").fill("kettle::Celsius")
    expect(page.locator(".dx-returned")).to_have_text(["Celsius"] * 2)
    page.get_by_label("Takes type").fill("int")
    expect(page.locator(".dx-name")).to_have_text(["boilingPointAt"])
    page.reload()
    expect(page.get_by_label("Takes type")).to_have_value("int")
    box.fill("pour")
    said = "Nothing matches pour and takes int and returns kettle::Celsius."
    expect(page.get_by_role("status")).to_contain_text(said)
    page.get_by_role("link", name="Search without filters").click()
    expect(page.locator(".dx-name")).to_have_text(["pour"])
