"""Folders, loose files and archives: the many ways to hand over one site."""

import gzip
import os
import shutil
import subprocess
import tarfile
import zipfile
from contextlib import ExitStack

import httpx
import pytest

import doxydb
from doxydb.reading.locate import locate
from doxydb.sources import limits
from tests.support.commands import DOXYDB, refusal, served
from tests.support.rows import column, content, facts, problems
from tests.support.server import serving


def packed(html, format_):
    return shutil.make_archive(html.parent / "docs", format_, html.parent, html.name)


def tar_in_zip(html):
    with zipfile.ZipFile(html.parent / "github-pages.zip", "w") as archive:
        archive.write(shutil.make_archive(html.parent / "artifact", "tar", html), "artifact.tar")
    return archive.filename


FORMS = {
    "search folder": lambda html: html / "search",
    "home page": lambda html: html / "index.html",
    "any page": lambda html: html / "classkettle_1_1Urn.html",
    "folder above": lambda html: html.parent,
    "zip": lambda html: packed(html, "zip"),
    "tar.gz": lambda html: packed(html, "gztar"),
    "tar.xz": lambda html: packed(html, "xztar"),
    "tar in a zip": tar_in_zip,
    "tar.bz2 of no name": lambda html: shutil.move(packed(html, "bztar"), html.parent / "download"),
    "in a folder called search": lambda html: html.rename(html.with_name("search")),
    "zip of no name": lambda html: shutil.move(packed(html, "zip"), html.parent / "download"),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_bytes(tmp_path, html, form):
    doxydb.convert(tmp_path / "folder.db", html)
    doxydb.convert(tmp_path / "other.db", form(html))
    assert (tmp_path / "other.db").read_bytes() == (tmp_path / "folder.db").read_bytes()


@pytest.mark.parametrize("setup", ["briefs", "subdirs", "titles", "xhtml", "unicode"])
def test_a_folder_its_archives_and_its_url_give_the_same_rows(specimen, tmp_path, setup):
    html = shutil.copytree(specimen.html(setup), tmp_path / "html", copy_function=shutil.copy)
    home = next(html.glob("index.*html")).name
    with serving(tmp_path) as server:
        sources = [packed(html, "zip"), packed(html, "gztar")]
        sources += [f"{server.url}/html/{home}", f"{server.url}/docs.zip"]
        for number, source in enumerate(sources):
            doxydb.convert(tmp_path / f"{number}.db", source, pages=True)
            assert content(tmp_path / f"{number}.db") == content(specimen.db(setup, pages=True))


def test_loose_shards_in_any_order_give_the_index(specimen, tmp_path):
    files = sorted(specimen.html("cpp", "1.9.4").glob("search/*"))
    for name, order in (("sorted.db", files), ("reversed.db", files[::-1])):
        doxydb.convert(tmp_path / name, *order)
        assert content(tmp_path / name) == content(specimen.db("cpp", "1.9.4", pages=False))


def test_a_renamed_search_folder_still_misses_a_listed_shard(db, html):
    (html / "search/enums_0.js").unlink()
    doxydb.convert(db, (html / "search").rename(html / "shards"))
    assert problems(db) == [("enums_0.js", None, "missing-shard", "error")]


def test_a_site_with_no_home_page_is_named_after_its_folder(db, html):
    (html / "index.html").unlink()
    assert doxydb.convert(db, html.rename(html.with_name("teapot"))).site.name == "teapot"


def test_a_folder_with_several_sites_lists_them(db, html, tmp_path):
    shutil.copytree(html, tmp_path / "v2/docs")
    assert "2 sites (html, v2/docs)" in refusal("convert", db, tmp_path)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("nosearch", "SEARCHENGINE=NO"),
        ("server", "server-side or external search"),
        ("external", "server-side or external search"),
    ],
)
def test_a_site_with_no_index_says_why_it_needs_its_pages(specimen, db, setup, cause):
    """A URL's pages are not read unless they are asked for."""
    html = specimen.html(setup, "live")
    assert cause in refusal("convert", db, html, "--no-pages")
    with serving(html) as server:
        assert cause in refusal("convert", db, server.url)


@pytest.mark.parametrize("home", ["index.html", "index.xhtml", "index.htm", "index.php"])
def test_a_site_with_no_index_is_found_from_any_page_or_from_above(specimen, tmp_path, home):
    html = shutil.copytree(specimen.html("subdirs"), tmp_path / "www/api")
    shutil.rmtree(html / "search")
    (html / "index.html").rename(html / home)
    (html / "doxygen.css").touch()
    (html.parent / "index.html").write_text("<h1>Welcome to our project</h1>")
    page = next(html.rglob("classpond_1_1Frog.html"))
    page.write_bytes(page.read_bytes().replace(b"search/search", b"other"))
    with serving(tmp_path) as server, ExitStack() as cleanup:
        local = [html, html / home, page, html.parent, packed(html.parent, "gztar")]
        remote = [f"{server.url}/{path.relative_to(tmp_path)}" for path in (html / home, page)]
        for source in local + remote:
            assert locate([source], 5, cleanup).site.tree.read(home) == (html / home).read_bytes()


@pytest.mark.parametrize("format_", ["zip", "gztar"])
def test_a_cut_off_archive_is_refused(db, html, tmp_path, format_):
    archive = tmp_path / packed(html, format_)
    archive.write_bytes(archive.read_bytes()[:-2000])
    assert "damaged archive" in refusal("convert", db, archive)


@pytest.mark.parametrize("format_", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_an_archive_is_known_by_its_content(tmp_path, html, format_):
    doxydb.convert(tmp_path / "folder.db", html)
    archive = (tmp_path / packed(html, format_)).rename(tmp_path / "gh-pages")
    with serving(tmp_path) as server:
        doxydb.convert(tmp_path / "url.db", f"{server.url}/gh-pages")
    pipe = "-" if format_ == "zip" else "/dev/stdin"
    command = [*DOXYDB, "convert", tmp_path / "pipe.db", pipe]
    subprocess.run(command, input=archive.read_bytes(), check=True, capture_output=True)
    for name in ("url.db", "pipe.db"):
        assert (tmp_path / name).read_bytes() == (tmp_path / "folder.db").read_bytes()


def with_wrong_checksum(tar, _):
    zipped = gzip.compress(tar)
    return zipped[:-8] + bytes(4) + zipped[-4:]


TAR_DAMAGE = {
    "wrong checksum": with_wrong_checksum,
    "no checksum": lambda tar, _: gzip.compress(tar)[:-8],
    "cut between members": lambda tar, last: tar[:last],
    "bad header": lambda tar, last: tar[:last] + b"?" + tar[last + 1 :],
}


@pytest.mark.parametrize("damage", TAR_DAMAGE.values(), ids=TAR_DAMAGE)
def test_a_tar_that_is_damaged_near_its_end_is_refused(db, html, tmp_path, damage):
    tar = tmp_path / packed(html, "tar")
    with tarfile.open(tar) as archive:
        last = archive.getmembers()[-1].offset
    tar.write_bytes(damage(tar.read_bytes(), last))
    assert "damaged archive" in refusal("convert", db, tar)


def test_members_are_counted_before_any_is_parsed(db, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 1000)
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 10)  # so that it closes as a large one does
    (tmp_path / "many.tar").write_bytes(tarfile.TarInfo("a").tobuf() * 1001 + bytes(1024))
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(1001):
            archive.writestr(str(number), "")
    monkeypatch.delattr(tarfile, "TarFile")
    monkeypatch.delattr(zipfile, "ZipFile")
    for name in ("many.tar", "many.zip"):
        assert "more than 1,000 members" in refusal("convert", db, tmp_path / name)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_linked_member_of_a_tar_is_read(tmp_path, html, link, monkeypatch):
    doxydb.convert(tmp_path / "folder.db", html)
    monkeypatch.chdir(html / "search")
    (html / "search/functions_0.js").rename(html / "a-copy")
    link("../a-copy", "functions_0.js")
    doxydb.convert(tmp_path / "tar.db", packed(html, "gztar"))
    assert content(tmp_path / "tar.db") == content(tmp_path / "folder.db")


def test_a_link_to_a_hidden_file_is_neither_served_nor_copied(kettle, html, tmp_path):
    (html / ".git").mkdir()
    (html / ".git/config").write_text("token")
    (html / "notes.txt").symlink_to(".git/config")
    (html / "history").symlink_to(".git")
    (html / "start.html").symlink_to("index.html")
    with served(kettle, "--docs", f"Kettle@2.0={html}") as address:
        docs = httpx.get(f"{address}/-/doxydb/kettle/go/kettle::Urn").headers["location"]
        folder = httpx.URL(address).join(docs)
        answers = [httpx.get(folder.join(n)) for n in ("start.html", "notes.txt", "history/config")]
    assert [answer.status_code for answer in answers] == [200, 404, 404]
    doxydb.export(kettle, tmp_path / "k.docset", "docset", site="Kettle@2.0", docs=html)
    copied = {path.name for path in (tmp_path / "k.docset").rglob("*")}
    assert copied & {"start.html", "notes.txt", "config"} == {"start.html"}


def test_a_link_out_of_a_tar_is_not_followed(db, html, tmp_path):
    page = html / "classkettle_1_1Urn.html"
    page.symlink_to(page.rename(tmp_path / "outside.html"))
    with tarfile.open(tmp_path / "docs.tar", "w") as archive:
        archive.add(html, "html")
    doxydb.convert(db, tmp_path / "docs.tar")
    assert facts(db, "kettle::Urn::pour", "brief") == {(None,)}
    assert column(db, "SELECT file FROM problems") == [page.name]


def test_a_damaged_member_of_a_zip_costs_only_itself(db, html, tmp_path):
    with zipfile.ZipFile(tmp_path / "docs.zip", "w") as archive:
        for file in html.rglob("*.*"):
            archive.write(file, file.relative_to(html))
    stored, shard = (tmp_path / "docs.zip").read_bytes(), html / "search/enums_0.js"
    (tmp_path / "docs.zip").write_bytes(
        stored.replace(shard.read_bytes(), shard.read_bytes().upper())
    )
    doxydb.convert(db, tmp_path / "docs.zip")
    assert problems(db) == [("search/enums_0.js", None, "unreadable-shard", "error")]


def test_a_shard_past_the_limit_is_refused_unread(db, html):
    with (html / "search/all_0.js").open("ab") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "search/all_0.js is larger than the limit of 200 MB" in refusal("convert", db, html)


@pytest.mark.parametrize("limit", ["FILE_BYTES", "INDEX_BYTES", "ARCHIVE_BYTES", "ARCHIVE_MEMBERS"])
@pytest.mark.parametrize("format_", ["zip", "gztar"])
def test_an_archive_past_a_limit_is_refused(db, html, monkeypatch, limit, format_):
    monkeypatch.setattr(limits, limit, 20)
    line = refusal("convert", db, packed(html, format_))
    assert "larger than the limit" in line or "more than 20 members" in line
    assert not db.exists()
