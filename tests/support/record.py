"""Record Doxygen's output for the tests and the example.

    python -m tests.support.record [--builds] DOXYGEN...

Each Doxygen gives one archive in tests/recorded. The first also builds examples/kettle, and the
sources in TESTS_WITH_BUILDS, which is all that --builds does.
Only what is made from this project's sources is kept: none of
Doxygen's scripts, styles or images.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.support import builds, doxygen, rows
from tests.support.specimen import Specimen

ROOT = Path(__file__).parents[2]
SETUPS_WITH_ROWS = ("cpp", "weir", "mill", "c", "java", "python", "csharp")
TESTS_WITH_BUILDS = ("tests/compare", "tests/reading/test_whole_manual.py", "tests/query")
_INDEX = re.compile(r"search/(?:[a-z]+_[0-9a-f]+|searchdata)\.js")
_PAGE = re.compile(r"(?!search/).*\.(?:x?html|php)|kettle\.css")
_UNUSED_PAGE = re.compile(
    r"(?:functions|globals|namespacemembers|dir_|classes|doxygen_crawl|graph_legend|inherits)"
    r"|search(?:_\w+)?\.php"
)
_SOURCE_FOLDER = re.compile(rb"/[\w./-]*/pytest-\d+/[\w/-]*build\d+")
_INLINE_SCRIPT = re.compile(rb"<script(?![^>]* src=)[^>]*>.*?</script>\n?", re.DOTALL)


def recorded(file, html):
    """What is kept of a file in an HTML folder, if anything."""
    name = file.relative_to(html).as_posix()
    if _INDEX.fullmatch(name):
        return file.read_bytes()
    if _PAGE.fullmatch(name) and not _UNUSED_PAGE.match(file.name):
        return _INLINE_SCRIPT.sub(b"", file.read_bytes())
    return None


def record_builds(binary):
    """Record each build that TESTS_WITH_BUILDS ask for."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as programs:
        Path(programs, "doxygen").symlink_to(shutil.which(binary))
        path = os.pathsep.join([programs, os.environ["PATH"]])
        environment = os.environ | {builds.RECORDING: scratch, "PATH": path}
        pytest = [sys.executable, "-m", "pytest", "-n=auto", "-k=not a_live and not the_live"]
        subprocess.run([*pytest, *TESTS_WITH_BUILDS], cwd=ROOT, env=environment)
        pack(scratch, builds.ARCHIVE)


def record_specimen(binary):
    version = subprocess.check_output([binary, "--version"], text=True).split()[0]
    target = ROOT / "tests/recorded" / f"{version}.tar.xz"
    with tempfile.TemporaryDirectory() as scratch:
        doxygen.build_all(Path(scratch), binary)
        pack(scratch, target)


def pack(scratch, target):
    with tarfile.open(target, "w:xz") as archive:
        # Like files side by side compress best.
        for file in sorted(Path(scratch).glob("*/**/*.*"), key=lambda path: (path.name, path)):
            setup, folder, *_ = file.relative_to(scratch).parts
            is_xml = folder == "xml" and file.suffix == ".xml" and file.stem != "Doxyfile"
            content = None
            if folder == "html":
                content = recorded(file, Path(scratch, setup, folder))
            elif folder == "tags.xml" or (is_xml and setup in doxygen.WITH_XML):
                content = file.read_bytes()
            if content:
                content = content.replace(bytes(doxygen.SPECIMEN), b"/specimen")
                content = content.replace(scratch.encode(), b"/out")
                content = _SOURCE_FOLDER.sub(b"/sources", content)
                info = tarfile.TarInfo(file.relative_to(scratch).as_posix())
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))


def record_rows():
    with tempfile.TemporaryDirectory() as scratch:
        specimen = Specimen(Path(scratch))
        for setup in SETUPS_WITH_ROWS:
            text = rows.as_text(specimen.db(setup, pages=True))
            (ROOT / f"tests/recorded/rows-{setup}.txt").write_text(text, encoding="utf-8")


def record_example(binary):
    for header in sorted(ROOT.glob("examples/kettle/*/kettle.h")):
        release = header.parent
        for stale in release.glob("html/**/*.*"):
            stale.unlink()
        environment = {**os.environ, "RELEASE": release.name}
        subprocess.run([binary, "../Doxyfile"], cwd=release, env=environment, check=True)
        for file in release.glob("html/**/*.*"):
            if content := recorded(file, release / "html"):
                file.write_bytes(content)
            else:
                file.unlink()


if __name__ == "__main__":
    programs = [argument for argument in sys.argv[1:] if argument != "--builds"]
    record_builds(programs[0])
    if "--builds" not in sys.argv:
        record_example(programs[0])
        for program in programs:
            record_specimen(program)
        record_rows()
