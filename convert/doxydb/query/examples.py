"""Names from the database itself, to show a visitor what can be entered."""

from typing import NamedTuple

from sqlite_utils import Database

from doxydb.core import words
from doxydb.core.model import CLASS_KINDS
from doxydb.query import sites

_CANDIDATES = 200
_WORDS_OF_A_GOOD_NAME = 3


class Name(NamedTuple):
    name: str
    qualified_name: str

    @property
    def words(self) -> list[str]:
        return [word for word in words.split(self.name) if word.isalnum()]


class Examples(NamedTuple):
    """None stands for what the site does not have."""

    scope: Name | None  # the largest class, or else the largest namespace or enum
    member: Name | None  # of that scope
    function: Name | None  # that member if it is a function, else any other


def examples(db: Database) -> Examples:
    """From the first site that lists show."""
    site_id = next(iter(sites.site_names(db)), 0)
    largest = db.execute(
        f"""
        SELECT id, name, qualified_name FROM scopes
        WHERE site_id = ? AND qualified_name NOT GLOB '*[ .<(]*'
            AND EXISTS (SELECT 1 FROM symbols WHERE scope_id = scopes.id)
        ORDER BY kind IN {CLASS_KINDS} DESC,
            (SELECT count(*) FROM symbols WHERE scope_id = scopes.id) DESC, qualified_name
        LIMIT 1
        """,
        [site_id],
    ).fetchone()
    scope_id, scope = (largest[0], Name(*largest[1:])) if largest else (0, None)
    method = _telling(db, "scope_id = ? AND kind = 'function'", scope_id)
    member = method or _telling(db, "scope_id = ?", scope_id)
    function = method or _telling(db, "+site_id = ? AND kind = 'function'", site_id)
    return Examples(scope, member, function)


def _telling(db: Database, where: str, value: int) -> Name | None:
    """A plain name of a few words, which shows what a part of a name and initials can find."""
    rows = db.execute(
        f"SELECT name, qualified_name FROM symbols WHERE {where} AND NOT external LIMIT ?",
        [value, _CANDIDATES],
    )
    plain = [
        Name(name, qualified_name)
        for name, qualified_name in rows
        if name.isidentifier() and name[0] != "_" and f"{name}::" not in qualified_name
    ]
    return min(plain, key=lambda name: abs(len(name.words) - _WORDS_OF_A_GOOD_NAME), default=None)
