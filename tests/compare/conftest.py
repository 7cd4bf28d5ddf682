"""Document a few lines of C++ with a real Doxygen."""

import pytest

from tests.support import doxygen, needs


@pytest.fixture
def site(tmp_path_factory):
    """Gives the HTML of one header, whose file has a comment unless `whole` says otherwise."""

    def build(header, *settings, release="1", whole=False):
        folder = tmp_path_factory.mktemp("site")
        (folder / "a.h").write_text(header if whole else f"/** \\file */\n{header}\n")
        settings = "GENERATE_XML=NO", f"PROJECT_NUMBER={release}", *settings
        return doxygen.run(folder, folder / "out", *settings, binary=needs.program("doxygen"))

    return build
