"""A web export, used in a real Chromium."""

import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import quote, urlencode

import httpx
import pytest
from playwright.sync_api import expect

import doxydb
from benchmarks.static_search import first_ten, seeded_queries
from doxydb.ranking import ranking
from doxydb.store.database import open_readonly
from tests.ranking.test_top_k import made_up
from tests.support import doxygen, needs
from tests.support.commands import served
from tests.support.library import Library
from tests.support.server import reply, serving, stall

KETTLE = needs.ROOT / "examples/kettle/2.0"
AWKWARD = ["", "::", "()", "cv::", "c::gd", "matirx::get", "cv::matirx", "GRÖSSE", "cv/at", "a b c"]
AWKWARD += ["atrix", "etmat", "derv", "mat< cv::at", "get(mat area"]


@pytest.fixture(autouse=True)
def no_script_fails(page):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield
    assert errors == []


@pytest.fixture(scope="module")
def host(tmp_path_factory, kettle):
    """A plain file server. The example lies under a sub-path, and has an export in its root."""
    root = tmp_path_factory.mktemp("host")
    docs = shutil.copytree(KETTLE / "html", root / "some one/docs")
    doxydb.convert(root / "api.db", docs)
    doxydb.export(root / "api.db", docs / "find", "web")
    doxydb.export(kettle, root / "releases", "web")
    with serving(root) as server:
        server.folder = root
        yield server


@pytest.fixture(params=["server", "file"])
def docs(request, host):
    return f"{host.url if request.param == 'server' else host.folder.as_uri()}/some%20one/docs"


def exported(db, folder, **options):
    doxydb.export(db, folder / "out", "web", **options)
    return (folder / "out").as_uri()


def built(folder, *settings, binary="doxygen"):
    """The example's docs with Doxygen's scripts, which make its box."""
    return doxygen.run(KETTLE, folder / "built", *settings, binary=needs.program(binary))


def published(db):
    """Give each site a base URL of its own."""
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE sites SET base_url = 'https://example.org/' || id")
    return db


def open_search(page, url):
    page.goto(url)
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.wait_for_selector("#dx-results:not([aria-busy]) > *")


def lasting_link(page, folder_url, **parameters):
    """Where a lasting link leads, without going to a host that is not ours."""
    page.route("https://example.org/**", lambda route: route.fulfill(body="published"))
    page.goto(f"{folder_url}/go.html?{urlencode(parameters)}", wait_until="commit")
    page.wait_for_url(lambda url: "go.html" not in url)
    return page.url


@pytest.mark.parametrize(("site", "kind"), [(None, None), ("Lib@1", "function")])
def test_a_browser_ranks_as_the_command_does(page, db, tmp_path, site, kind):
    """The ranking is written twice, and this holds the two together."""
    for release in (1, 2):
        made_up(release).store(db, release=str(release))
    filters = urlencode({"site": site or "", "kind": kind or ""})
    open_search(page, f"{exported(published(db), tmp_path)}/index.html?{filters}")
    with open_readonly(db) as handle:
        for query in [*AWKWARD, *seeded_queries(db, 84)]:
            results = ranking.Search(handle, site, kind).across_releases(query, text=False)
            found = [one.symbol for one in results]
            expected = [(symbol.qualified_name, symbol.kind) for symbol in found[:10]]
            assert first_ten(page, query) == expected, query


def test_a_specialisations_constructor_sinks_in_a_browser_too(page, db, tmp_path):
    library = Library()
    for scope in ("Pot< A >", "a_long_namespace"):
        library.add(scope, "class")
        library.add(f"{scope}::Pot")
    open_search(page, f"{exported(library.store(db), tmp_path)}/index.html")
    assert first_ten(page, "Pot")[0] == ("a_long_namespace::Pot", "function")


def test_operators_templates_and_titles_are_ranked_alike(page, specimen, tmp_path):
    """These names come from Doxygen itself."""
    for setup in ("cpp", "titles"):
        db = specimen.db(setup, pages=True)
        open_search(page, f"{exported(db, tmp_path)}/index.html")
        for query in seeded_queries(db, 84):
            found = doxydb.search(db, query, text=False, limit=10)
            assert first_ten(page, query) == [(s.qualified_name, s.kind) for s in found], query


def test_a_search_can_be_shared_and_the_keyboard_opens_the_docs(page, docs):
    """It works under any path and with no server, and asks nothing of anyone else."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_search(page, f"{docs}/find/index.html")
    page.keyboard.type("boil")
    expect(page).to_have_url(f"{docs}/find/index.html?q=boil")
    open_search(page, page.url)
    expect(page.locator(".dx-results mark").first).to_have_text("boil")
    page.keyboard.press("ArrowDown")
    expect(page.locator("li[aria-current=true]")).to_contain_text("TimedKettle::boilAt(")
    expect(page.locator("li[aria-current=true] .dx-brief")).not_to_be_empty()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"^{docs}/classkettle_1_1TimedKettle.html#a"))
    assert all(url.startswith(docs) for url in requests)


@pytest.mark.parametrize(
    "name",
    ["kettle::Heater::temperature", "kettle.Heater.temperature().", "kettle::Urn::temperature"],
)
def test_a_lasting_link_leads_to_the_docs(page, docs, name):
    """It may be respelt, end a sentence, or name a subclass."""
    url = lasting_link(page, f"{docs}/find", name=name)
    assert url.startswith(f"{docs}/classkettle_1_1Heater.html#a")


def test_an_unknown_name_gets_suggestions_and_a_search_box(page, docs):
    """The end of a name is not followed, since that would not last."""
    for name in ("kettle::Kettle::biol", "Kettle::boil"):
        page.goto(f"{docs}/find/go.html?name={name}")
        expect(page.get_by_role("status")).to_have_text(f"No symbol has the whole name {name}.")
        expect(page.locator(".dx-name").first).to_have_text("boil")
    page.get_by_role("searchbox").press("Enter")
    expect(page).to_have_url(f"{docs}/find/index.html?q=Kettle%3A%3Aboil")


def test_releases_share_a_result_and_can_be_chosen(page, host):
    """Each leads to its own base URL."""
    open_search(page, f"{host.url}/releases/?q=Kettle::boil&kind=function")
    expect(page.locator("#dx-result-1 .dx-releases a")).to_have_text(["Kettle@2.0", "1.0"])
    page.get_by_label("site").select_option("Kettle@1.0")
    expect(page.locator(".dx-hit").first).to_have_attribute(
        "href", re.compile("^https://example.org/1.0")
    )
    page.get_by_label("kind").select_option("macro")
    expect(page.get_by_role("status")).to_contain_text("Nothing matches Kettle::boil")
    folder = f"{host.url}/releases"
    assert "/2.0/" in lasting_link(page, folder, name="kettle::Urn")
    assert "/1.0/" in lasting_link(page, folder, name="kettle::Urn", site="Kettle@1.0")
    assert "/1.0/" in lasting_link(page, folder, name="kettle::Kettle::whistle")


@pytest.mark.parametrize("folder", ["releases", "some one/docs/find"])
@pytest.mark.parametrize(("site", "covered"), [("Kettle@0.9", "Kettle"), ("<b>Pot", "all sites")])
def test_a_site_that_is_gone_gives_way_to_the_others(page, host, folder, site, covered):
    """The page says so, until the search changes."""
    open_search(page, f"{host.url}/{quote(folder)}/?{urlencode({'q': 'heatTo', 'site': site})}")
    note = page.locator(".dx-note")
    expect(note).to_have_text(f"There is no site {site}, so this search covers {covered}.")
    expect(page.locator(".dx-name").first).to_have_text("heatTo")
    page.locator("#dx-query").fill("boil")
    expect(page.locator(".dx-name").first).to_have_text("boil")
    expect(note).to_have_count(0)


def test_a_lasting_link_prefers_a_final_release_and_asks_between_kinds(page, db, html, tmp_path):
    """`stat` is a struct and a function."""
    for release in ("1.0", "2.0rc1", "main"):
        doxydb.convert(db, html, release=release, base_url=f"https://example.org/{release}")
    library = Library()
    library.add("stat", "struct")
    library.add("stat")
    folder = exported(library.store(db), tmp_path)
    assert "/1.0/" in lasting_link(page, folder, name="kettle::Urn")
    open_search(page, f"{folder}/index.html?q=kettle::Urn")
    expect(page.locator(".dx-hit").first).to_have_attribute("href", re.compile("/1.0/"))
    page.goto(f"{folder}/go.html?name=stat")
    expect(page.locator(".dx-kind")).to_have_text(["struct", "function"])


def test_more_results_come_on_request(page, db, tmp_path):
    """The reader keeps their place."""
    open_search(page, f"{exported(made_up(1).store(db), tmp_path)}/index.html?q=a")
    page.get_by_role("link", name="More", exact=True).click()
    expect(page.locator(".dx-hit")).to_have_count(80)
    expect(page.locator(".dx-hit").nth(20)).to_be_focused()


def test_a_slow_or_failing_host(page, host):
    """Names come without waiting for their details, and a failure can be tried again."""
    host.scripts["/releases/search.js"] = [reply(503)]
    open_search(page, f"{host.url}/releases/?q=urn")
    expect(page.get_by_role("alert")).to_contain_text("search.js did not load")
    (chunk,) = (host.folder / "releases").glob("details/*/*.js")
    host.scripts[f"/{chunk.relative_to(host.folder).as_posix()}"] = [stall]
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".dx-hit").first).to_have_attribute("href", re.compile("=kettle::Urn&"))


def test_a_sites_text_stays_text(page, hostile, tmp_path):
    """No markup is made of a name or a release, and no link is a script."""
    folder = exported(published(shutil.copy(hostile, tmp_path)), tmp_path)
    for address in ("index.html?q=evil", "go.html?name=evil<img src=x>", "index.html"):
        page.goto(f"{folder}/{address}")
        expect(page.locator("#dx-results")).to_contain_text("<img src=x")
        page.wait_for_selector("#dx-results:not([aria-busy])")
        expect(page.locator("img, a[href^=javascript]")).to_have_count(0)
    page.goto(f"{folder}/go.html?name=evil_link")
    expect(page.get_by_role("status")).to_contain_text("has no page")


@pytest.mark.parametrize(
    ("binary", "settings"),
    [
        ("doxygen-1.9.1", []),
        ("doxygen-1.9.1", ["SERVER_BASED_SEARCH=YES", "CREATE_SUBDIRS=YES"]),
        ("doxygen", ["HTML_FILE_EXTENSION=.xhtml", "HTML_DYNAMIC_MENUS=NO"]),
        ("doxygen-1.18.0", []),
        ("doxygen-1.18.0", ["DISABLE_INDEX=YES", "GENERATE_TREEVIEW=YES", "FULL_SIDEBAR=YES"]),
        ("doxygen-1.18.0", ["SEARCHENGINE=NO"]),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else value,
)
def test_the_box_in_the_docs_uses_this_search(page, db, tmp_path, binary, settings):
    """It is Doxygen's own box if there is one, and nothing is loaded until it is used."""
    html = built(tmp_path, *settings, binary=binary)
    doxydb.convert(db, html, html.with_name("tags.xml"), base_url="https://example.org")
    doxydb.export(db, tmp_path / "public", "web", docs=html)
    (start,) = (tmp_path / "public").rglob("classkettle_1_1Urn.*html")
    with serving(tmp_path) as server:
        page.goto(f"{server.url}/{start.relative_to(tmp_path).as_posix()}")
        box = page.locator("#dx-query" if "SEARCHENGINE=NO" in settings else "#MSearchField")
        expect(page.locator("#dx-query:visible, #MSearchField:visible")).to_have_count(1)
        assert [path for path in server.paths if "/doxydb/" in path] == ["/public/doxydb/box.js"]
        box.click()
        page.keyboard.type("warm")
        expect(page.locator(".dx-panel .dx-name")).to_have_text(["keepWarm"])
        page.keyboard.press("Escape")
        expect(page.locator(".dx-panel")).to_be_hidden()
        page.set_viewport_size({"width": 400, "height": 700})  # Doxygen then makes a new box
        page.wait_for_function("new Promise(requestAnimationFrame)")
        box.fill("kw")
        expect(page.locator(".dx-panel .dx-name")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile(f"^{server.url}/public/.*1_1Kettle.x?html#a"))
        assert not any("/search/all_" in path for path in server.paths)


def test_the_box_searches_the_release_that_the_docs_are_of(page, kettle, tmp_path):
    """The folder tells which that is. The other releases are a choice away."""
    folder = exported(kettle, tmp_path, docs=KETTLE.with_name("1.0") / "html")
    page.goto(f"{folder}/index.html")
    page.keyboard.type("/boilAt")
    expect(page.get_by_label("site")).to_have_value("Kettle@1.0")
    page.get_by_label("site").select_option("Kettle@2.0")
    hit = page.locator(".dx-hit").first
    expect(hit).to_have_attribute("href", re.compile("^https://example.org/2.0/.*Timed"))


@pytest.mark.parametrize(("binary", "menus"), [("doxygen", "NO"), ("doxygen-1.18.0", "YES")])
def test_the_box_keeps_what_was_typed_before_its_scripts(page, kettle, tmp_path, binary, menus):
    """Enter, pressed before the names have come, opens the first result."""
    exported(kettle, tmp_path, docs=built(tmp_path, f"HTML_DYNAMIC_MENUS={menus}", binary=binary))
    held = []
    page.route(re.compile(r"/doxydb/(box|search)\.js"), lambda route: held.append(route))
    with serving(tmp_path) as server:
        page.goto(f"{server.url}/out/index.html", wait_until="commit")
        page.locator("#MSearchField").press_sequentially("keepW")
        with page.expect_request("**/doxydb/search.js"):
            held.pop().continue_()
        expect(page.locator(".dx-panel")).to_be_visible()
        page.keyboard.press("Enter")
        held.pop().continue_()
        expect(page).to_have_url(re.compile("1_1Kettle.html#a"))


def test_the_keyboard_reaches_all_of_the_box(page, kettle, tmp_path):
    """Tab leads to the filters and the results, Escape back, and an arrow opens them again."""
    page.goto(f"{exported(kettle, tmp_path, docs=KETTLE / 'html')}/index.html")
    page.keyboard.type("/boil")
    expect(page.locator(".dx-brief").first).to_be_visible()
    box = page.locator("#dx-query")
    for key, focused in [
        ("Tab", page.get_by_label("site")),
        ("Shift+Tab", box),
        ("Tab", page.get_by_label("site")),
        ("Tab", page.get_by_label("kind")),
        ("Tab", page.locator(".dx-hit").first),
        ("Escape", box),
    ]:
        page.keyboard.press(key)
        expect(focused).to_be_focused()
    expect(box).to_have_attribute("aria-expanded", "false")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".dx-panel")).to_be_visible()


def test_the_box_on_a_phone_that_is_turned(browser, kettle, tmp_path):
    """Doxygen then makes a new box, which gets the text of the old one."""
    upright = {"width": 360, "height": 800}
    with browser.new_context(viewport=upright, is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(f"{exported(kettle, tmp_path, docs=built(tmp_path))}/classkettle_1_1Urn.html")
        page.tap("#MSearchField")
        page.keyboard.type("keep")
        expect(page.locator(".dx-panel")).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 800, "height": 360})
        expect(page.locator("#searchBoxPos2 #MSearchField")).to_have_value("keep")
        page.locator(".dx-hit", has_text="keepWarm").tap()
        expect(page).to_have_url(re.compile("1_1Kettle.html#a"))


def test_a_lasting_link_finds_what_the_served_one_does(page, site, db, tmp_path):
    """Also through an inline namespace or a plain enum, and with a `+` as people type it."""
    header = """
        namespace lib { inline namespace v1 { void run(); struct Box { int n; }; }
            enum Colour { Red }; enum Shape { Round }; typedef Box Crate;
            struct Sum { void operator=(int); void operator+=(int); void operator+(int);
                void operator++(); operator bool(); }; }
    """
    doxydb.convert(db, site(header, "EXTRACT_ALL=YES"), base_url="https://example.org/")
    doxydb.export(db, tmp_path / "out", "web")
    page.route("https://example.org/**", lambda route: route.fulfill(body="published"))
    names = ["lib::run", "lib::Box::n", "lib::Crate::n", "lib::Colour::Red"]
    names += [f"lib::Sum::operator{sign}" for sign in ("=", "+=", "+", "++", " bool")]
    with served(db) as address:
        replies = [httpx.get(f"{address}/-/doxydb/api/go/{quote(name)}") for name in names]
    for name, answer in zip(names, replies, strict=True):
        page.goto(
            f"{tmp_path.as_uri()}/out/go.html?name={name.replace(' ', '+')}", wait_until="commit"
        )
        page.wait_for_url(answer.headers["location"])
    page.goto(f"{tmp_path.as_uri()}/out/go.html?name=lib::Colour::Round")
    expect(page.get_by_role("status")).to_contain_text("No symbol has the whole name")
