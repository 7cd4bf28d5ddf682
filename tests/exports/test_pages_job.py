"""The GitHub Pages job of docs/static-hosts.md, run as far as it can be without its host."""

import re

import yaml

from tests.support import needs
from tests.support.manual import shell

PAGE = (needs.ROOT / "docs/static-hosts.md").read_text(encoding="utf-8")
(JOB,) = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))
STEPS = [step for step in JOB["jobs"]["docs"]["steps"] if step.get("name", "Install") != "Install"]


def test_the_job_keeps_earlier_releases_when_it_adds_one(tmp_path):
    """Each run starts from a fresh clone, and one for `main` replaces only the last of `main`."""
    needs.program("doxygen")
    (origin := tmp_path / "origin").mkdir()
    (origin / "Doxyfile").write_text("INPUT=a.h\nHAVE_DOT=NO\nGENERATE_LATEX=NO\n")
    (origin / ".gitignore").write_text("*.html\n")

    def run(script, folder, **variables):
        result = shell(script, folder, **variables)
        assert result.returncode == 0, result.stderr

    run(f"{needs.program('git')} init --initial-branch main", origin)
    for ref, name in [("main", "Early"), ("v1.0", "First"), ("main", "Late")]:
        (origin / "a.h").write_text(f"/** A class. */ struct {name} {{}};\n")
        run("git add . && git -c user.name=A -c user.email=a@example.org commit -m A", origin)
        run(f"git clone origin {name}", tmp_path)
        for step in STEPS:
            folder = tmp_path / name / step.get("working-directory", "")
            run(step["run"], folder, HTML="html", GITHUB_REF_NAME=ref, GITHUB_REPOSITORY="me/lib")
    public = tmp_path / "Late/public"
    pages = {page.relative_to(public).as_posix() for page in public.glob("*/struct*.html")}
    assert pages == {"v1.0/structFirst.html", "main/structLate.html"}
    assert "url=v1.0/index.html" in (public / "index.html").read_text()
