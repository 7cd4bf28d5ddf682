"""The page of a symbol, on pages that Doxygen made and on a site that is hostile."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from doxydb.web.formulas import formula
from tests.support.commands import served
from tests.support.library import Library

MARKUP = "<img src=x onerror=alert(1)>"
WIDE = "$(" + ", ".join(f"k_{number}" for number in range(40)) + ")$"


@pytest.fixture(scope="module")
def address(specimen, tmp_path_factory):
    library = Library()
    hostile = (
        f"{MARKUP} [a](javascript:alert(1)) ![b](https://example.org/b.png) $\\text{{{MARKUP}}}$"
    )
    library.add("evil", brief=MARKUP, text=hostile, takes=[MARKUP], header=MARKUP)
    library.add("wide", text=f"{WIDE}\n\n- {WIDE}\n\n${WIDE}$\n\n```\n{'long ' * 99}\n```")
    made_up = library.store(tmp_path_factory.mktemp("symbols") / "made_up.db")
    with served(specimen.db("weir", pages=True), made_up) as address:
        yield address


@pytest.fixture
def visit(page, address):
    def go(name, database="pages"):
        page.goto(f"{address}/-/doxydb/{database}/symbol/{quote(name)}")
        return page.locator("main")

    return go


def test_a_function_has_all_that_its_comment_says(visit):
    """Formulas are drawn, code is highlighted, and types lead to their pages."""
    main = visit("weir::Gate::measure")
    expect(main.locator(".dx-include")).to_have_text("#include <weir/weir.h>")
    expect(main.locator(".dx-deprecation")).to_contain_text("Use size() instead.")
    expect(main.locator("dl.dx-terms dd")).to_contain_text(["Where to look.", "How far off"])
    expect(main).to_contain_text("The flow, or -1 if it is dry.")
    expect(main.locator("math")).to_have_count(2)
    expect(main.locator(".dx-prose pre .dx-k")).to_have_text("double")
    main.locator(".dx-declaration").get_by_role("link", name="Sign").click()
    expect(main.locator("h1")).to_have_text("struct Sign")
    expect(main.locator("#returned-by + p")).to_have_text("weir::Gate::post")
    expect(main.locator("#taken-by + p")).to_contain_text("weir::Gate::measure")


def test_an_inherited_member_is_listed_and_found(visit):
    """The page says how the name led to it."""
    expect(visit("weir::Sluice").locator("#inherited + div")).to_contain_text("measure")
    expect(visit("weir::Sluice::size")).to_contain_text("weir::Sluice inherits from weir::Gate")


def test_links_in_a_guide_stay_inside(visit):
    """A group leads to a guide, and that to a function."""
    main = visit("Flow")
    main.locator(".dx-prose").get_by_role("link", name="A tour").click()
    main.locator(".dx-prose").get_by_role("link", name="weir::open()").click()
    expect(main.locator("h1")).to_have_text("function open")


def test_a_sites_markup_stays_text(visit):
    """Nothing is loaded from another host, and no link is a script."""
    main = visit("evil", "made_up")
    expect(main.locator(".dx-lead")).to_have_text(MARKUP)
    expect(main.locator("img, [onerror], a[href^=javascript]")).to_have_count(0)


def test_nothing_is_wider_than_a_phone(page, visit):
    """Long formulas and code scroll by themselves."""
    page.set_viewport_size({"width": 360, "height": 700})
    expect(visit("wide", "made_up").locator("math")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("tex", [r"\ownmacro{A}", r"\def\a{\a\a}\a"])
def test_a_formula_that_cannot_be_drawn_shows_its_tex(tex):
    """A site's own macros are not known."""
    assert formula(tex, is_block=False) == f'<code class="dx-tex">{tex}</code>'
