"""One scanner finds the tokens and the brackets, for nodes and for text alike."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxydb.syntax import names, tokens

WORDS = ["a", "b_c", "1", "0x1F", "1'000", '", "', "'<'", "::", ",", "=", "<<", "->", "&&", "..."]
ANY_CODE = st.lists(st.sampled_from([*WORDS, *"()[]{}<> \\\"'", "operator"])).map("".join)
BALANCED = st.recursive(
    st.sampled_from(["a", "1 << 3", '","', "')'", "p->q", "(n = 2)"]),
    lambda inner: st.tuples(
        st.sampled_from(["f(%s)", "v[%s]", "{%s}", "T<%s >"]), st.lists(inner)
    ).map(lambda pair: pair[0] % ", ".join(pair[1])),
    max_leaves=8,
)


@given(ANY_CODE)
def test_any_text_has_as_many_nodes_as_spans_and_loses_nothing(code):
    code = code.replace("\\", "")
    nodes = tokens.parse(code)
    assert len(nodes) == len(list(tokens.spans(code)))
    assert "".join(tokens.flattened(nodes)).replace(" ", "") == code.replace(" ", "")


@given(ANY_CODE, st.sampled_from([",", "::", " "]))
def test_the_parts_of_a_text_make_it_up(code, separator):
    assert separator.join(tokens.split_text(code, (separator,))) == code
    assert "::".join(names.split(code)) == code


@given(st.lists(BALANCED, min_size=1))
def test_a_list_is_split_into_its_items_as_text_and_as_nodes(items):
    assert tokens.split_text(",".join(items)) == items
    assert tokens.split(tokens.parse(",".join(items))) == list(map(tokens.parse, items))


@given(BALANCED)
def test_a_spelling_does_not_depend_on_spaces(code):
    nodes = tokens.parse(code)
    assert tokens.parse(tokens.spelt(nodes)) == tokens.parse(f" {code}\n") == nodes


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("a::Box< b::C, 1 >::f", ["a", "Box< b::C, 1 >", "f"]),
        ("a::Fits<(1 > 2), b::C>::f", ["a", "Fits<(1 > 2), b::C>", "f"]),
        ("a::operator<", ["a", "operator<"]),
        ("a::operator<< <b::C>", ["a", "operator<< <b::C>"]),
        ("a::Cut< b::short", ["a", "Cut< b::short"]),
        ("A user's guide::What's new", ["A user's guide", "What's new"]),
    ],
)
def test_the_parts_of_a_name(name, parts):
    assert names.split(name) == parts


def test_a_raw_string_that_is_cut_off_is_one_token():
    """Or else each of its openings would be searched from to the end."""
    cut_off = 'R"(a, ' * 50_000
    assert tokens.parse(f"x = {cut_off}") == ("x", "=", cut_off)


def test_only_a_literal_keeps_its_spaces():
    code = """ f( "a  b",  R"x(c"  d)x",  ' ',  1'000 ,  2'000 ) """
    assert tokens.without_spaces(code) == """f("a  b",R"x(c"  d)x",' ',1'000,2'000)"""


@pytest.mark.parametrize(
    ("parent", "name", "is_one"),
    [
        ("a::Box< T::U >", "Box", True),
        ("Tank-1-g", "Tank", True),
        ("a::ToolBox", "Box", False),
        ("Box::Lid", "Box", False),
    ],
)
def test_what_is_a_constructor(parent, name, is_one):
    assert names.is_constructor(parent, name) == is_one
    assert names.is_constructor_or_destructor(parent, f"~{name}") == is_one
