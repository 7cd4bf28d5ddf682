"""The specimen as five recorded versions of Doxygen document it, and the "live" one on PATH."""

import tarfile

import doxydb
from tests.support import doxygen, needs

VERSIONS = ("1.9.1", "1.9.4", "1.9.7", "1.13.2", "1.18.0")
INDEXED_SETUPS = [setup for setup in doxygen.SETUPS if setup not in doxygen.WITHOUT_INDEX]


def unpack(path, folder):
    with tarfile.open(path) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)


class Specimen:
    """Makes each folder and database once. Tests must not change them."""

    def __init__(self, folder):
        self._folder = folder

    def build(self, setup, version="1.18.0"):
        """The folder that has `html/`, `tags.xml` and perhaps `xml/`."""
        builds = self._folder / version
        if not builds.exists() and version == "live":
            doxygen.build_all(builds, needs.program("doxygen"))
        elif not builds.exists():
            unpack(needs.ROOT / f"tests/recorded/{version}.tar.xz", builds)
        return builds / setup

    def html(self, setup, version="1.18.0"):
        return self.build(setup, version) / "html"

    def db(self, setup, version="1.18.0", *, pages):
        path = self.build(setup, version) / ("pages.db" if pages else "index.db")
        if not path.exists():
            doxydb.convert(path, self.html(setup, version), pages=pages)
        return path
