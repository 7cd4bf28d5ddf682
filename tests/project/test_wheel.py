"""The package works outside the checkout, with only what a wheel holds."""

import os
import subprocess
import sys
import zipfile

import httpx

from tests.support.commands import served
from tests.support.needs import ROOT


def test_a_wheel_converts_and_serves(tmp_path, html):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    program = [
        sys.executable,
        "-c",
        "import doxydb.cli as cli; assert 'installed' in cli.__file__; cli.main()",
    ]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    with served(html, program=program, cwd=tmp_path, env=environment) as address:
        assert (
            "keepWarm"
            in httpx.get(f"{address}/kettle/members_of_a_class?scope=kettle::Kettle").text
        )
        assert "Weighs the scale" in httpx.get(f"{address}/?q=limescale").text
        assert httpx.get(f"{address}/-/static-plugins/doxydb/doxydb.js").is_success
