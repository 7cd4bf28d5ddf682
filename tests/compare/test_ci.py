"""The jobs of docs/ci.md, run as far as they can be without their hosts."""

import re
import shutil

import pytest
import yaml

import doxydb
from tests.support import needs
from tests.support.manual import shell
from tests.support.server import serving

PAGE = (needs.ROOT / "docs/ci.md").read_text(encoding="utf-8")
GITHUB, GITLAB = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))
# The steps that install, and those that fetch the last release's artifact, need the host.
SCRIPTS = {
    "github": [
        step["run"]
        for step in GITHUB["jobs"]["api"]["steps"]
        if "run" in step and not step["name"].startswith(("Install", "Fetch"))
    ],
    "gitlab": GITLAB["api"]["script"],
}


@pytest.mark.parametrize("host", SCRIPTS)
def test_a_job_stops_a_break_until_it_is_accepted(site, tmp_path, host):
    """It reads the published pages, unless it has the database of the last release."""
    (tmp_path / "Doxyfile").write_text("INPUT=a.h\nHAVE_DOT=NO\nGENERATE_LATEX=NO\n")
    accepted, summary = tmp_path / "api-accepted.txt", tmp_path / "artifact/changes.md"
    accepted.touch()
    published = site("void f(int a);")

    def job(header):
        (tmp_path / "a.h").write_text(f"/** \\file */\n{header}\n")
        shutil.rmtree(tmp_path / "artifact", ignore_errors=True)
        variables = {"PUBLISHED": server.url, "HTML": "html", "GITHUB_STEP_SUMMARY": summary}
        return shell("\n".join(SCRIPTS[host]), tmp_path, **variables).returncode

    with serving(published) as server:
        assert job("void f(int renamed);") == 0
        assert doxydb.sites(tmp_path / "earlier/api.db")[0].has_pages
        server.requests.clear()
        assert job("void f(const char *a);") == 1
        accepted.write_text(re.search("accept `(.*)`", summary.read_text())[1])
        assert job("void f(const char *a);") == 0
        assert server.requests == []
    made = {file.name for file in summary.parent.iterdir()}
    assert made == {"api.db", "api.tag", "objects.inv", "changes.md"}
