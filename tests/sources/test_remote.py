"""Sites on a real web server that is slow, busy, guarded or wrong."""

import base64
import shutil
import signal
import subprocess
import sys
import threading
from email.utils import formatdate

import pytest

import doxydb
from doxydb.sources import limits
from tests.support.commands import DOXYDB, process, refusal, run
from tests.support.rows import column, facts, problems
from tests.support.server import reply, serving, stall
from tests.support.shards import anchor, entry, shard

SHARD = "/html/search/functions_0.js"


@pytest.fixture
def server(html):
    with serving(html.parent) as running:
        yield running


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, which are noted and not taken."""
    noted = []
    monkeypatch.setattr("doxydb.sources.remote.time.sleep", noted.append)
    return noted


@pytest.mark.parametrize(
    "path",
    [
        "/html",
        "/html/",
        "/html/index.html",
        "/html/classkettle_1_1Urn.html?x=1#details",
        "/html/search/",
        SHARD,
    ],
)
def test_any_page_leads_to_the_site(db, server, path):
    site = doxydb.convert(db, server.url + path).site
    assert (site.name, site.base_url, site.errors) == ("Kettle@2.0", f"{server.url}/html/", 0)
    assert facts(db, "kettle::Urn", "url") == {(f"{server.url}/html/classkettle_1_1Urn.html",)}


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("/html/classkettle_1_1Urn", "classkettle_1_1Urn.html"),
        ("/html/index", "index.html"),
        ("/html", "index.html"),
    ],
)
def test_a_page_served_with_no_extension_leads_to_the_site(db, server, html, path, page):
    server.scripts[path] = [reply(200, (html / page).read_bytes())]
    assert doxydb.convert(db, server.url + path).site.base_url == f"{server.url}/html/"


@pytest.mark.parametrize("rest", ["", "/", "/index.html", "/search/", "/search/all_0.js"])
def test_a_site_in_a_folder_called_search(db, server, html, rest):
    html.rename(html.with_name("search"))
    site = doxydb.convert(db, f"{server.url}/search{rest}").site
    assert (site.name, site.base_url) == ("Kettle@2.0", f"{server.url}/search/")


@pytest.mark.parametrize("folder", ["html", "2.0", "1.x"])
def test_a_server_that_serves_no_folders(db, server, html, folder):
    html.rename(html.with_name(folder))
    server.scripts[f"/{folder}"] = [reply(403)]
    assert doxydb.convert(db, f"{server.url}/{folder}").site.base_url == f"{server.url}/{folder}/"


def test_a_page_in_a_subdirectory_leads_to_the_site(db, specimen):
    html = specimen.html("subdirs")
    with serving(html) as server:
        page = next(html.rglob("classpond_1_1Frog.html")).relative_to(html)
        assert doxydb.convert(db, f"{server.url}/{page}").site.base_url == f"{server.url}/"


@pytest.mark.parametrize(
    "answer",
    [
        reply(302, Location="/html/"),
        reply(200, b'<html><meta http-equiv="refresh" content="0; url=../html/index.html">'),
    ],
)
def test_redirects_are_followed(db, server, answer):
    server.scripts["/latest/"] = [answer]
    assert doxydb.convert(db, f"{server.url}/latest/").site.base_url == f"{server.url}/html/"


def test_pages_are_fetched_only_when_asked_for_and_then_once(db, server):
    assert "add --pages" in run("convert", db, f"{server.url}/html/").stderr
    assert not any("classkettle" in path for path in server.paths)
    doxydb.convert(db, f"{server.url}/html/", pages=True, replace=True)
    assert server.paths.count("/html/classkettle_1_1Urn.html") == 1
    assert facts(db, "kettle::Urn::pour", "type") == {("void",)}


def test_a_busy_server_is_given_the_time_it_asks_for(db, server, waits):
    server.scripts[SHARD] = [
        reply(429, Retry_After="7"),
        reply(503),
        reply(429, Retry_After=formatdate(0, usegmt=True)),
    ]
    assert doxydb.convert(db, f"{server.url}/html/").problems == ()
    assert waits == [7, 1, 0]


@pytest.mark.parametrize(
    ("answers", "code", "attempts"),
    [
        ([reply(404)], "missing-shard", 1),
        ([reply(403)], "unreadable-shard", 1),
        ([reply(429)] * 9, "unreadable-shard", 4),
        ([reply(429, Retry_After="86400")], "unreadable-shard", 1),
        ([reply(200, b"var searchData", Content_Length=99)] * 9, "unreadable-shard", 4),
        ([reply(200, b"<!DOCTYPE html><p>Oops")], "unreadable-shard", 1),
        ([stall], "unreadable-shard", 1),
    ],
    ids=["404", "403", "429 for ever", "429 for a day", "broken off", "a web page", "stalled"],
)
def test_one_failing_shard_costs_that_shard(db, server, waits, answers, code, attempts):
    server.scripts[SHARD] = list(answers)
    doxydb.convert(db, f"{server.url}/html/", timeout=1)
    assert problems(db) == [("search/functions_0.js", None, code, "error")]
    assert server.paths.count(SHARD) == attempts


def test_a_server_that_goes_down_ends_the_run(db, server, html, waits):
    for file in html.glob("search/*_*.js"):
        server.scripts[f"/html/search/{file.name}"] = [reply(500)] * 4
    assert "500 Internal Server Error" in refusal("convert", db, f"{server.url}/html/")
    assert not db.exists()


def test_a_server_that_answers_every_path_with_a_page(db, server):
    server.scripts["*"] = [reply(200, b"<!DOCTYPE html><title>Sign in</title>")] * 20
    assert "answers with an HTML page" in refusal("convert", db, f"{server.url}/html/")


def test_a_wrong_address_is_refused(db, server):
    assert "404 Not Found" in refusal("convert", db, f"{server.url}/nowhere/")
    server.scripts["/html/"] = [stall]
    assert "timed out" in refusal("convert", db, f"{server.url}/html/", "--timeout", "0.2")


@pytest.mark.parametrize(
    ("status", "step"), [(401, "NAME:PASSWORD@"), (403, "may read it"), (503, "try again later")]
)
def test_a_refusal_names_the_step_that_fits_it(db, server, waits, status, step):
    server.scripts["*"] = [reply(status)] * 9
    assert step in refusal("convert", db, f"{server.url}/html/")


def test_ctrl_c_does_not_wait_for_a_server_that_stalls(db, server):
    asked = threading.Event()
    server.scripts[SHARD] = [lambda handler: (asked.set(), stall(handler))]
    with process(*DOXYDB, "convert", db, f"{server.url}/html/", "--timeout", "600") as running:
        assert asked.wait(30)
        running.send_signal(signal.SIGINT)
        assert running.communicate(timeout=30) == ("", "Interrupted.\n")
    assert running.returncode == 130


def test_ctrl_c_during_start_up_prints_no_traceback():
    script = """
import runpy, signal, sys
sys.addaudithook(
    lambda event, args: event == "import" and args[0] == "click" and signal.raise_signal(2)
)
runpy.run_module("doxydb", run_name="__main__")
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


def test_credentials_are_sent_but_neither_stored_nor_printed(db, server):
    url = server.url.replace("//", "//ann:s3cret@")
    server.scripts[SHARD] = [reply(404)]
    said = run("convert", db, f"{url}/html/").output + refusal("convert", db, f"{url}/nowhere/")
    assert "s3cret" not in said
    assert b"s3cret" not in db.read_bytes()
    expected = "Basic " + base64.b64encode(b"ann:s3cret").decode()
    assert {credentials for _, credentials in server.requests} == {expected}


def test_credentials_do_not_follow_a_redirect_to_another_server(db, server, html):
    with serving(html) as other:
        server.scripts["/moved/"] = [reply(302, Location=f"{other.url}/")]
        doxydb.convert(db, server.url.replace("//", "//ann:s3cret@") + "/moved/")
    assert {credentials for _, credentials in other.requests} == {None}


def test_nothing_outside_the_site_is_fetched(db, server, html):
    with serving(html) as other:
        places = [f"{other.url}/classA.html", "../../classB.html", "../%2e%2e/classC.html"]
        links = [entry(f"f{n}", (f"{url}#{anchor(url)}", "A")) for n, url in enumerate(places)]
        (html / "search/functions_0.js").write_text(shard(*links))
        doxydb.convert(db, f"{server.url}/html/", pages=True)
    assert column(db, "SELECT name FROM symbols WHERE external") == ["f0", "f1", "f2"]
    assert other.paths == []
    assert all(path.startswith("/html/") and "%2" not in path for path in server.paths)


def test_a_tag_file_by_url(db, specimen):
    with serving(specimen.build("c")) as server:
        doxydb.convert(db, f"{server.url}/html/", tagfile=f"{server.url}/tags.xml")
    assert facts(db, "bucket::size", "type") == {("int",)}


def test_a_download_past_the_limit_is_refused(db, server, html, monkeypatch):
    server.scripts[SHARD] = [reply(200, Content_Length=limits.FILE_BYTES + 1)]
    assert "larger than the limit" in refusal("convert", db, f"{server.url}/html/")
    shutil.make_archive(html, "zip", html)
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 100)
    assert "larger than the limit" in refusal("convert", db, f"{server.url}/html.zip")
