"""The SQL recipes. Their one definition is the manual's page, which ships in the package."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from typing import NamedTuple

from sqlite_utils import Database

from doxydb.store import database, formats
from doxydb.store.schema import packaged_text

_RECIPE = re.compile(r"^## (.+?)\n\n(.+?)\n\n```sql\n(.+?);\n```", re.MULTILINE | re.DOTALL)
# An earlier SQLite lacks the words, and always does so.
_INLINE = "NOT MATERIALIZED " if sqlite3.sqlite_version_info >= (3, 35) else ""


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

    def sql_for(self, db: Database) -> str:
        """As it runs on this file. What an earlier format lacks is there, but empty or NULL."""
        if formats.version(db) == formats.CURRENT:
            return self.sql
        stand_ins = [
            f"{name} AS {_INLINE}({_stand_in(db, name, columns)})"
            for name, columns in _current_columns().items()
            if re.search(rf"(FROM|JOIN) {name}\b", self.sql)
        ]
        own = re.sub(r"^(WITH (RECURSIVE )?)?", lambda head: ",\n" if head[1] else "\n", self.sql)
        return "WITH RECURSIVE " + ",\n".join(stand_ins) + own if stand_ins else self.sql


@cache
def recipes() -> list[Recipe]:
    return [Recipe(*found) for found in _RECIPE.findall(packaged_text("recipes.md"))]


def _stand_in(db: Database, name: str, columns: list[str]) -> str:
    if name != "api":  # the file may have a table of the user's own by this name
        return f"SELECT {', '.join(f'NULL AS {column}' for column in columns)} WHERE 0"
    present = db[name].columns_dict
    added = (f"{'brief' if c == 'summary' else 'NULL'} AS {c}" for c in columns if c not in present)
    return f"SELECT {', '.join(['*', *added])} FROM main.api"


@cache
def _current_columns() -> dict[str, list[str]]:
    """Of the tables that recipes read and format 1 has only in part, or not at all."""
    with closing(database.in_memory()) as db:
        return {name: list(db[name].columns_dict) for name in ("api", "docs", "params", "links")}
