"""The statements of `schema.sql`, which is the one definition of the current format."""

import re
from functools import cache
from pathlib import Path
from sqlite3 import Connection

_CREATE = re.compile(r"^CREATE (?:UNIQUE |VIRTUAL )?\w+ (\w+)", re.MULTILINE)
_PACKAGE = Path(__file__).parents[1]
_IN_A_CHECKOUT = {"schema.sql": "../../schema.sql", "recipes.md": "../../docs/recipes.md"}


def packaged_text(name: str) -> str:
    """Return a file that a wheel has in the package, and a checkout where people look."""
    file = _PACKAGE / name if (_PACKAGE / name).exists() else _PACKAGE / _IN_A_CHECKOUT[name]
    return file.read_text(encoding="utf-8")


@cache
def statements() -> list[str]:
    return re.split(r";(?: --.*)?\n", packaged_text("schema.sql"))


@cache
def definitions() -> dict[str, str]:
    """Return the statement that creates each table, index and view, by its name."""
    return {
        found[1]: sql[found.start() :] for sql in statements() if (found := _CREATE.search(sql))
    }


def indexes() -> dict[str, str]:
    return {name: sql for name, sql in definitions().items() if re.match(r"[A-Z ]+INDEX ", sql)}


def create(db: Connection) -> None:
    for statement in statements():
        db.execute(statement)  # `executescript` would commit


@cache
def columns(name: str) -> list[str]:
    """Return the columns of a table or a view, in their order."""
    is_view = definitions()[name].startswith("CREATE VIEW")
    column = r" AS (\w+),? +--" if is_view else r"(?m)^    ([a-z_]+) [A-Z]"
    return re.findall(column, definitions()[name])


def stored_columns(db: Connection, name: str) -> list[str]:
    """Return the columns that a file itself has in a table or a view, less the computed ones."""
    rows = db.execute("SELECT name FROM pragma_table_info(?, 'main')", [name])
    return [column for (column,) in rows]
