"""What a query finds, and in which order."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doxydb
from tests.support import shards
from tests.support.rows import column
from tests.support.shards import anchor, compound, entry, member

FUNCTIONS = [
    *("lock", "lock_all", "lockfree_queue", "dr_mutex_lock", "Clock::tick", "unblock"),
    *("LoadOrCreateKey", "look", "mx::NDArray::Copy", "mx::NDArray::CopyTo", "mx::Symbol::Copy"),
    *("mx::NDArray::CheckAndAlloc", "mx::NDArray::NDArray", "mx::NDArray::~NDArray"),
    *("mx::NDArray::operator<<", "mx::NDArray::operator()", "mx::NDArray::operator="),
    *("mx::NDArray::operator%", 'operator""_km', "Straße::größe", "Étang::水位", "AND", "NEAR"),
    *("x", "imread", "a_b", "aXb"),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    external = entry("lock", (f"https://example.org/x_8h.html#{anchor('x')}", "x.h"))
    shards.site(
        folder,
        classes=[compound("mx::NDArray"), compound("Clock")],
        functions=list(map(member, FUNCTIONS)),
        variables=[external],
        pages=[entry("lock", ("../locking.html", ""))],
    )
    doxydb.convert(folder / "api.db", folder)
    return folder / "api.db"


def found(db, query, **options):
    return [symbol.qualified_name for symbol in doxydb.search(db, query, **options)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("mutex", "dr_mutex_lock"),
        ("NDArray::Copy", "mx::NDArray::Copy"),
        ("mx.Symbol.Copy", "mx::Symbol::Copy"),
        ("mx\\Symbol\\Copy", "mx::Symbol::Copy"),
        ("ndarray copy", "mx::NDArray::Copy"),
        ("symb cop", "mx::Symbol::Copy"),
        ("mx::Copy", "mx::Symbol::Copy"),
        ("::lock", "lock"),
        ("caa", "mx::NDArray::CheckAndAlloc"),
        ("ndarray caa", "mx::NDArray::CheckAndAlloc"),
        ("imraed", "imread"),
        ("imred", "imread"),
        ("NDArray::Cpoy", "mx::NDArray::Copy"),
        ("Symbl::Copy", "mx::Symbol::Copy"),
        ("GRÖSSE", "Straße::größe"),
        ("Straße::größ", "Straße::größe"),
        ("éTANG 水", "Étang::水位"),
        ("位", "Étang::水位"),
        ("x", "x"),
        ("im", "imread"),
        ("operator<<", "mx::NDArray::operator<<"),
        ("NDArray::operator <<", "mx::NDArray::operator<<"),
        ("operator ()", "mx::NDArray::operator()"),
        ("~NDArray", "mx::NDArray::~NDArray"),
        ('""', 'operator""_km'),
        ("AND", "AND"),
        ("NEAR", "NEAR"),
        ("tick()", "Clock::tick"),
        ("imread(const char *path)", "imread"),
        ("NDArray<float>::CopyTo", "mx::NDArray::CopyTo"),
        ("CheAnAl", "mx::NDArray::CheckAndAlloc"),
        ("loadorcrkey", "LoadOrCreateKey"),
        ("dr mut lock", "dr_mutex_lock"),
        ("NDArray::CopyTo<uchar>(i,j)", "mx::NDArray::CopyTo"),
        ("NDArray<Vec<int,3>>", "mx::NDArray"),
        ("const mx::NDArray &", "mx::NDArray"),
        ("class API NDArray final : public Base {", "mx::NDArray"),
        ("template<typename T = int> static API Ptr<T> imread(int flags = 0) const;", "imread"),
        ("auto image = imread(path);", "imread"),
        ("array->CopyTo(&other)", "mx::NDArray::CopyTo"),
        ("NDArray &NDArray::operator=(const NDArray &)", "mx::NDArray::operator="),
        ("bool operator()(int n)", "mx::NDArray::operator()"),
        ("int unblock[3] = {0};", "unblock"),
        ("typedef void (*unblock)(int);", "unblock"),
        ("if (!array.CopyTo(other)) {", "mx::NDArray::CopyTo"),
        ("return imread(1);", "imread"),
        ("mx::NDArray zeros(3, 3);", "mx::NDArray"),
        ("a.x(1)", "x"),
        ("array.lock()", "lock"),
        ("API(int) unblock(int n);", "unblock"),
        ("mut lo", "dr_mutex_lock"),
        ("`imread`", "imread"),
        ("\u2018Clock::tick()\u2019", "Clock::tick"),
        ("#define unblock(x) look(x)", "unblock"),
    ],
)
def test_the_first_result(library, query, first):
    assert found(library, query)[0] == first


def test_an_abbreviation_has_all_the_underscores_or_none(library):
    """So that `C_VPI` is a typo for `CV_PI`, and not short for `create_vpp_in`."""
    assert found(library, "d_mu_lo") == found(library, "dmulo") == ["dr_mutex_lock"]
    assert found(library, "d_mulo") == []


def test_wildcards_are_plain_text(library):
    assert found(library, "%") == ["mx::NDArray::operator%"]
    assert found(library, "a_b") == ["a_b"]
    assert found(library, "*") == []


def test_exact_then_initials_prefixes_and_whole_words_then_inside(library):
    assert [(symbol.name, symbol.kind) for symbol in doxydb.search(library, "lock")] == [
        ("lock", "function"),
        ("lock", "page"),
        ("lock", "variable"),  # external
        ("LoadOrCreateKey", "function"),
        ("lock_all", "function"),
        ("dr_mutex_lock", "function"),
        ("lockfree_queue", "function"),
        ("Clock", "class"),
        ("unblock", "function"),
    ]  # and not `look`: a typo counts only when nothing better matches


def test_a_class_comes_before_its_constructor(library):
    assert found(library, "ndarray")[:2] == ["mx::NDArray", "mx::NDArray::NDArray"]


def test_a_scope_alone_lists_its_members(library):
    assert found(library, "Clock::") == ["Clock::tick"]


@pytest.mark.parametrize("query", ["a", "e", "pond a", "net", "frog o", "ston", "Heron::"])
def test_stopping_early_changes_no_result(specimen, query):
    db = specimen.db("extractall", pages=False)
    everything = found(db, query, limit=10_000)
    for limit in (1, 3, 10):
        assert found(db, query, limit=limit) == everything[:limit] != []


def test_every_symbol_is_first_for_its_own_name(specimen):
    db = specimen.db("extractall", pages=False)
    names = column(db, "SELECT qualified_name FROM symbols WHERE qualified_name GLOB 'pond::*'")
    assert len(names) > 100
    assert [name for name in names if found(db, name)[0] != name] == []


def test_filters_and_the_newest_release_first(kettle):
    assert [s.site for s in doxydb.search(kettle, "Urn::pour")] == ["Kettle@2.0", "Kettle@1.0"]
    assert found(kettle, "whistle", site="Kettle@2.0") == []
    assert found(kettle, "kettle", kind="namespace", site="Kettle") == ["kettle", "kettle"]


def test_text_is_searched_by_stems_and_as_plain_words(kettle):
    assert found(kettle, "weighing elements", text=True)[0] == "kettle::Kettle::limescale"
    assert found(kettle, 'zinc" OR "tin', text=True) == []


@given(st.text("ab:.\\ <>()\"'%_*[]-~\0水É", max_size=8) | st.text(max_size=8), st.booleans())
def test_any_query_gives_distinct_symbols_within_the_limit(library, query, text):
    ids = [symbol.id for symbol in doxydb.search(library, query, text=text, limit=5)]
    assert len(set(ids)) == len(ids) <= 5


def test_a_query_past_the_limit_is_refused(library):
    with pytest.raises(doxydb.DoxydbError, match="over 2,000 characters"):
        doxydb.search(library, "a" * 2001)
