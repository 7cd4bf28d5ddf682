"""Whatever stops a writer, the earlier content stays. These tests use real processes."""

import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import pytest

import doxydb
from tests.support.commands import DOXYDB, killed_in_commit, process, refusal, served
from tests.support.rows import column, rows

# The real command line, made to wait when its rows are written but not yet committed.
_PAUSING = """
import sys
from doxydb.cli import main
from doxydb.store import write

def pause(db):
    print("written", flush=True)
    sys.stdin.readline()

write.analyze = pause
main()
"""


@contextmanager
def writer_in_mid_transaction(db, html, release):
    arguments = "convert", db, html, "--release", release, "--replace"
    with process(sys.executable, "-c", _PAUSING, *arguments, stdin=subprocess.PIPE) as writer:
        assert writer.stdout.readline() == "written\n"
        yield writer


def finish(writer):
    writer.communicate("\n")
    return writer.returncode


def dump(db):
    with closing(sqlite3.connect(db)) as connection:
        return list(connection.iterdump())


def releases(db):
    return [site.release for site in doxydb.sites(db)]


@pytest.fixture
def used(db, html):
    """A database with a site and a table of the user's own."""
    doxydb.convert(db, html, release="1", pages=False)
    rows(db, "CREATE TABLE notes AS SELECT 'kettle::Urn' AS name")
    return db


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_stopped_replacement_changes_nothing(used, html, stop):
    before = dump(used)
    with writer_in_mid_transaction(used, html, "1") as writer:
        writer.send_signal(stop)
        assert "Traceback" not in writer.stderr.read()
    assert releases(used) == ["1"]
    assert dump(used) == before


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_new_database_appears_whole_or_not_at_all(db, html, stop):
    with writer_in_mid_transaction(db, html, "1") as writer:
        assert not db.exists()
        writer.send_signal(stop)
        writer.wait()
    assert not db.exists()
    assert stop == signal.SIGKILL or list(db.parent.iterdir()) == [html]


def test_a_second_writer_waits_its_turn(used, html):
    with (
        writer_in_mid_transaction(used, html, "2") as first,
        process(*DOXYDB, "convert", used, html, "--release", "3") as second,
    ):
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(1)
        assert (finish(first), second.wait()) == (0, 0)
    assert releases(used) == ["3", "2", "1"]


def test_a_second_writer_gives_up_in_the_end(used, html, monkeypatch):
    monkeypatch.setattr("doxydb.store.database._LOCK_WAIT_SECONDS", 0.1)
    with writer_in_mid_transaction(used, html, "2"):
        assert "the other writer" in refusal("convert", used, html)


def test_two_writers_that_both_create_the_database_both_land(db, html):
    with writer_in_mid_transaction(db, html, "1") as slow:
        doxydb.convert(db, html, release="2")
        assert finish(slow) == 0
    assert releases(db) == ["2", "1"]


@pytest.mark.parametrize("target", ["api.db", "new.db"])
def test_a_full_disk_changes_nothing(used, specimen, target):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (used.stat().st_size,) * 2)

    before = dump(used)
    command = [*DOXYDB, "convert", used.with_name(target), specimen.html("briefs")]
    result = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.endswith("check for a full disk\n")
    assert dump(used) == before
    assert sorted(file.name for file in used.parent.iterdir()) == ["api.db", "html"]


def test_a_running_server_keeps_answering(used, html):
    def sites_with_an_urn():
        found = httpx.get(f"{address}/-/doxydb/api/search.json?q=Urn&kind=class").json()
        return [symbol["site"] for symbol in found]

    with served(used) as address, writer_in_mid_transaction(used, html, "2") as writer:
        assert sites_with_an_urn() == ["Kettle@1"]
        assert finish(writer) == 0
        assert sites_with_an_urn() == ["Kettle@2", "Kettle@1"]
    assert column(used, "SELECT name FROM notes") == ["kettle::Urn"]


@pytest.mark.parametrize("path", ["-/doxydb/api/search.json?q=Urn", "api/sites.json"])
def test_a_running_server_outlives_a_writer_killed_in_its_commit(used, specimen, path):
    """The first request rolls the journal back, be it for our page or for Datasette's."""
    before = used.read_bytes()
    with served(used) as address:
        assert "Kettle@1" in httpx.get(f"{address}/{path}").text
        killed_in_commit("convert", used, specimen.html("briefs"))
        answer = httpx.get(f"{address}/{path}")
    assert (answer.status_code, "Kettle@1" in answer.text) == (200, True)
    assert used.read_bytes() == before
