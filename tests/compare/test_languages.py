"""The rules that hold in Java, C# and Python, and in C where it differs from C++."""

import pytest

import doxydb

JAVA = {
    "parameter renamed": ("void f(int a) {}", "void f(int b) {}", "parameter-renamed"),
    "widened": ("void f(int a) {}", "void f(long a) {}", "parameter-type-converts"),
    "narrowed": ("void f(long a) {}", "void f(int a) {}", "parameter-type-changed"),
    "to a string": ("void f(int a) {}", "void f(String a) {}", "parameter-type-changed"),
    "to any object": ("void f(String a) {}", "void f(Object a) {}", "parameter-type-converts"),
    "to varargs": ("void f(int[] a) {}", "void f(int... a) {}", "parameter-type-converts"),
    "wider result": ("int f() {}", "long f() {}", "return-type-changed"),
    "checked exception": ("void f() {}", "void f() throws IOException {}", "throws-changed"),
    "unchecked exception": ("void f() {}", "void f() throws IllegalStateException {}", "respelt"),
    "method made final": ("void f() {}", "final void f() {}", "final-added"),
    "method made abstract": ("void f() {}", "abstract void f();", "abstract-added"),
    "made abstract": ("class B { }", "abstract class B { }", "class-made-abstract"),
    "static lost": ("static void f() {}", "void f() {}", "static-removed"),
    "field made final": ("int n;", "final int n = 1;", "read-only"),
    "constant": ("static final int N = 1;", "static final int N = 2;", "value-changed"),
    "field added": ("int n;", "int n; public int m;", "added"),
    "first constructor": ("int n;", "int n; public A(int n) {}", "added implicit-member-lost"),
    "made protected": ("void f() {}", "int n; protected void f() {}", "added access-reduced"),
    "interface grows": (
        "interface I { void a(); }",
        "interface I { void a(); void b(); }",
        "abstract-added",
    ),
    "interface gains a default": (
        "interface I { void a(); }",
        "interface I { void a(); default void b() {} }",
        "added",
    ),
    "enum grows in the middle": ("enum E { X, Y }", "enum E { X, N, Y }", "added"),
}
CSHARP = {
    "parameter renamed": ("void F(int a) {}", "void F(int b) {}", "keyword-changed"),
    "optional parameter": ("void F() {}", "void F(int b = 0) {}", "optional-parameter-added"),
    "by reference": ("void F(int a) {}", "void F(ref int a) {}", "parameter-type-changed"),
    "the name in .NET": ("void F(string a) {}", "void F(String a) {}", "respelt"),
    "static gained": ("void F() {}", "static void F() {}", "static-added"),
    "virtual lost": ("virtual void F() {}", "void F() {}", "virtual-removed"),
    "setter lost": ("int N { get; set; }", "int N { get; }", "accessor-removed"),
    "setter gained": ("int N { get; }", "int N { get; set; }", ""),
    "made readonly": ("int n;", "readonly int n;", "read-only"),
    "field becomes a property": ("int N;", "int N { get; set; }", "added respelt"),
    "enum renumbered": ("enum E { X, Y }", "enum E { Y, X }", "value-changed"),
    "interface grows": (
        "interface I { void A(); }",
        "interface I { void A(); int N { get; } }",
        "abstract-added",
    ),
}
PYTHON = {
    "parameter renamed": ("def f(a): pass", "def f(b): pass", "keyword-changed"),
    "parameters swapped": ("def f(a, b): pass", "def f(b, a): pass", "keyword-changed"),
    "made keyword-only": ("def f(a, b=1): pass", "def f(a, *, b=1): pass", "keyword-changed"),
    "parameter added": ("def f(a): pass", "def f(a, b): pass", "parameter-added"),
    "option added": ("def f(a): pass", "def f(a, b=1): pass", "relaxed"),
    "parameter removed": ("def f(a, b=1): pass", "def f(a): pass", "parameter-removed"),
    "kwargs removed": ("def f(**options): pass", "def f(): pass", "parameter-removed"),
    "default lost": ("def f(a=1): pass", "def f(a): pass", "default-removed"),
    "default changed": ("def f(a=1): pass", "def f(a=2): pass", "default-changed"),
    "annotated": ("def f(a, b=1): pass", "def f(a: int, b: int = 1) -> int: pass", "respelt"),
    "function gone": ("def f(): pass\nN = 1", "N = 1", "removed"),
    "constant": ("N = 1", "N = 2", "value-changed"),
    "first __init__": (
        "class A:\n  n = 1",
        "class A:\n  n = 1\n  def __init__(self, size): pass",
        "parameter-added",
    ),
}
C = {
    "pointee gains const": ("void f(char *a);", "void f(const char *a);", "respelt"),
    "number to enum": ("void f(int a);", "void f(enum E a);", "parameter-type-converts"),
    "handle of another type": ("void f(A *a);", "void f(B *a);", "parameter-type-changed"),
    "type from elsewhere": ("void f(A *a);", "void f(zlib_t *a);", "type-not-shown"),
}
C_LIBRARY = "enum E {X};\ntypedef struct A A;\ntypedef struct B B;\n" + "".join(
    f"int call_{number}(void);\n" for number in range(20)
)
LANGUAGES = {
    "A.java": ("public abstract class A {{\npublic {}\n}}\n", JAVA),
    "A.cs": ("public class A {{\npublic {}\n}}\n", CSHARP),
    "a.py": ("{}\n", PYTHON),
    "a.h": (C_LIBRARY.replace("{X}", "{{X}}") + "{}\n", C),
    "a.php": (
        "<?php\n{}\n",
        {"any change": ("function f($a) {}", "function f() {}", "not-judged")},
    ),
}
CASES = [
    pytest.param(file, frame, *case, id=f"{file}: {name}")
    for file, (frame, cases) in LANGUAGES.items()
    for name, case in cases.items()
]


@pytest.mark.parametrize(("file", "frame", "old", "new", "codes"), CASES)
def test_the_reasons_for_an_edit(builds, file, frame, old, new, codes):
    """The report has these reasons and no others. The expected ones are model-labelled."""
    sides = [builds.html({file: frame.format(text)}, "EXTRACT_ALL=YES") for text in (old, new)]
    found = {reason.code for change in doxydb.diff(*sides).changes() for reason in change.reasons}
    assert found == set(codes.split())
