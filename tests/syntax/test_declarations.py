"""Types, parameters and values are read in one way for the reader, the search and the gate."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxydb.syntax import languages, managed, tokens
from doxydb.syntax.constants import read_value
from doxydb.syntax.functions import read_signature, read_template, unknown_words
from doxydb.syntax.parameters import read_parameters
from doxydb.syntax.types import Call, Type, read_declaration, read_type
from tests.syntax.test_tokens import ANY_CODE

PLAIN = st.sampled_from(["int", "unsigned long", "a::B", "T"]).map(Type)
LAYERS = st.sampled_from(
    [(), ("const",), ("*",), ("const", "*", "const"), ("*", "&"), ("[3]", "*")]
)
TYPES = st.recursive(
    st.builds(lambda type_, layers: type_.wrapped(*layers), PLAIN, LAYERS),
    lambda inner: (
        st.builds(lambda one, other: Type("Map", (one, other)), inner, inner)
        | st.builds(lambda one: Type("void", (), (Call((one.decayed(),)), "*")), inner)
    ),
    max_leaves=4,
)


@given(TYPES)
def test_a_type_reads_back_as_itself(type_):
    assert read_type(tokens.parse(str(type_))) == type_


@given(ANY_CODE, ANY_CODE)
def test_no_text_fails_to_be_read(type_, rest):
    """And the reader and the gate count the same parameters."""
    read_declaration(tokens.parse(type_)), read_template(rest), unknown_words(type_, rest)
    read_value(rest, lambda _: None)
    for reader in read_signature, managed.read_signature:
        if signature := reader(type_, f"({rest})"):
            assert len(signature.parameters) == len(read_parameters(f"({rest})"))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("signed long int", "long"),
        ("char const *const", "const char *const"),
        ("MYLIB_PUBLIC Point", "Point"),
        ("SOME_MACRO Point", "Point"),
        ("HANDLE MYLIB_SOMETHING", "HANDLE"),
        ("LIB_EXTERN(const char *)", "const char *"),
        ('[[nodiscard]] LIB_DEPRECATED("no") struct a::B &', "a::B &"),
    ],
)
def test_the_type_among_its_decorations(text, meant):
    assert str(read_type(tokens.parse(text))) == meant


@pytest.mark.parametrize(
    ("signature", "defaults"),
    [
        ("(int a=1<<3, int b=2)", ["1<<3", "2"]),
        ("(bool a=n<3, int b=2) const", ["n<3", "2"]),
        ("(const char *a=\",\", char b=')')", ['","', "')'"]),
        ("(Map< A, B >={}, void(*b)(int, int)=f(1, 2))", ["{}", "f(1, 2)"]),
        ("(bool a=N< 2, bool b=N >0)", ["N< 2", "N >0"]),
        ("(void)", []),
    ],
)
def test_the_parameters_of_a_list(signature, defaults):
    assert [param.default_value for param in read_parameters(signature)] == defaults
    parsed = read_signature("void", signature).parameters
    assert [one.default for one in parsed] == list(map(tokens.parse, defaults))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("010", 8),
        ("0x10u", 16),
        ("0b10", 2),
        ("1'000", 1000),
        ("(1 << 4) | 'A'", 81),
        ("-7 / 2", -3),
    ],
)
def test_the_value_of_a_constant(text, number):
    assert read_value(text, lambda _: None) == (number, "")


@pytest.mark.parametrize(
    ("type_", "signature", "words"),
    [
        ("static LIB_API const a::B< C > &", "(int n=MAX) const LIB_NOEXCEPT", set()),
        ("_Complex double", "(LIB_OUT int &n) LIB_LOCKED", {"_Complex", "LIB_OUT", "LIB_LOCKED"}),
        ("_Atomic int", "[SIZE]", {"_Atomic"}),
        ("void", "(std::vector< MY_CONST int > v)", {"MY_CONST"}),
        ("typename std::enable_if< C, int >::type", "(Sortable auto a)", set()),
        ("__forceinline LIB_NORETURN void", "(int a LIB_UNUSED) LIB_PRINTF(1, 2)", set()),
    ],
)
def test_the_words_that_nothing_accounts_for(type_, signature, words):
    assert {word for _, word in unknown_words(type_, signature)} == words


def test_the_language_of_a_file():
    files = ["a.HPP", "a.java", "a.f90", "a.txt", "vector"]
    assert list(map(languages.of_file, files)) == ["C++", "Java", "another language", None, None]
    assert list(map(languages.is_header, files)) == [True, False, False, False, True]
