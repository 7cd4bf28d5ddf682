"""The manual's recipe for a proxy, run as it is written behind a real nginx that serves HTTPS."""

import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from subprocess import DEVNULL
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support import needs
from tests.support.commands import process
from tests.support.library import Library

OPERATORS = ["operator/", "operator%", "operator+", "operator<<", "operator[]", "operator bool"]
NGINX = """
    daemon off; master_process off; pid nginx.pid; events {}
    http {
        access_log off;
        client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
        uwsgi_temp_path tmp; scgi_temp_path tmp;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        server { listen 127.0.0.1:%d ssl; %s }
    }
"""
CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost"
    " -keyout key.pem -out cert.pem"
)
# This is how Datasette's own tests keep installed plugins out.
WITHOUT_PLUGINS = "import sys; sys._called_from_test = 1; from datasette.cli import cli; cli()"
MANY_ROWS = "WITH+n(n)+AS+(SELECT+1+UNION+ALL+SELECT+n%2B1+FROM+n+LIMIT+6000)+SELECT+n+FROM+n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def listening(port, *command, cwd):
    with process(*command, cwd=cwd, stdout=DEVNULL, stderr=None) as running:
        while running.poll() is None:
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.05)
        assert running.poll() is None, command
        yield


@contextmanager
def hosted(folder, kettle, program=("-m", "datasette")):
    """Give the public address, with its path."""
    nginx, openssl = needs.program("nginx"), needs.program("openssl")
    subprocess.run([openssl, *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
    library = Library()
    library.add("Lid", "class")
    library.add("Jug", "class", text="It has a [Lid](p0.html).", links=[("Lid", "text")])
    for name in OPERATORS:
        library.add(f"Jug::{name}")
    library.store(shutil.copy(kettle, folder / "api.db"))

    inner = free_port()
    manual = (needs.ROOT / "docs/browsing.md").read_text().replace("8001", str(inner))
    command, location = re.findall(r"(?s)```\w+\n(.*?)```", manual.partition("## Behind a")[2])
    _, *arguments = shlex.split(command.replace("\\\n", ""))
    with listening(inner, sys.executable, *program, *arguments, cwd=folder):
        outer = free_port()
        (folder / "nginx.conf").write_text(NGINX % (outer, location))
        with listening(outer, nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr", cwd=folder):
            yield f"https://127.0.0.1:{outer}/reference/"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory, kettle):
    with hosted(tmp_path_factory.mktemp("hosting"), kettle) as address:
        yield address


@pytest.fixture
def page(browser):
    """A page on which no style, script or form may fail."""
    with browser.new_context(ignore_https_errors=True) as context:  # the certificate is our own
        page, failed = context.new_page(), []
        page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
        yield page
    assert [url for url in failed if not url.endswith("favicon.ico")] == []


@pytest.mark.parametrize(
    "path",
    [
        "",
        "api",
        "api/api?_size=1&name=boil",
        "api/symbols?_size=1&_search=boil",
        "api/symbols/3",
        "api/prose?qualified_name=Jug",
        "api/parameters?_size=1",
        "api/lifetimes?_size=1",
        "api/listings?_size=1",
        "api/overloads?name=fill",
        "api?sql=select+qualified_name,path,ref_id+from+api+limit+1",
        "-/doxydb/api/",
        "-/doxydb/api/search?q=urn",
        "-/doxydb/api/site/Kettle@2.0",
        "-/doxydb/api/scope/kettle::Heater",
        "-/doxydb/api/diff?old=Kettle@1.0&new=Kettle@2.0",
    ],
)
def test_every_link_of_a_page_works(page, prefix, path):
    """Links that differ only in their values are tried once."""
    page.goto(prefix + path)
    links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
    ours = {re.sub(r"=[^&]*|#.*", "", link): link for link in links if "//127.0.0.1" in link}
    assert ours
    for link in ours.values():
        assert link.startswith(prefix), link
        response = page.request.get(link, max_redirects=0)
        assert response.status in (200, 302), link
        target = response.headers.get("location", "/reference/")
        assert re.match(r"/reference/(?!reference)|https://example.org/", target), link


@pytest.mark.parametrize("path", ["api/", "api/api/?name=boil", "api/overloads/"])
def test_a_trailing_slash_stays_under_the_prefix(page, prefix, path):
    page.goto(prefix + path)
    assert page.url == prefix + re.sub(r"/(?=\?|$)", "", path)


def test_the_csv_of_a_query_is_whole(page, prefix):
    page.goto(f"{prefix}api?sql={MANY_ROWS}")
    link = page.get_by_role("link", name="CSV").evaluate("link => link.href")
    assert page.request.get(link).text().split() == ["n", *map(str, range(1, 6001))]


@pytest.mark.parametrize("view", ["api", "parameters", "prose"])
def test_the_rows_start_on_the_first_screen(page, prefix, view):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{prefix}api/{view}")
    expect(page.locator(".rows-and-columns tbody td").first).to_be_in_viewport(ratio=0.5)


def test_a_datasette_without_the_plugin(page, tmp_path, kettle):
    """It has the views and searches the prose, and nginx keeps it under the prefix."""
    with hosted(tmp_path, kettle, ("-c", WITHOUT_PLUGINS)) as prefix:
        for view in ("api", "parameters", "lifetimes", "prose"):
            page.goto(f"{prefix}api/{view}/")
            assert page.url == f"{prefix}api/{view}"
            expect(page.locator("td.col-qualified_name").first).not_to_be_empty()
        assert "doxydb" not in page.locator("head").inner_html()
        page.locator("input[name=_search]").fill('"after boiling"')
        page.keyboard.press("Enter")
        expect(page.locator("td.col-qualified_name")).to_have_text(["kettle::Kettle::keepWarm"])


def test_the_forms_of_a_table(page, prefix):
    """Its search box, then a filter, then a facet."""
    page.goto(f"{prefix}api/api")
    page.locator("input[name=_search]").fill("boil")
    page.locator("select[name=_filter_column]").select_option("release")
    page.locator("input[name=_filter_value]").fill("2.0")
    page.get_by_role("button", name="Apply").click()
    page.locator(".facet-info").get_by_role("link", name="function").click()
    expect(page.locator("td.col-name")).to_have_text(["boil", "boil", "boilAt", "boilingPointAt"])
    assert page.url.startswith(f"{prefix}api/api?")


@pytest.mark.parametrize("path", ["api/overloads", "api?sql=select+'kettle::Kettle::'||:name"])
def test_the_form_of_a_query(page, prefix, path):
    """A canned one, and the visitor's own."""
    page.goto(prefix + path)
    page.locator("input[name=name]").fill("fill")
    page.keyboard.press("Enter")
    expect(page.locator("table.rows-and-columns")).to_contain_text("kettle::Kettle::fill")


def test_live_search(page, prefix):
    """The script asks under the prefix too."""
    page.goto(f"{prefix}-/doxydb/api/")
    page.get_by_role("searchbox").fill("keepWarm")
    page.keyboard.press("Shift+Enter")
    expect(page.locator("h1")).to_have_text("function keepWarm")


@pytest.mark.parametrize("name", OPERATORS)
def test_a_lasting_link_to_an_operator(page, prefix, name):
    """nginx decodes a path, and encodes it again in its own way."""
    page.goto(f"{prefix}-/doxydb/api/go/Jug::{quote(name, safe='')}")
    expect(page.locator("h1")).to_have_text(f"function {name}")
