"""What is found in a whole header, given the macros of its site."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxydb.syntax.arithmetic import Integer, work_out
from doxydb.syntax.headers.directives import read_source
from doxydb.syntax.headers.expansion import Expander, Macro, TooLargeError
from doxydb.syntax.headers.header import read_header
from doxydb.syntax.headers.preprocessor import SiteMacros

BUDGET = 100_000


def header(text, gaps=(), **others):
    source = read_source(text, gaps)
    files = [("a.hpp", source), *((f"{name}.h", read_source(own)) for name, own in others.items())]
    return read_header(text, gaps, source, SiteMacros(files), BUDGET)


def declared(text, **others):
    """Each declaration but the macros, as `kind type|name|signature`."""
    found = header(text, **others)
    assert found.unparsed == []
    return [
        f"{one.kind} {one.facts.type or ''}|{one.name}|{one.facts.signature or ''}"
        for one in found.declarations
        if one.kind not in ("macro", "incomplete")
    ]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("const char*f(int a=1<<3,...);", ["function const char *|f|(int a=1<<3, ...)"]),
        ("int a,*b=0,c[2];", ["variable int|a|", "variable int *|b|", "variable int|c|[2]"]),
        ("typedef void(*cb)(int);", ["typedef void(*|cb|)(int)"]),
        ("int (max)(int);", ["function int|max|(int)"]),
        ("int (*get(int n))(char *s);", ["function int(*|get|(int n))(char *s)"]),
        ("using V=std::vector<int>;", ["typedef std::vector< int >|V|"]),
        ("typedef struct{int x;}P;", ["struct |P|", "variable int|x|"]),
        ('extern "C" {int f();}', ["function int|f|()"]),
        ("void gone()=delete;", ["function void|gone|()=delete"]),
        ("inline int A::f(){return 1;}\nA::~A()=default;", []),
        ("extern template class S<int>;\nstatic_assert(1>0);", []),
        (
            "struct A{A():x(1){} explicit operator bool()const; int f()const{return 1;};};",
            [
                "struct |A|",
                "function |A|()",
                "function |operator bool|() const",
                "function int|f|() const",
            ],
        ),
        ("enum:long{A=f(1,2),B};", ["enum ||", "enumvalue |A|", "enumvalue |B|"]),
    ],
)
def test_plain_code(code, expected):
    assert declared(code) == expected


@pytest.mark.parametrize(
    ("definitions", "code", "expected"),
    [
        ('#define API __attribute__((visibility("default")))', "API int f();", "int|f|()"),
        ("#define EXTERN(t) extern t", "EXTERN(char *) f();", "char *|f|()"),
        ("#define OF(x) x", "int f OF((int a));", "int|f|(int a)"),
        ("#define NAMED(n) lib_##n", "int NAMED(f)();", "int|lib_f|()"),
        ("#if __cplusplus\n#define NX noexcept\n#endif", "int f() NX;", "int|f|() noexcept"),
        (
            "#ifdef __GNUC__\n#define NX noexcept\n#else\n#define NX\n#endif",
            "int f() NX;",
            "int|f|() noexcept",
        ),
        ("#ifdef OLD\n#define const\n#endif", "const int *f();", "const int *|f|()"),
        ("#define LIMIT 8\n#define BOOL int", "BOOL f(int n=LIMIT);", "BOOL|f|(int n=LIMIT)"),
    ],
)
def test_the_macros_of_another_header(definitions, code, expected):
    assert declared(code, config=definitions) == [f"function {expected}"]


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("class LIB_EXPORT A : public B { Q_OBJECT\n public slots: void f(); };", "A f"),
        ("BEGIN_DECLS\nint f(void) __THROW NONNULL(1);\nEND_DECLS\n", "f"),
        ("struct A {\n NO_COPY(A);\n WRAP(int) f();\n HANDLE\n g(DWORD n);\n};", "A f g"),
        (
            "BOOL WINAPI f(int);\ntypedef void (CALLBACK *cb)(int);\ntypedef my_int MY_INT;",
            "f cb MY_INT",
        ),
        ("struct RGB { RGB(int r); };\nattribute_deprecated int n;", "RGB RGB n"),
    ],
)
def test_macros_that_the_site_does_not_define(code, names):
    assert [one.split("|")[1] for one in declared(code)] == names.split()


def test_conditions_know_the_site_and_nothing_else():
    code = """#ifndef A_H
        #define A_H
        #if LEVEL > 1 && !defined(_WIN32)
        int a;
        #  ifdef _WIN32
        int b;
        #  elif __has_feature(x)
        int c;
        #  else
        int d;
        #  endif
        #elif 1
        int e;
        #endif
        #endif"""
    assert declared(code, config="#define LEVEL 2") == ["variable int|a|", "variable int|d|"]


def test_the_macros_of_another_platform_give_way():
    code = '#ifdef _WIN32\n#include "a_win.h"\n#else\n#include "unix.h"\n#endif\nFIELD'
    others = {"a_win": "#define FIELD int handle;", "unix": "#define FIELD int fd;"}
    assert declared(code, **others) == ["variable int|fd|"]


@pytest.mark.parametrize("directive", ["#pragma once", '#include "b.h"', "#define N 1", "#if 1"])
def test_code_that_doxygen_joined_to_a_directive(directive):
    found = header(f"{directive} int joined;\n\n", gaps={2})
    assert [(one.name, one.line) for one in found.declarations][:1] == [("joined", 2)]


def test_an_error_costs_only_its_declaration():
    found = header("int before;\nstruct S { int a; int ) b; };\nint after;")
    assert {"before", "S", "after"} <= {one.name for one in found.declarations}
    assert [line for line, _ in found.unparsed] == [2]


def test_unbalanced_braces_cost_the_whole_header():
    assert header("namespace a {\nint f();").declarations == []


def test_a_header_that_stalls_tree_sitter_is_unparsed(monkeypatch):
    """Without the limit this one takes hours."""
    monkeypatch.setattr("doxydb.syntax.headers.parser._SECONDS", 0.1)
    monkeypatch.setattr("doxydb.syntax.headers.parser._SECONDS_FOR_A_BYTE", 0)
    found = header("int before;\n" + "&& ;" * 100_000)
    assert (found.declarations, [line for line, _ in found.unparsed]) == ([], [1])


def test_a_very_long_word_is_a_name():
    name = "a_" * 100_000
    assert declared(f"struct S; {name} x;") == [f"variable {name}|x|"]


def test_expansion_is_bounded():
    bomb = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
    with pytest.raises(TooLargeError):
        header(f"#define M0 int a;\n{bomb}M60")
    circle = {"A": Macro(None, "B A"), "B": Macro(None, "A")}
    assert Expander(circle.get, BUDGET).expanded("A") == "A A"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("~0u >> 8", 0xFFFFFF),
        ("~0 >> 8", -1),
        ("~0ul >> 60", 15),
        ("-7 / 2", -3),
        ("-7 % 2", -1),
        ("1 | 2 == 2", 1),
        ("N > 3 ? 010 : 'a'", 8),
        ("1 / 0", None),
        ("1 +", None),
        ("f(1)", None),
    ],
)
def test_arithmetic_is_that_of_c(text, value):
    assert work_out(text, {"N": Integer(4)}.get) == value


_PIECES = """struct enum class namespace template typedef using operator public: const int A B_API f
    M M( ( ) { } [ ] < > ; , = * & :: ~ ... " ' // /* */ \\ é 0 #if #else #endif #define ## #"""


@given(st.lists(st.sampled_from([*_PIECES.split(), "\n", "\n#define M(x) x\n"]), max_size=40))
def test_any_text_is_read_and_its_lines_exist(pieces):
    text = " ".join(pieces)
    assert all(1 <= one.line <= text.count("\n") + 1 for one in header(text).declarations)
