"""What a fresh clone may lack. A test that needs it skips, except in CI, where it fails."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def program(name):
    return shutil.which(name) or _missing(f"{name} is not on PATH")


def shared(name):
    path = ROOT.parent / "shared" / name
    return path if path.exists() else _missing("other people's sites, in ../shared, are not here")


def _missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
