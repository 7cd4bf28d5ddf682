"""What a report tells a library's users: successors, causes, uses, and the version to release."""

import json

import pytest

import doxydb
from doxydb.compare.bumps import promised
from tests.support.commands import refusal, run

SETTINGS = "EXTRACT_ALL=YES", "VERBATIM_HEADERS=YES"


@pytest.fixture
def sides(site):
    return lambda *headers: [
        site(one, *SETTINGS, release=f"1.{n}") for n, one in enumerate(headers)
    ]


@pytest.mark.parametrize(
    ("old", "new", "successors"),
    [
        ("struct K { enum C { A }; };", "struct K { enum class C { A }; };", {"K::A": "K::C::A"}),
        (
            "struct S { int antialiasing; };",
            "struct S { int antiAliasing; };",
            {"S::antialiasing": "S::antiAliasing"},
        ),
        (
            "struct F { bool loadFromFile(int p); bool loadFromMemory(int p); void clear(); };",
            "struct F { bool openFromFile(int p); bool openFromMemory(int p); void reload(); };",
            {
                "F::loadFromFile": "F::openFromFile",
                "F::loadFromMemory": "F::openFromMemory",
                "F::clear": None,
            },
        ),
        (
            "/** \\deprecated Use fill() instead. */\nvoid paint(int c);\nvoid fill(long c);",
            "void fill(long c);",
            {"paint": "fill"},
        ),
        (
            '[[deprecated("use fill")]] void paint();\nvoid fill();',
            "void fill();",
            {"paint": "fill"},
        ),
        (
            "/** \\deprecated Do not use fill(). */\nvoid paint();\nvoid fill();",
            "void fill();",
            {"paint": None},
        ),
        (
            "/** \\deprecated Use a() or b(). */\nvoid c();\nvoid a();\nvoid b();",
            "void a();\nvoid b();",
            {"c": None},
        ),
        (
            "namespace a { struct T { void f(); }; int n; }",
            "namespace a { int n; }\nnamespace b { struct T { void f(); }; }",
            {"a::T": "b::T", "a::T::f": "b::T::f"},
        ),
        (
            "struct A { void clear(); };\nstruct B {};",
            "struct A {};\nstruct B { void clear(); };",
            {"A::clear": None},
        ),
        (
            "void lib_log_enable_file(int n);",
            "void lib_log_disable_file(int n);",
            {"lib_log_enable_file": None},
        ),
        (
            "namespace a { struct T { void f(); int g(); }; int n; }",
            "namespace a { int n; }\nnamespace b { struct T { void f() = delete; int g(); }; }",
            {"a::T": "b::T", "a::T::f": None, "a::T::g": "b::T::g"},
        ),
        (
            "template <class T> struct Of { int n; };\ntemplate <> struct Of<char> { int n; };",
            "template <class T> struct Of { int n; };",
            {"Of< char >": None, "Of< char >::n": None},
        ),
        ("void lib_set_width(int n);", "void lib_set_height(int n);", {"lib_set_width": None}),
        ("enum { LIB_OPT_RED = 1 };", "enum { LIB_OPT_BLUE = 1 };", {"LIB_OPT_RED": None}),
    ],
)
def test_a_successor_is_named_only_on_good_evidence(sides, old, new, successors):
    found = {one.qualified_name: one.successor for one in doxydb.diff(*sides(old, new)).removed}
    assert found == successors


@pytest.mark.parametrize("format_", ["text", "markdown", "github", "notes", "json"])
def test_every_format_has_the_successor_and_the_bump(sides, format_):
    report = run("diff", *sides("int lib_getvalue();", "int lib_get_value();"), "--format", format_)
    assert report.stdout.count("lib_get_value") >= (1 if format_ == "notes" else 2)
    assert "major" in report.stdout


def test_history_names_the_successor_and_a_class_whose_members_broke(db, sides):
    for html in sides("struct S { int getvalue(); };", "struct S { int getValue(); };"):
        doxydb.convert(db, html)
    assert doxydb.history(db, "S::getvalue")[-1].successor == "S::getValue"
    assert "S::getValue" in run("show", db, "S::getvalue").stdout
    latest = doxydb.history(db, "S")[-1]
    assert (latest.status, latest.reasons) == ("changed", ("the changes to getvalue break code",))


def test_a_long_report_has_one_entry_for_one_cause(sides):
    values = ", ".join(f"K{n}" for n in range(50))
    functions = "".join(f"void f{n}(TYPE *p);\n" for n in range(5))
    old, new = (
        f"struct Key {{ {enum} Code {{ {values} }}; }};\n{functions.replace('TYPE', type_)}"
        for enum, type_ in (("enum", "int"), ("enum class", "char"))
    )
    text = run("diff", *sides(old, new)).stdout
    assert "Most breaking changes\n     50  Key::Code" in text
    assert "  50 values of Key moved into Key::Code\n        K0, K1," in text
    assert "  int * became char * in 5 declarations\n        f0, f1, f2, f3, f4\n" in text
    assert text.count("\n") < 40
    assert len(json.loads(run("diff", *sides(old, new), "--format=json").stdout)["removed"]) == 50


def test_parameters_are_paired_by_name(sides):
    old, new = (
        "void f(int *a, char *b, long *c);",
        "void f(bool x, bool y, int *a, char *b, long *c);",
    )
    (change,) = doxydb.diff(*sides(old, new)).changed
    assert [one.message for one in change.reasons] == [
        f"parameter {name} is new and has no default" for name in "xy"
    ]


@pytest.mark.parametrize(
    ("new", "bump"),
    [
        ("int f(int b);", "patch"),
        ("int f(int a);\nint g();", "minor"),
        ("int f(long a);", "minor"),
        ("int g();", "major"),
    ],
)
def test_the_bump_and_its_gate(sides, new, bump):
    diff = doxydb.diff(*sides("int f(int a);", new))
    assert (diff.as_json()["bump"], diff.fails("version")) == (bump, bump == "major")


@pytest.mark.parametrize(
    ("old", "new", "bump"),
    [
        *(
            ("1.2.3", "1.2.4", "patch"),
            ("v1.2.3", "1.10.0", "minor"),
            ("1.2", "2.0.0-rc1", "major"),
        ),
        *(
            ("0.3.1", "0.4.0", "major"),
            ("2.0.0rc1", "2.0.0", "major"),
            ("1.3.0rc1", "1.3.0", "minor"),
        ),
    ],
)
def test_what_two_numbers_promise(old, new, bump):
    assert promised(old, new) == bump


@pytest.mark.parametrize(
    ("old", "new"), [("", "1.0"), ("1.0", "main"), ("1.0", "1.x"), ("2.0", "1.0")]
)
def test_numbers_that_promise_nothing_give_no_verdict(old, new):
    with pytest.raises(doxydb.DoxydbError):
        promised(old, new)


def test_update_accept_keeps_comments_and_drops_what_is_stale(sides, tmp_path):
    file, both = (
        tmp_path / "accepted",
        sides("struct S { int a; };\nint f();\nint g();", "int h();"),
    )
    kept = next(one.accept for one in doxydb.diff(*both).removed if one.name == "f")
    file.write_bytes(f"# ours\r\n{kept}  # meant\r\nremoved macro X [00000000]  # why\r\n".encode())
    assert (
        run("diff", *both, "--accept", file, "--update-accept", "--fail-on=breaking").exit_code == 0
    )
    lines = file.read_bytes().decode().split("\r\n")
    assert lines[:3] == ["# ours", f"{kept}  # meant", "# why"]
    assert [line.rpartition(" ")[0] for line in lines[3:]] == [
        "removed struct S",
        "removed function g",
        "",
    ]
    assert "needs --accept" in refusal("diff", *both, "--update-accept")


TEA = """namespace tea {
struct Pot { void pour(%s); %s };
struct Urn { %s };
struct Taster { virtual void sip() = 0; %s };
Pot *borrow();
%s
}"""
CLIENT = """#include <a.h>
struct Me : tea::Taster { void sip() override {} };
// rinse() and steep() are only in this comment
int main() { const char *word = "steep";
  auto pot = tea::borrow();
  pot->pour(2);
  std::vector<int> cups; cups.rinse();
}
"""


def test_used_by_keeps_what_the_code_may_touch(sides, tmp_path):
    old = TEA % ("int", "void rinse();", "void pour(int);", "", "int steep();")
    both = sides(old, TEA % ("int, bool", "", "", "virtual void spit() = 0;", ""))
    (tmp_path / "main.cpp").write_text(CLIENT)
    diff = doxydb.diff(*both, used_by=tmp_path)
    found = {one.qualified_name: [use.line for use in one.uses] for one in diff.changes()}
    assert found == {"tea::Pot::pour": [6], "tea::Taster::spit": [2]}
    assert "main.cpp:6" in run("diff", *both, "--used-by", tmp_path).stdout
    assert "no proof" in refusal("diff", *both, "--used-by", tmp_path, "--fail-on=breaking")
    assert "no source files" in refusal("diff", *both, "--used-by", tmp_path / "nowhere")


def test_used_by_takes_no_function_for_an_operator(sides, tmp_path):
    both = sides("int operator_id(); int other();", "int other();")
    (tmp_path / "main.cpp").write_text("int main() { return operator_id(); }")
    (change,) = doxydb.diff(*both, used_by=tmp_path).changes()
    assert (change.name, [use.line for use in change.uses]) == ("operator_id", [1])


def test_was_and_now_have_their_keywords_and_the_mark_does_not(sides):
    (change,) = doxydb.diff(*sides("constexpr int g(int a);", "int g(long a);")).changes()
    assert (change.old, change.new) == (("constexpr int g(int a)",), ("int g(long a)",))
    assert change.accept == "changed function g [a428bee7]"
