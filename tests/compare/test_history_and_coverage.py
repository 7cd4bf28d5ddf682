"""`history` follows a name through releases, and `coverage` counts comments."""

import json

import pytest

import doxydb
from tests.support.commands import refusal, run
from tests.support.library import Library

RELEASES = {
    "main": "",
    "0.9": "",
    "1.0": "void f(int a);",
    "1.1-dev": "void f(int a);",
    "1.1": "void f(long a);",
    "1.x": "/** \\deprecated Use g. */ void f(char *a);",
    "2.0": "",
}
HEADER = """
/** A. */ struct A { /** F. */ void f(); void g(); protected: void p(); };
/** D. */ namespace detail { void h(); }
#define M 1
"""


def test_a_name_through_its_releases(site, db):
    """Oldest first, whatever the order of conversion. `deprecated` outranks `changed`."""
    for release, header in RELEASES.items():
        doxydb.convert(db, site(f"void g();\n{header}", release=release))
    entries = json.loads(run("history", db, "f", "--json").stdout)
    assert [(entry["site"], entry["status"]) for entry in entries] == [
        ("Pond@0.9", "absent"),
        ("Pond@1.0", "added"),
        ("Pond@1.1-dev", "same"),
        ("Pond@1.1", "changed"),
        ("Pond@1.x", "deprecated"),
        ("Pond@2.0", "removed"),
        ("Pond@main", "absent"),
    ]
    assert (
        "- void f(int a)\n    + void f(long a)\n    parameter a was int"
        in run("history", db, "f").stdout
    )
    assert run("history", db, "nothing").exit_code == 1


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("B", "enum E {A, B};", "enum E {A, N, B};"),
        ("D", "struct B {int n;};\nstruct D: B {};", "struct B {int n;};\nstruct D {};"),
        ("S::S", "struct S {S(int n);};", "struct S {explicit S(int n);};"),
    ],
)
def test_history_sees_what_the_rules_see(site, db, name, old, new):
    """Such as a value that moved, though its own row is the same."""
    for release, header in enumerate((old, new)):
        doxydb.convert(db, site(header, "EXTRACT_ALL=YES", release=release))
    assert [entry.status for entry in doxydb.history(db, name)] == ["added", "changed"]


def test_a_release_read_without_pages_does_not_remove_an_uncommented_name(site, db):
    """Nor does the next one add it again."""
    html = site(HEADER)
    for release in "123":
        doxydb.convert(db, html, release=release, pages=release != "2")
    assert [entry.status for entry in doxydb.history(db, "A::g")] == ["added", "unknown", "same"]


def test_coverage_counts_the_public_declarations(site, db):
    """Macros too, but nothing protected and no file."""
    doxydb.convert(db, site(HEADER))
    found = json.loads(run("coverage", db, "--json").stdout)
    assert (found["documented"], found["total"]) == (3, 6)
    assert [one["qualified_name"] for one in found["missing"]] == ["A::g", "M", "detail::h"]
    assert found["by_kind"]["function"] == {"documented": 1, "total": 3}
    assert found["by_header"]["a.h"] == {"documented": 2, "total": 5}
    assert run("coverage", db, "--fail-under", 50).exit_code == 0
    assert run("coverage", db, "--fail-under", 50.1).exit_code == 1
    assert run("coverage", db, "--fail-under", 60, "--exclude", "detail::h").exit_code == 0


def test_coverage_says_when_a_site_hides_its_uncommented_members(site, db):
    """And refuses a site that was read without them."""
    html = site(HEADER, "HIDE_UNDOC_MEMBERS=YES")
    doxydb.convert(db, html)
    assert "HIDE_UNDOC_MEMBERS" in run("coverage", db).stderr
    doxydb.convert(db, html, pages=False, replace=True)
    assert "convert it again with --pages" in refusal("coverage", db)


def test_coverage_leaves_out_what_is_inside_a_protected_class(db):
    """Though its members are public within it."""
    library = Library()
    library.add("A", "class", documented=True)
    library.add("A::B", "class", access="protected", documented=True)
    library.add("A::B::f", access="public", documented=False)
    found = doxydb.coverage(library.store(db))
    assert (found.total, found.missing) == (1, ())


def test_coverage_says_when_a_page_could_not_be_read(db, html):
    """Its uncommented members would go uncounted in silence."""
    (html / "classkettle_1_1Urn.html").unlink()
    doxydb.convert(db, html)
    assert "Urn.html of Kettle@2.0 could not be read" in run("coverage", db).stderr


def test_coverage_is_rounded_down(db):
    """So that a share which fails a gate never looks as if it met it."""
    library = Library()
    for name in "abc":
        library.add(name, documented=name != "c")
    result = run("coverage", library.store(db), "--fail-under", 66.7)
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (1, "66.6% is under 66.7%.")
