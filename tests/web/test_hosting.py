"""The manual's recipe for a proxy, run as it is written behind a real nginx."""

import re
import shlex
import shutil
import socket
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
        server { listen 127.0.0.1:%d; %s }
    }
"""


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


@pytest.fixture(scope="module")
def prefix(tmp_path_factory, kettle):
    """The public address, with its path."""
    nginx, folder = needs.program("nginx"), tmp_path_factory.mktemp("hosting")
    library = Library()
    library.add("Jug", "class")
    for name in OPERATORS:
        library.add(f"Jug::{name}")
    library.store(shutil.copy(kettle, folder / "api.db"))

    inner = free_port()
    manual = (needs.ROOT / "docs/browsing.md").read_text().replace("8001", str(inner))
    command, location = re.findall(r"(?s)```\w+\n(.*?)```", manual.partition("## Behind a")[2])
    arguments = shlex.split(command.replace("\\\n", ""))
    with listening(inner, sys.executable, "-m", *arguments, cwd=folder):
        outer = free_port()
        (folder / "nginx.conf").write_text(NGINX % (outer, location))
        with listening(outer, nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr", cwd=folder):
            yield f"http://127.0.0.1:{outer}/reference/"


@pytest.fixture
def page(page, prefix):
    """A page on which no style, script or form may fail."""
    failed = []
    page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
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
        response = page.request.get(link, max_redirects=0)
        assert response.status in (200, 302), link
        target = response.headers.get("location", "/reference/")
        assert re.match(r"/reference/(?!reference)|https://example.org/", target), link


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
