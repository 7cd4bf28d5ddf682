"""The recipes of the manual: each with its own example, and with what people type."""

import re
from contextlib import closing

import pytest
import sqlite_utils

from doxydb.query.recipes import recipes
from tests.support.needs import ROOT

RECIPES = {recipe.slug: recipe for recipe in recipes()}
BOILING = ["Brew::Black", "Brew::Green", "Kettle::boil", "Kettle::keepWarm", "TimedKettle::boilAt"]

# By recipe: a column, and its values for the manual's example.
EXPECTED = {
    "members_of_a_class": ("type", [None, "bool", "double", *["void"] * 5]),
    "overloads": ("signature", ["()", "(double litres)"]),
    "largest_scopes": ("members", [7, 6, 3, 3, 2, 2]),
    "a_name_across_sites": ("sites", ["Kettle@1.0, Kettle@2.0"]),
    "everything_in_a_namespace": ("depth", [0] * 7 + [1] * 16),
    "subclasses": ("qualified_name", ["kettle::Kettle", "kettle::TimedKettle", "kettle::Urn"]),
    "functions_that_return_a_type": (
        "qualified_name",
        ["kettle::Heater::temperature", "kettle::boilingPointAt"],
    ),
    "public_functions_with_no_description": ("functions", []),
    "search_descriptions": (
        "qualified_name",
        [f"kettle::{name}" for name in (*BOILING, "boilingPointAt")],
    ),
    "deprecated": ("qualified_name", ["kettle::Urn"]),
    "added_and_removed": ("change", ["removed"] + ["added"] * 6),
}


def answer(path, slug, column="qualified_name", **typed):
    """A column of a recipe's rows, sorted. As in Datasette, what is not typed is empty."""
    recipe = RECIPES[slug]
    with closing(sqlite_utils.Database(path)) as db:
        found = db.query(recipe.sql_for(db), dict.fromkeys(recipe.parameters, "") | typed)
        return sorted((row[column] for row in found), key=str)


def test_every_block_of_sql_in_the_manual_is_a_recipe():
    """None is lost to a slip in the page's layout."""
    assert (ROOT / "docs/recipes.md").read_text().count("```sql") == len(RECIPES)


@pytest.mark.parametrize("slug", EXPECTED)
def test_the_manuals_example(kettle, slug):
    """It has a value for every parameter, and gives these rows."""
    example = dict(re.findall(r"`(\w+)=([^`]+)`", RECIPES[slug].description))
    column, expected = EXPECTED[slug]
    assert set(example) == set(RECIPES[slug].parameters)
    assert answer(kettle, slug, column, **example) == sorted(expected, key=str)


def test_undescribed_functions_are_counted_by_class(specimen):
    """On real output, where a class has uncommented members."""
    db, slug = specimen.db("cpp", pages=True), "public_functions_with_no_description"
    assert "pond::Heron" in answer(db, slug)
