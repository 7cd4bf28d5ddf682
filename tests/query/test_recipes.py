"""Each recipe of the manual runs, with its example's parameters, on the example library."""

import re

import pytest
import sqlite_utils

from doxydb.query.recipes import recipes
from tests.support.needs import ROOT

# By recipe: a column, and its values in the rows of the newer release.
EXPECTED = {
    "members_of_a_class": (
        "type",
        [None, "void", "void", "void", "bool", "void", "void", "double"],
    ),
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
        [
            "kettle::Brew::Black",
            "kettle::Brew::Green",
            "kettle::Kettle::boil",
            "kettle::Kettle::keepWarm",
            "kettle::TimedKettle::boilAt",
            "kettle::boilingPointAt",
        ],
    ),
    "deprecated": ("qualified_name", ["kettle::Urn"]),
    "added_and_removed": ("change", ["removed"] + ["added"] * 6),
}


def test_every_block_of_sql_in_the_manual_is_a_recipe_with_a_result_here():
    assert [recipe.slug for recipe in recipes()] == list(EXPECTED)
    assert (ROOT / "docs/recipes.md").read_text().count("```sql") == len(EXPECTED)


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.slug)
def test_recipe(kettle, recipe):
    example = dict(re.findall(r"`(\w+)=([^`]+)`", recipe.description))
    name, expected = EXPECTED[recipe.slug]
    found = sqlite_utils.Database(kettle).query(recipe.sql, example)
    values = [row[name] for row in found if row.get("site") != "Kettle@1.0"]
    assert sorted(values, key=str) == sorted(expected, key=str)


def test_undescribed_functions_are_counted_by_class(specimen):
    (recipe,) = (recipe for recipe in recipes() if "no_description" in recipe.slug)
    db = sqlite_utils.Database(specimen.db("cpp", pages=True))
    found = {row["qualified_name"]: row["undescribed"] for row in db.query(recipe.sql)}
    assert found["pond::Heron"] == 6
