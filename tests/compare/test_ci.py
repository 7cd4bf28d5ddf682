"""`doxydb check`, the GitHub Action and the jobs of docs/ci.md, on a repository made here."""

import json
import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.support import needs
from tests.support.manual import shell

PAGE = (needs.ROOT / "docs/ci.md").read_text(encoding="utf-8")
GITHUB, GITLAB, ARTIFACT = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))
ACTION = yaml.safe_load((needs.ROOT / "action.yml").read_text(encoding="utf-8"))
COMMIT = "git add -A; git -c user.name=n -c user.email=n@example.org commit -qm edit"
BREAK = r"printf '#pragma once\nint warm(void);\nint pour(int, int);\n' > include/pot/pot.h"


@pytest.fixture
def repository(tmp_path):
    """It has the release v1.2.0, and runs a script in its folder."""
    for program in "git", "doxygen":
        needs.program(program)
    folder = tmp_path / "a repository"
    (folder / "include/pot").mkdir(parents=True)
    (folder / "include/pot/pot.h").write_text(
        "#pragma once\nint pour(int cups);\nint warm(void);\n"
    )

    def run(script, **variables):
        return shell(script, folder, **variables)

    assert run(f"git init -q; {COMMIT}; git tag v1.2.0").returncode == 0
    run.folder = folder
    return run


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_an_uncommitted_break_fails_and_nothing_is_written(repository):
    assert repository("doxydb check").returncode == 0
    repository(BREAK)
    before = files(repository.folder)
    result = repository("doxydb check include --format json")
    (change,) = json.loads(result.stdout)["changed"]
    assert (result.returncode, change["header"], change["line"]) == (1, "include/pot/pot.h", 3)
    assert files(repository.folder) == before


def test_the_last_release_is_the_newest_final_one_but_the_one_in_hand(repository):
    repository(f"git tag v1.10.0; {BREAK}; {COMMIT}; git tag v2.0.0; git tag v3.0.0-rc1")
    assert "@v2.0.0 ->" in repository("doxydb check").stdout
    result = repository("doxydb check --release 2.0.0 --fail-on version")
    assert (result.returncode, "@v1.10.0 ->" in result.stdout) == (0, True)
    result = repository("doxydb check --against v1.10.0 --release 1.11 --fail-on version")
    assert (result.returncode, "need a major release" in result.stderr) == (1, True)


def test_a_doxyfile_may_be_a_link_that_leaves_the_repository(repository):
    repository(f"echo INPUT=include/pot > ../Doxyfile; ln -s ../Doxyfile Doxyfile; {BREAK}")
    result = repository("doxydb check")
    assert (result.returncode, "changed function pour" in result.stdout) == (1, True)


@pytest.mark.parametrize("input_", ["../include", "include", '"$PWD/include"'])
def test_a_doxyfile_serves_both_sides_whatever_it_hides(repository, input_):
    settings = "RECURSIVE=YES\nGENERATE_HTML=NO\nVERBATIM_HEADERS=NO\nGENERATE_TAGFILE=t"
    repository(f"mkdir docs; printf 'INPUT=\"%s\"\n{settings}\n' {input_} > docs/Doxyfile; {BREAK}")
    before = files(repository.folder)
    assert repository("doxydb check").returncode == 1
    assert files(repository.folder) == before


def test_a_header_deleted_along_with_its_input_is_seen(repository):
    repository("echo 'int lid();' > lid.h; echo 'INPUT=lid.h include/pot' > Doxyfile")
    repository(f"{COMMIT}; git tag v1.3")
    result = repository("rm lid.h; echo 'INPUT=include/pot' > Doxyfile; doxydb check")
    assert (result.returncode, "- file lid.h" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    "script",
    [
        "ln -s ../src/lid.h include/lid.h",
        'ln -s "$PWD/src" include/more',
        "mv src/lid.h include/Lid; ln -s ../include/Lid src/lid.h",
        "printf 'INPUT=src\\nEXCLUDE_PATTERNS=*/old/* */tmp/* */new/*\\n' > Doxyfile",
    ],
)
def test_no_header_is_passed_over(repository, script):
    repository("mkdir src; printf '#pragma once\\nint lid();\\nint rim();\\n' > src/lid.h")
    repository(f"{script}; {COMMIT}; git tag v1.3; echo 'int rim();' > src/lid.h")
    assert "- function lid" in repository("cd src; doxydb check").stdout


def test_a_generated_header_is_given_to_both_sides(repository):
    result = repository(
        "echo config.h > .gitignore; echo '#define N 1' > include/config.h; doxydb check"
    )
    assert "no changes" in result.stdout
    assert "git does not track include/config.h" in result.stderr


@pytest.mark.parametrize(
    ("script", "remedy"),
    [
        ("rm -rf .git; GIT_CEILING_DIRECTORIES=$PWD/.. doxydb check", "run this in a clone"),
        ("git tag -d v1.2.0; doxydb check", "name a revision with --against"),
        ("doxydb check --against=--help", "has no revision --help"),
        (
            f'{BREAK}; {COMMIT}; git clone -q --depth 1 "file://$PWD" c; cd c; doxydb check',
            "fetch-depth: 0",
        ),
        (
            "echo 'INPUT=@CMAKE_SOURCE_DIR@/include' > Doxyfile.in; doxydb check Doxyfile.in",
            "the Doxyfile that it generates",
        ),
        ("git mv include src; doxydb check src", "v1.2.0 has no source file under src"),
        (
            "echo 'INPUT=include/pot inclde' > Doxyfile; doxydb check",
            "inclde, which does not exist",
        ),
        ("rm -r include; doxydb check", "give the path of either"),
        ('d=$(command -v doxydb); PATH=/nowhere "$d" check', "git is not on the PATH"),
        (
            'mkdir b; ln -s "$(command -v git)" b; d=$(command -v doxydb); PATH=$PWD/b "$d" check',
            "install doxygen",
        ),
    ],
)
def test_what_is_missing_is_named_with_its_remedy(repository, script, remedy):
    result = repository(script)
    assert (result.returncode, remedy in result.stderr) == (2, True), result.stderr


def test_the_action_on_a_shallow_clone(repository, tmp_path):
    """All its steps run but the one that installs doxydb, for which this one stands in."""
    repository(f'{BREAK}; {COMMIT}; git clone -q --depth 1 "file://$PWD" ../clone')
    (tmp_path / "doxydb").symlink_to(Path(sys.executable).parents[1])
    summary = tmp_path / "summary.md"

    def action(**inputs):
        given = {name: one.get("default", "") for name, one in ACTION["inputs"].items()} | inputs
        runner = {
            "RUNNER_TEMP": tmp_path,
            "GITHUB_STEP_SUMMARY": summary,
            "GITHUB_REF_TYPE": "branch",
        }
        for step in (
            s for s in ACTION["runs"]["steps"] if "run" in s and s["name"] != "Install doxydb"
        ):
            assert "${{" not in step["run"]
            named = step.get("env", {}).items()
            own = {name: given[re.search(r"inputs\.([\w-]+)", value)[1]] for name, value in named}
            result = shell(step["run"], tmp_path / "clone", **runner, **own)
        return result

    result = action(exclude="$(touch owned); x\n")
    assert result.returncode == 1
    assert "::error file=include/pot/pot.h,line=3,title=API breaking::" in result.stdout
    assert "`pour`" in summary.read_text()
    assert not (tmp_path / "clone/owned").exists()
    assert action(path="include", exclude="warm\npour").returncode == 0


def test_the_gitlab_job_stops_a_break_until_it_is_accepted(repository):
    job = GITLAB["api"]["script"][-1]
    assert repository(f"{BREAK}; touch api-accepted.txt; {job}").returncode == 1
    assert repository("doxydb check --accept api-accepted.txt --update-accept").returncode == 0
    assert repository(job).returncode == 0


def test_the_recipe_for_an_artifact(repository):
    (step,) = (one for one in ARTIFACT if "run" in one)
    settings = "INPUT=include/pot\nHAVE_DOT=NO\nGENERATE_LATEX=NO"
    assert repository(f"echo '{settings}' > Doxyfile; {step['run']}").returncode == 0
    assert {file.name for file in repository.folder.glob("artifact/*")} == {"api.db", "api.tag"}
