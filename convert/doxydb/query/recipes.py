"""The SQL recipes. Their one definition is the manual's page, which ships in the package."""

import re
from functools import cache
from typing import NamedTuple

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


@cache
def recipes() -> list[Recipe]:
    return [Recipe(*found) for found in _RECIPE.findall(packaged_text("recipes.md"))]
