"""The manual's commands run, and it covers what the product has."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import doxydb
from doxydb.core.kinds import KINDS
from tests.support import manual, needs
from tests.support.commands import COMMANDS, served
from tests.support.manual import shell
from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    return tmp_path


def test_the_commands_and_the_reasons_are_current():
    """If they are not, run `make docs`."""
    assert page(manual.REASONS) == manual.with_reasons()
    assert page(manual.REFERENCE) == manual.reference()


@pytest.mark.parametrize("file", manual.SESSIONS, ids=lambda file: file.name)
def test_a_page_shows_what_its_commands_print(file, tmp_path):
    """If it does not, run `make docs`, and see that the text still fits the output."""
    assert manual.timeless(page(file)) == manual.timeless(manual.replayed(file, tmp_path))


def test_the_tutorials_server_starts(kettle, tmp_path):
    """It opens a browser, here one that only notes the address, on the search page."""
    program, command, *arguments = blocks("docs/tutorial.md", "sh")[1].split()
    assert (program, command) == ("doxydb", "serve")
    shutil.copy(kettle, tmp_path / "api.db")
    os.mkfifo(opened := tmp_path / "opened")
    environment = os.environ | {"BROWSER": "sh -c 'echo \"%s\" > opened'"}
    with served(*arguments, cwd=tmp_path, env=environment):
        address = subprocess.check_output(["cat", opened], text=True, timeout=60).strip()
        assert "Kettle" in httpx.get(address, follow_redirects=True).text


def test_an_option_is_a_keyword_argument_unless_the_python_page_says_otherwise():
    """The page's table of exceptions names it."""
    exceptions = page("docs/python.md").partition("## Options")[2]
    for name, command in COMMANDS.items():
        keywords = inspect.signature(getattr(doxydb, name)).parameters
        for flag in (max(each.opts, key=len) for each in command.params if "-" in each.opts[0]):
            assert flag[2:].replace("-", "_") in keywords or f"`{flag}" in exceptions


def test_datasette_is_never_told_to_install_from_git():
    """The image that `datasette publish` builds has none."""
    (target,) = re.findall(r"--install (\S+)`", "".join(map(page, PAGES)))
    assert re.fullmatch(r"https://.+\.(tar\.gz|whl)", target)


def test_the_python_example(checkout):
    """It prints what the page shows."""
    command = [sys.executable, "-c", *blocks("docs/python.md", "python")]
    printed = subprocess.check_output(command, cwd=checkout, text=True)
    assert [printed] == blocks("docs/python.md", "text")


@pytest.mark.parametrize("target", ["db", "diff", "artifact"])
def test_a_make_target(checkout, target, monkeypatch):
    """It works from inside `make test ARGS=-x` too."""
    monkeypatch.setenv("MAKEFLAGS", " -- ARGS=-x")
    monkeypatch.setenv("ARGS", "-x")
    (checkout / "pyproject.toml").touch()
    make = f"{needs.program('make')} -f '{ROOT}/Makefile' -o venv/has-doxydb VENV=venv"
    result = shell(f"{make} BIN='{Path(sys.executable).parent}' {target}", checkout)
    assert result.returncode == 0, result.stderr
    made = {"db": ["api.db"], "diff": [], "artifact": ["api.db", "api.tag", "objects.inv", "web"]}
    files = [*checkout.glob("build/*.*"), *checkout.glob("build/artifact/*")]
    assert sorted(file.name for file in files) == made[target]


@pytest.mark.parametrize("file", ["docs/ci.md", "docs/static-hosts.md"])
def test_the_github_job_passes_actionlint(tmp_path, file):
    (tmp_path / "api.yml").write_text(blocks(file, "yaml")[0])
    result = shell(f"{needs.program('actionlint')} api.yml", tmp_path)
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    """What stands in backticks is an example, and no link."""
    prose = re.sub(r"(?s:```sql\n.*?```)|`[^`\n]+`", "", page(file))
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        linked = file.parent / (target or file.name)
        assert linked.exists()
        assert not heading or f"# {heading.replace('-', ' ')}\n" in page(linked).lower()


def test_every_command_name_kind_and_problem_code_is_documented():
    manual = "".join(map(page, PAGES))
    assert [command for command in COMMANDS if f"doxydb {command}" not in manual] == []
    assert all(getattr(doxydb, name).__name__ == name for name in doxydb.__all__)
    assert [name for name in doxydb.__all__ if f"`{name}" not in page("docs/python.md")] == []
    assert [kind for kind in KINDS if f"`{kind}`" not in page("docs/schema.md")] == []
    source = "".join(map(page, ROOT.glob("convert/doxydb/[dr]*/**/*.py")))
    code = r"((?:bad|cut|missing|unreadable|stale|unusable|unknown|unsure|foreign)-\w+)"
    documented = re.findall(f"`{code}`", page("docs/converting.md"))
    assert set(re.findall(f'"{code}"', source)) == set(documented)
