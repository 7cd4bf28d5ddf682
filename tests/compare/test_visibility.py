"""What a site does not show is unknown, and the report says why."""

import pytest

import doxydb

FUNCTIONS = "".join(f"void bare_{number}();\n" for number in range(5)) + "/** F. */ void f();"


def judged(diff):
    return {(one.status, one.impact) for one in diff.changes()}


def test_a_site_that_starts_to_hide_uncommented_members(site):
    """They look removed, but fail no gate on impacts."""
    diff = doxydb.diff(site(FUNCTIONS), site(FUNCTIONS, "HIDE_UNDOC_MEMBERS=YES"))
    assert judged(diff) == {("removed", "unknown")}
    assert [("HIDE_UNDOC_MEMBERS" in warning) for warning in diff.warnings] == [True]


def test_two_sites_that_hide_them(site):
    """A deleted comment cannot be told from a removal, so the report says both."""
    headers = "/** F. */ void f();\n/** G. */ void g();", "/** F. */ void f();\nvoid g();"
    sides = [site(header, "HIDE_UNDOC_MEMBERS=YES") for header in headers]
    diff = doxydb.diff(*sides)
    assert "a deleted comment looks like a removal" in diff.warnings[0]
    assert "Neither site shows an uncommented" in doxydb.diff(*reversed(sides)).basis


def test_extract_all_on_one_side(site):
    """An uncommented file or namespace has no page without it."""
    header = "void f();\nnamespace n { int i; }\n/** S. */ struct S { void m(); };"
    sides = site(header, "EXTRACT_ALL=YES", whole=True), site(header, whole=True)
    diff = doxydb.diff(*sides)
    assert judged(diff) == {("removed", "unknown")}
    assert diff.warnings[0].startswith("the new site was built without EXTRACT_ALL")
    assert judged(doxydb.diff(*reversed(sides))) == {("added", "compatible")}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/** \\file */\nvoid f();", "void f();"),
        (
            "/** N. */ namespace n { void f(); /** T. */ struct T {}; }",
            "namespace n { void f(); /** T. */ struct T {}; }",
        ),
        ("/** B. */ struct B { int n; };", "struct B { int n; };"),
        (
            "/** B. */ template<class T> struct B { T f(); };",
            "template<class T> struct B { T f(); };",
        ),
    ],
)
def test_a_deleted_comment_is_no_break(site, old, new):
    """Even where it takes a whole page away."""
    rest = "\n/** S. */ struct S { void m(); };"
    assert not doxydb.diff(site(old + rest, whole=True), site(new + rest, whole=True)).fails(
        "binary"
    )


def test_a_removal_is_certain_only_if_the_new_side_shows_as_much(site, tmp_path):
    """An index alone lacks a member whose comment was deleted."""
    old, new = site(FUNCTIONS + "/** G. */ void g();"), site(FUNCTIONS)
    for name, html in ("old", old), ("new", new):
        doxydb.convert(tmp_path / f"{name}.db", html, pages=False)
    assert judged(doxydb.diff(tmp_path / "old.db", new)) == {("removed", "breaking")}
    diff = doxydb.diff(old, tmp_path / "new.db")
    assert judged(diff) == {("removed", "unknown")}
    assert "convert it again with --pages" in diff.warnings[0]


def test_a_bound_whose_macro_only_one_side_has(site, db):
    """A tag file, like a database of format 1, may lack the value of an uncommented macro."""
    html = site("#define N 8\n/** S. */ struct S { /** A. */ char a[N]; };")
    doxydb.convert(db, html.parent / "tags.xml")
    assert judged(doxydb.diff(db, html)) == judged(doxydb.diff(html, db)) == set()


def test_a_lost_page_removes_nothing(site):
    """Only that page had the uncommented members."""
    old, new = (site("/** S. */ struct S { void m(); /** N. */ int n; };") for _ in range(2))
    (new / "structS.html").unlink()
    assert judged(doxydb.diff(old, new)) == judged(doxydb.diff(new, old)) == set()


def test_classes_that_one_side_inlines_are_unchanged(specimen):
    """An inlined class has no list of all members, which alone has some of their labels."""
    sides = specimen.html("weir"), specimen.html("weirinlined")
    assert judged(doxydb.diff(*sides)) == judged(doxydb.diff(*reversed(sides))) == set()
