"""The SQL recipes. Their one definition is the manual's page, which ships in the package."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from doxydb.core.errors import DoxydbError
from doxydb.store.schema import packaged_text

_RECIPE = re.compile(r"^## (.+?)\n\n(.+?)\n\n```sql\n(.+?);\n```", re.MULTILINE | re.DOTALL)


class Recipe(NamedTuple):
    title: str
    description: str
    sql: str

    @property
    def slug(self) -> str:
        return self.title.lower().replace(" ", "_")

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"(?<![:\w]):([a-z]+)", self.sql)))

    def arguments(self, given: Mapping[str, object]) -> dict[str, object]:
        """Return a value for each parameter, of which only `site` may be left out."""
        takes = f"it takes {' and '.join(f'-p {name} VALUE' for name in self.parameters)}"
        if unknown := [name for name in given if name not in self.parameters]:
            raise DoxydbError(f"{self.slug} has no parameter {unknown[0]}; {takes}")
        if missing := [name for name in self.parameters if name not in (*given, "site")]:
            raise DoxydbError(f"{self.slug} needs a value for {missing[0]}; {takes}")
        return {name: given.get(name, "") for name in self.parameters}


@cache
def recipes() -> list[Recipe]:
    return [Recipe(*found) for found in _RECIPE.findall(packaged_text("recipes.md"))]


def find(name: str, *, must_exist: bool) -> Recipe | None:
    """Return the recipe of a title, whose words may be joined by `_` or `-`."""
    by_slug = {recipe.slug: recipe for recipe in recipes()}
    slug = re.sub(r"[\s-]+", "_", name.strip().lower())
    if must_exist and slug not in by_slug:
        near = [each for each in by_slug if slug in each] or get_close_matches(slug, by_slug, 1)
        advice = f"try {' or '.join(near)}" if near else "leave it out to list them"
        raise DoxydbError(f"there is no recipe {name}; {advice}")
    return by_slug.get(slug)
