"""From a site's overview to any of its symbols, by links alone, in a real Chromium."""

import pytest
from playwright.sync_api import expect

import doxydb
from tests.support import needs, shards
from tests.support.commands import served
from tests.support.library import Library


@pytest.fixture(scope="module")
def pages(tmp_path_factory, specimen):
    folder = tmp_path_factory.mktemp("walking")
    db, kettle = folder / "api.db", needs.ROOT / "examples/kettle"
    doxydb.convert(db, specimen.html("c"), project="C", release="1")
    doxydb.convert(db, specimen.html("cpp"), project="Pond", release="1")
    doxydb.convert(db, kettle / "1.0/html")
    doxydb.convert(db, kettle / "2.0/html", pages=False)

    library = Library()
    for number in range(130):
        library.add(f"space{number:03}", "namespace")
    for number in range(1700):
        library.add(f"space000::f{number:04}")
    library.store(db, "Large")

    signatures = (f"Wide::take({'const SomethingLong &amp;, ' * 20}int{n})" for n in range(3))
    overloads = [(f"../classWide.html#{shards.anchor(label)}", label) for label in signatures]
    wide = shards.site(folder, functions=[shards.entry("take", *overloads)])
    doxydb.convert(db, wide, project="Wide")
    with served(db) as address:
        yield f"{address}/-/doxydb/api"


def follow(page, *names):
    for name in names:
        page.locator("main").get_by_role("link", name=name, exact=True).first.click()


@pytest.mark.parametrize(
    ("way", "heading"),
    [
        (["Globals", "bucket_fill"], "function bucket_fill"),
        (["bucket.h", "bucket_fill"], "function bucket_fill"),
        (["Files", "bucket.h"], "file bucket.h"),
    ],
)
def test_a_c_library_can_be_walked(page, pages, way, heading):
    """It has no namespace to start from."""
    page.goto(f"{pages}/search")
    follow(page, "C@1", *way)
    expect(page.locator("h1")).to_have_text(heading)


@pytest.mark.parametrize(("section", "kind"), [("Groups", "group"), ("Guides", "page")])
def test_the_overview_leads_to_groups_and_guides(page, pages, section, kind):
    """Each has a list of its own."""
    page.goto(f"{pages}/site/Pond@1")
    follow(page, section)
    page.locator("a.dx-name").first.click()
    expect(page.locator("h1 .dx-kind")).to_have_text(kind)


def test_the_overview_has_every_namespace(page, pages):
    """It says how many are folded away."""
    page.goto(f"{pages}/site/Large@1")
    page.get_by_text("and 100 more").click()
    follow(page, "space129")
    expect(page.locator("h1")).to_have_text("namespace space129")


def test_a_large_scope_can_be_filtered_and_jumped_through(page, pages):
    """Its pages are labelled with their first names."""
    page.goto(f"{pages}/scope/space000")
    follow(page, "7 f1200")
    expect(page.locator("a.dx-name").first).to_have_text("f1200")
    page.get_by_label("Filter by name").fill("F169")
    page.keyboard.press("Enter")
    expect(page.locator("a.dx-name")).to_have_text([f"f169{digit}" for digit in range(10)])


@pytest.mark.parametrize("route", ["site/{}", "scope/kettle::Urn?site={}", "list/{}"])
def test_unknown_does_not_look_like_none(page, pages, route):
    """Only the newer release was read without its pages."""
    page.goto(f"{pages}/{route.format('Kettle@2.0')}")
    expect(page.locator("main")).to_contain_text("read without its pages")
    page.goto(f"{pages}/{route.format('Kettle@1.0')}")
    expect(page.locator("main")).not_to_contain_text("read without its pages")


@pytest.mark.parametrize("route", ["scope/Wide", "search?q=take&site=Wide"])
def test_a_long_line_keeps_its_count_of_overloads(page, pages, route):
    """The signature gives way."""
    page.goto(f"{pages}/{route}")
    expect(page.get_by_text("+2", exact=True)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("route", ["site/Kettle@1.0", "scope/kettle::Heater?site=Kettle@1.0"])
def test_links_into_sql_keep_the_site(page, pages, route):
    """Each gives rows, and only those of that site."""
    page.goto(f"{pages}/{route}")
    links = page.locator(".dx-last a:not([href*='/-/doxydb/'])")
    expect(links.first).to_be_visible()
    for link in links.evaluate_all("links => links.map(link => link.href)"):
        found = page.request.get(link.replace("?", ".json?_shape=array&")).json()
        assert {row["site"] for row in found} == {"Kettle@1.0"}, link
