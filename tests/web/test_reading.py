"""A reader follows a site's guides and examples: in `show`, in Markdown and in a browser."""

import json
import os
import pty
import subprocess

import pytest
from playwright.sync_api import expect

import doxydb
from doxydb.core import tex
from tests.support.commands import DOXYDB, run, served

_HEADER = r"""
/** \file */
/** Steers by a wheel.
 * \param wheel which one
 * \sa stop() */
void steer(long wheel, int turns);
/** \brief Steers. */
void steer(int side);
/** Stops. */
void stop();
/** \example trip.txt
 * An outing. */
/** \defgroup fridge Fridge */
/** \defgroup oven Oven */
/** \defgroup chill Setup
 * \ingroup fridge */
/** \defgroup warm Setup
 * \ingroup oven */
/** Lowers it. \ingroup chill */
int cool();
/** Raises it. \ingroup warm */
int heat();
/** \page boats Boats
 * See \subpage boat_start and \ref oars.
 * \section gear Gear
 * \subsection oars Oars
 * <div class="tabbed">
 *
 * - <b class="tab-title">C++</b> Row in C++.
 * - <b class="tab-title">Python</b> Row in Python.
 *
 * </div>
 *
 * Then rest. */
/** \page cars Cars
 * See \subpage car_start and \ref gear. */
/** \page boat_start Start
 * Cast off. */
/** \page car_start Start
 * Turn the key. */
"""
_TRIP = "// steer(0) is not called here\n\n\n\nint main() {\n  steer(1);\n}\n"


@pytest.fixture(scope="module")
def manual(builds, tmp_path_factory):
    settings = "EXAMPLE_PATH=.", "EXTENSION_MAPPING=txt=C++", "FILE_PATTERNS=*.h"
    html = builds.html({"a.h": _HEADER, "trip.txt": _TRIP}, *settings, program="doxygen-1.18.0")
    db = tmp_path_factory.mktemp("manual") / "manual.db"
    doxydb.convert(db, html, base_url="https://example.org")
    return db


@pytest.fixture(scope="module")
def symbols(manual):
    with served(manual) as address:
        yield f"{address}/-/doxydb/manual/symbol"


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@pytest.mark.parametrize("flags", [[], ["--markdown"]])
def test_an_entry_has_the_order_of_the_docs_and_then_a_use(manual, flags):
    """A mention in a comment of the example is no use."""
    shown = run("show", manual, "steer", *flags).stdout
    assert in_order(shown, "long wheel", "which one", "See also", "int side", "trip", "steer(1);")
    assert "steer(0)" not in shown


def test_json_names_the_examples(manual):
    """With their whole addresses."""
    (entry,) = json.loads(run("show", manual, "steer", "--json").stdout)
    url = "https://example.org/trip_8txt-example.html"
    assert entry["examples"] == [{"title": "trip.txt", "url": url}]


def test_namesakes_keep_their_own_members_and_parents(manual):
    """Each is shown as an entry of its own."""
    assert in_order(run("show", manual, "Setup").stdout, "Fridge", "cool", "Oven", "heat")
    assert in_order(run("show", manual, "Start").stdout, "Cast off", "Boats", "the key", "Cars")


def test_a_section_with_no_text_lists_those_under_it(manual):
    """And names its guide."""
    assert in_order(run("show", manual, "Boats::Gear").stdout, "- Oars", "Part of: Boats")


def test_a_guide_has_tabs_and_a_link_to_its_section_stays_in_it(page, symbols):
    """Also a link from another guide."""
    page.goto(f"{symbols}/Cars")
    page.get_by_role("link", name="Gear").click()
    expect(page.locator("h1")).to_contain_text("Boats")
    expect(page.locator(":target")).to_have_text("Gear")
    tabs = page.locator(".dx-tabs")
    expect(tabs.get_by_text("Row in Python.")).to_be_hidden()
    tabs.get_by_text("Python", exact=True).click()
    expect(tabs.get_by_text("Row in Python.")).to_be_visible()
    expect(tabs.get_by_text("Row in C++.")).to_be_hidden()
    expect(tabs).not_to_contain_text("Then rest.")


def test_a_page_of_a_namesake_has_its_own_members_and_breadcrumbs(page, symbols):
    """The list of members has their types."""
    page.goto(f"{symbols}/Oven")
    page.locator(".dx-members").get_by_role("link", name="Setup").click()
    expect(page.locator(".dx-path a").last).to_have_text("Oven")
    expect(page.locator(".dx-members .dx-line")).to_have_text(["heat() → int"])


def test_show_prints_the_newest_release_and_names_the_others(kettle):
    """Its JSON has them all."""
    shown = run("show", kettle, "Kettle").stdout
    assert "@2.0)" in shown
    assert "@1.0)" not in shown
    assert shown.endswith("@1.0; choose one with --site.\n")
    assert len(json.loads(run("show", kettle, "Kettle", "--json").stdout)) == 2


def test_a_symbol_whose_page_was_not_read_says_so(html, db):
    """Others of the site do not."""
    next(html.glob("class*_1_1Kettle.html")).unlink()
    doxydb.convert(db, html)
    assert "was not read" in run("show", db, "kettle::Kettle").stdout
    assert "was not read" not in run("show", db, "kettle.h").stdout


def test_long_output_on_a_terminal_goes_to_the_pager(kettle, tmp_path):
    """The one that PAGER names."""
    paged = tmp_path / "paged"
    environment = {"PAGER": f"tee {paged}", "LINES": "5", "TERM": "xterm"}
    environment = {key: value for key, value in os.environ.items() if key != "CI"} | environment
    screen, tty = pty.openpty()
    subprocess.run(
        [*DOXYDB, "show", kettle, "Kettle::heatTo"], stdin=tty, stdout=tty, env=environment
    )
    os.close(screen), os.close(tty)
    assert "heatTo" in paged.read_text()


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\frac{a+1}{2} \le x_1^2", "(a+1)/2 ≤ x₁²"),
        (r"\frac{1}{n}x", "1/n x"),
        (r"\text{if \(n_i \ne 0\)}", "if n_i ≠ 0"),
        (r"\begin{bmatrix} a \\ b \end{bmatrix}", None),
        (r"\unknown{x}", None),
    ],
)
def test_a_formula_is_plain_text_where_that_will_do(source, text):
    """A matrix keeps its TeX."""
    assert tex.plain(source) == text
