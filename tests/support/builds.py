"""What Doxygen makes of a few lines of source: as recorded, or else from the one on PATH."""

import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

from tests.support import doxygen, needs
from tests.support.specimen import unpack

ARCHIVE = needs.ROOT / "tests/recorded/builds.tar.xz"
RECORDING = "DOXYDB_RECORD_INTO"  # names a folder that is to get a copy of each build


class Builds:
    def __init__(self, folders):
        self._folders = folders
        self._recorded = folders.mktemp("recorded")
        if RECORDING not in os.environ:
            unpack(ARCHIVE, self._recorded)

    def html(self, sources, *settings, program=None):
        """A new HTML folder for `sources`, which maps names to texts. `program` forces a run."""
        key = sha256(json.dumps([sources, settings]).encode()).hexdigest()[:12]
        folder = self._folders.mktemp("build")
        if (self._recorded / key).exists() and not program:
            return shutil.copytree(self._recorded / key, folder / "out") / "html"
        for name, text in sources.items():
            (folder / name).write_text(text, encoding="utf-8")
        binary = needs.program(program or "doxygen")
        html = doxygen.run(folder, folder / "out", "GENERATE_XML=NO", *settings, binary=binary)
        if RECORDING in os.environ and not program:
            shutil.copytree(html.parent, Path(os.environ[RECORDING], key), dirs_exist_ok=True)
        return html
