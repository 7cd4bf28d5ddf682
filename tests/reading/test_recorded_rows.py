"""The rows of the specimen change only on purpose, and its recordings are true to Doxygen."""

import subprocess

import pytest

import doxydb
from tests.support import doxygen, needs, record
from tests.support.rows import as_text
from tests.support.specimen import VERSIONS


@pytest.mark.parametrize("setup", record.SETUPS_WITH_ROWS)
def test_the_rows_are_as_recorded(specimen, setup):
    """If they are right, though they differ, run `make record`."""
    recorded = (needs.ROOT / f"tests/recorded/rows-{setup}.txt").read_text(encoding="utf-8")
    assert as_text(specimen.db(setup, pages=True)).splitlines() == recorded.splitlines()


def test_a_live_doxygen_gives_the_rows_that_its_recording_does(specimen):
    """A version that is not recorded must at least lose none."""
    version = subprocess.check_output([needs.program("doxygen"), "--version"], text=True).split()[0]
    for setup in doxygen.SETUPS:
        live = specimen.db(setup, "live", pages=True)
        # Up to 1.9.7, Doxygen writes no page for a struct or an exception of Slice.
        assert doxydb.sites(live)[0].errors == 0 or setup == "slice"
        if version in VERSIONS:
            text = as_text(live).replace(str(live.parents[1]), "/out")
            assert text == as_text(specimen.db(setup, version, pages=True)), setup
