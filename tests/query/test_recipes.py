"""The recipes of the manual: each with its own example, and with what people type."""

import re
from contextlib import closing

import pytest
import sqlite_utils

import doxydb
from doxydb.query.recipes import recipes
from doxydb.store import formats
from tests.support.interface import FORMAT_1, FORMAT_2
from tests.support.library import Library
from tests.support.needs import ROOT
from tests.support.rows import rows

RECIPES = {recipe.slug: recipe for recipe in recipes()}
BOILING = ["Brew::Black", "Brew::Green", "Kettle::boil", "Kettle::keepWarm", "TimedKettle::boilAt"]

# By recipe: a column, and its values for the manual's example.
EXPECTED = {
    "members_of_a_class": ("type", [None, "bool", "double", *["void"] * 5]),
    "overloads": ("signature", ["()", "(double litres)"]),
    "parameters_of_a_function": ("type", ["double"]),
    "largest_scopes": ("members", [7, 6, 3, 3, 2, 2]),
    "a_name_across_sites": ("sites", ["Kettle@1.0, Kettle@2.0"]),
    "everything_in_a_namespace": ("depth", [0] * 7 + [1] * 16),
    "subclasses": ("qualified_name", ["kettle::Kettle", "kettle::TimedKettle", "kettle::Urn"]),
    "functions_that_return_a_type": (
        "qualified_name",
        ["kettle::Heater::temperature", "kettle::boilingPointAt"],
    ),
    "functions_that_take_a_type": (
        "qualified_name",
        ["kettle::Heater::heatTo", "kettle::Kettle::heatTo"],
    ),
    "pure_virtual_functions": ("scope", ["kettle::Heater"]),
    "parameters_with_no_description": (
        "undescribed",
        ["brew", "hour, minute", "metres", "minutes", "target", "target", "watts"],
    ),
    "a_phrase_in_the_prose": ("qualified_name", ["kettle::Kettle::keepWarm"]),
    "public_functions_with_no_description": ("functions", []),
    "search_descriptions": (
        "qualified_name",
        [f"kettle::{name}" for name in (*BOILING, "boilingPointAt")],
    ),
    "deprecated": ("qualified_name", ["kettle::Urn"]),
    "added_and_removed": ("change", ["removed"] + ["added"] * 6),
    "new_in_this_release": ("site", ["Kettle@2.0"] * 6),
    "removed_with_no_deprecation": ("qualified_name", ["kettle::Kettle::whistle"]),
}


def answer(path, slug, column="qualified_name", **typed):
    """A column of a recipe's rows, sorted. As in Datasette, what is not typed is empty."""
    recipe = RECIPES[slug]
    with closing(sqlite_utils.Database(path)) as db:
        found = db.query(
            formats.portable(db, recipe.sql), dict.fromkeys(recipe.parameters, "") | typed
        )
        return sorted((row[column] for row in found), key=str)


def test_every_block_of_sql_in_the_manual_is_a_recipe():
    """None is lost to a slip in the page's layout."""
    assert (ROOT / "docs/recipes.md").read_text().count("```sql") == len(RECIPES)


def test_a_limit_is_mentioned():
    """Or a cut list would pass for a whole one."""
    limits = {slug: re.findall(r"LIMIT (\d+)", recipe.sql) for slug, recipe in RECIPES.items()}
    assert any(limits.values())
    for slug, numbers in limits.items():
        assert all(f"The {number} " in RECIPES[slug].description for number in numbers)


@pytest.mark.parametrize("slug", RECIPES)
def test_the_manuals_example(kettle, slug):
    """It has a value for every parameter, and gives these rows, also in a file of format 2."""
    example = dict(re.findall(r"`(\w+)=([^`]+)`", RECIPES[slug].description))
    column, expected = EXPECTED[slug]
    assert set(example) == set(RECIPES[slug].parameters)
    for file in kettle, FORMAT_2:
        assert answer(file, slug, column, **example) == sorted(expected, key=str)


@pytest.mark.parametrize("slug", RECIPES)
def test_a_file_of_format_1_gives_what_it_can(slug):
    """Only a recipe that needs prose finds less than in the current format."""
    recipe = RECIPES[slug]
    example = dict(re.findall(r"`(\w+)=([^`]+)`", recipe.description))
    column, expected = EXPECTED[slug]
    expected = [] if "Needs prose" in recipe.description else sorted(expected, key=str)
    assert answer(FORMAT_1, slug, column, **example) == expected


@pytest.mark.parametrize("typed", ["Urn", "urn", " kettle::Urn ", "kettle.Urn", "::kettle::Urn::"])
def test_a_scope_as_people_type_it(kettle, typed):
    """Whole or not, in any case, with spaces around."""
    found = answer(kettle, "members_of_a_class", scope=typed, site="2.0")
    assert found == ["kettle::Urn::cups", "kettle::Urn::pour"]


@pytest.mark.parametrize("typed", ["pour", "POUR ", "Urn::pour", "kettle::Urn::pour(int n)"])
def test_a_function_as_people_type_it(kettle, typed):
    """Its arguments may come along."""
    assert answer(kettle, "overloads", name=typed, site="2.0") == ["kettle::Urn::pour"]


@pytest.mark.parametrize(
    ("typed", "releases"), [("", "12"), ("kettle ", "12"), ("1.0", "1"), ("Kettle@2.0", "2")]
)
def test_a_site_as_people_type_it(kettle, typed, releases):
    """A project, a release, both or neither."""
    found = answer(kettle, "overloads", "site", name="pour", site=typed)
    assert found == [f"Kettle@{release}.0" for release in releases]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("edge-preserving", ["smooth"]),
        ("C++", ["wrap"]),
        ("cv::Mat", ["wrap"]),
        ("it's", ["wrap"]),
        ('"preserving filter', ["smooth"]),
        ('"filter preserving"', []),
        ("preserv* OR wraps", ["smooth", "wrap"]),
        ("(edge OR wraps) AND filter", ["smooth"]),
        ("filters NOT edge", ["sieve"]),
        ("NEAR(edge filter)", ["smooth"]),
        ("缓冲", ["flush"]),
        ("缓冲区 mat", ["flush"]),
        ("缓冲 文件", []),
        ("OR", []),
        ("* \\ (", []),
        ("", []),
    ],
)
def test_words_as_people_type_them(db, typed, expected):
    """Punctuation is no syntax error, and FTS5's operators still work."""
    library = Library()
    library.add("smooth", brief="An edge-preserving filter.")
    library.add("sieve", brief="Filters stones.")
    library.add("wrap", brief="Wraps a cv::Mat for C++, if it's whole.")
    library.add("flush", brief="清空Mat的缓冲区。")
    assert answer(library.store(db), "search_descriptions", words=typed) == expected


@pytest.mark.parametrize(
    ("typed", "is_found"),
    [
        *((phrase, True) for phrase in ("brief words", "CUPS to pour", "a Mat of floats")),
        *((phrase, True) for phrase in ("two Geometrys", "very hot", "call run() now", "a * b")),
        *((phrase, True) for phrase in ("list<T>", "end_ of", "[&](int x)", "清空Mat对象", "%")),
        *((phrase, False) for phrase in ("classMat", "a * c", "hot very", "cups%pour", "", " ")),
    ],
)
def test_a_phrase_is_found_as_a_reader_sees_it(db, typed, is_found):
    library = Library()
    text = (
        "Takes a [Mat](classMat.html) of floats, or two [Geometry](g.html)s. It is **very** *hot*,"
        " so call `run()` now: a \\* b, 5%, list\\<T>, end\\_ of `[&](int x)`."
        " 清空[Mat](m.html)对象"
    )
    params = [("n", "int", None, None, "The cups to pour.")]
    library.add("pour", brief="Some brief words.", text=text, params=params)
    found = answer(library.store(db), "a_phrase_in_the_prose", words=typed)
    assert found == ["pour"] * is_found


TYPES = [
    *("int", "LIB_API int", "int LIB_CALL", "unsigned", "unsigned int", "long", "long long"),
    *("unsigned char", "char", "char *", "const char *", "char const *", "char **", "void *"),
    *("Size", "const gfx::Size &", "Size *", "other::Size", "SizeF", "Size[]", "Size?"),
    "void(*)(int n, Size size)",
    *("std::vector< Size >", "vector< gfx::Size, Pool >", "Box< Size >::Lid", "struct pot *"),
]


@pytest.fixture(scope="module")
def typed_functions(tmp_path_factory):
    library = Library()
    library.add("gfx", "namespace")
    library.add("gfx::Pair", "class")
    library.add("gfx::Size", "typedef")
    for number, type_ in enumerate(TYPES):
        links = [("gfx::Pair", role) for role in ("type", "parameter") if "Size" in type_]
        library.add(
            f"f{number}", type=type_, takes=[type_], links=links
        )  # as Doxygen links aliases
    return library.store(tmp_path_factory.mktemp("types") / "api.db")


@pytest.mark.parametrize(
    "typed",
    [
        *("int", "unsigned", "unsigned int", "long", "char", "char*", "const char *", "void *"),
        *("Size", "gfx::Size", "gfx.Size", "Size *", "const Size &", "pot", "struct pot *", "Lid"),
        *("vector", "std::vector<gfx::Size>", "vector<Size, Pool>", "Box<Size>::Lid"),
    ],
)
def test_the_recipes_for_types_agree_with_the_search(typed_functions, typed):
    for slug, option in ("take", {"takes": [typed]}), ("return", {"returns": typed}):
        searched = sorted(hit.name for hit in doxydb.search(typed_functions, **option, limit=99))
        assert (
            answer(typed_functions, f"functions_that_{slug}_a_type", type=typed) == searched != []
        )


def test_the_best_fit_of_a_name_is_sought_in_the_site_asked_for(db):
    """Another project's `Pot` does not hide it."""
    for project, names in ("A", ["Pot"]), ("B", ["b", "b::Pot"]):
        library = Library()
        for name in names:
            library.add(name, "class")
        library.add(f"{names[-1]}::Fill< T >")
        library.store(db, project)
    assert answer(db, "members_of_a_class", scope="Pot", site="B") == ["b::Pot::Fill< T >"]
    assert answer(db, "overloads", name="Pot.Fill", site="B") == ["b::Pot::Fill< T >"]


def test_a_function_of_a_listing_is_undescribed_only_if_that_is_known(db):
    library = Library()
    library.add("unsure", from_listing=True)
    library.add("bare", from_listing=True, documented=False)
    found = answer(library.store(db), "public_functions_with_no_description", "functions")
    assert found == ["bare"]


@pytest.mark.parametrize("typed", ["std::exception", "exception "])
def test_subclasses_of_a_class_that_the_site_lacks(db, typed):
    """Those of its subclasses too."""
    library = Library()
    for name in ("Error", "Timeout", "Other"):
        library.add(name, "class")
    library.derive("Timeout", "Error")
    sql = "INSERT INTO bases (symbol_id, base_name) SELECT id, ? FROM symbols WHERE name = ?"
    rows(library.store(db), sql, ["std::exception", "Error"])
    rows(db, sql, ["std::bad_exception", "Other"])
    assert answer(db, "subclasses", base=typed) == ["Error", "Timeout"]


@pytest.fixture(scope="module")
def weir(specimen):
    return specimen.db("weir", pages=True)


@pytest.mark.parametrize("typed", ["Sign", "weir::Sign", "const Sign &"])
def test_one_type_in_any_spelling(weir, typed):
    """The declarations have it without its namespace."""
    taking = answer(weir, "functions_that_take_a_type", type=typed)
    assert taking == ["weir::Gate::bare", "weir::Gate::measure"]
    assert answer(weir, "functions_that_return_a_type", type=typed) == ["weir::Gate::post"]


def test_a_type_that_the_site_does_not_document(weir):
    """No link leads to it."""
    assert answer(weir, "functions_that_take_a_type", type="double") == ["weir::Gate::bare"]
    assert answer(weir, "functions_that_take_a_type", type="double*") == ["weir::Gate::measure"]


def test_functions_with_no_description_are_those_with_no_comment(weir):
    """`post` has a comment, though no brief; `bare` and `drain` have none."""
    lists = answer(weir, "public_functions_with_no_description", "functions")
    expected = {"Gate", "~Gate", "bare", "drain", "shut", "weir_version"}
    assert set(",".join(lists).split(",")) == expected


def test_parameters_with_no_description_leave_out_the_described(weir):
    """All those of `measure` and of the macro are."""
    found = set(answer(weir, "parameters_with_no_description"))
    assert found == {"weir::Box::put", "weir::Gate::lift", "weir::open"}


def test_what_is_deprecated_comes_with_its_advice(weir):
    """As Markdown."""
    (advice,) = answer(weir, "deprecated", "advice")
    assert re.fullmatch(r"Use \[size\(\)\]\(.+\) instead\.", advice)


def test_no_recipe_needs_a_later_sqlite_than_the_manual_promises():
    """These came in 3.35 to 3.39."""
    later = (
        r"(?i)MATERIALIZED|RETURNING|->(?!')|\b(RIGHT|FULL) (OUTER )?JOIN|DISTINCT FROM|\bformat\("
    )
    assert [recipe.title for recipe in recipes() if re.search(later, recipe.sql)] == []
