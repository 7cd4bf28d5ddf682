"""`--accept` lets one exact change pass for each line of a file."""

import re

import pytest

import doxydb
from tests.support.commands import refusal, run
from tests.support.needs import ROOT

OLD, NEW = (ROOT / f"examples/kettle/{release}/html" for release in ("1.0", "2.0"))
WHISTLE = "removed function kettle::Kettle::whistle [84253f2f]"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "accepted.txt"


@pytest.mark.parametrize("gate", ["removed", "changed", "breaking", "binary"])
@pytest.mark.parametrize(("format_", "label"), [("text", "accept: "), ("markdown", "- accept ")])
def test_the_lines_that_a_report_prints_pass_every_gate(file, gate, format_, label):
    """A class's line stands for its members, and the label may be pasted along."""
    report = run("diff", NEW, OLD, "--format", format_).stdout
    file.write_text("\n".join(re.findall(f" *{label}.*", report)))
    assert run("diff", NEW, OLD, "--fail-on", gate).exit_code == 1
    result = run("diff", NEW, OLD, "--fail-on", gate, "--accept", file)
    assert (result.exit_code, "accepted.txt" in result.stderr) == (0, False)
    assert "Accepted (8)" in result.stdout


@pytest.mark.parametrize(
    "text",
    [WHISTLE, f"\ufeff# Agreed.\r\n\r\n\t{WHISTLE}  # see [12345678]\r\n", f"{WHISTLE}#gone\n" * 2],
)
def test_a_file_as_people_save_it(file, text):
    """The line itself is a promise: it must go on accepting this change in later releases."""
    file.write_bytes(text.encode())
    diff = doxydb.diff(OLD, NEW, accept=file)
    assert [change.name for change in diff.changes() if change.accepted] == ["whistle"]
    assert (diff.fails("breaking"), diff.fails("binary")) == (False, True)
    assert [warning for warning in diff.warnings if file.name in warning] == []


@pytest.mark.parametrize(
    "stages",
    [
        ("void f(int a);", "void f(char *a);", "void f(long *a);"),
        ("enum E {A = 1};", "enum E {A = 2};", "enum E {A = 3};"),
        ("enum E {Z = 1, A};", "enum E {Z = 2, A};", "enum E {Z = 2, N, A};"),
        (
            "struct S {S(int n);};",
            "struct S {explicit S(int n);};",
            "struct S {S(int n) = delete;};",
        ),
    ],
)
def test_a_later_change_to_the_same_symbol_fails_again(site, file, stages):
    """And the line that accepted the first is then stale."""
    old, accepted, later = (site(header, "EXTRACT_ALL=YES") for header in stages)
    file.write_text("\n".join(change.accept for change in doxydb.diff(old, accepted).changes()))
    assert not doxydb.diff(old, accepted, accept=file).fails("binary")
    diff = doxydb.diff(old, later, accept=file)
    assert diff.fails("binary")
    assert "is stale" in diff.warnings[-1]


def test_the_line_of_a_changed_class_does_not_stand_for_its_members(site, file):
    """They did not change with it, as they would come or go with it."""
    old = site("struct B {};\nstruct S: B { S(int n); };", "EXTRACT_ALL=YES")
    new = site("struct B {};\nstruct S { explicit S(int n); };", "EXTRACT_ALL=YES")
    changes = {change.qualified_name: change for change in doxydb.diff(old, new).changes()}
    assert changes["S"].status == changes["S::S"].status
    file.write_text(changes["S"].accept)
    diff = doxydb.diff(old, new, accept=file)
    assert [change.qualified_name for change in diff.changes() if change.accepted] == ["S"]


def test_a_line_outlives_an_upgrade_of_doxygen(specimen):
    """Versions space a declaration differently."""
    lines = [
        {one.accept for one in doxydb.diff(specimen.html("mill", version), OLD).removed}
        for version in ("1.9.1", "1.18.0")
    ]
    assert lines[0] == lines[1]


def test_a_line_that_no_report_prints_accepts_nothing(file):
    """It is a warning that names the line."""
    file.write_text("\nkettle::Kettle::whistle\n")
    result = run("diff", OLD, NEW, "--accept", file, "--fail-on", "breaking")
    assert result.exit_code == 1
    assert f"line 2 of {file} is no line that a report prints" in result.stderr


def test_each_of_many_stale_lines_is_named(file):
    """In a time that grows with the file, and not with its square."""
    file.write_text("".join(f"removed function f{n} [00000000]\n" for n in range(20_000)))
    assert len(doxydb.diff(OLD, NEW, accept=file).warnings) == 20_000


def test_a_file_that_cannot_be_read_is_refused(file):
    """Or a misspelt name would look like a change that was not accepted."""
    assert "cannot read" in refusal("diff", OLD, NEW, "--accept", file)
    assert "cannot read" in refusal("diff", OLD, NEW, "--accept", file.parent)
    file.write_text(WHISTLE, encoding="utf-16")
    assert "save it as UTF-8" in refusal("diff", OLD, NEW, "--accept", file)


@pytest.mark.parametrize("namesake", ["int stat(int);", "typedef struct stat stat;"])
def test_a_line_does_not_cover_the_members_of_a_namesake(site, file, namesake):
    old = site(f"struct stat {{ int mode; int size; }};\n{namesake}", "EXTRACT_ALL=YES")
    diff = doxydb.diff(old, new := site("struct stat { int mode; };", "EXTRACT_ALL=YES"))
    file.write_text(next(one.accept for one in diff.removed if one.name == "stat"))
    accepted = {one.name: one.accepted for one in doxydb.diff(old, new, accept=file).removed}
    assert accepted == {"stat": True, "size": False}


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("#define GAP {}", ('";"', '", "', '","')),
        ("#define GAP {}", ('"x"', '"a b"', '"a  b"')),
        ("const char *const gap = {};", ('"x"', 'R"(a" b)"', 'R"(a"b)"')),
        ("void f(const char *gap = {});", ('";"', '", "', '","')),
        ("const char *const gap = {};", ('"a"', '" a"', '"a "')),
    ],
)
def test_the_spaces_in_a_string_count(site, file, header, values):
    old, accepted, other = (site(header.format(value), "EXTRACT_ALL=YES") for value in values)
    file.write_text("\n".join(change.accept for change in doxydb.diff(old, accepted).changes()))
    assert not doxydb.diff(old, accepted, accept=file).fails("binary")
    assert doxydb.diff(old, other, accept=file).fails("binary")
    assert doxydb.diff(accepted, other).fails("binary")
