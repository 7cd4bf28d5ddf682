import shutil
import signal

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

import doxydb  # noqa: E402
from tests.support.builds import Builds  # noqa: E402
from tests.support.needs import ROOT  # noqa: E402
from tests.support.specimen import Specimen  # noqa: E402

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# A shell starts a background job deaf to Ctrl-C, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def no_proxy():
    """Every server of these tests is on this machine."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("no_proxy", "NO_PROXY"):
            patch.setenv(name, "127.0.0.1,localhost")
        yield


@pytest.fixture(scope="session")
def specimen(tmp_path_factory):
    return Specimen(tmp_path_factory.mktemp("specimen"))


@pytest.fixture
def db(tmp_path):
    """The path of a database that does not exist yet."""
    return tmp_path / "api.db"


@pytest.fixture
def html(tmp_path):
    """A copy of the example's docs, to use or to damage."""
    return shutil.copytree(ROOT / "examples/kettle/2.0/html", tmp_path / "html")


@pytest.fixture(scope="session")
def kettle(tmp_path_factory):
    """A database with both releases of the example. Tests must not change it."""
    path = tmp_path_factory.mktemp("kettle") / "kettle.db"
    for release in ("1.0", "2.0"):
        docs = ROOT / "examples/kettle" / release / "html"
        doxydb.convert(path, docs, base_url=f"https://example.org/{release}")
    return path


@pytest.fixture(scope="session")
def builds(tmp_path_factory):
    return Builds(tmp_path_factory)


@pytest.fixture
def site(builds):
    """Gives what Doxygen makes of one header, which gets a file comment unless `whole`."""

    def build(header, *settings, release="1", whole=False, program=None):
        sources = {"a.h": header if whole else f"/** \\file */\n{header}\n"}
        return builds.html(sources, f"PROJECT_NUMBER={release}", *settings, program=program)

    return build
