"""An export replaces only what an export wrote, in every format."""

import os
import shutil
import stat

import pytest

import doxydb
from doxydb.exports import output
from tests.exports.test_web_folder import contents
from tests.support.commands import run

FORMATS = ["tagfile", "inventory", "docset", "web"]
ONE_FILE = {"docset": "Contents/Info.plist", "web": "llms.txt"}


@pytest.fixture
def export(kettle, html, tmp_path):
    def run_export(format_, release="2.0", out=tmp_path / "out"):
        doxydb.export(kettle, out, format_, site=f"Kettle@{release}", docs=html)
        return out / ONE_FILE.get(format_, "")

    return run_export


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("format_", FORMATS)
def test_an_untouched_export_is_replaced_and_keeps_its_permissions(export, tmp_path, format_):
    file = export(format_, "1.0")
    before = file.read_bytes()
    (tmp_path / "out").chmod(0o700)
    file.chmod(0o600)
    assert export(format_).read_bytes() != before
    assert (mode(file), mode(tmp_path / "out") & 0o77) == (0o600, 0)


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("edit", [lambda old: old + b"mine", lambda _: b"#include <mine.h>"])
def test_a_file_that_the_user_wrote_or_edited_is_not_replaced(export, tmp_path, format_, edit):
    """Nor is any other."""
    file = export(format_, "1.0")
    file.write_bytes(edit(file.read_bytes()))
    before = contents(tmp_path)
    with pytest.raises(doxydb.DoxydbError, match=f"{file.name} is not as an export left it"):
        export(format_)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("format_", ["tagfile", "web"])
def test_line_endings_that_git_changed_are_no_edit(export, format_):
    file = export(format_, "1.0")
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert b"\r" not in export(format_).read_bytes()


@pytest.mark.parametrize("format_", ["docset", "web"])
def test_what_the_user_adds_stays_and_what_is_stale_goes(export, html, tmp_path, format_):
    (html / "old").mkdir()
    (html / "old/figure.png").touch()
    export(format_)
    shutil.rmtree(html / "old")
    out = tmp_path / "out"
    (out / "icon.png").write_text("mine")
    (out / "drafts").mkdir()
    (out / "link").symlink_to(html)
    export(format_)
    assert (out / "icon.png").read_text() == "mine"
    assert ((out / "drafts").is_dir(), (out / "link").is_symlink()) == (True, True)
    assert [name for _, folders, _ in os.walk(out) for name in folders if name == "old"] == []


def test_a_file_that_is_added_meanwhile_stays(tmp_path):
    for _ in range(2):
        with output.writing_folder(tmp_path / "out") as draft:
            (draft / "page").touch()
            if (tmp_path / "out").exists():
                (tmp_path / "out/CNAME").touch()
    assert contents(tmp_path / "out").keys() == {output.MANIFEST, "page", "CNAME"}


def test_nothing_is_written_or_deleted_outside_the_folder(export, tmp_path):
    """Not through a link, nor for a manifest that says so."""
    export("web", "1.0")
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    (out / "doxydb/markdown").rename(elsewhere)
    manifest = (out / output.MANIFEST).read_text()
    (out / output.MANIFEST).write_text(
        manifest + manifest.replace("doxydb/markdown", "../elsewhere")
    )
    (out / "doxydb/markdown").symlink_to(elsewhere)
    before = contents(elsewhere)
    with pytest.raises(doxydb.DoxydbError, match="markdown is not as an export left it"):
        export("web")
    (out / "doxydb/markdown").unlink()
    export("web")
    assert contents(elsewhere) == before


def test_the_current_folder_stays_the_same_folder(kettle, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        doxydb.export(kettle, ".", "web")
    assert tmp_path.samefile(".")
    assert (tmp_path / "index.html").is_file()


def test_a_copy_of_the_docs_has_what_a_server_reads_and_names_what_it_lacks(kettle, html, tmp_path):
    for name in (".htaccess", ".well-known/security.txt", ".git/config", "images/a.png", "private"):
        (html / name).parent.mkdir(exist_ok=True)
        (html / name).write_text(name)
    (html / "private").chmod(0o600)
    (html / "images").chmod(0o750)
    links = {"figures": "images", "images/up": "..", "outside": tmp_path, "repository": ".git"}
    for name, target in links.items():
        (html / name).symlink_to(target)
    out = tmp_path / "out"
    said = run("export", kettle, out, "--format", "web", "--docs", html).stderr
    assert contents(out).keys() > {".htaccess", ".well-known/security.txt", "figures/a.png"}
    assert ": .git, figures/up, images/up, outside, repository\n" in said
    assert (mode(out / "private"), mode(out / "images")) == (0o600, 0o750)
